#include "survey/subject.h"

#include "common/files.h"
#include "import/import.h"

#include <ctype.h>
#include <stdlib.h>

static bool is_glsl_line(const Scene *scene, uint32_t line) {
    for (uint32_t index = 0; scene->plain_glsl && index < scene->shaders.count; index++) {
        const SceneShader *shader = &scene->shaders.items[index];
        uint32_t end = shader->first_line;
        for (const char *at = strchr(shader->text, '\n'); at; at = strchr(at + 1, '\n')) {
            end++;
        }
        if (line >= shader->first_line && line < end) {
            return true;
        }
    }
    return false;
}

/* In place. Every line keeps its number. */
static void remove_comments(const Scene *scene, char *text) {
    char *kept = text;
    const char *next = text + (strncmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0);
    for (uint32_t line = 1; *next; line++) {
        const size_t whole = strcspn(next, "\n");
        const char *comment =
            is_glsl_line(scene, line) ? memmem(next, whole, "//", 2) : memchr(next, '#', whole);
        size_t length = comment ? (size_t)(comment - next) : whole;
        while (length && isspace((unsigned char)next[length - 1])) {
            length--;
        }
        const bool ends = next[whole] == '\n';
        memmove(kept, next, length);
        kept += length;
        if (ends) {
            *kept++ = '\n';
        }
        next += whole + ends;
    }
    *kept = 0;
}

/* It uses the text up. */
static json_t *digest_words(char *text) {
    size_t length = 0;
    for (const char *at = text; *at; at++) {
        if (!isspace((unsigned char)*at)) {
            text[length++] = (char)tolower((unsigned char)*at);
        } else if (length && text[length - 1] != ' ') {
            text[length++] = ' ';
        }
    }
    return digest_value(text, length - (length && text[length - 1] == ' '));
}

bool subject_load(SurveySubject *subject, Plugin *plugin, const char *path, bool imports,
                  Problem *problem) {
    *subject = (SurveySubject){0};
    size_t bytes = 0;
    char *text = file_read_text(path, &bytes, problem);
    subject->scene = text ? scene_parse(path, text, bytes, problem) : NULL;
    if (subject->scene) {
        remove_comments(subject->scene, text);
        subject->text = text_value(text);
        subject->digest = digest_words(text);
    }
    free(text);
    return subject->scene && (!imports || scene_import(subject->scene, problem)) &&
           (subject->scene->plain_glsl ||
            scene_modules_parse(&subject->modules, plugin, subject->scene, problem));
}

void subject_free(SurveySubject *subject) {
    scene_modules_free(&subject->modules);
    scene_free(subject->scene);
    json_decref(subject->text);
    json_decref(subject->digest);
}

static bool print_code(const SurveySubject *subject, uint32_t pipeline, refract_profile profile,
                       const PipelineOptions *options, FILE *stream, Problem *problem) {
    Plugin *plugin = subject->modules.plugin;
    const refract_pipeline_info info = scene_pipeline_info(&subject->modules, pipeline, options);
    refract_translation translation = {0};
    if (!PLUGIN_CALL(plugin, problem, translate, profile, &info, &translation)) {
        return false;
    }
    for (uint32_t stage = 0; stage < REFRACT_STAGE_COUNT; stage++) {
        refract_bytes code = {0};
        if (plugin->api->translation_code(plugin->instance, translation, stage, &code) ==
            REFRACT_OK) {
            fprintf(stream, "// %s shader\n", scene_stage_names[stage]);
            fwrite(code.data, 1, code.count, stream);
            fputc('\n', stream);
        }
    }
    return PLUGIN_CALL(plugin, problem, translation_destroy, translation);
}

static uint32_t translated_pipelines(const SurveySubject *subject) {
    return subject->scene->plain_glsl ? 0 : subject->scene->pipelines.count;
}

json_t *subject_code_digest(const SurveySubject *subject, refract_profile profile,
                            const PipelineOptions *options, Problem *problem) {
    TextStream code;
    text_stream_open(&code);
    for (uint32_t index = 0; index < translated_pipelines(subject) && !problem->message; index++) {
        if (!print_code(subject, index, profile, options, code.file, problem) && problem->feature) {
            fputs(problem->feature, code.file);
            problem_clear(problem);
        }
    }
    text_stream_close(&code);
    json_t *digest = problem->message ? NULL : digest_value(code.text, code.bytes);
    free(code.text);
    return digest;
}

static uint32_t pipeline_at(const Scene *scene, uint32_t line) {
    uint32_t pipeline = REFRACT_NONE;
    for (uint32_t index = 0; index < scene->commands.count; index++) {
        const Command *command = &scene->commands.items[index];
        if ((command->kind == COMMAND_DRAW || command->kind == COMMAND_DISPATCH) &&
            command->line <= line) {
            pipeline = command->launch.pipeline;
        }
    }
    return pipeline;
}

char *subject_glsl(const SurveySubject *subject, refract_profile profile, PipelineOptions options,
                   uint32_t line) {
    options.backend = REFRACT_BACKEND_GLSL;
    options.flags |= REFRACT_PIPELINE_ANNOTATE;
    const uint32_t chosen = pipeline_at(subject->scene, line);
    TextStream code;
    text_stream_open(&code);
    Problem ignored = {0};
    for (uint32_t index = 0; index < translated_pipelines(subject); index++) {
        if (chosen == REFRACT_NONE || chosen == index) {
            print_code(subject, index, profile, &options, code.file, &ignored);
        }
    }
    problem_clear(&ignored);
    text_stream_close(&code);
    return code.text;
}
