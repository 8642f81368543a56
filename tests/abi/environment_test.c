/* The host owns the locale and the floating-point mode: neither shapes output, and neither changes.
 */
#include "samples.h"

#include "common/files.h"

#include <fenv.h>
#include <locale.h>

/* Literals and folded constants that another mode would round or flush. */
static const char arithmetic[] = "workgroup 1 1 1\n"
                                 "cbuf 3 size=16\n"
                                 "storage 1 write\n"
                                 "%third = FPMul32 0.1, 3.3333333\n"
                                 "%sum = FPAdd32 %third, 1234.567\n"
                                 "%word = GetCbufU32 3, 0\n"
                                 "%large = IEqual %word, 1000\n"
                                 "%chosen = SelectF32 %large, %sum, 0.7\n"
                                 "%bits = BitCastU32F32 %chosen\n"
                                 "WriteStorage32 1, 0, %bits\n"
                                 "%tiny = FPMul32 1e-40, 0.5\n"
                                 "%rounded = ConvertF32U32 16777217\n"
                                 "%both = CompositeConstructF32x2 %tiny, %rounded\n"
                                 "%halves = PackHalf2x16 %both\n"
                                 "WriteStorage32 1, 4, %halves\n"
                                 "%wide = FPAdd64 0.1, 1e-310\n"
                                 "%pair = UnpackDouble2x32 %wide\n"
                                 "WriteStorage64 1, 8, %pair\n"
                                 "return\n";

static void put(FILE *stream, refract_bytes bytes) {
    fwrite(bytes.data, 1, bytes.count, stream);
}

static void put_blob(FILE *stream, refract_blob blob) {
    refract_bytes bytes;
    MUST(blob_bytes, blob, &bytes);
    put(stream, bytes);
}

static void put_only_file(FILE *stream, const char *folder) {
    Strings files = {0};
    size_t count = 0;
    assert_true(files_find(fixture_path(folder), "", &files, &(Problem){0}));
    char *bytes = file_read(files.items[0], &count, &(Problem){0});
    put(stream, (refract_bytes){bytes, count});
    free(bytes);
    strings_free(&files);
}

/* All that the plugin writes: IR, a profile, code of both kinds, an entry, and a shader's result.
 */
static refract_bytes all_output(void) {
    char *text = NULL;
    size_t count = 0;
    FILE *stream = open_memstream(&text, &count);
    refract_pipeline_info info = {.size = sizeof info};
    refract_profile profile;
    refract_blob blob;
    info.modules[REFRACT_STAGE_COMPUTE] = module_of(REFRACT_STAGE_COMPUTE, "%s", arithmetic);
    MUST(module_print, info.modules[REFRACT_STAGE_COMPUTE], &blob);
    put_blob(stream, blob);
    fixture_new_device();
    MUST(device_probe, fixture.device);
    MUST(device_get_profile, fixture.device, &profile);
    MUST(profile_print, profile, &blob);
    put_blob(stream, blob);
    for (uint32_t way = 0; way < 4; way++) {
        refract_translation translation;
        refract_bytes code;
        info.flags = way % 2 ? REFRACT_PIPELINE_UNOPTIMISED : 0;
        info.backend = way / 2 ? REFRACT_BACKEND_GLSL : REFRACT_BACKEND_SPIRV;
        MUST(translate, profile, &info, &translation);
        MUST(translation_code, translation, REFRACT_STAGE_COMPUTE, &code);
        put(stream, code);
    }
    folder_remove(fixture_path("cache"));
    const refract_submit_info how = keyed(fixture_cache("cache", 0), "key", 0);
    fprintf(stream, "%x", run_adder(created(info, &how)));
    put_only_file(stream, "cache/entries");
    put_only_file(stream, "cache/modules");
    fclose(stream);
    return (refract_bytes){text, count};
}

static void assert_as_usual(refract_bytes output) {
    const refract_bytes usual = all_output();
    assert_int_equal(output.count, usual.count);
    assert_memory_equal(output.data, usual.data, usual.count);
    free((void *)output.data);
    free((void *)usual.data);
}

TEST(a_german_locale_changes_no_byte) {
    setenv("LOCPATH", LOCALES, true);
    assert_non_null(setlocale(LC_ALL, "de_DE"));
    const refract_bytes output = all_output();
    assert_string_equal(localeconv()->decimal_point, ",");
    setlocale(LC_ALL, "C");
    assert_as_usual(output);
}

static void flush_to_zero(void) {
#if defined(__aarch64__)
    __asm__ volatile("msr fpcr, %0" : : "r"(UINT64_C(1) << 24));
#else
    __builtin_ia32_ldmxcsr(__builtin_ia32_stmxcsr() | 0x8040);
#endif
}

static bool flushes_to_zero(void) {
    volatile float least_normal = 0x1p-126F;
    volatile float half = least_normal / 2;
    return half == 0;
}

TEST(flushing_and_rounding_modes_change_no_byte) {
    static const int modes[] = {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
    for (size_t index = 0; index < COUNT_OF(modes); index++) {
        flush_to_zero();
        fesetround(modes[index]);
        const refract_bytes output = all_output();
        const bool is_kept = fegetround() == modes[index] && flushes_to_zero();
        fesetenv(FE_DFL_ENV);
        assert_true(is_kept);
        assert_as_usual(output);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_german_locale_changes_no_byte),
        FIXTURE_TEST(flushing_and_rounding_modes_change_no_byte),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
