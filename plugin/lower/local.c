/* Local memory: words that are private to an invocation, and start at 0. */
#include "lower/memory.h"

enum {
    UNROLLED_WORDS = 64, /* the most that are cleared without a loop */
    LEAST_STRIDE = 8,
    /* A driver may count the clearing against its limit on all of an invocation's loops. */
    MOST_ITERATIONS = 2048,
    SMALL_WORDS = 1024, /* the most that are always an array */
    MOST_LOGGED = 64,   /* writes that each load may be compared with */
};

typedef struct LocalUse {
    bool is_indexed; /* by a run-time value */
    bool is_loose;   /* in every load, so that it need not start at 0 */
    bool *is_set;    /* by word: written before anything can read it */
    uint32_t set_words;
    uint32_t *table; /* by word; null unless it is only ever set so, and to constants */
    uint32_t writes; /* that can run, up to MOST_LOGGED + 1 */
} LocalUse;

static LocalUse scan_local(Lowering *lowering) {
    const Body *body = lowering->body;
    const uint32_t words = lowering->memory->local_words;
    LocalUse use = {.is_loose = lowering->state->accuracy != REFRACT_ACCURACY_EXACT,
                    .is_set = JOB_ARRAY(lowering->code.job, bool, words),
                    .table = JOB_ARRAY(lowering->code.job, uint32_t, words)};
    bool was_read = false;
    uint32_t depth = 0;
    uint32_t open_loops = 0;
    for (uint32_t index = 0; index < body->instruction_count; index++) {
        const Instruction *instruction = &body->instructions[index];
        const uint32_t opcode = instruction->opcode;
        depth += opcode == REFRACT_OP_If || opcode == REFRACT_OP_Loop;
        depth -= opcode == REFRACT_OP_EndIf || opcode == REFRACT_OP_Repeat;
        open_loops += opcode == REFRACT_OP_Loop;
        open_loops -= opcode == REFRACT_OP_Repeat;
        if (access_of(opcode).region != REGION_LOCAL) {
            continue;
        }
        const Operand *word = body_operands(body, instruction);
        was_read |= opcode == REFRACT_OP_LoadLocal;
        use.is_loose &=
            opcode != REFRACT_OP_LoadLocal || instruction->modifiers & REFRACT_MODIFIER_LOOSE;
        if (opcode == REFRACT_OP_WriteLocal && use.writes <= MOST_LOGGED) {
            use.writes = open_loops ? MOST_LOGGED + 1 : use.writes + 1;
        }
        const uint32_t set_before = use.set_words;
        if (word->kind != REFRACT_OPERAND_IMMEDIATE) {
            use.is_indexed = true;
        } else if (!was_read && !depth && word->value < words && !use.is_set[word->value]) {
            use.is_set[word->value] = true;
            use.set_words++;
        }
        if (opcode == REFRACT_OP_WriteLocal && use.table) {
            if (use.set_words > set_before && word[1].kind == REFRACT_OPERAND_IMMEDIATE) {
                use.table[word->value] = (uint32_t)word[1].value;
            } else {
                use.table = NULL;
            }
        }
    }
    return use;
}

static void declare_array(Lowering *lowering, uint32_t length) {
    const Global array = {.space = SPACE_LOCAL, .type = TYPE_UINT, .length = length};
    lowering->memory->local = code_declare(&lowering->code, array);
}

static void begin_with_stores(Lowering *lowering, const bool *is_set) {
    CodeBuilder *code = &lowering->code;
    const Memory *memory = lowering->memory;
    const Value zero = code_uint(code, 0);
    declare_array(lowering, memory->local_words);
    for (uint32_t word = 0; word < memory->local_words; word++) {
        if (!is_set[word]) {
            code_store(code, memory->local, code_uint(code, word), zero);
        }
    }
}

static void begin_with_loop(Lowering *lowering) {
    CodeBuilder *code = &lowering->code;
    const Memory *memory = lowering->memory;
    uint32_t stride = LEAST_STRIDE;
    while (stride * MOST_ITERATIONS < memory->local_words) {
        stride *= 2;
    }
    const uint32_t length = (memory->local_words + stride - 1) / stride * stride;
    declare_array(lowering, length);
    const Value zero = code_uint(code, 0);
    const uint32_t cleared = code_variable(code, TYPE_UINT, 0);
    code_loop(code, length / stride);
    const Value first = code_load(code, cleared, 0);
    for (uint32_t word = 0; word < stride; word++) {
        code_store(code, memory->local, code_with(code, OP_ADD, first, word), zero);
    }
    const Value next = code_with(code, OP_ADD, first, stride);
    code_store(code, cleared, 0, next);
    code_break(code, code_with(code, OP_EQUAL, next, length));
    code_end_loop(code);
}

