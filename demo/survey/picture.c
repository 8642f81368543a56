#include "survey/picture.h"

#include <resolv.h>
#include <stb_image_write.h>
#include <stdlib.h>
#include <string.h>

static void encode_base64(void *user, void *data, int bytes) {
    const size_t room = (size_t)bytes / 3 * 4 + 8;
    char *text = ALLOCATE(char, room);
    b64_ntop(data, (size_t)bytes, text, room);
    *(json_t **)user = json_string(text);
    free(text);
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
