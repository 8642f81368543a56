/* How much two pictures differ, apart from noise. */
#ifndef REFRACT_REPORT_DISTANCE_H
#define REFRACT_REPORT_DISTANCE_H

#include "survey/picture.h"

/* Rounding may move a channel this far, as a scene's default tolerance has it. */
enum { NOISE_STEPS = 3 };

/* All zeros if only noise sets them apart. */
typedef struct Distance {
    double share; /* of the pixels, which differ by more than NOISE_STEPS */
    int pixels, largest_step;
} Distance;

/* Pictures of different sizes differ everywhere. */
Distance picture_distance(Pixels first, Pixels second);

#endif
