/* Operands that make float operations round, cancel, overflow and underflow by a hair. */
#ifndef REFRACT_TESTS_HARD_OPERANDS_H
#define REFRACT_TESTS_HARD_OPERANDS_H

#include "fuzz/random.h"

enum { HARD_OPERANDS = 3 };

/* For an opcode of the FLOAT or CONVERT family. It uses as many as it takes. */
void hard_operands(Random *random, uint32_t opcode, uint64_t operands[HARD_OPERANDS]);

#endif
