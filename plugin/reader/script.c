#include "reader/script.h"

#include "ir/names.h"
#include "ir/validate.h"

static const uint32_t still_open = UINT32_MAX;

void script_begin(Script *script, Job *job) {
    *script = (Script){.job = job};
    LIST_APPEND(job, script->lines) = (ScriptLine){.opcode = LINE_UNDEFINED};
    LIST_APPEND(job, script->regions) = (ScriptRegion){.closer = still_open};
}

void script_spend(Script *script, uint64_t steps) {
    if (steps > MAX_READER_STEPS - script->steps) {
        job_fail(script->job, REFRACT_ERROR_LIMIT,
                 "with its calls inlined, a module has at most %d instructions and components",
                 MAX_READER_STEPS);
    }
    script->steps += (uint32_t)steps;
}

Declaration *script_declare(Script *script, Declaration declaration) {
    if (script->declarations.count == MAX_DECLARATIONS) {
        job_fail(script->job, REFRACT_ERROR_LIMIT, "a module has at most %d declarations",
                 MAX_DECLARATIONS);
    }
    declaration.line = script->provenance.line;
    LIST_APPEND(script->job, script->declaration_words) = script->provenance.word;
    LIST_APPEND(script->job, script->declarations) = declaration;
    return &LIST_LAST(script->declarations);
}

Declaration *script_declaration(Script *script, Declaration declaration) {
    for (uint32_t index = 0; index < script->declarations.count; index++) {
        Declaration *known = &script->declarations.items[index];
        if (known->kind == declaration.kind && known->slot == declaration.slot &&
            known->attribute == declaration.attribute) {
            return known;
        }
    }
    return script_declare(script, declaration);
}

Atom script_append(Script *script, ScriptLine line) {
    script_spend(script, 1);
    line.provenance = script->provenance;
    LIST_APPEND(script->job, script->lines) = line;
    return script->lines.count - 1;
}

Atom atom_constant(Script *script, uint32_t type, uint64_t bits) {
    const ScriptLine line = {LINE_CONSTANT, .type = (uint8_t)type,
                             .halves = {(uint32_t)bits, (uint32_t)(bits >> 32)}};
    if (bits >> 32) {
        return script_append(script, line);
    }
    Atom *known = map_entry(script->job, &script->constants, (uint64_t)type << 32 | bits);
    return *known ? *known : (*known = script_append(script, line));
}

Atom atom_undefined(Script *script, uint32_t type) {
    if (!script->undefined[type]) {
        script->undefined[type] =
            script_append(script, (ScriptLine){LINE_UNDEFINED, .type = (uint8_t)type});
    }
    return script->undefined[type];
}

bool atom_is_constant(const Script *script, Atom atom, uint64_t *bits) {
    const ScriptLine *line = &script->lines.items[atom];
    *bits = (uint64_t)line->halves[1] << 32 | line->halves[0];
    return line->opcode == LINE_CONSTANT;
}

static bool is_open(const Script *script, uint32_t region) {
    return script->regions.items[region].closer == still_open;
}

/* Shaders name their uniforms and inputs again and again. Gives 0 for any other line. */
static uint64_t input_key(const Script *script, const ScriptLine *line) {
    uint64_t source = 0;
    uint64_t place = 0;
    const bool is_input =
        opcodes[line->opcode].family == FAMILY_CBUF || line->opcode == REFRACT_OP_GetAttribute;
    return is_input && atom_is_constant(script, line->operands[0], &source) &&
                   atom_is_constant(script, line->operands[1], &place)
               ? (uint64_t)line->opcode << 48 | source << 32 | place
               : 0;
}

