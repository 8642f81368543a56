/* The rules of docs/ir.md. Each check fails its job at the first rule that is broken. */
#ifndef REFRACT_IR_VALIDATE_H
#define REFRACT_IR_VALIDATE_H

#include "ir/module.h"

#define REQUIRE(job, condition, ...) \
    ((condition) ? (void)0 : job_fail(job, REFRACT_ERROR_INVALID, __VA_ARGS__))

/* Checks a declaration against the `earlier` ones, and returns it with its defaults made 0. */
Declaration validate_declaration(Job *job, const Body *earlier, const Declaration *declaration);
void validate_required_declarations(Job *job, const Body *body);

/* What can be checked of one instruction alone. Returns the type of its result. */
uint32_t validate_form(Job *job, uint32_t stage, const refract_instruction *instruction);
/* The types of operands, and their agreement with the declarations. */
void validate_operands(Job *job, const Body *body);
void validate_texture_operands(Job *job, const Body *body, const Instruction *instruction);
/* Nesting, phis and dominance. Sorts each phi's pairs and fills in each instruction's facts. */
void validate_flow(Job *job, const Body *body);

/* The type that an immediate has in this place; VOID where none may stand. */
uint32_t immediate_type(uint32_t operand_type);
bool immediate_fits(uint32_t type, uint64_t bits);

#endif
