/* Statements, and the control flow that holds them, at most MAX_DEPTH deep. */
#include "fuzz/generator.h"
#include "fuzz/program.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_DEPTH = 3, MAX_PHIS = 4, MAX_EDGES = 4 };

typedef enum Cargo {
    CARGO_ANY,
    CARGO_FLOAT_BITS, /* words that hold floats */
    CARGO_COMPONENTS  /* the components of a vector */
} Cargo;

/* The phis of a block, and the values that each edge so far brings them. */
typedef struct Merge {
    Cargo cargo;
    uint32_t phi_count, edge_count;
    uint32_t types[MAX_PHIS];
    uint32_t labels[MAX_EDGES];
    Term values[MAX_EDGES][MAX_PHIS];
} Merge;

typedef struct Loop {
    Merge exit;
    uint32_t settled;    /* the available values that were defined outside the body's constructs */
    uint32_t dominating; /* those that were defined before every way out */
} Loop;

void write_label(Generator *generator) {
    generator->label = ++generator->last_id;
    write_line(generator, "$%u:", generator->label);
}

static void write_control(Generator *generator, const char *keyword, Term condition) {
    write_line(generator, "%s%s%s", keyword, condition.type ? " " : "",
               use(generator, condition).text);
    generator->instruction_count++;
    write_label(generator);
}

static Merge plan_merge(Generator *generator, uint32_t most_phis) {
    Merge merge = {.cargo = ONE_OF(generator, CARGO_ANY, CARGO_ANY, CARGO_ANY, CARGO_ANY,
                                   CARGO_FLOAT_BITS, CARGO_COMPONENTS)};
    merge.phi_count =
        merge.cargo == CARGO_COMPONENTS ? 2 + below(generator, 3) : below(generator, most_phis + 1);
    const bool are_alike = merge.cargo == CARGO_COMPONENTS || chance(generator, 40);
    for (uint32_t i = 0; i < merge.phi_count; i++) {
        uint32_t type = REFRACT_TYPE_U32;
        if (merge.cargo == CARGO_COMPONENTS && !generator->exact) {
            type = ONE_OF(generator, REFRACT_TYPE_F32, REFRACT_TYPE_F32, REFRACT_TYPE_U32);
        } else if (merge.cargo == CARGO_ANY) {
            const uint32_t last = is_drawn(generator) ? REFRACT_TYPE_F32X4 : REFRACT_TYPE_F64X4;
            type = chance(generator, 15) ? 1 + below(generator, last)
                                         : ONE_OF(generator, REFRACT_TYPE_U32, REFRACT_TYPE_U32,
                                                  REFRACT_TYPE_F32, REFRACT_TYPE_U1);
        }
        merge.types[i] = i && are_alike ? merge.types[0] : type;
    }
    return merge;
}

/* The edge leaves the block being written. Components carry on from `from`, if it is given. */
static void add_edge(Generator *generator, Merge *merge, const Term from[]) {
    Term *values = merge->values[merge->edge_count];
    if (merge->cargo == CARGO_COMPONENTS) {
        if (from) {
            memcpy(values, from, merge->phi_count * sizeof *values);
        }
        write_components(generator, values, merge->phi_count, merge->types[0] == REFRACT_TYPE_F32);
    }
    for (uint32_t i = 0; merge->cargo != CARGO_COMPONENTS && i < merge->phi_count; i++) {
        if (from && merge->phi_count > 1 && i < 2 && merge->types[0] == merge->types[1] &&
            chance(generator, 40)) {
            values[i] = from[1 - i];
        } else if (merge->cargo == CARGO_FLOAT_BITS && chance(generator, 80)) {
            values[i] =
                APPLY(generator, BitCastU32F32, want(generator, REFRACT_TYPE_F32, DOUBT_AS_BITS));
        } else {
            values[i] = want(generator, merge->types[i],
                             shape_of(merge->types[i]).is_float ? DOUBT_AS_BITS : DOUBT_NONE);
        }
        use(generator, values[i]);
    }
    merge->labels[merge->edge_count++] = generator->label;
}

