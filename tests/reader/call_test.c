/* module_from_spirv itself: its arguments, memory that runs out, and a small stack. */
#include "fixture.h"

#include "import/compiler.h"
#include "modules.h"

#include <string.h>

/* Takes over the body. The result lasts until the next call. */
static refract_spirv_info compiled(char *body) {
    static CompiledGlsl code;
    char *text = format_text("#version 450\n"
                             "layout(local_size_x = 1) in;\n"
                             "layout(binding = 0) buffer Data { int n, a[]; };\n"
                             "int f(int x) { if (x > n) return a[x]; return n; }\n"
                             "void main() { %s }\n",
                             body);
    Problem problem = {0};
    free(code.words);
    assert_true(compile_glsl(REFRACT_STAGE_COMPUTE, text, &code, &problem));
    free(body);
    free(text);
    return (refract_spirv_info){sizeof(refract_spirv_info), REFRACT_SPIRV_OPENGL,
                                .code = code.words,
                                .code_bytes = code.word_count * sizeof *code.words};
}

static refract_spirv_info nested(const char *opener, const char *closer, size_t depth) {
    char *closers = repeated("n = f(n);", closer, depth, "");
    const refract_spirv_info info = compiled(repeated("", opener, depth, closers));
    free(closers);
    return info;
}

#define REFUSES_WITH(member, value, status, words)                                 \
    do {                                                                           \
        refract_spirv_info changed = good;                                         \
        changed.member = value;                                                    \
        REFUSES(status, words, module_from_spirv, &changed, &(refract_module){0}); \
    } while (0)

TEST(a_wrong_argument_is_named) {
    const refract_spirv_info good = nested("", "", 0);
    REFUSES_WITH(code, NULL, REFRACT_ERROR_ARGUMENT, "info.code");
    REFUSES_WITH(flags, 2, REFRACT_ERROR_ARGUMENT, "flags");
    REFUSES_WITH(stages, 1 << REFRACT_STAGE_COUNT, REFRACT_ERROR_ARGUMENT, "stages");
    REFUSES_WITH(stages, 1 << REFRACT_STAGE_VERTEX, REFRACT_ERROR_ARGUMENT, "no entry point");
    REFUSES_WITH(entry_point, "other", REFRACT_ERROR_ARGUMENT, "named other");
    REFUSES_WITH(specialisation_count, 1, REFRACT_ERROR_ARGUMENT, "info.specialisations");
    REFUSES_WITH(code_bytes, 0, REFRACT_ERROR_INVALID, "SPIR-V word 0");
    REFUSES_WITH(code_bytes, UINT64_MAX, REFRACT_ERROR_LIMIT, "at most 268435456 bytes");
}

TEST(code_may_have_any_alignment) {
    refract_spirv_info info = nested("", "", 0);
    char *bytes = malloc(info.code_bytes + 1);
    info.code = memcpy(bytes + 1, info.code, info.code_bytes);
    refract_module module;
    refract_module_info about = {.size = sizeof about};
    MUST(module_from_spirv, &info, &module);
    free(bytes);
    MUST(module_info, module, &about);
    assert_int_equal(about.stage, REFRACT_STAGE_COMPUTE);
}

/* The fixture finds any leak. */
TEST(each_allocation_may_fail) {
    const refract_spirv_info info = nested("while (f(n) < 9) { switch (n) { case 1:", "}}", 20);
    refract_status status = REFRACT_ERROR_MEMORY;
    uint32_t doomed = 0;
    while (status == REFRACT_ERROR_MEMORY) {
        fixture.failing_allocation = fixture.allocations + ++doomed;
        status = CALL(module_from_spirv, &info, &(refract_module){0});
    }
    fixture.failing_allocation = 0;
    assert_int_equal(status, REFRACT_OK);
    assert_true(doomed > 3);
}

typedef struct Attempt {
    refract_spirv_info info;
    refract_status status;
} Attempt;

static void *attempt_to_read(void *argument) {
    Attempt *attempt = argument;
    attempt->status = CALL(module_from_spirv, &attempt->info, &(refract_module){0});
    return NULL;
}

static refract_status read_on_small_stack(refract_spirv_info info) {
    Attempt attempt = {.info = info};
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    assert_int_equal(pthread_attr_setstacksize(&attributes, 128 << 10), 0);
    assert_int_equal(pthread_create(&thread, &attributes, attempt_to_read, &attempt), 0);
    pthread_join(thread, NULL);
    pthread_attr_destroy(&attributes);
    return attempt.status;
}

TEST(the_deepest_nesting_fits_a_small_stack) {
    static const struct {
        const char *opener;
        size_t weight;
    } constructs[] = {{"if (n > 0) {", 1}, {"switch (n) { case 1:", 2}, {"while (n > 0) {", 3}};
    for (size_t index = 0; index < COUNT_OF(constructs); index++) {
        const char *opener = constructs[index].opener;
        const size_t weight = constructs[index].weight;
        assert_int_equal(read_on_small_stack(nested(opener, "}", 190 / weight)), REFRACT_OK);
        assert_int_equal(read_on_small_stack(nested(opener, "}", 210 / weight)),
                         REFRACT_ERROR_LIMIT);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_wrong_argument_is_named),
        FIXTURE_TEST(code_may_have_any_alignment),
        FIXTURE_TEST(each_allocation_may_fail),
        FIXTURE_TEST(the_deepest_nesting_fits_a_small_stack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
