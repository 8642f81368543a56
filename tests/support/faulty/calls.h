/* Each call of the plugin's passes a gate, which counts it and may find the context lost, and then
 * goes to the real function or to a faulty one. */
#ifndef REFRACT_TESTS_FAULTY_CALLS_H
#define REFRACT_TESTS_FAULTY_CALLS_H

#include <glad/gl.h>

typedef struct Calls {
#define FUNCTION(Result, name, parameters, arguments) Result(*name) parameters;
#define PROCEDURE(name, parameters, arguments) FUNCTION(void, name, parameters, arguments)
#include "calls.inc"
#undef FUNCTION
#undef PROCEDURE
} Calls;

extern Calls real_calls;

/* Replaces those that have a bug to show, or something to count. */
void misbehave(Calls *calls);

#endif
