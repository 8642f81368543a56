/* A module under construction. The builder and the parser both fill one. */
#ifndef REFRACT_IR_DRAFT_H
#define REFRACT_IR_DRAFT_H

#include "base/map.h"
#include "ir/module.h"

typedef struct Draft {
    Job *job;
    const char *name;
    uint32_t stage;
    LIST(Declaration) declarations;
    LIST(Instruction) instructions;
    LIST(Operand) operands; /* with the host's ids, until the draft is finished */
    bool keeps_ids;         /* which mean something to a host, unlike the parser's */
    LIST(uint64_t) kept_ids;
    Body quoted; /* what the job's place borrows */
    Map ids;     /* the host's id to the instruction's index + 1 */
} Draft;

void draft_begin(Draft *draft, Job *job, uint32_t stage, const char *name);
void draft_declare(Draft *draft, const Declaration *declaration);
/* Fails unless one more instruction, with that many operands, is within the limits. */
void draft_check_room(const Draft *draft, uint32_t operand_count);
void draft_add(Draft *draft, const refract_instruction *instruction);
/* Resolves ids and validates. The job must not fail after this, or the module leaks. */
Module *draft_finish(Draft *draft);

#endif
