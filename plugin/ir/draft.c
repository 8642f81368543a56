#include "ir/draft.h"

#include "ir/validate.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

static Body body_of(const Draft *draft) {
    return (Body){
        .name = draft->name,
        .stage = draft->stage,
        .declaration_count = draft->declarations.count,
        .instruction_count = draft->instructions.count,
        .operand_count = draft->operands.count,
        .declarations = draft->declarations.items,
        .instructions = draft->instructions.items,
        .operands = draft->operands.items,
        .ids = draft->kept_ids.items,
        .unresolved_operands = draft->operands.count,
    };
}

void draft_begin(Draft *draft, Job *job, uint32_t stage, const char *name) {
    const size_t length = name ? strlen(name) : 0;
    if (stage >= REFRACT_STAGE_COUNT) {
        job_fail(job, REFRACT_ERROR_ARGUMENT, "there is no stage %u", stage);
    }
    if (length > MAX_NAME_BYTES) {
        job_fail(job, REFRACT_ERROR_LIMIT, "a module's name has at most %d bytes", MAX_NAME_BYTES);
    }
    const char *copy = length ? memcpy(job_allocate(job, length + 1), name, length) : "";
    *draft = (Draft){.job = job, .name = copy, .stage = stage};
    /* An instruction with no operands still points into the array. */
    draft->operands.items = list_grow(job, NULL, &draft->operands.capacity, sizeof(Operand));
    job->place = (Place){.name = copy, .stage = stage, .instruction = REFRACT_NONE};
}

void draft_declare(Draft *draft, const Declaration *declaration) {
    Job *job = draft->job;
    job->place.instruction = REFRACT_NONE;
    job->place.line = declaration->line;
    if (draft->declarations.count == MAX_DECLARATIONS) {
        job_fail(job, REFRACT_ERROR_LIMIT, "a module has at most %d declarations",
                 MAX_DECLARATIONS);
    }
    const Body earlier = body_of(draft);
    const Declaration checked = validate_declaration(job, &earlier, declaration);
    LIST_APPEND(job, draft->declarations) = checked;
}

void draft_check_room(const Draft *draft, uint32_t operand_count) {
    if (draft->instructions.count == MAX_INSTRUCTIONS ||
        operand_count > MAX_OPERANDS - draft->operands.count) {
        job_fail(draft->job, REFRACT_ERROR_LIMIT,
                 "a module has at most %d instructions and %d operands", MAX_INSTRUCTIONS,
                 MAX_OPERANDS);
    }
}

/* Before it is checked, so that a refusal can quote it. */
static void append(Draft *draft, const refract_instruction *instruction) {
    Job *job = draft->job;
    LIST_APPEND(job, draft->instructions) = (Instruction){
        .opcode = (uint16_t)(opcode_exists(instruction->opcode) ? instruction->opcode : 0),
        .modifiers = (uint16_t)instruction->modifiers,
        .type = (uint8_t)(type_is_value(instruction->type) ? instruction->type : 0),
        .line = instruction->line,
        .first_operand = draft->operands.count,
        .operand_count = instruction->operand_count,
    };
    for (uint32_t operand = 0; operand < instruction->operand_count; operand++) {
        LIST_APPEND(job, draft->operands) = instruction->operands[operand];
    }
    if (draft->keeps_ids) {
        LIST_APPEND(job, draft->kept_ids) = instruction->id;
        draft->quoted = body_of(draft);
        job->place = body_place(&draft->quoted, draft->instructions.count - 1);
    }
}

void draft_add(Draft *draft, const refract_instruction *instruction) {
    Job *job = draft->job;
    const uint32_t index = draft->instructions.count;
    job->place.instruction = index;
    job->place.line = instruction->line;
    draft_check_room(draft, instruction->operand_count);
    append(draft, instruction);
    LIST_LAST(draft->instructions).type = (uint8_t)validate_form(job, draft->stage, instruction);
    if (instruction->id) {
        uint32_t *known = map_entry(job, &draft->ids, instruction->id);
        if (*known) {
            job_fail(job, REFRACT_ERROR_INVALID,
                     "this name is already defined, by instruction %u on line %u", *known - 1,
                     draft->instructions.items[*known - 1].line);
        }
        *known = index + 1;
    }
}

static bool names_instruction(const Operand *operand) {
    return operand_names_value(operand) || operand->kind == REFRACT_OPERAND_LABEL;
}

static _Noreturn void refuse_undefined(Job *job, const Body *body, uint32_t index,
                                       uint32_t number) {
    const Instruction *instruction = &body->instructions[index];
    job->place = body_place(body, index);
    job->place.quote = body->ids ? job->place.quote : NULL;
    job_fail(job, REFRACT_ERROR_INVALID, "operand %u of %s names a %s that is never defined",
             number + 1, opcode_name(instruction->opcode),
             body_operands(body, instruction)[number].kind == REFRACT_OPERAND_LABEL ? "label"
                                                                                    : "value");
}

static void resolve_ids(Draft *draft, Body *body) {
    for (uint32_t index = 0; index < body->instruction_count; index++) {
        const Instruction *instruction = &body->instructions[index];
        for (uint32_t number = 0; number < instruction->operand_count; number++) {
            Operand *operand = &body->operands[instruction->first_operand + number];
            if (names_instruction(operand)) {
                const uint32_t found = map_find(&draft->ids, operand->value);
                if (!found) {
                    refuse_undefined(draft->job, body, index, number);
                }
                operand->value = found;
            }
            body->unresolved_operands--;
        }
    }
    map_release(draft->job, &draft->ids);
}

