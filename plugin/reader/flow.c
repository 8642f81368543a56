/* Structured control flow and calls.
 *
 * Each construct is left by a jump to its *goal*: a merge block, a continue target or the end of a
 * function. The IR can only break from the innermost loop, so any other jump sets the goal's flag
 * and falls to the end of its `if`s, and the code that it skips is put under that flag. Most flags
 * are never read: where one arm always jumps away, what follows simply goes in the other. */
#include "reader/cases.h"

enum {
    MAX_GOALS = 200, /* bounds the recursion */
    /* Arms that what follows them may nest in, before a flag is used instead. */
    MOST_NESTED_TAILS = 4,
};

typedef struct Goal {
    uint32_t label;     /* or 0 for the end of a function */
    uint32_t flag;      /* a cell */
    uint32_t last_jump; /* its number, or 0 */
} Goal;

typedef struct Frame {
    uint32_t serial;
    uint32_t goal;
    const DataType *result_type;
    uint32_t result_cells;
} Frame;

typedef struct Walker {
    Importer *in;
    Script *script;
    Goal *goals;
    uint32_t goal_count;
    uint32_t loop_goals; /* how many lie outside the innermost loop, counting its own merge block */
    uint32_t jumps, frames, depth;
    Frame frame;
    uint32_t block; /* the label of the one in hand */
} Walker;

/* A run of blocks that ends at a goal. */
typedef struct Stretch {
    uint32_t first_jump; /* jumps with a higher number are its own */
    uint32_t open_ifs;
} Stretch;

/* With `is_header`, the block's loop is open already. */
static void walk(Walker *walker, uint32_t label, bool is_header);

/* ---- Goals ---- */

static void push_goal(Walker *walker, uint32_t label) {
    if (walker->goal_count == MAX_GOALS) {
        job_fail(walker->in->job, REFRACT_ERROR_LIMIT,
                 "constructs and calls nest at most %d deep, where a loop counts as three and a "
                 "switch as two",
                 MAX_GOALS);
    }
    const uint32_t flag = cells_create(walker->script, 1);
    cell_write(walker->script, flag, atom_bool(walker->script, false));
    walker->goals[walker->goal_count++] = (Goal){label, flag, 0};
}

/* Gives its label if anything jumped to it, and otherwise 0. */
static uint32_t pop_goal(Walker *walker) {
    const Goal *goal = &walker->goals[--walker->goal_count];
    return goal->last_jump ? goal->label : 0;
}

static uint32_t find_goal(const Walker *walker, uint32_t label) {
    for (uint32_t index = walker->goal_count; index-- > walker->frame.goal + 1;) {
        if (walker->goals[index].label == label) {
            return index;
        }
    }
    return REFRACT_NONE;
}

static bool is_goal(const void *walker, uint32_t label) {
    return find_goal(walker, label) != REFRACT_NONE;
}

static void jump(Walker *walker, uint32_t index) {
    Script *script = walker->script;
    walker->goals[index].last_jump = ++walker->jumps;
    cell_write(script, walker->goals[index].flag, atom_bool(script, true));
    if (index < walker->loop_goals) {
        script_break(script, atom_bool(script, true));
    }
}

/* Whether a jump after number `since` has gone to one of those goals; or none, if none can have. */
static Atom has_jumped(Walker *walker, uint32_t since, uint32_t first, uint32_t end) {
    Script *script = walker->script;
    Atom any = 0;
    for (const Goal *goal = walker->goals + first; goal < walker->goals + end; goal++) {
        if (goal->last_jump > since) {
            const Atom flag = cell_read(script, goal->flag, REFRACT_TYPE_U1);
            any = any ? EMIT(script, LogicalOr, any, flag) : flag;
        }
    }
    return any;
}

/* The same for the goals that no `break` leads to. */
static Atom is_skipping(Walker *walker, uint32_t since) {
    return has_jumped(walker, since, walker->loop_goals, walker->goal_count);
}

static void close_ifs(Walker *walker, Stretch *stretch) {
    for (; stretch->open_ifs; stretch->open_ifs--) {
        script_end_if(walker->script);
    }
}

/* Keeps what follows from the invocations that have jumped past it. */
static void guard(Walker *walker, Stretch *stretch, uint32_t since) {
    Atom skips = is_skipping(walker, since);
    if (stretch->open_ifs + (skips != 0) > MOST_NESTED_TAILS) {
        close_ifs(walker, stretch);
        skips = is_skipping(walker, stretch->first_jump);
    }
    if (skips) {
        script_if(walker->script, EMIT(walker->script, LogicalNot, skips));
        stretch->open_ifs++;
    }
}

