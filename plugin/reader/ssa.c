/* Pruned SSA, on demand. It starts from the lines that have effects, and asks of each read which
 * write reaches it. As control flow is structured, the cell's writes just before and after the read
 * decide that, and no dominance frontier is needed. A value that is used outside its region is
 * treated as a cell with one write. */
#include "reader/script.h"

typedef struct History {
    const CellWrite *writes; /* in order */
    uint32_t count;
    uint32_t birth;
} History;

typedef struct Solver {
    Script *script;
    uint32_t cell_count; /* a cell past these stands for the atom that is so far past */
    CellWrite *by_cell;
    uint32_t *first_write; /* by cell, and one more */
    Map phis;
    LIST(Atom) pending;
} Solver;

static void sort_writes(Solver *solver) {
    const Script *script = solver->script;
    uint32_t *ends = JOB_ARRAY(script->job, uint32_t, solver->cell_count + 2);
    for (uint32_t index = 0; index < script->writes.count; index++) {
        ends[script->writes.items[index].cell + 2]++;
    }
    for (uint32_t cell = 0; cell < solver->cell_count; cell++) {
        ends[cell + 2] += ends[cell + 1];
    }
    solver->by_cell = JOB_ARRAY(script->job, CellWrite, script->writes.count);
    for (uint32_t index = 0; index < script->writes.count; index++) {
        const CellWrite *write = &script->writes.items[index];
        solver->by_cell[ends[write->cell + 1]++] = *write;
    }
    solver->first_write = ends;
}

static bool holds(const ScriptRegion *region, uint32_t line) {
    return region->opener < line && line <= region->closer;
}

static bool heads_loop(const ScriptLine *phi) {
    return phi->join == phi->region;
}

static ScriptPlace place_after(const Script *script, Atom atom) {
    const ScriptLine *line = &script->lines.items[atom];
    if (line->opcode != REFRACT_OP_Phi) {
        return (ScriptPlace){atom + 1, line->region};
    }
    const ScriptRegion *join = &script->regions.items[line->join];
    return (ScriptPlace){(heads_loop(line) ? join->opener : join->closer) + 1, line->region};
}

static History history_of(const Solver *solver, uint32_t cell, CellWrite *room) {
    const Script *script = solver->script;
    if (cell < solver->cell_count) {
        const uint32_t *first = &solver->first_write[cell];
        return (History){solver->by_cell + first[0], first[1] - first[0],
                         script->cells.items[cell].birth};
    }
    const Atom atom = cell - solver->cell_count;
    *room = (CellWrite){cell, place_after(script, atom), atom};
    return (History){room, 1, room->place.line};
}