/* Their lines stay empty until every edge is known. Gives the first. */
static uint32_t define_phis(Generator *generator, const Merge *merge, Term phis[]) {
    const uint32_t first_line = generator->lines.count;
    for (uint32_t i = 0; i < merge->phi_count; i++) {
        const bool holds_floats =
            shape_of(merge->types[i]).is_float || merge->cargo == CARGO_FLOAT_BITS;
        bool is_tame = true;
        for (uint32_t edge = 0; edge < merge->edge_count; edge++) {
            is_tame &= merge->values[edge][i].is_tame;
        }
        phis[i] =
            define(generator, merge->types[i], holds_floats ? DOUBT_AS_BITS : DOUBT_NONE, is_tame);
        write_line(generator, "%s = Phi %s", phis[i].text, type_name(merge->types[i]));
        generator->instruction_count++;
    }
    return first_line;
}

static void complete_phis(Generator *generator, const Merge *merge, uint32_t first_line) {
    for (uint32_t i = 0; i < merge->phi_count; i++) {
        char **line = &generator->lines.items[first_line + i];
        for (uint32_t edge = 0; edge < merge->edge_count; edge++) {
            char *longer = format_text("%s%s [%s, $%u]", *line, edge ? "," : "",
                                       merge->values[edge][i].text, merge->labels[edge]);
            free(*line);
            *line = longer;
        }
    }
}

static void unload(Generator *generator, const Merge *merge, const Term phis[]) {
    if (merge->cargo == CARGO_COMPONENTS) {
        join_components(generator, phis, merge->phi_count);
    }
    for (uint32_t i = 0; merge->cargo == CARGO_FLOAT_BITS && i < merge->phi_count; i++) {
        APPLY(generator, BitCastF32U32, phis[i]);
    }
}

static void write_merge(Generator *generator, const Merge *merge) {
    Term phis[MAX_PHIS] = {0};
    complete_phis(generator, merge, define_phis(generator, merge, phis));
    unload(generator, merge, phis);
}

static void write_statements(Generator *generator, uint32_t count) {
    generator->depth++;
    while (count--) {
        write_statement(generator);
    }
    generator->depth--;
}

static void write_branch(Generator *generator, Merge *merge) {
    const uint32_t kept = generator->available.count;
    write_statements(generator, below(generator, 3));
    add_edge(generator, merge, NULL);
    close_scope(generator, kept);
}

static void write_if(Generator *generator, Term condition) {
    const bool has_else = chance(generator, 40);
    Merge merge = plan_merge(generator, 2);
    if (!has_else) {
        add_edge(generator, &merge, NULL);
    }
    generator->two_armed += has_else;
    write_control(generator, "if", condition);
    write_branch(generator, &merge);
    if (has_else) {
        write_control(generator, "else", (Term){0});
        write_branch(generator, &merge);
    }
    generator->two_armed -= has_else;
    write_control(generator, "endif", (Term){0});
    write_merge(generator, &merge);
}

/* Predicated code as a guest has it: `if c`, and straight after it `if c` or `if !c`. */
static void write_predicated(Generator *generator) {
    const Term condition = want_condition(generator);
    const Term conditions[] = {
        condition, chance(generator, 70) ? use(generator, APPLY(generator, LogicalNot, condition))
                                         : condition};
    const Term variable = word(below(generator, 2));
    for (uint32_t i = 0; i < 2; i++) {
        const uint32_t kept = generator->available.count;
        write_control(generator, "if", conditions[i]);
        APPLY(generator, GetRegister, variable);
        write_statements(generator, below(generator, 2));
        APPLY(generator, SetRegister, variable, want_word(generator));
        close_scope(generator, kept);
        write_control(generator, "endif", (Term){0});
    }
    APPLY(generator, GetRegister, variable);
}

/* Few invocations leave, or the rest of the program would test little. When it is the `else` that
 * returns, the values of the first branch stay available after the `endif`. */