void local_begin(Lowering *lowering) {
    Memory *memory = lowering->memory;
    if (!lowering->uses[REFRACT_OP_LoadLocal]) {
        memory->local_words = 0;
    }
    if (!memory->local_words) {
        return;
    }
    const LocalUse use = scan_local(lowering);
    const uint32_t limit = lowering->profile->limits[LIMIT_LOCAL_BYTES];
    if (!use.is_indexed) {
        /* Each word becomes a variable when it is first named. */
    } else if (use.table && memory->local_words <= SMALL_WORDS &&
               !lowering->context->is_interpreted) {
        declare_array(lowering, memory->local_words);
        code_global(&lowering->code, memory->local)->table = use.table;
    } else if (memory->local_words > SMALL_WORDS && use.writes <= MOST_LOGGED) {
        memory->logs_local = true;
    } else if (limit && memory->local_words > limit / 4) {
        job_refuse(lowering->code.job, limit_name(LIMIT_LOCAL_BYTES),
                   "the module indexes %u bytes of local memory, and the driver's %s is %u",
                   4 * memory->local_words, limit_name(LIMIT_LOCAL_BYTES), limit);
    } else if (use.is_loose) {
        declare_array(lowering, memory->local_words);
    } else if (memory->local_words - use.set_words <= UNROLLED_WORDS) {
        begin_with_stores(lowering, use.is_set);
    } else {
        begin_with_loop(lowering);
    }
    JOB_RELEASE_ARRAY(lowering->code.job, use.is_set, memory->local_words);
}

static uint32_t word_variable(Lowering *lowering, uint64_t word) {
    uint32_t *variable =
        map_entry(lowering->code.job, &lowering->memory->local_variables, word + 1);
    if (!*variable) {
        *variable = code_variable(&lowering->code, TYPE_UINT, 0);
    }
    return *variable;
}

static Value load_or_store(CodeBuilder *code, uint32_t global, Value index, Value data) {
    if (!data) {
        return code_load(code, global, index);
    }
    code_store(code, global, index, data);
    return 0;
}

/* No write is in a loop, so the last to match is the latest. One that has not run matches no word
 * that is in range. */
static Value access_log(Lowering *lowering, Value index, Value data) {
    CodeBuilder *code = &lowering->code;
    Memory *memory = lowering->memory;
    if (data) {
        LIST_APPEND(code->job, memory->local_log) = code_variable(code, TYPE_PAIR, UINT32_MAX);
        return load_or_store(code, LIST_LAST(memory->local_log), 0, CODE_JOIN(code, index, data));
    }
    Value found = code_uint(code, 0);
    for (uint32_t write = 0; write < memory->local_log.count; write++) {
        const Value entry = code_load(code, memory->local_log.items[write], 0);
        const Value matches = code_binary(code, OP_EQUAL, code_component(code, entry, 0), index);
        found = code_select(code, matches, code_component(code, entry, 1), found);
    }
    const Value is_inside = code_with(code, OP_LESS, index, memory->local_words);
    return code_select(code, is_inside, found, code_uint(code, 0));
}

Value lower_local(Lowering *lowering, Access access) {
    CodeBuilder *code = &lowering->code;
    const Memory *memory = lowering->memory;
    const Value index = lowering_operand(lowering, 0);
    const Value data = access_writes(access) ? lowering_operand(lowering, 1) : 0;
    const Value outside = data ? 0 : code_uint(code, 0);
    uint64_t word = 0;
    const bool is_constant = code_is_constant(code, index, &word);
    if ((is_constant ? word : 0) >= memory->local_words) {
        return outside;
    }
    const uint32_t *table = code_global(code, memory->local)->table;
    if (table && (data || is_constant)) {
        return data ? 0 : code_uint(code, table[word]);
    }
    if (memory->logs_local) {
        return access_log(lowering, index, data);
    }
    if (!memory->local) {
        return load_or_store(code, word_variable(lowering, word), 0, data);
    }
    if (is_constant || lowering_is_loose(lowering)) {
        return load_or_store(code, memory->local,
                             code_with(code, OP_MINIMUM, index, memory->local_words - 1), data);
    }
    code_if(code, code_with(code, OP_LESS, index, memory->local_words));
    return code_end_if_with(code, load_or_store(code, memory->local, index, data), outside);
}
