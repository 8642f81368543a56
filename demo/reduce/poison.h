/* Finds what depends on a case that GL leaves undefined, in scenes that the reference cannot run.
 * The shaders are changed to give a chosen value in each such case, and any result that moves with
 * that value is one on which correct drivers may differ. */
#ifndef REFRACT_REDUCE_POISON_H
#define REFRACT_REDUCE_POISON_H

#include <stdbool.h>

enum { POISON_COUNT = 2 };

/* For both, the scene's IR must be as the plugin prints it. The result has the same commands, and
 * is for the caller to free. */

/* With no !loose, so that the IR defines those cases. */
char *tighten_scene(const char *text);
/* Tightened too. Null if the scene has no instruction with such a case. */
char *poison_scene(const char *text, bool is_exact, unsigned poison);

#endif
