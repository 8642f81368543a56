/* What must be known or changed in GLSL before a compiler sees it. Every line keeps its number. */
#ifndef REFRACT_IMPORT_GLSL_TEXT_H
#define REFRACT_IMPORT_GLSL_TEXT_H

#include <stdbool.h>

/* Whether that name has a parenthesis after it, outside comments. */
bool glsl_has_function(const char *text, const char *name);
bool glsl_may_include(const char *text);
/* That of its #version, or 0. */
unsigned long glsl_version(const char *text);
void glsl_drop_version(char *text);
/* Each #extension that is required becomes enabled. */
void glsl_soften_requirements(char *text);

#endif