static void write_return(Generator *generator) {
    const bool returns_in_else = chance(generator, 40);
    const Term few = want_masked(generator, 7);
    write_control(generator, "if",
                  apply(generator, returns_in_else ? REFRACT_OP_INotEqual : REFRACT_OP_IEqual,
                        (Term[]){few, word(below(generator, 8))}, ""));
    if (returns_in_else) {
        write_statements(generator, 1 + below(generator, 2));
        write_control(generator, "else", (Term){0});
    }
    const uint32_t kept = generator->available.count;
    write_checksum(generator);
    generator->may_have_stopped = true;
    generator->available.count = kept;
    write_line(generator, "%s", chance(generator, 80) ? "return" : "unreachable");
    write_control(generator, "endif", (Term){0});
}

static void write_break(Generator *generator, Term condition) {
    Loop *loop = generator->loop;
    use(generator, condition);
    loop->dominating = loop->settled < loop->dominating ? loop->settled : loop->dominating;
    add_edge(generator, &loop->exit, NULL);
    write_control(generator, "break", condition);
}

static void write_loop_body(Generator *generator, Loop *loop) {
    for (uint32_t count = 1 + below(generator, 3); count; count--) {
        loop->settled = generator->available.count;
        write_statements(generator, 1);
    }
}

static void write_loop(Generator *generator) {
    const Term iterations = chance(generator, 40) ? word(1 + below(generator, 4))
                                                  : use(generator, want_masked(generator, 3));
    const bool tests_first = chance(generator, 50);
    Merge header = plan_merge(generator, 2);
    Merge counter = {.phi_count = 1, .edge_count = 2, .types = {REFRACT_TYPE_U32}};
    Loop loop = {.exit = plan_merge(generator, 1), .dominating = UINT32_MAX};
    Loop *outer = generator->loop;
    Term phis[MAX_PHIS] = {0};
    Term count = {0};

    add_edge(generator, &header, NULL);
    write_control(generator, "loop", (Term){0});
    const uint32_t header_line = define_phis(generator, &header, phis);
    const uint32_t counter_line = define_phis(generator, &counter, &count);
    unload(generator, &header, phis);
    generator->loop = &loop;
    if (tests_first) {
        loop.settled = generator->available.count;
        write_break(generator, APPLY(generator, UGreaterThanEqual, count, iterations));
    }
    write_loop_body(generator, &loop);
    generator->loop = outer;

    const Term next = use(generator, APPLY(generator, IAdd32, count, word(1)));
    const Term again = tests_first ? immediate(REFRACT_TYPE_U1, 1)
                                   : use(generator, APPLY(generator, ULessThan, next, iterations));
    add_edge(generator, &header, phis);
    add_edge(generator, &loop.exit, NULL);
    if (loop.dominating < generator->available.count) {
        close_scope(generator, loop.dominating);
    }
    memcpy(counter.labels, header.labels, sizeof counter.labels);
    counter.values[0][0] = word(0);
    counter.values[1][0] = next;
    complete_phis(generator, &header, header_line);
    complete_phis(generator, &counter, counter_line);
    write_control(generator, "repeat", again);
    generator->may_have_stopped |= generator->has_demoted;
    write_merge(generator, &loop.exit);
}

void write_statement(Generator *generator) {
    const bool may_nest =
        generator->depth < MAX_DEPTH && generator->instruction_count % LEAST_INSTRUCTIONS < 70;
    const bool may_break = generator->loop && generator->loop->exit.edge_count + 1 < MAX_EDGES;
    const bool is_uniform = !generator->depth && !generator->may_have_stopped;
    if (generator->feature_count && chance(generator, 30)) {
        write_operation(generator, generator->features[--generator->feature_count]);
    } else if (generator->theme && chance(generator, 12)) {
        write_operation(generator, generator->theme);
    } else if (generator->is_fragment && chance(generator, 4)) {
        write_discard(generator);
    } else if (generator->is_fragment && is_uniform && chance(generator, 10)) {
        write_derivative(generator);
    } else if (may_break && chance(generator, 20)) {
        write_break(generator, want_condition(generator));
    } else if (may_nest && chance(generator, 35)) {
        switch (below(generator, 8)) {
        case 0: write_return(generator); break;
        case 1: write_predicated(generator); break;
        case 2:
        case 3:
        case 4: write_loop(generator); break;
        default: write_if(generator, want_condition(generator));
        }
    } else if (chance(generator, 25)) {
        write_idiom(generator);
    } else {
        write_cheap_operation(generator);
    }
}
