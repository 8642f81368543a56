#include "import/import.h"

#include "import/toy.h"
#include "import/uniforms.h"
#include "import/varyings.h"

#include <stdlib.h>
#include <string.h>

static uint32_t count_lines(const char *text) {
    uint32_t count = 0;
    for (; *text; text++) {
        count += *text == '\n' || !text[1];
    }
    return count;
}

static bool compile(const Scene *scene, const SceneShader *shader, ImportModule *module,
                    Problem *problem) {
    char *whole = shader->stage == REFRACT_STAGE_FRAGMENT ? toy_complete(shader->text) : NULL;
    CompiledGlsl code = {0};
    const bool compiled = compile_glsl(shader->stage, whole ? whole : shader->text, &code, problem);
    free(whole);
    if (compiled) {
        *module = import_module_of(shader->stage, code);
    } else {
        /* What is left open, such as a brace, is noticed only after the last line. */
        const uint32_t last = count_lines(shader->text);
        const uint32_t line =
            (problem->line < last ? problem->line : last) + shader->first_line - 1;
        problem->line = 0;
        problem_locate(problem, scene->path, line);
    }
    return compiled;
}

/* Pipelines that place a shader's variables alike share it. */
static uint32_t add_linked(Scene *scene, ShaderList *linked, SceneShader shader,
                           const ImportModule *module) {
    const CompiledGlsl code = import_module_write(module, shader.first_line);
    const size_t bytes = code.word_count * sizeof *code.words;
    for (uint32_t index = 0; index < linked->count; index++) {
        const SceneShader *other = &linked->items[index];
        if (other->text == shader.text && other->spirv.code_bytes == bytes &&
            memcmp(other->spirv.code, code.words, bytes) == 0) {
            free(code.words);
            return index;
        }
    }
    shader.spirv = (refract_spirv_info){
        .size = sizeof shader.spirv,
        .flags = code.for_opengl ? REFRACT_SPIRV_OPENGL : 0U,
        .code = ARRAY_APPEND(scene->owned) = code.words,
        .code_bytes = bytes,
    };
    ARRAY_APPEND(*linked) = shader;
    return linked->count - 1;
}

static bool link_pipeline(Scene *scene, const ImportModule *modules, uint32_t *shaders,
                          ShaderList *linked, Problem *problem) {
    ImportModule stages[REFRACT_STAGE_COUNT] = {0};
    ImportModule *previous = NULL;
    bool fits = true;
    for (uint32_t stage = 0; stage < REFRACT_STAGE_COUNT && fits; stage++) {
        if (shaders[stage] != REFRACT_NONE) {
            stages[stage] = import_module_copy(&modules[shaders[stage]]);
            fits = varyings_link(scene, (Boundary){previous, &stages[stage]}, problem);
            problem_locate(problem, scene->path,
                           scene->shaders.items[shaders[stage]].first_line - 1);
            previous = &stages[stage];
        }
    }
    fits = fits && varyings_link(scene, (Boundary){previous, NULL}, problem);
    for (uint32_t stage = 0; stage < REFRACT_STAGE_COUNT; stage++) {
        if (fits && shaders[stage] != REFRACT_NONE) {
            shaders[stage] =
                add_linked(scene, linked, scene->shaders.items[shaders[stage]], &stages[stage]);
        }
        import_module_free(&stages[stage]);
    }
    return fits;
}

bool scene_import(Scene *scene, Problem *problem) {
    if (!scene->plain_glsl) {
        return true;
    }
    const uint32_t count = scene->shaders.count;
    ImportModule *modules = ALLOCATE(ImportModule, count);
    bool imported = true;
    for (uint32_t index = 0; index < count && imported; index++) {
        imported = compile(scene, &scene->shaders.items[index], &modules[index], problem);
    }
    imported = imported && uniforms_link(scene, modules, problem);
    ShaderList linked = {0};
    for (uint32_t index = 0; index < scene->pipelines.count && imported; index++) {
        imported =
            link_pipeline(scene, modules, scene->pipelines.items[index].shaders, &linked, problem);
    }
    for (uint32_t index = 0; index < count; index++) {
        free(modules[index].code.words);
        import_module_free(&modules[index]);
    }
    free(modules);
    free(scene->shaders.items);
    scene->shaders = linked;
    scene->plain_glsl = false;
    scene->spirv = true;
    problem_locate(problem, scene->path, 0);
    return imported;
}
