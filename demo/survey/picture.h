/* Pictures as a survey stores them. */
#ifndef REFRACT_SURVEY_PICTURE_H
#define REFRACT_SURVEY_PICTURE_H

#include "survey/json.h"

/* Puts the picture among `reply`'s "pictures", and its digest in the member `key`. `rgba` has its
 * bottom row first. */
void picture_add(json_t *reply, const char *key, const uint8_t *rgba, uint32_t width,
                 uint32_t height);

typedef struct Pixels {
    uint8_t *rgba; /* the top row first; for the caller to free */
    int width, height;
} Pixels;

/* One of a survey's "pictures". All zeros if it is missing or damaged. */
Pixels picture_decode(const json_t *picture);

#endif