/* Gives the label of its goal, which is the innermost, or 0 if nothing gets there. */
static uint32_t leave_construct(Walker *walker, Stretch *stretch, uint32_t since) {
    const uint32_t next = pop_goal(walker);
    if (next) {
        guard(walker, stretch, since);
    }
    return next;
}

/* ---- Blocks and phis ---- */

static void next_instruction(Importer *in) {
    EXPECT(in, go_on(in), "the module ends inside a function");
}

/* To the next instruction that is more than a line number. */
static void skip_on(Importer *in) {
    do {
        next_instruction(in);
    } while (in->now.opcode == SpvOpLine || in->now.opcode == SpvOpNoLine);
}

static uint32_t phi_cells(Walker *walker) {
    Importer *in = walker->in;
    Definition *phi = definition_of(in, word_at(in, 2));
    if (phi->frame != walker->frame.serial || phi->word != word_in_hand(in)) {
        define(in, 2, MEANS_NOTHING);
        phi->frame = walker->frame.serial;
        phi->cells = cells_create(walker->script, scalars_in(type_at(in, 1)));
    }
    return phi->cells;
}

static void write_cells(Walker *walker, uint32_t first, const DataType *type, uint32_t operand) {
    const Atom *atoms = atoms_at(walker->in, operand, scalars_in(type));
    for (uint32_t index = 0; index < scalars_in(type); index++) {
        cell_write(walker->script, first + index, atoms[index]);
    }
}

static void define_from_cells(Importer *in, uint32_t first) {
    const Result result = define_result(in);
    for (uint32_t index = 0; index < result.count; index++) {
        result.atoms[index] =
            cell_read(in->script, first + index, type_leaf(result.type, index)->atom);
    }
}

/* Each phi has cells of its own, so writing them for an edge that is not taken does no harm. */
static uint32_t take_edge(Walker *walker, uint32_t from, uint32_t to) {
    Importer *in = walker->in;
    go_to(in, in->ids[to]->word);
    for (skip_on(in); in->now.opcode == SpvOpPhi; skip_on(in)) {
        uint32_t pair = 3;
        while (pair + 1 < in->now.count && in->now.words[pair + 1] != from) {
            pair += 2;
        }
        EXPECT(in, pair + 1 < in->now.count, "this OpPhi does not name the block %%%u", from);
        write_cells(walker, phi_cells(walker), type_at(in, 1), pair);
    }
    return to;
}

static void follow(Walker *walker, uint32_t from, uint32_t to) {
    walk(walker, take_edge(walker, from, to), false);
}

/* ---- Calls ---- */

static void pass_argument(Importer *in, uint32_t call, uint32_t index) {
    const uint32_t parameter = word_in_hand(in);
    go_to(in, call);
    const Meaning meaning = definition_of(in, word_at(in, index))->meaning;
    const Locator *pointer = meaning == MEANS_VALUE ? NULL : pointer_at(in, index);
    const Datum value = pointer ? (Datum){0} : value_at(in, index);
    go_to(in, parameter);
    if (pointer) {
        define(in, 2, MEANS_POINTER)->pointer = pointer;
    } else {
        define(in, 2, MEANS_VALUE)->value = value;
    }
}

/* Gives the cells of its result, and leaves the same instruction in hand. */
static uint32_t inline_function(Walker *walker, uint32_t index) {
    Importer *in = walker->in;
    const uint32_t call = word_in_hand(in);
    const Frame caller = walker->frame;
    const uint32_t block = walker->block;
    const uint32_t line = walker->script->provenance.line;
    Definition *function = definition_at(in, index, MEANS_FUNCTION);
    EXPECT(in, !function->frame, "the function %%%u calls itself", word_at(in, index));
    function->frame = true;
    go_to(in, function->word);
    const DataType *type = type_at(in, 1);
    const uint32_t cells = cells_create(walker->script, scalars_in(type));
    walker->frame = (Frame){++walker->frames, walker->goal_count, type, cells};
    for (skip_on(in); in->now.opcode == SpvOpFunctionParameter; skip_on(in)) {
        pass_argument(in, call, ++index);
    }
    EXPECT(in, in->now.opcode == SpvOpLabel, "a function's body must start with OpLabel");
    push_goal(walker, 0);
    walk(walker, label_at(in, 1), false);
    pop_goal(walker);
    function->frame = false;
    walker->frame = caller;
    walker->block = block;
    walker->script->provenance.line = line;
    go_to(in, call);
    return cells;
}

static void read_call(Walker *walker) {
    Importer *in = walker->in;
    const DataType *type = type_at(in, 1);
    const uint32_t declared = in->words[definition_at(in, 3, MEANS_FUNCTION)->word + 1];
    EXPECT(in, declared == type->id, "the function gives another type");
    const uint32_t cells = inline_function(walker, 3);
    if (type->kind != SpvOpTypeVoid) {
        define_from_cells(in, cells);
    }
}

