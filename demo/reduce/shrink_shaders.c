/* The passes over a scene's IR. */
#include "reduce/lines.h"
#include "reduce/reduce.h"
#include "reduce/shader.h"

#include <stdlib.h>

/* A scene as its shaders, and the text before, between and after them. */
typedef struct Parts {
    Plugin *plugin;
    Reduction *reduction;
    ARRAY(EditableShader) shaders;
    Strings printed, between;
    uint32_t current;
} Parts;

static void put_command(FILE *file, const char *line) {
    static const char blanks[] = " \t\r\v\f";
    line += strspn(line, blanks);
    size_t length = strcspn(line, "#");
    while (length && strchr(blanks, line[length - 1])) {
        length--;
    }
    if (length) {
        fprintf(file, "%.*s\n", (int)length, line);
    }
}

static void put_commands(Parts *parts, const Strings *lines, uint32_t first, uint32_t end) {
    TextStream stream;
    FILE *file = text_stream_open(&stream);
    for (uint32_t index = first; index < end; index++) {
        put_command(file, lines->items[index]);
    }
    ARRAY_APPEND(parts->between) = text_stream_close(&stream);
}

static Parts take_apart(Plugin *plugin, const char *text) {
    Parts parts = {.plugin = plugin};
    Problem unused = {0};
    SceneModules modules = {0};
    Scene *scene = scene_parse("", text, strlen(text), &unused);
    Strings lines = lines_split(text);
    if (!scene->plain_glsl) {
        scene_modules_parse(&modules, plugin, scene, &unused);
    }
    uint32_t next = 0;
    for (uint32_t index = 0; index < scene->shaders.count; index++) {
        const SceneShader *source = &scene->shaders.items[index];
        put_commands(&parts, &lines, next, source->first_line - 1);
        next = source->first_line - 1 + lines_count(source->text);
        char *printed = NULL;
        if (!scene->plain_glsl) {
            ARRAY_APPEND(parts.shaders) = shader_load(plugin, modules.handles[index]);
            printed = shader_print(plugin, &parts.shaders.items[index]);
        }
        ARRAY_APPEND(parts.printed) = printed ? printed : format_text("%s", source->text);
    }
    put_commands(&parts, &lines, next, lines.count);
    strings_free(&lines);
    scene_modules_free(&modules);
    scene_free(scene);
    return parts;
}

static char *put_together(const Parts *parts) {
    TextStream stream;
    FILE *file = text_stream_open(&stream);
    for (uint32_t index = 0; index < parts->between.count; index++) {
        fputs(parts->between.items[index], file);
        fputs(index < parts->printed.count ? parts->printed.items[index] : "", file);
    }
    return text_stream_close(&stream);
}

static void parts_free(Parts *parts) {
    for (uint32_t index = 0; index < parts->shaders.count; index++) {
        shader_free(&parts->shaders.items[index]);
    }
    free(parts->shaders.items);
    strings_free(&parts->printed);
    strings_free(&parts->between);
}

char *tidy_scene(Plugin *plugin, const char *text) {
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    Parts parts = take_apart(plugin, text + (strncmp(text, byte_order_mark, 3) == 0 ? 3 : 0));
    char *tidy = put_together(&parts);
    parts_free(&parts);
    return tidy;
}

static EditableShader *current_shader(const Parts *parts) {
    return &parts->shaders.items[parts->current];
}

/* Takes over `edited`, a changed copy of the current shader. */
static bool offer_shader(Parts *parts, EditableShader edited) {
    char **printed = &parts->printed.items[parts->current];
    char *before = *printed;
    *printed = shader_print(parts->plugin, &edited);
    if (*printed && reduction_offer(parts->reduction, put_together(parts))) {
        free(before);
        shader_free(current_shader(parts));
        *current_shader(parts) = edited;
        return true;
    }
    free(*printed);
    *printed = before;
    shader_free(&edited);
    return false;
}

static bool node_is_present(void *user, uint32_t node) {
    return current_shader(user)->nodes.items[node].opcode != REFRACT_OP_NONE;
}

static void try_without_nodes(void *user, const uint32_t *nodes, uint32_t count) {
    Parts *parts = user;
    uint32_t *left = ALLOCATE(uint32_t, count);
    uint32_t left_count = 0;
    for (uint32_t index = 0; index < count; index++) {
        if (node_is_present(parts, nodes[index])) {
            left[left_count++] = nodes[index];
        }
    }
    for (Stand stand = STAND_FIRST_OPERAND; left_count && stand <= STAND_ONE; stand++) {
        EditableShader edited = shader_copy(current_shader(parts));
        shader_remove(&edited, left, left_count, stand);
        /* The last try keeps what is unused, which may be just what a compiler stumbles on. */
        if (stand != STAND_ONE) {
            shader_sweep(&edited);
        }
        if (offer_shader(parts, edited)) {
            break;
        }
    }
    free(left);
}

static void simplify_node(Parts *parts, uint32_t index) {
    const ShaderNode node = current_shader(parts)->nodes.items[index];
    if (node.modifiers && reduction_knows_freedoms(parts->reduction)) {
        EditableShader edited = shader_copy(current_shader(parts));
        edited.nodes.items[index].modifiers = 0;
        offer_shader(parts, edited);
    }
    const uint32_t step = node.opcode == REFRACT_OP_Phi ? 2 : 1; /* past its labels */
    for (uint32_t number = 0; number < node.operand_count; number += step) {
        for (uint32_t kind = REFRACT_OPERAND_ABSENT; kind <= REFRACT_OPERAND_IMMEDIATE; kind += 2) {
            EditableShader edited = shader_copy(current_shader(parts));
            shader_operands(&edited, &node)[number] = (refract_operand){.kind = kind};
            shader_sweep(&edited);
            offer_shader(parts, edited);
        }
    }
}

/* The later stages go first, since what they stop reading the earlier ones need not write. */
void shrink_shaders(Reduction *reduction) {
    Parts parts = take_apart(reduction->judge.plugin, reduction->best);
    parts.reduction = reduction;
    for (parts.current = parts.shaders.count; parts.current--;) {
        const uint32_t count = current_shader(&parts)->nodes.count;
        bisect(&(Bisection){reduction, &parts, count, node_is_present, try_without_nodes});
        for (uint32_t index = count; index-- && !reduction->judge.fatal.message;) {
            if (node_is_present(&parts, index)) {
                simplify_node(&parts, index);
            }
        }
    }
    parts_free(&parts);
}
