#include "viewer/code.h"

#include <stdlib.h>

static char *translate(const SceneModules *modules, const Code *code, refract_device device,
                       PipelineOptions options, refract_module module) {
    Plugin *plugin = modules->plugin;
    options.backend = REFRACT_BACKEND_GLSL;
    options.flags |= REFRACT_PIPELINE_ANNOTATE;
    refract_pipeline_info info = scene_pipeline_info(modules, code->pipeline, &options);
    info.modules[code->stage] = module;
    refract_profile profile = {0};
    refract_translation translation = {0};
    refract_bytes glsl = {0};
    Problem problem = {0};
    const bool translated =
        scene_pipeline_profile(modules, code->pipeline, device, &profile, &problem) &&
        PLUGIN_CALL(plugin, &problem, translate, profile, &info, &translation) &&
        PLUGIN_CALL(plugin, &problem, translation_code, translation, code->stage, &glsl);
    char *text = format_text("%s", translated ? (const char *)glsl.data : problem.message);
    plugin->api->translation_destroy(plugin->instance, translation);
    plugin->api->profile_destroy(plugin->instance, profile);
    problem_clear(&problem);
    return text;
}

static void cite(Code *code, uint64_t line, uint32_t glsl) {
    const uint64_t source = line - code->first_line;
    if (source < code->cited_as.count) {
        ARRAY_APPEND(code->citations) = (Citation){(uint32_t)source, glsl};
        code->cited_as.items[source] = (uint32_t)source;
    }
}

/* A statement ends in "// line 9" or "// lines 7, 9". One with no comment goes on from the last. */
static void take_citations(Code *code) {
    static const char opening[] = " // line";
    char *kept = code->glsl;
    uint64_t latest = 0;
    uint32_t number = 0;
    for (char *text = code->glsl; *text; number++) {
        char *end = text + strcspn(text, "\n");
        const char ending = *end;
        *end = 0;
        char *comment = strstr(text, opening);
        const size_t length = (size_t)((comment ? comment : end) - text);
        for (char *digits = comment; digits && (digits = strpbrk(digits, "0123456789"));) {
            latest = strtoull(digits, &digits, 10);
            cite(code, latest, number);
        }
        if (!comment && length && end[-1] == ';') {
            cite(code, latest, number);
        }
        memmove(kept, text, length);
        kept += length;
        *kept = ending;
        kept += ending != 0;
        text = end + (ending != 0);
    }
    *kept = 0;
}

/* Backwards, so that an operand ends with what its first user has. */
static void follow_values(Code *code, const Plugin *plugin, refract_module module) {
    refract_module_info info = {.size = sizeof info};
    plugin->api->module_info(plugin->instance, module, &info);
    uint32_t *ends = ALLOCATE(uint32_t, (size_t)info.instruction_count + 1); /* by id: line + 1 */
    for (uint32_t id = info.instruction_count; id > 0; id--) {
        refract_instruction instruction = {.size = sizeof instruction};
        plugin->api->module_instruction(plugin->instance, module, id - 1, &instruction);
        const uint32_t line = instruction.line - code->first_line;
        if (line < code->cited_as.count && code->cited_as.items[line] == REFRACT_NONE) {
            code->cited_as.items[line] = ends[id] - 1;
        }
        const uint32_t end =
            line < code->cited_as.count ? code->cited_as.items[line] + 1 : ends[id];
        for (uint32_t index = 0; end && index < instruction.operand_count; index++) {
            const refract_operand *operand = &instruction.operands[index];
            if (operand->kind == REFRACT_OPERAND_VALUE && operand->value < id) {
                ends[operand->value] = end;
            }
        }
    }
    free(ends);
}

/* SPIR-V has no text, so its IR is shown, and read again to get that text's lines. */
static refract_module print_source(Code *code, Plugin *plugin, refract_module module) {
    refract_blob blob = {0};
    refract_bytes text = {"", 0};
    refract_module again = {0};
    Problem ignored = {0};
    if (PLUGIN_CALL(plugin, &ignored, module_print, module, &blob) &&
        PLUGIN_CALL(plugin, &ignored, blob_bytes, blob, &text)) {
        const refract_parse_info info = {sizeof info, code->stage, .text = text.data,
                                         .text_bytes = text.count, .first_line = 1};
        PLUGIN_CALL(plugin, &ignored, module_parse, &info, &again);
    }
    code->source = format_text("%s", (const char *)text.data);
    code->first_line = 1;
    plugin->api->blob_destroy(plugin->instance, blob);
    problem_clear(&ignored);
    return again;
}

Code *code_make(const SceneModules *modules, const Scene *scene, uint32_t pipeline, uint32_t stage,
                refract_device device, PipelineOptions options) {
    const uint32_t index = pipeline < scene->pipelines.count
                               ? scene->pipelines.items[pipeline].shaders[stage]
                               : REFRACT_NONE;
    if (index == REFRACT_NONE) {
        return NULL;
    }
    const SceneShader *shader = &scene->shaders.items[index];
    const bool is_printed = scene->spirv && !*shader->text;
    Code *code = ALLOCATE(Code, 1);
    *code = (Code){pipeline, stage, .is_ir = is_printed || (!scene->plain_glsl && !scene->spirv),
                   .first_line = shader->first_line,
                   .source = is_printed ? NULL : format_text("%s", shader->text)};
    if (scene->plain_glsl) {
        return code;
    }
    Plugin *plugin = modules->plugin;
    const refract_module module =
        is_printed ? print_source(code, plugin, modules->handles[index]) : modules->handles[index];
    for (const char *line = code->source; line; line = strchr(line + (*line != 0), '\n')) {
        ARRAY_APPEND(code->cited_as) = REFRACT_NONE;
    }
    ARRAY_APPEND(code->cited_as) = REFRACT_NONE;
    code->glsl = translate(modules, code, device, options, module);
    take_citations(code);
    follow_values(code, plugin, module);
    if (is_printed) {
        plugin->api->module_destroy(plugin->instance, module);
    }
    return code;
}

void code_free(Code *code) {
    if (code) {
        free(code->source);
        free(code->glsl);
        free(code->citations.items);
        free(code->cited_as.items);
        free(code);
    }
}
