/* Looks at a PNG, or at the screen file of Xvfb's -fbdir. y counts from the top.
 *
 * look FILE size                    prints the width and the height
 * look FILE pixel X Y               prints the red, green and blue of that pixel
 * look FILE count X Y W H R G B     prints how many pixels of that box are within 3 of the colour
 * look FILE differ OTHER            prints how many pixels differ by more than 3 where both have
 * one
 */
#include "common/files.h"

#include <stb_image.h>
#include <stdlib.h>
#include <string.h>

enum { TOLERANCE = 3 };

typedef struct Image {
    int width, height;
    uint8_t *rgb;
} Image;

static int header_word(const uint8_t *file, size_t index) {
    const uint8_t *word = file + 4 * index;
    return word[1] << 16 | word[2] << 8 | word[3];
}

static Image read_screen(const char *path) {
    enum { HEADER_BYTES = 0, WIDTH = 4, HEIGHT = 5, PITCH = 12, COLORS = 19, COLOR_BYTES = 12 };
    Problem problem = {0};
    size_t bytes = 0;
    uint8_t *file = (uint8_t *)file_read(path, &bytes, &problem);
    if (!file) {
        problem_clear(&problem);
        return (Image){0};
    }
    Image image = {header_word(file, WIDTH), header_word(file, HEIGHT), NULL};
    image.rgb = allocate_zeroed((size_t)image.width * (size_t)image.height, 3);
    const uint8_t *row =
        file + header_word(file, HEADER_BYTES) + header_word(file, COLORS) * COLOR_BYTES;
    for (int y = 0; y < image.height; y++, row += header_word(file, PITCH)) {
        for (int index = 0; index < image.width * 3; index++) {
            image.rgb[y * image.width * 3 + index] = row[index / 3 * 4 + 2 - index % 3];
        }
    }
    free(file);
    return image;
}

static Image read_image(const char *path) {
    Image image = {0};
    if (path_has_suffix(path, ".png")) {
        image.rgb = stbi_load(path, &image.width, &image.height, NULL, 3);
    } else {
        image = read_screen(path);
    }
    if (!image.rgb) {
        fprintf(stderr, "look: cannot read %s\n", path);
        exit(EXIT_FAILURE);
    }
    return image;
}

static const uint8_t *pixel(Image image, long x, long y) {
    return image.rgb + (y * image.width + x) * 3;
}

static bool alike(const uint8_t *left, const uint8_t *right) {
    return abs(left[0] - right[0]) <= TOLERANCE && abs(left[1] - right[1]) <= TOLERANCE &&
           abs(left[2] - right[2]) <= TOLERANCE;
}

static long count_color(Image image, char **words) {
    long at[7];
    for (size_t index = 0; index < COUNT_OF(at); index++) {
        at[index] = strtol(words[index], NULL, 10);
    }
    const uint8_t color[] = {(uint8_t)at[4], (uint8_t)at[5], (uint8_t)at[6]};
    long count = 0;
    for (long y = at[1]; y < at[1] + at[3] && y < image.height; y++) {
        for (long x = at[0]; x < at[0] + at[2] && x < image.width; x++) {
            count += alike(pixel(image, x, y), color);
        }
    }
    return count;
}

static long count_differences(Image image, const char *path) {
    const Image other = read_image(path);
    long count = 0;
    for (long y = 0; y < image.height && y < other.height; y++) {
        for (long x = 0; x < image.width && x < other.width; x++) {
            count += !alike(pixel(image, x, y), pixel(other, x, y));
        }
    }
    free(other.rgb);
    return count;
}

static void print_pixel(Image image, char **words) {
    const long x = strtol(words[0], NULL, 10);
    const long y = strtol(words[1], NULL, 10);
    if (x < 0 || x >= image.width || y < 0 || y >= image.height) {
        fprintf(stderr, "look: the picture has no pixel %ld,%ld\n", x, y);
        exit(EXIT_FAILURE);
    }
    const uint8_t *rgb = pixel(image, x, y);
    printf("%d %d %d\n", rgb[0], rgb[1], rgb[2]);
}

int main(int argc, char **argv) {
    if (argc != 3 && argc != 4 && argc != 5 && argc != 10) {
        return EXIT_FAILURE;
    }
    const Image image = read_image(argv[1]);
    if (argc == 3) {
        printf("%d %d\n", image.width, image.height);
    } else if (argc == 5) {
        print_pixel(image, argv + 3);
    } else {
        printf("%ld\n",
               argc == 4 ? count_differences(image, argv[3]) : count_color(image, argv + 3));
    }
    free(image.rgb);
    return EXIT_SUCCESS;
}