/* ---- Constructs. Each gives the label to go on with, or 0 if no path does. ---- */

/* Whether the edge leads straight to the innermost loop's merge block, or through an empty one. */
static bool try_break(Walker *walker, uint32_t from, uint32_t to, Atom condition) {
    Importer *in = walker->in;
    if (find_goal(walker, to) == REFRACT_NONE) {
        go_to(in, in->ids[to]->word);
        skip_on(in);
        from = to;
        to = in->now.opcode == SpvOpBranch ? label_at(in, 1) : to;
    }
    if (!walker->loop_goals || find_goal(walker, to) != walker->loop_goals - 1) {
        return false;
    }
    take_edge(walker, from, to);
    walker->goals[walker->loop_goals - 1].last_jump = ++walker->jumps;
    script_break(walker->script, condition);
    return true;
}

typedef struct Fork {
    uint32_t from, merge; /* which may be 0 */
    Atom condition;
    uint32_t arms[2];
} Fork;

static void reverse(Walker *walker, Fork *fork) {
    *fork = (Fork){fork->from,
                   fork->merge,
                   EMIT(walker->script, LogicalNot, fork->condition),
                   {fork->arms[1], fork->arms[0]}};
}

/* Ends a fork whose first arm has no way to the merge block, or is never taken. */
static uint32_t go_on_with_second(Walker *walker, Stretch *stretch, const Fork *fork) {
    const uint32_t since = walker->jumps;
    if (!fork->merge) {
        guard(walker, stretch, since);
        return take_edge(walker, fork->from, fork->arms[1]);
    }
    follow(walker, fork->from, fork->arms[1]);
    return leave_construct(walker, stretch, since);
}

/* Whether the first arm needs no `if`, which may take a reversal. */
static bool settle_first_arm(Walker *walker, Fork *fork) {
    uint64_t is_true;
    if (atom_is_constant(walker->script, fork->condition, &is_true) ||
        fork->arms[0] == fork->arms[1]) {
        fork->arms[1] = fork->arms[!is_true];
        return true;
    }
    for (uint32_t turn = 0; turn < 2; turn++) {
        if (try_break(walker, fork->from, fork->arms[0], fork->condition)) {
            return true;
        }
        reverse(walker, fork);
    }
    if (fork->merge ? fork->arms[0] == fork->merge
                    : find_goal(walker, fork->arms[1]) < find_goal(walker, fork->arms[0])) {
        reverse(walker, fork);
    }
    return false;
}

static uint32_t read_fork(Walker *walker, Stretch *stretch, uint32_t merge) {
    Importer *in = walker->in;
    Script *script = walker->script;
    Fork fork = {walker->block, merge, atom_at(in, 1), {label_at(in, 2), label_at(in, 3)}};
    if (merge) {
        push_goal(walker, merge);
    }
    if (settle_first_arm(walker, &fork)) {
        return go_on_with_second(walker, stretch, &fork);
    }
    const uint32_t since = walker->jumps;
    script_if(script, fork.condition);
    follow(walker, fork.from, fork.arms[0]);
    if (!is_skipping(walker, since)) {
        script_abandon(script);
        script_end_if(script);
        return go_on_with_second(walker, stretch, &fork);
    }
    script_else(script);
    if (!merge || !walker->goals[walker->goal_count - 1].last_jump) {
        stretch->open_ifs++;
        return go_on_with_second(walker, stretch, &fork);
    }
    const uint32_t since_else = walker->jumps;
    follow(walker, fork.from, fork.arms[1]);
    if (!is_skipping(walker, since_else)) {
        script_abandon(script);
    }
    script_end_if(script);
    pop_goal(walker);
    guard(walker, stretch, since);
    return merge;
}

/* Gives whether it has fallen through, or none if it cannot have. */
static Atom read_case(Walker *walker, const SwitchCase *own, Atom is_fallen_into) {
    Script *script = walker->script;
    const Atom is_taken =
        is_fallen_into ? EMIT(script, LogicalOr, own->matches, is_fallen_into) : own->matches;
    uint64_t is_true = true;
    const bool is_constant = atom_is_constant(script, is_taken, &is_true);
    if (is_constant && !is_true) {
        return 0;
    }
    push_goal(walker, own->next ? own->next->label : 0);
    if (!is_constant) {
        script_if(script, is_taken);
    }
    walk(walker, own->label, false);
    if (!is_constant) {
        script_end_if(script);
    }
    const Atom falls = has_jumped(walker, 0, walker->goal_count - 1, walker->goal_count);
    pop_goal(walker);
    return falls;
}