Atom script_emit(Script *script, uint32_t opcode, const Atom operands[REFRACT_MAX_OPERANDS]) {
    ScriptLine line = {(uint16_t)opcode, (uint16_t)(script->modifiers & opcode_modifiers(opcode)),
                       opcodes[opcode].result, .may_fuse = script->may_fuse,
                       .region = script->region};
    for (uint32_t index = 0; opcodes[opcode].operands[index]; index++) {
        const uint32_t wanted = opcodes[opcode].operands[index];
        const uint32_t type = atom_type(script, operands[index]);
        REQUIRE(script->job, type == wanted || wanted >= REFRACT_TYPE_ANY,
                "an operand is %s, where %s is needed", name_of(REFRACT_NAMES_TYPE, type),
                name_of(REFRACT_NAMES_TYPE, wanted));
        line.operands[index] = operands[index];
    }
    const Atom folded = script_fold(script, &line);
    const uint64_t key = input_key(script, &line);
    if (folded || !key) {
        return folded ? folded : script_append(script, line);
    }
    Atom *known = map_entry(script->job, &script->inputs, key);
    if (!*known || !is_open(script, script->lines.items[*known].region)) {
        *known = script_append(script, line);
    }
    return *known;
}

Atom atom_select(Script *script, Atom condition, Atom then, Atom otherwise) {
    switch (atom_type(script, then)) {
    case REFRACT_TYPE_U1: return EMIT(script, SelectU1, condition, then, otherwise);
    case REFRACT_TYPE_U64: return EMIT(script, SelectU64, condition, then, otherwise);
    case REFRACT_TYPE_F32: return EMIT(script, SelectF32, condition, then, otherwise);
    case REFRACT_TYPE_F64: return EMIT(script, SelectF64, condition, then, otherwise);
    default: return EMIT(script, SelectU32, condition, then, otherwise);
    }
}

Atom atom_vector(Script *script, const Atom *components, uint32_t count) {
    const uint32_t first = atom_type(script, components[0]) == REFRACT_TYPE_F32
                               ? REFRACT_OP_CompositeConstructF32x2
                               : REFRACT_OP_CompositeConstructU32x2;
    Atom operands[REFRACT_MAX_OPERANDS] = {0};
    memcpy(operands, components, count * sizeof *components);
    return count == 1 ? components[0] : script_emit(script, first + count - 2, operands);
}

Atom atom_component(Script *script, Atom vector, uint32_t index) {
    const uint32_t type = atom_type(script, vector);
    const uint32_t first = type_scalar(type) == REFRACT_TYPE_F32 ? REFRACT_OP_CompositeExtractF32x2
                                                                 : REFRACT_OP_CompositeExtractU32x2;
    const uint32_t count = type_components(type);
    REQUIRE(script->job, index < count, "the result has more than %u components", count);
    return count == 1 ? vector
                      : EMIT_OPCODE(script, first + count - 2, vector, atom_word(script, index));
}

uint32_t atom_to_words(Script *script, Atom atom, Atom words[2]) {
    const uint32_t type = atom_type(script, atom);
    uint64_t bits;
    if (atom_is_constant(script, atom, &bits)) {
        words[0] = atom_word(script, (uint32_t)bits);
        words[1] = atom_word(script, (uint32_t)(bits >> 32));
    } else if (type == REFRACT_TYPE_U64 || type == REFRACT_TYPE_F64) {
        const Atom pair = type == REFRACT_TYPE_U64 ? EMIT(script, UnpackUint2x32, atom)
                                                   : EMIT(script, UnpackDouble2x32, atom);
        words[0] = atom_component(script, pair, 0);
        words[1] = atom_component(script, pair, 1);
    } else if (type == REFRACT_TYPE_U1) {
        words[0] = atom_select(script, atom, atom_word(script, 1), atom_word(script, 0));
    } else {
        words[0] = type == REFRACT_TYPE_U32 ? atom : EMIT(script, BitCastU32F32, atom);
    }
    return type == REFRACT_TYPE_U64 || type == REFRACT_TYPE_F64 ? 2 : 1;
}

