#include "reduce/shader.h"

#include "reduce/lines.h"

#include <stdlib.h>

static bool ends_block(uint32_t opcode) {
    return opcode >= REFRACT_OP_Label && opcode <= REFRACT_OP_Unreachable;
}

static void find_openers(EditableShader *shader) {
    uint32_t *open = ALLOCATE(uint32_t, shader->nodes.count);
    uint32_t depth = 0;
    for (uint32_t index = 0; index < shader->nodes.count; index++) {
        ShaderNode *node = &shader->nodes.items[index];
        uint32_t loop = depth;
        switch (node->opcode) {
        case REFRACT_OP_If:
        case REFRACT_OP_Loop: node->opener = open[depth++] = index; break;
        case REFRACT_OP_Else: node->opener = open[depth - 1]; break;
        case REFRACT_OP_EndIf:
        case REFRACT_OP_Repeat: node->opener = open[--depth]; break;
        case REFRACT_OP_Break: do { node->opener = open[--loop];
            } while (shader->nodes.items[node->opener].opcode != REFRACT_OP_Loop);
            break;
        default: break;
        }
    }
    free(open);
}

static void name_edges_by_their_ends(EditableShader *shader) {
    for (uint32_t index = 0; index < shader->operands.count; index++) {
        refract_operand *operand = &shader->operands.items[index];
        if (operand->kind == REFRACT_OPERAND_LABEL) {
            do {
                operand->value++;
            } while (!ends_block(shader->nodes.items[operand->value - 1].opcode));
        }
    }
    for (uint32_t index = 0; index < shader->nodes.count; index++) {
        ShaderNode *node = &shader->nodes.items[index];
        if (node->opcode == REFRACT_OP_Phi && node->operand_count == 2) {
            node->replacement = *shader_operands(shader, node);
        }
        if (node->opcode == REFRACT_OP_Label || node->replacement.kind) {
            node->opcode = REFRACT_OP_NONE;
        }
    }
}

EditableShader shader_load(Plugin *plugin, refract_module module) {
    refract_module_info info = {.size = sizeof info};
    plugin->api->module_info(plugin->instance, module, &info);
    EditableShader shader = {.stage = info.stage};
    for (uint32_t index = 0; index < info.declaration_count; index++) {
        refract_declaration declaration = {.size = sizeof declaration};
        plugin->api->module_declaration(plugin->instance, module, index, &declaration);
        ARRAY_APPEND(shader.declarations) = declaration;
    }
    ARRAY_APPEND(shader.operands) = (refract_operand){0}; /* so that the array is never null */
    for (uint32_t index = 0; index < info.instruction_count; index++) {
        refract_instruction line = {.size = sizeof line};
        plugin->api->module_instruction(plugin->instance, module, index, &line);
        ARRAY_APPEND(shader.nodes) = (ShaderNode){.opcode = line.opcode,
                                                  .type = line.type,
                                                  .modifiers = line.modifiers,
                                                  .first_operand = shader.operands.count,
                                                  .operand_count = line.operand_count};
        for (uint32_t number = 0; number < line.operand_count; number++) {
            ARRAY_APPEND(shader.operands) = line.operands[number];
        }
    }
    find_openers(&shader);
    name_edges_by_their_ends(&shader);
    shader_remove(&shader, NULL, 0, STAND_ZERO);
    return shader;
}

static void *duplicate(const void *items, uint32_t count, uint32_t capacity, size_t item_bytes) {
    return capacity ? memcpy(allocate_zeroed(capacity, item_bytes), items, count * item_bytes)
                    : NULL;
}

#define DUPLICATE(array) \
    ((array).items =     \
         duplicate((array).items, (array).count, (array).capacity, sizeof *(array).items))

EditableShader shader_copy(const EditableShader *shader) {
    EditableShader copy = *shader;
    DUPLICATE(copy.declarations);
    DUPLICATE(copy.nodes);
    DUPLICATE(copy.operands);
    return copy;
}

void shader_free(EditableShader *shader) {
    free(shader->declarations.items);
    free(shader->nodes.items);
    free(shader->operands.items);
}

/* A label takes the id of the line that ends its block, which needs none of its own. */
static void add_label(Plugin *plugin, refract_builder builder, const EditableShader *shader,
                      const bool *is_named, uint32_t first) {
    uint32_t end = first;
    while (end < shader->nodes.count && !ends_block(shader->nodes.items[end].opcode)) {
        end++;
    }
    const refract_instruction label = {sizeof label, REFRACT_OP_Label, .id = end + 1};
    if (is_named[end]) {
        plugin->api->builder_add(plugin->instance, builder, &label);
    }
}

static void add_nodes(Plugin *plugin, refract_builder builder, const EditableShader *shader) {
    bool *is_named = ALLOCATE(bool, shader->nodes.count + 1);
    for (uint32_t index = 0; index < shader->nodes.count; index++) {
        const ShaderNode *node = &shader->nodes.items[index];
        for (uint32_t at = 1; node->opcode == REFRACT_OP_Phi && at < node->operand_count; at += 2) {
            is_named[shader_operands(shader, node)[at].value - 1] = true;
        }
    }
    add_label(plugin, builder, shader, is_named, 0);
    for (uint32_t index = 0; index < shader->nodes.count; index++) {
        const ShaderNode *node = &shader->nodes.items[index];
        const refract_instruction line = {.size = sizeof line,
                                          .opcode = node->opcode,
                                          .id = node->type ? index + 1 : 0,
                                          .type = node->type,
                                          .modifiers = node->modifiers,
                                          .operand_count = node->operand_count,
                                          .operands = shader_operands(shader, node)};
        if (node->opcode) {
            plugin->api->builder_add(plugin->instance, builder, &line);
        }
        if (ends_block(node->opcode)) {
            add_label(plugin, builder, shader, is_named, index + 1);
        }
    }
    free(is_named);
}

static char *indent(const char *text) {
    Strings lines = lines_split(text);
    TextStream stream;
    FILE *file = text_stream_open(&stream);
    for (uint32_t index = 0; index < lines.count; index++) {
        fprintf(file, "  %s\n", lines.items[index]);
    }
    strings_free(&lines);
    return text_stream_close(&stream);
}

char *shader_print(Plugin *plugin, const EditableShader *shader) {
    refract_builder builder = {0};
    plugin->api->builder_create(plugin->instance, shader->stage, NULL, &builder);
    for (uint32_t index = 0; index < shader->declarations.count; index++) {
        plugin->api->builder_declare(plugin->instance, builder, &shader->declarations.items[index]);
    }
    add_nodes(plugin, builder, shader);

    Problem problem = {0};
    refract_module module = {0};
    refract_blob blob = {0};
    refract_bytes printed = {0};
    const bool valid = PLUGIN_CALL(plugin, &problem, builder_finish, builder, &module) &&
                       PLUGIN_CALL(plugin, &problem, module_print, module, &blob) &&
                       PLUGIN_CALL(plugin, &problem, blob_bytes, blob, &printed);
    char *text = valid ? indent(printed.data) : NULL;
    plugin->api->blob_destroy(plugin->instance, blob);
    plugin->api->module_destroy(plugin->instance, module);
    problem_clear(&problem);
    return text;
}