/* A row of `if`s. */
static uint32_t read_switch(Walker *walker, Stretch *stretch, uint32_t merge) {
    const uint32_t since = walker->jumps;
    EXPECT(walker->in, merge, "OpSwitch needs an OpSelectionMerge");
    push_goal(walker, merge);
    const SwitchCases cases = switch_cases(walker->in, is_goal, walker);
    for (uint32_t index = 0; index < cases.count; index++) {
        take_edge(walker, walker->block, cases.items[index].label);
    }
    for (uint32_t index = 0; index < cases.count; index++) {
        const SwitchCase *own = cases.items[index].follows_another ? NULL : &cases.items[index];
        for (Atom falls = 0; own; own = own->next) {
            falls = read_case(walker, own, falls);
        }
    }
    return leave_construct(walker, stretch, since);
}

/* `merge` is the loop's OpLoopMerge. */
static uint32_t read_loop(Walker *walker, Stretch *stretch, uint32_t header, uint32_t merge) {
    Importer *in = walker->in;
    Script *script = walker->script;
    const uint32_t since = walker->jumps;
    const uint32_t outer_goals = walker->loop_goals;
    go_to(in, merge);
    const uint32_t continuing = label_at(in, 2);
    push_goal(walker, label_at(in, 1));
    walker->loop_goals = walker->goal_count;
    script_loop(script);
    push_goal(walker, header);
    if (continuing != header) {
        push_goal(walker, continuing);
    }
    walk(walker, header, true);
    if (continuing != header && pop_goal(walker)) {
        walk(walker, continuing, false);
    }
    script_repeat(script, atom_bool(script, pop_goal(walker)));
    const uint32_t next = pop_goal(walker);
    walker->loop_goals = outer_goals;
    const Atom leaves_outer_loop = has_jumped(walker, since, 0, outer_goals);
    if (leaves_outer_loop) {
        script_break(script, leaves_outer_loop);
    }
    if (next) {
        guard(walker, stretch, since);
    }
    return next;
}

static uint32_t read_exit(Walker *walker) {
    const SpvOp opcode = walker->in->now.opcode;
    if (opcode == SpvOpKill || opcode == SpvOpTerminateInvocation) {
        EMIT(walker->script, DemoteToHelperInvocation, 0);
        EMIT(walker->script, Return, 0);
        return 0;
    }
    if (opcode == SpvOpReturnValue) {
        write_cells(walker, walker->frame.result_cells, walker->frame.result_type, 1);
    }
    jump(walker, walker->frame.goal);
    return 0;
}

static uint32_t read_block(Walker *walker, Stretch *stretch, uint32_t label) {
    Importer *in = walker->in;
    uint32_t merge = 0;
    walker->block = label;
    go_to(in, in->ids[label]->word);
    for (;;) {
        next_instruction(in);
        switch (in->now.opcode) {
        case SpvOpPhi: define_from_cells(in, phi_cells(walker)); break;
        case SpvOpFunctionCall: read_call(walker); break;
        case SpvOpLoopMerge: break;
        case SpvOpSelectionMerge: merge = label_at(in, 1); break;
        case SpvOpBranch: return take_edge(walker, label, label_at(in, 1));
        case SpvOpBranchConditional: return read_fork(walker, stretch, merge);
        case SpvOpSwitch: return read_switch(walker, stretch, merge);
        case SpvOpReturn:
        case SpvOpReturnValue:
        case SpvOpUnreachable:
        case SpvOpKill:
        case SpvOpTerminateInvocation: return read_exit(walker);
        case SpvOpLabel:
        case SpvOpFunctionEnd: EXPECT(in, false, "the block %%%u does not end", label); break;
        default: read_instruction(in);
        }
    }
}

static void walk(Walker *walker, uint32_t label, bool is_header) {
    Importer *in = walker->in;
    Stretch stretch = {walker->jumps, 0};
    EXPECT(in, ++walker->depth <= MAX_GOALS, "the control flow is not structured");
    if (is_header) {
        label = read_block(walker, &stretch, label);
    }
    uint32_t goal = REFRACT_NONE;
    while (label && (goal = find_goal(walker, label)) == REFRACT_NONE) {
        Definition *block = in->ids[label];
        EXPECT(in, block->frame != walker->frame.serial,
               "the control flow is not structured: the block %%%u is reached again", label);
        block->frame = walker->frame.serial;
        label = block->block.loop_merge
                    ? read_loop(walker, &stretch, label, block->block.loop_merge)
                    : read_block(walker, &stretch, label);
    }
    if (label) {
        jump(walker, goal);
    }
    close_ifs(walker, &stretch);
    walker->depth--;
}

void read_entry_point(Importer *in, uint32_t index) {
    Walker walker = {in, in->script, .goals = JOB_ARRAY(in->job, Goal, MAX_GOALS)};
    inline_function(&walker, index);
    if (in->stage != REFRACT_STAGE_GEOMETRY) {
        outputs_flush(in);
    }
}
