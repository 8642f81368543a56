#include "survey/picture.h"

#include <stb_image.h>
#include <stb_image_write.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_SIDE = 16384 };

static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

static void encode_base64(void *user, void *data, int bytes) {
    const uint8_t *in = data;
    char *text = ALLOCATE(char, (size_t)bytes / 3 * 4 + 5);
    char *out = text;
    for (int left = bytes; left > 0; left -= 3, in += 3) {
        const int group = in[0] << 16 | (left > 1 ? in[1] << 8 : 0) | (left > 2 ? in[2] : 0);
        for (int digit = 0; digit < 4; digit++) {
            *out++ = (char)(digit > left ? '=' : digits[group >> (18 - 6 * digit) & 63]);
        }
    }
    *(json_t **)user = json_string(text);
    free(text);
}

/* Stops at anything but a digit. Gives the number of bytes. */
static int decode_base64(const char *text, uint8_t *data) {
    uint8_t successors[UINT8_MAX + 1] = {0};
    for (uint8_t value = 0; value < 64; value++) {
        successors[(uint8_t)digits[value]] = value + 1;
    }
    int bytes = 0;
    for (uint32_t group = 0, bits = 0; successors[(uint8_t)*text]; text++) {
        group = group << 6 | (successors[(uint8_t)*text] - 1U);
        bits += 6;
        if (bits >= 8) {
            bits -= 8;
            data[bytes++] = (uint8_t)(group >> bits);
        }
    }
    return bytes;
}

static json_t *png_value(const uint8_t *pixels, uint32_t width, uint32_t height, int channels) {
    json_t *value = NULL;
    stbi_write_png_to_func(encode_base64, &value, (int)width, (int)height, channels, pixels, 0);
    return value;
}

/* Alpha gets a PNG of its own: a browser multiplies it into the colours, and so loses them. */
void picture_add(json_t *reply, const char *key, const uint8_t *rgba, uint32_t width,
                 uint32_t height) {
    const size_t count = (size_t)width * height;
    const uint32_t size[] = {width, height};
    uint8_t *color = ALLOCATE(uint8_t, count * 4 + sizeof size);
    uint8_t *alpha = color + count * 3;
    bool opaque = true;
    for (size_t index = 0; index < count; index++) {
        const uint8_t *pixel = rgba + ((height - 1 - index / width) * width + index % width) * 4;
        memcpy(color + index * 3, pixel, 3);
        alpha[index] = pixel[3];
        opaque &= pixel[3] == UINT8_MAX;
    }
    memcpy(alpha + count, size, sizeof size);
    json_t *digest = digest_value(color, count * 4 + sizeof size);
    json_t *entry = json_pack("{s{s{sI sI so so*}}}", "pictures", json_string_value(digest),
                              "width", (json_int_t)width, "height", (json_int_t)height, "color",
                              png_value(color, width, height, 3), "alpha",
                              opaque ? NULL : png_value(alpha, width, height, 1));
    json_object_update_recursive(reply, entry);
    json_object_set_new(reply, key, digest);
    json_decref(entry);
    free(color);
}

/* Null unless it is a PNG of that size. */
static uint8_t *decode_png(const char *text, Pixels size, int channels) {
    uint8_t *png = ALLOCATE(uint8_t, strlen(text));
    const int bytes = decode_base64(text, png);
    int width = 0;
    int height = 0;
    uint8_t *pixels = bytes > 4 && memcmp(png, "\x89PNG", 4) == 0 &&
                              stbi_info_from_memory(png, bytes, &width, &height, NULL) &&
                              width == size.width && height == size.height
                          ? stbi_load_from_memory(png, bytes, &width, &height, NULL, channels)
                          : NULL;
    free(png);
    return pixels;
}

static int side_of(const json_t *picture, const char *key) {
    const double side = member_number(picture, key);
    return side >= 1 && side <= LONGEST_SIDE ? (int)side : 0;
}

Pixels picture_decode(const json_t *picture) {
    Pixels pixels = {NULL, side_of(picture, "width"), side_of(picture, "height")};
    pixels.rgba = decode_png(member_text(picture, "color"), pixels, 4);
    uint8_t *alpha = pixels.rgba ? decode_png(member_text(picture, "alpha"), pixels, 1) : NULL;
    for (int index = 0; alpha && index < pixels.width * pixels.height; index++) {
        pixels.rgba[(size_t)index * 4 + 3] = alpha[index];
    }
    free(alpha);
    return pixels.rgba ? pixels : (Pixels){0};
}
