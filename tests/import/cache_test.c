/* A cache holds a module's SPIR-V and not what the reader made of it, so each release reads it
 * anew.
 */
#include "caches.h"

#include "common/files.h"
#include "import/compiler.h"

static const char glsl[] = "#version 450\n"
                           "layout(local_size_x = 1) in;\n"
                           "layout(constant_id = 5) const uint number = 1;\n"
                           "layout(std430, binding = 0) buffer Out { uint result; };\n"
                           "void main() { result = number; }\n";
static CompiledGlsl code;

static refract_module specialised(uint32_t id, uint32_t number) {
    const refract_specialisation constant = {id, .bits = number};
    const refract_spirv_info info = {
        .size = sizeof info,
        .flags = REFRACT_SPIRV_OPENGL,
        .code = code.words,
        .code_bytes = code.word_count * sizeof *code.words,
        .entry_point = "main",
        .specialisation_count = 1,
        .specialisations = &constant,
    };
    refract_module module;
    MUST(module_from_spirv, &info, &module);
    return module;
}

static void store(refract_cache cache, const char *key, refract_module module) {
    refract_pipeline_info info = {.size = sizeof info};
    info.modules[REFRACT_STAGE_COMPUTE] = module;
    const refract_submit_info how = keyed(cache, key, 0);
    MUST(pipeline_destroy, created(info, &how));
}

static uint32_t result_of(refract_cache cache, const char *key) {
    const refract_pipeline pipeline = stored(cache, key, 0);
    MUST(pipeline_wait, pipeline);
    const GLuint buffer = buffer_of(&(uint32_t){0}, sizeof(uint32_t));
    MUST(bind, pipeline, &(refract_binding){buffer, .bytes = sizeof(uint32_t)}, 1, NULL);
    glDispatchCompute(1, 1, 1);
    const uint32_t result = word_in(buffer, 0);
    glDeleteBuffers(1, &buffer);
    return result;
}

/* How many of the cache's modules have those bytes. */
static uint32_t modules_with(const char *folder, const void *part, size_t part_bytes) {
    Strings paths = files_in(folder);
    uint32_t count = 0;
    for (uint32_t index = 0; index < paths.count; index++) {
        Problem problem = {0};
        size_t bytes = 0;
        char *file = file_read(paths.items[index], &bytes, &problem);
        count += memmem(file, bytes, part, part_bytes) != NULL;
        free(file);
    }
    strings_free(&paths);
    return count;
}

TEST(a_module_is_read_anew_with_its_constants) {
    const refract_cache cache = fixture_cache("cache", 0);
    store(cache, "seven", specialised(5, 7));
    store(cache, "nine", specialised(5, 9));
    const refract_cache copy = fixture_cache("copy", 0);
    MUST(cache_merge, copy, fixture_cache("cache", 0), NULL);
    assert_int_equal(modules_with("copy/modules", code.words, code.word_count * sizeof *code.words),
                     2);
    assert_int_equal(modules_with("copy/modules", "workgroup", strlen("workgroup")), 0);

    fixture_new_device();
    const refract_cache later = fixture_cache("copy", 0);
    assert_int_equal(result_of(later, "seven"), 7);
    assert_int_equal(result_of(later, "nine"), 9);
    assert_int_equal(verified(later).damaged, 0);
}

/* These three give one module today, as they would from a reader that overlooked a difference. */
TEST(equal_modules_keep_their_own_sources) {
    const refract_cache cache = fixture_cache("cache", 0);
    const refract_module first = specialised(100, 0);
    refract_blob blob;
    refract_bytes text;
    MUST(module_print, first, &blob);
    MUST(blob_bytes, blob, &text);
    store(cache, "first", first);
    store(cache, "second", specialised(101, 0));
    store(cache, "text", module_of(REFRACT_STAGE_COMPUTE, "%s", (const char *)text.data));
    assert_int_equal(count_files("cache/modules"), 3);
    assert_int_equal(modules_with("cache/modules", text.data, text.count), 1);
}

int main(void) {
    Problem problem = {0};
    if (!compile_glsl(REFRACT_STAGE_COMPUTE, glsl, &code, &problem)) {
        problem_print(&problem, stderr);
        return EXIT_FAILURE;
    }
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_module_is_read_anew_with_its_constants),
        FIXTURE_TEST(equal_modules_keep_their_own_sources),
    };
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    free(code.words);
    return failures;
}
