/* Floats whose bits matter, and not only their value. */
#ifndef REFRACT_CORE_BITS_H
#define REFRACT_CORE_BITS_H

#include "core/code.h"
#include "core/marks.h"

/* The floats that reach a cast, or an output that keeps bits, with no arithmetic on the way. */
Marks mark_observed_bits(Job *job, const Shader *shader);

/* A NEGATE or an ABSOLUTE of floats, done with integers. */
Value change_sign_bit(CodeBuilder *code, const Node *node);

#endif