Atom atom_from_words(Script *script, uint32_t type, const Atom *words) {
    switch (type) {
    case REFRACT_TYPE_U1: return EMIT_WITH(script, INotEqual, words[0], 0);
    case REFRACT_TYPE_F32: return EMIT(script, BitCastF32U32, words[0]);
    case REFRACT_TYPE_U32: return words[0];
    default: break;
    }
    uint64_t low;
    uint64_t high;
    if (atom_is_constant(script, words[0], &low) && atom_is_constant(script, words[1], &high)) {
        return atom_constant(script, type, high << 32 | low);
    }
    const Atom pair = atom_vector(script, words, 2);
    return type == REFRACT_TYPE_U64 ? EMIT(script, PackUint2x32, pair)
                                    : EMIT(script, PackDouble2x32, pair);
}

static uint32_t create_cells(Script *script, uint32_t count, uint32_t birth) {
    script_spend(script, count);
    for (uint32_t cell = 0; cell < count; cell++) {
        LIST_APPEND(script->job, script->cells) = (ScriptCell){.birth = birth};
    }
    return script->cells.count - count;
}

static void write_at(Script *script, uint32_t cell, ScriptPlace place, Atom value) {
    script_spend(script, 1);
    LIST_APPEND(script->job, script->writes) = (CellWrite){cell, place, value};
    script->cells.items[cell].last_write = script->writes.count;
}

uint32_t cells_create(Script *script, uint32_t count) {
    return create_cells(script, count, script->lines.count);
}

uint32_t cells_create_global(Script *script, uint32_t count, const Atom *values) {
    const uint32_t first = create_cells(script, count, 1);
    for (uint32_t cell = 0; values && cell < count; cell++) {
        write_at(script, first + cell, (ScriptPlace){.line = 1}, values[cell]);
    }
    return first;
}

void cell_write(Script *script, uint32_t cell, Atom value) {
    write_at(script, cell, (ScriptPlace){script->lines.count, script->region}, value);
}

/* A write that plainly reaches the read is used at once, so that constants fold. */
Atom cell_read(Script *script, uint32_t cell, uint32_t type) {
    const uint32_t last = script->cells.items[cell].last_write;
    const ScriptRegion *regions = script->regions.items;
    if (last) {
        const CellWrite *write = &script->writes.items[last - 1];
        if (is_open(script, write->place.region) && atom_type(script, write->value) == type &&
            write->place.line > regions[regions[script->region].loop].opener) {
            return write->value;
        }
    }
    return script_append(script, (ScriptLine){LINE_READ, .type = (uint8_t)type,
                                              .region = script->region, .cell = cell});
}

static void open_region(Script *script, uint32_t opener, bool is_loop, uint32_t other_arm) {
    const uint32_t region = script->regions.count;
    const uint32_t loop = is_loop ? region : script->regions.items[script->region].loop;
    LIST_APPEND(script->job, script->regions) =
        (ScriptRegion){script->region, opener, still_open, loop, .other_arm = other_arm};
    script->region = region;
}

static void close_region(Script *script, uint32_t closer) {
    ScriptRegion *region = &script->regions.items[script->region];
    region->closer = closer;
    script->region = region->parent;
}

void script_if(Script *script, Atom condition) {
    open_region(script, EMIT(script, If, condition), false, 0);
}

void script_else(Script *script) {
    const uint32_t then = script->region;
    const uint32_t line = EMIT(script, Else, 0);
    close_region(script, line);
    open_region(script, line, false, then);
    script->regions.items[then].other_arm = script->region;
}

void script_end_if(Script *script) {
    if (!script->regions.items[script->region].other_arm) {
        script_else(script);
    }
    close_region(script, EMIT(script, EndIf, 0));
}

void script_loop(Script *script) {
    open_region(script, EMIT(script, Loop, 0), true, 0);
}

static uint32_t note_exit(Script *script, uint32_t line) {
    ScriptRegion *loop = &script->regions.items[script->regions.items[script->region].loop];
    script->lines.items[line].previous_exit = loop->last_exit;
    loop->last_exit = line;
    loop->exit_count++;
    return line;
}

void script_break(Script *script, Atom condition) {
    note_exit(script, EMIT(script, Break, condition));
}

void script_repeat(Script *script, Atom condition) {
    close_region(script, note_exit(script, EMIT(script, Repeat, condition)));
}

void script_abandon(Script *script) {
    script->regions.items[script->region].is_abandoned = true;
}
