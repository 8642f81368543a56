/* The passes over core code. Each but `prune` expects pruned code, and leaves it so. */
#ifndef REFRACT_PASSES_PASSES_H
#define REFRACT_PASSES_PASSES_H

#include "core/shader.h"

/* Removes what no effect needs. */
void prune(Job *job, Shader *shader);
/* Gives phis, selects and variables the type, float or integer, that takes the fewest casts. */
void retype(Job *job, Shader *shader);
/* Where a float's bits are looked at, takes it past the operations that a driver may change them
 * in. It is needed for a right result, and so runs unoptimised too. */
void keep_bits(Job *job, Shader *shader, const Profile *profile, bool optimises);
/* Puts equal operations on scalars back together. */
void vectorise(Job *job, Shader *shader);
/* The remedy for the fault loop-exit. */
void hold_exits(Job *job, Shader *shader, bool optimises);
/* The remedy for zero-choice. */
void hide_choices(Job *job, Shader *shader, bool optimises);
/* Notes what the code uses, for the emitters and the reflection. */
void summarise(Shader *shader, const Profile *profile);
/* The remedy for the fault uniform-branch. It follows `summarise`, which needs the offsets. */
void hide_offsets(Job *job, Shader *shader, bool optimises);
/* The remedy for negated-comparison. */
void shield_comparisons(Job *job, Shader *shader, bool optimises);
/* The remedies for nan-algebra and precise-shadow. */
void settle_precise(Shader *shader, const Profile *profile);

#endif