static uint32_t writes_before(History history, uint32_t line) {
    uint32_t low = 0;
    for (uint32_t high = history.count; low < high;) {
        const uint32_t middle = (low + high) / 2;
        if (history.writes[middle].place.line <= line) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* Its inputs are found once it turns out to be live. */
static Atom phi_at(Solver *solver, uint32_t join, bool is_header, uint32_t cell, uint32_t type) {
    Script *script = solver->script;
    Atom *phi = map_entry(script->job, &solver->phis, (uint64_t)cell << 32 | join << 1 | is_header);
    if (!*phi) {
        ScriptRegion *region = &script->regions.items[join];
        Atom *list = is_header ? &region->header_phis : &region->closing_phis;
        script->provenance = script->lines.items[region->opener].provenance;
        *phi = *list =
            script_append(script, (ScriptLine){REFRACT_OP_Phi, .type = (uint8_t)type,
                                               .region = is_header ? join : region->parent,
                                               .cell = cell, .join = join, .next_phi = *list});
    }
    return *phi;
}

/* The innermost loop round `place` that began after the line `since` and holds the line `next`. */
static uint32_t loop_between(const Script *script, ScriptPlace place, uint32_t since,
                             uint32_t next) {
    const ScriptRegion *regions = script->regions.items;
    uint32_t loop = regions[place.region].loop;
    while (loop && regions[loop].closer < next) {
        loop = regions[regions[loop].parent].loop;
    }
    return regions[loop].opener >= since ? loop : 0;
}

/* The outermost region that holds the write but not the line; or 0. */
static uint32_t region_left(const Script *script, const CellWrite *write, uint32_t line) {
    const ScriptRegion *regions = script->regions.items;
    uint32_t left = 0;
    for (uint32_t region = write->place.region; !holds(&regions[region], line);
         region = regions[region].parent) {
        left = region;
    }
    return left;
}

static Atom reaching(Solver *solver, uint32_t cell, ScriptPlace place, uint32_t type) {
    Script *script = solver->script;
    CellWrite room;
    const History history = history_of(solver, cell, &room);
    for (;;) {
        script_spend(script, 1);
        const uint32_t before = writes_before(history, place.line);
        const uint32_t since = before ? history.writes[before - 1].place.line : history.birth;
        const uint32_t loop =
            before < history.count
                ? loop_between(script, place, since, history.writes[before].place.line)
                : 0;
        if (loop) {
            return phi_at(solver, loop, true, cell, type);
        }
        if (!before) {
            return atom_undefined(script, type);
        }
        const uint32_t left = region_left(script, &history.writes[before - 1], place.line);
        if (!left) {
            return history.writes[before - 1].value;
        }
        const ScriptRegion *region = &script->regions.items[left];
        const ScriptRegion *other = &script->regions.items[region->other_arm];
        const bool is_then = region->other_arm > left;
        if (is_then && (region->is_abandoned || holds(other, place.line))) {
            place = (ScriptPlace){region->opener, region->parent};
        } else if (region->other_arm && region->is_abandoned) {
            place = (ScriptPlace){other->closer, region->other_arm};
        } else {
            return phi_at(solver, is_then ? region->other_arm : left, false, cell, type);
        }
    }
}

static Atom past_reads(Solver *solver, Atom atom) {
    Script *script = solver->script;
    Atom found = atom;
    for (ScriptLine read; (read = script->lines.items[found]).opcode == LINE_READ;) {
        const Atom next = read.replacement ? read.replacement
                                           : reaching(solver, read.cell,
                                                      (ScriptPlace){found, read.region}, read.type);
        found = script->lines.items[found].replacement = next;
    }
    while (atom != found) {
        const Atom next = script->lines.items[atom].replacement;
        script->lines.items[atom].replacement = found;
        atom = next;
    }
    return found;
}

static void keep(Solver *solver, Atom atom) {
    ScriptLine *line = &solver->script->lines.items[atom];
    if (!line->is_live && line->opcode < OPCODE_END) {
        line->is_live = true;
        LIST_APPEND(solver->script->job, solver->pending) = atom;
    }
}

static Atom use_at(Solver *solver, Atom atom, ScriptPlace place) {
    Script *script = solver->script;
    atom = past_reads(solver, atom);
    const ScriptLine *line = &script->lines.items[atom];
    if (!holds(&script->regions.items[line->region], place.line)) {
        atom = reaching(solver, solver->cell_count + atom, place, line->type);
    }
    keep(solver, atom);
    return atom;
}

static void add_input(Solver *solver, const ScriptLine *phi, uint32_t line, bool is_taken) {
    Script *script = solver->script;
    const ScriptPlace place = {line, script->lines.items[line].region};
    const Atom input = is_taken
                           ? use_at(solver, reaching(solver, phi->cell, place, phi->type), place)
                           : atom_undefined(script, phi->type);
    LIST_APPEND(script->job, script->phi_inputs) = input;
    LIST_APPEND(script->job, script->phi_inputs) = line;
}

static void find_inputs(Solver *solver, Atom atom) {
    Script *script = solver->script;
    const ScriptLine phi = script->lines.items[atom];
    const ScriptRegion *join = &script->regions.items[phi.join];
    const ScriptRegion *then = &script->regions.items[join->other_arm];
    script->lines.items[atom].first_input = script->phi_inputs.count;
    if (heads_loop(&phi)) {
        add_input(solver, &phi, join->opener, true);
        add_input(solver, &phi, join->closer, true);
    } else if (join->other_arm) {
        add_input(solver, &phi, then->closer, !then->is_abandoned);
        add_input(solver, &phi, join->closer, !join->is_abandoned);
    } else {
        for (uint32_t exit = join->last_exit; exit;
             exit = script->lines.items[exit].previous_exit) {
            add_input(solver, &phi, exit, true);
        }
    }
}

static void find_operands(Solver *solver, Atom atom) {
    Script *script = solver->script;
    const ScriptLine line = script->lines.items[atom];
    for (uint32_t index = 0; opcodes[line.opcode].operands[index]; index++) {
        const Atom operand = use_at(solver, line.operands[index], (ScriptPlace){atom, line.region});
        script->lines.items[atom].operands[index] = operand;
    }
}

/* Which operand an instruction writes to an output; or REFRACT_NONE. */
static uint32_t output_operand(uint32_t opcode) {
    switch (opcode) {
    case REFRACT_OP_SetSampleMask:
    case REFRACT_OP_SetFragDepth: return 0;
    case REFRACT_OP_SetAttribute: return 1;
    case REFRACT_OP_SetFragColor: return 2;
    default: return REFRACT_NONE;
    }
}

/* An output that the shader never writes must not be named. */
static bool has_effect(Solver *solver, Atom atom) {
    const Script *script = solver->script;
    const ScriptLine *line = &script->lines.items[atom];
    if (line->opcode >= OPCODE_END) {
        return false;
    }
    const uint32_t operand = output_operand(line->opcode);
    if (operand != REFRACT_NONE) {
        Atom written = line->operands[operand];
        if (script->lines.items[written].opcode == REFRACT_OP_BitCastF32U32) {
            written = script->lines.items[written].operands[0];
        }
        written = past_reads(solver, written);
        return script->lines.items[written].opcode != LINE_UNDEFINED;
    }
    const uint32_t family = opcodes[line->opcode].family;
    return line->type == REFRACT_TYPE_VOID || family == FAMILY_ATOMIC ||
           (family == FAMILY_IMAGE && line->type == REFRACT_TYPE_U32);
}

/* A cell that a loop writes only on its way out goes round unchanged. */
static void replace_idle_phis(Script *script, Atom first) {
    for (Atom atom = first; atom < script->lines.count; atom++) {
        ScriptLine *phi = &script->lines.items[atom];
        if (phi->is_live && heads_loop(phi)) {
            const Atom *inputs = &script->phi_inputs.items[phi->first_input];
            phi->replacement = inputs[2] == atom ? inputs[0] : 0;
        }
    }
}

void script_build_ssa(Script *script) {
    Solver solver = {.script = script, .cell_count = script->cells.count};
    const uint32_t count = script->lines.count;
    sort_writes(&solver);
    for (Atom atom = 1; atom < count; atom++) {
        if (has_effect(&solver, atom)) {
            keep(&solver, atom);
        }
    }
    while (solver.pending.count) {
        const Atom atom = solver.pending.items[--solver.pending.count];
        (atom < count ? find_operands : find_inputs)(&solver, atom);
    }
    replace_idle_phis(script, count);
}
