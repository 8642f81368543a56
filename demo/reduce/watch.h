/* Where to look in a scene that expects nothing. */
#ifndef REFRACT_REDUCE_WATCH_H
#define REFRACT_REDUCE_WATCH_H

/* Of the picture, as the scene's commands of these names. */
typedef struct Margins {
    double tolerance, outliers;
} Margins;

/* What a scene starts with. */
static const Margins default_margins = {0.01, 0};

/* A valid scene's text, for the caller to free. If it expects nothing, it now has expectations
 * about its picture and all that its shaders can write. Their values are yet to be restated. */
char *watch_outputs(const char *text, Margins margins);

#endif
