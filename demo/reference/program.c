#include "reference/program.h"

#include "reference/signature.h"
#include "reference/value.h"

#include <stdlib.h>

static void declare(Program *program, const refract_declaration *declaration) {
    switch (declaration->kind) {
    case REFRACT_DECLARE_CBUF: program->cbufs[declaration->slot] = *declaration; break;
    case REFRACT_DECLARE_STORAGE: program->storage[declaration->slot] = *declaration; break;
    case REFRACT_DECLARE_TEXTURE: program->textures[declaration->slot] = *declaration; break;
    case REFRACT_DECLARE_IMAGE: program->images[declaration->slot] = *declaration; break;
    case REFRACT_DECLARE_LOCAL: program->local_bytes = declaration->bytes; break;
    case REFRACT_DECLARE_SHARED: program->shared_bytes = declaration->bytes; break;
    case REFRACT_DECLARE_WORKGROUP:
        memcpy(program->workgroup, declaration->workgroup, sizeof program->workgroup);
        break;
    default: break;
    }
}

/* GetPred and SetPred both become "Pred". */
static const char *variable_kind(const Step *step) {
    return signature_of(step->instruction.opcode)->name + strlen("Get");
}

static uint64_t variable_number(const Step *step) {
    const bool is_set = step->instruction.type == REFRACT_TYPE_VOID;
    return step->instruction.operand_count > is_set ? step->instruction.operands[0].value : 0;
}

static void allot_cells(Program *program) {
    ARRAY(const Step *) variables = {0}; /* the first mention of each */
    for (Step *step = program->steps; step < program->steps + program->step_count; step++) {
        step->cell = program->cell_count;
        program->cell_count += shape_of(step->instruction.type).count;
        if (signature_of(step->instruction.opcode)->family != FAMILY_VARIABLE) {
            continue;
        }
        uint32_t i = 0;
        while (i < variables.count &&
               (variable_number(variables.items[i]) != variable_number(step) ||
                strcmp(variable_kind(variables.items[i]), variable_kind(step)) != 0)) {
            i++;
        }
        if (i == variables.count) {
            step->variable = program->cell_count++;
            ARRAY_APPEND(variables) = step;
        }
        step->variable = variables.items[i]->variable;
    }
    free(variables.items);
}

static bool walk(Program *program, Plugin *plugin, refract_module module, Problem *problem) {
    refract_module_info info = {.size = sizeof info};
    if (!PLUGIN_CALL(plugin, problem, module_info, module, &info)) {
        return false;
    }
    for (uint32_t i = 0; i < info.declaration_count; i++) {
        refract_declaration declaration = {.size = sizeof declaration};
        if (!PLUGIN_CALL(plugin, problem, module_declaration, module, i, &declaration)) {
            return false;
        }
        declare(program, &declaration);
    }
    program->step_count = info.instruction_count;
    program->steps = ALLOCATE(Step, info.instruction_count);
    for (uint32_t i = 0; i < info.instruction_count; i++) {
        refract_instruction *instruction = &program->steps[i].instruction;
        instruction->size = sizeof *instruction;
        if (!PLUGIN_CALL(plugin, problem, module_instruction, module, i, instruction)) {
            return false;
        }
    }
    return true;
}

Program *program_load(Plugin *plugin, refract_module module, Problem *problem) {
    Program *program = ALLOCATE(Program, 1);
    program->workgroup[0] = program->workgroup[1] = program->workgroup[2] = 1;
    if (!walk(program, plugin, module, problem)) {
        program_free(program);
        return NULL;
    }
    allot_cells(program);
    program_find_bounds(program);
    return program;
}

void program_free(Program *program) {
    if (program) {
        free(program->steps);
        free(program);
    }
}
