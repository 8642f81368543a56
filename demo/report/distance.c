#include "report/distance.h"

#include <stdlib.h>

/* Rasterisers and filters may disagree along edges, but those are a small part of a picture. */
static const double most_at_edges = 0.02;

static const uint8_t *pixel_at(Pixels picture, int x, int y) {
    x = x < 0 ? 0 : x < picture.width ? x : picture.width - 1;
    y = y < 0 ? 0 : y < picture.height ? y : picture.height - 1;
    return picture.rgba + ((size_t)y * (size_t)picture.width + (size_t)x) * 4;
}

/* Whether each channel is within the range that the other picture has around that place. */
static bool lies_between_neighbours(Pixels picture, Pixels other, int x, int y) {
    for (int channel = 0; channel < 4; channel++) {
        const int value = pixel_at(picture, x, y)[channel];
        bool has_lower = false;
        bool has_higher = false;
        for (int near = 0; near < 9; near++) {
            const int neighbour = pixel_at(other, x - 1 + near % 3, y - 1 + near / 3)[channel];
            has_lower |= neighbour <= value + NOISE_STEPS;
            has_higher |= neighbour >= value - NOISE_STEPS;
        }
        if (!has_lower || !has_higher) {
            return false;
        }
    }
    return true;
}

Distance picture_distance(Pixels first, Pixels second) {
    const int count = first.width * first.height;
    if (first.width != second.width || first.height != second.height) {
        return (Distance){1, count, UINT8_MAX};
    }
    Distance distance = {0};
    bool only_edges = true;
    for (int index = 0; index < count; index++) {
        int step = 0;
        for (size_t at = (size_t)index * 4; at < (size_t)index * 4 + 4; at++) {
            const int apart = abs(first.rgba[at] - second.rgba[at]);
            step = apart > step ? apart : step;
        }
        if (step > NOISE_STEPS) {
            const int x = index % first.width;
            const int y = index / first.width;
            distance.pixels++;
            distance.largest_step = step > distance.largest_step ? step : distance.largest_step;
            only_edges = only_edges && lies_between_neighbours(first, second, x, y) &&
                         lies_between_neighbours(second, first, x, y);
        }
    }
    distance.share = distance.pixels ? (double)distance.pixels / count : 0;
    return only_edges && distance.share <= most_at_edges ? (Distance){0} : distance;
}