/* Where the block of phis that heads the loop starts; or `loop` if there is none. Phis that name a
 * block past `repeat` are an enclosing loop's. */
static uint32_t find_outer_header(const Body *body, uint32_t loop, uint32_t repeat) {
    uint32_t start = loop;
    while (start > 0 && body->instructions[start - 1].opcode == REFRACT_OP_Phi) {
        start--;
    }
    if (start == loop) {
        return loop;
    }
    const Instruction *phi = &body->instructions[start];
    start -= start > 0 && body->instructions[start - 1].opcode == REFRACT_OP_Label;
    for (uint32_t label = 1; label < phi->operand_count; label += 2) {
        const uint32_t from = operand_index(&body_operands(body, phi)[label]);
        if (from >= start && from < repeat) {
            return start;
        }
    }
    return loop;
}

static void move_up(const Body *body, uint32_t from, uint32_t to) {
    const Instruction instruction = body->instructions[from];
    memmove(&body->instructions[to + 1], &body->instructions[to], (from - to) * sizeof instruction);
    body->instructions[to] = instruction;
    if (body->ids) {
        const uint64_t id = body->ids[from];
        memmove(&body->ids[to + 1], &body->ids[to], (from - to) * sizeof id);
        body->ids[to] = id;
    }
}

/* Front ends put a loop's phis before the `loop`. The rest of the plugin finds them after it. */
static void move_phis_into_loops(Job *job, const Body *body) {
    bool *moved_down = JOB_ARRAY(job, bool, body->instruction_count);
    LIST(uint32_t) open_loops = {0};
    for (uint32_t index = 0; index < body->instruction_count; index++) {
        if (body->instructions[index].opcode == REFRACT_OP_Loop) {
            LIST_APPEND(job, open_loops) = index;
        } else if (body->instructions[index].opcode == REFRACT_OP_Repeat && open_loops.count) {
            const uint32_t loop = open_loops.items[--open_loops.count];
            const uint32_t start = find_outer_header(body, loop, index);
            move_up(body, loop, start);
            memset(&moved_down[start], true, loop - start);
        }
    }
    for (Operand *operand = body->operands; operand != body->operands + body->operand_count;
         operand++) {
        if (names_instruction(operand)) {
            operand->value += moved_down[operand_index(operand)];
        }
    }
}

static void hash_body(const Body *body, uint8_t hash[16]) {
    XXH3_state_t state;
    XXH3_INITSTATE(&state);
    XXH3_128bits_reset_withSeed(&state, (uint64_t)body->declaration_count << 32 | body->stage);
    for (uint32_t index = 0; index < body->declaration_count; index++) {
        Declaration declaration = body->declarations[index];
        declaration.line = 0;
        XXH3_128bits_update(&state, &declaration, sizeof declaration);
    }
    for (uint32_t index = 0; index < body->instruction_count; index++) {
        const Instruction *instruction = &body->instructions[index];
        const uint32_t head[] = {instruction->opcode, instruction->modifiers, instruction->type,
                                 instruction->operand_count};
        XXH3_128bits_update(&state, head, sizeof head);
    }
    XXH3_128bits_update(&state, body->operands, body->operand_count * sizeof(Operand));
    XXH128_canonical_t canonical;
    XXH128_canonicalFromHash(&canonical, XXH3_128bits_digest(&state));
    memcpy(hash, canonical.digest, sizeof canonical.digest);
}

static void *place_copy(char **next, const void *items, size_t bytes) {
    void *copy = bytes ? memcpy(*next, items, bytes) : *next;
    *next += bytes;
    return copy;
}

Module *draft_finish(Draft *draft) {
    Job *job = draft->job;
    Body body = body_of(draft);
    resolve_ids(draft, &body);
    move_phis_into_loops(job, &body);
    validate_required_declarations(job, &body);
    validate_operands(job, &body);
    validate_flow(job, &body);

    const size_t declaration_bytes = body.declaration_count * sizeof(Declaration);
    const size_t operand_bytes = body.operand_count * sizeof(Operand);
    const size_t instruction_bytes = body.instruction_count * sizeof(Instruction);
    const size_t id_bytes = body.ids ? body.instruction_count * sizeof *body.ids : 0;
    const size_t name_bytes = strlen(body.name) + 1;
    const size_t bytes = sizeof(Module) + declaration_bytes + operand_bytes + id_bytes +
                         instruction_bytes + name_bytes;
    Module *module = job_allocate_result(job, bytes);
    *module =
        (Module){.references = 1, .bytes = bytes, .body = body, .interface = body_interface(&body)};
    char *next = (char *)(module + 1);
    module->body.declarations = place_copy(&next, body.declarations, declaration_bytes);
    module->body.operands = place_copy(&next, body.operands, operand_bytes);
    module->body.ids = body.ids ? place_copy(&next, body.ids, id_bytes) : NULL;
    module->body.instructions = place_copy(&next, body.instructions, instruction_bytes);
    module->body.name = place_copy(&next, body.name, name_bytes);
    hash_body(&module->body, module->hash);
    return module;
}
