/* Hands a script's live lines to a draft. A phi names its blocks by labels, which stand just before
 * the lines that end them. */
#include "reader/script.h"

static uint64_t label_before(uint32_t line) {
    return (uint64_t)1 << 32 | line;
}

static Operand operand_of(const Script *script, Atom atom) {
    const ScriptLine *line = &script->lines.items[atom];
    while (line->opcode == REFRACT_OP_Phi && line->replacement) {
        atom = line->replacement;
        line = &script->lines.items[atom];
    }
    uint64_t bits;
    if (atom_is_constant(script, atom, &bits) || line->opcode == LINE_UNDEFINED) {
        return (Operand){atom ? REFRACT_OPERAND_IMMEDIATE : REFRACT_OPERAND_ABSENT, .value = bits};
    }
    return (Operand){REFRACT_OPERAND_VALUE, .value = atom};
}

static void add(Script *script, Draft *draft, Provenance provenance,
                refract_instruction instruction) {
    script->provenance = provenance;
    instruction.line = provenance.line;
    LIST_APPEND(script->job, script->words) = provenance.word;
    draft_add(draft, &instruction);
}

static void add_line(Script *script, Draft *draft, Atom atom) {
    const ScriptLine *line = &script->lines.items[atom];
    const uint8_t *signature = opcodes[line->opcode].operands;
    Operand operands[REFRACT_MAX_OPERANDS];
    uint32_t count = 0;
    for (; signature[count]; count++) {
        operands[count] = operand_of(script, line->operands[count]);
    }
    if (signature[0] == REFRACT_TYPE_TEXTURE || signature[0] == REFRACT_TYPE_IMAGE) {
        operands[0] = operands[0].kind == REFRACT_OPERAND_VALUE
                          ? (Operand){REFRACT_OPERAND_ELEMENT, line->slot, operands[0].value}
                          : (Operand){operands[0].kind, .value = line->slot + operands[0].value};
    }
    add(script, draft, line->provenance,
        (refract_instruction){.opcode = line->opcode,
                              .id = line->type ? atom : 0,
                              .modifiers = line->modifiers,
                              .operand_count = count,
                              .operands = operands});
}

static void add_phis(Script *script, Draft *draft, Atom first, uint32_t edges) {
    Operand *pairs = first ? JOB_ARRAY(script->job, Operand, 2 * edges) : NULL;
    for (Atom atom = first; atom; atom = script->lines.items[atom].next_phi) {
        const ScriptLine *phi = &script->lines.items[atom];
        if (!phi->is_live || phi->replacement) {
            continue;
        }
        const uint32_t *inputs = &script->phi_inputs.items[phi->first_input];
        for (uint32_t pair = 0; pair < 2 * edges; pair += 2) {
            pairs[pair] = operand_of(script, inputs[pair]);
            pairs[pair + 1] = (Operand){REFRACT_OPERAND_LABEL, 0, label_before(inputs[pair + 1])};
        }
        add(script, draft, phi->provenance,
            (refract_instruction){.opcode = REFRACT_OP_Phi,
                                  .id = atom,
                                  .type = phi->type,
                                  .operand_count = 2 * edges,
                                  .operands = pairs});
    }
}

/* `opened` is the region that the line opens, if it opens one. */
static void add_control(Script *script, Draft *draft, Atom atom, const ScriptRegion *opened) {
    const ScriptLine *line = &script->lines.items[atom];
    const ScriptRegion *region = &script->regions.items[line->region];
    Atom phis = 0; /* that name the block */
    switch (line->opcode) {
    case REFRACT_OP_Else: phis = opened->closing_phis; break;
    case REFRACT_OP_EndIf: phis = region->closing_phis; break;
    case REFRACT_OP_Loop: phis = opened->header_phis; break;
    case REFRACT_OP_Break: phis = script->regions.items[region->loop].closing_phis; break;
    case REFRACT_OP_Repeat: phis = region->closing_phis | region->header_phis; break;
    default: break;
    }
    if (phis) {
        add(script, draft, line->provenance,
            (refract_instruction){.opcode = REFRACT_OP_Label, .id = label_before(atom)});
    }
    if (phis || line->opcode != REFRACT_OP_Else || opened->closer > atom + 1) {
        add_line(script, draft, atom);
    }
    if (line->opcode == REFRACT_OP_Loop) {
        add_phis(script, draft, opened->header_phis, 2);
    } else if (line->opcode == REFRACT_OP_EndIf || line->opcode == REFRACT_OP_Repeat) {
        add_phis(script, draft, region->closing_phis, region->other_arm ? 2 : region->exit_count);
    }
}

static void add_table(Script *script, Draft *draft) {
    for (uint32_t index = 0; index < script->table.count; index += 2) {
        const Operand operands[] = {{REFRACT_OPERAND_IMMEDIATE, 0, script->table.items[index]},
                                    {REFRACT_OPERAND_IMMEDIATE, 0, script->table.items[index + 1]}};
        add(script, draft, (Provenance){0},
            (refract_instruction){.opcode = REFRACT_OP_WriteLocal,
                                  .operand_count = COUNT_OF(operands),
                                  .operands = operands});
    }
}

Module *script_finish(Script *script, uint32_t stage, const char *name) {
    const uint32_t count = script->lines.count;
    script_build_ssa(script);
    Draft draft;
    draft_begin(&draft, script->job, stage, name);
    for (uint32_t index = 0; index < script->declarations.count; index++) {
        script->provenance.word = script->declaration_words.items[index];
        draft_declare(&draft, &script->declarations.items[index]);
    }
    add_table(script, &draft);
    const ScriptRegion *opened = script->regions.items;
    for (Atom atom = 1; atom < count; atom++) {
        const ScriptLine *line = &script->lines.items[atom];
        opened += line->opcode == REFRACT_OP_If || line->opcode == REFRACT_OP_Else ||
                  line->opcode == REFRACT_OP_Loop;
        if (line->is_live && opcodes[line->opcode].family == FAMILY_CONTROL) {
            add_control(script, &draft, atom, opened);
        } else if (line->is_live) {
            add_line(script, &draft, atom);
        }
    }
    LIST_RELEASE(script->job, script->lines);
    return draft_finish(&draft);
}
