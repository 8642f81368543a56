/* Asks the system for a monospace font. */
#ifndef REFRACT_VIEWER_FONT_FILE_H
#define REFRACT_VIEWER_FONT_FILE_H

#include "common/problem.h"

/* The font's file, for the caller to free, and its index in there; null with a problem. */
char *font_file_read(int *index, Problem *problem);

#endif
