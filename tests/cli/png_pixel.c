/* usage: png_pixel FILE X Y. Prints that pixel's red, green and blue; y counts from the top. */
#include <stb_image.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    int width = 0;
    int height = 0;
    stbi_uc *pixels = argc == 4 ? stbi_load(argv[1], &width, &height, NULL, 3) : NULL;
    if (!pixels) {
        return EXIT_FAILURE;
    }
    const long x = strtol(argv[2], NULL, 10);
    const long y = strtol(argv[3], NULL, 10);
    if (x >= 0 && x < width && y >= 0 && y < height) {
        const stbi_uc *pixel = pixels + (y * width + x) * 3;
        printf("%d %d %d\n", pixel[0], pixel[1], pixel[2]);
    }
    stbi_image_free(pixels);
    return EXIT_SUCCESS;
}
