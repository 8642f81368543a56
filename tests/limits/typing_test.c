/* IR and profiles as people save and type them. */
#include "plugin_fixture.h"

#include <ctype.h>

static const char clean_module[] = "# A comment\n"
                                   "cbuf 2 size=80\n"
                                   "texture 0 2d_array uint count=2\n"
                                   "input 1 flat\n"
                                   "$entry:\n"
                                   "%count = GetCbufU32 2, 0x40\n"
                                   "%x = GetAttribute Generic1X, 0\n"
                                   "loop\n"
                                   "$body:\n"
                                   "%sum = Phi F32 [nan:0x7fc0000a, $entry], [%next, $body]\n"
                                   "%next = FPFma32 %sum, 2e-05, -inf !precise !ftz\n"
                                   "%at = CompositeConstructF32x3 %x, 0.5, 1.0\n"
                                   "%texel = ImageGather 0[%count], %at, _, _ !component=2\n"
                                   "repeat false\n"
                                   "SetFragColor 0, 0, %next\n";

static const char clean_profile[] = "# A comment\n"
                                    "profile = 1\n"
                                    "GL_ARB_shader_ballot = on\n"
                                    "subgroup-size = 0x40\n"
                                    "negation = present\n";

static char *replaced(const char *text, const char *old, const char *new) {
    char *result = NULL;
    size_t bytes = 0;
    FILE *file = open_memstream(&result, &bytes);
    for (const char *found; (found = strstr(text, old)); text = found + strlen(old)) {
        fprintf(file, "%.*s%s", (int)(found - text), text, new);
    }
    fputs(text, file);
    fclose(file);
    return result;
}

static char *in_case(const char *text, int (*change)(int)) {
    char *result = format_text("%s", text);
    for (char *at = result; *at; at++) {
        *at = (char)change(*at);
    }
    return result;
}

static char *printed(refract_status status, refract_blob *blob) {
    refract_bytes text;
    assert_ok(status);
    assert_ok(CALL(blob_bytes, *blob, &text));
    return format_text("%s", (const char *)text.data);
}

static char *read_module(const char *text) {
    refract_module module;
    refract_blob blob;
    assert_ok(parse_text(&plugin, REFRACT_STAGE_FRAGMENT, NULL, text, &module));
    return printed(CALL(module_print, module, &blob), &blob);
}

static char *read_profile(const char *text) {
    refract_profile profile;
    refract_blob blob;
    assert_ok(CALL(profile_parse, NULL, text, strlen(text), &profile));
    return printed(CALL(profile_print, profile, &blob), &blob);
}

static void assert_variants_agree(const char *clean, char *(*read)(const char *text)) {
    char *variants[] = {
        replaced(clean, "\n", "\r\n"),
        replaced(clean, "\n", "\r"),
        replaced(clean, "\n", "\n\n \t\n"),
        replaced(clean, "\n", " \t\n\t"),
        replaced(clean, "\n", " # caf\xc3\xa9, 0,5\n"),
        replaced(clean, " ", "\t"),
        replaced(clean, " ", "   "),
        replaced(clean, " = ", "="),
        replaced(clean, ", ", ","),
        replaced(clean, ", ", " , "),
        replaced(clean, " 0.5", " +.5"),
        replaced(clean, " 1.0", " 1"),
        replaced(clean, "0x40", "64"),
        format_text("\xef\xbb\xbf%s", clean),
        format_text("%.*s", (int)strlen(clean) - 1, clean),
        in_case(clean, toupper),
        in_case(clean, tolower),
    };
    char *expected = read(clean);
    for (size_t index = 0; index < COUNT_OF(variants); index++) {
        char *actual = read(variants[index]);
        assert_string_equal(actual, expected);
        free(actual);
        free(variants[index]);
    }
    free(expected);
}

static void test_modules_read_the_same(void **state) {
    (void)state;
    assert_variants_agree(clean_module, read_module);
}

static void test_profiles_read_the_same(void **state) {
    (void)state;
    assert_variants_agree(clean_profile, read_profile);
}

static void test_a_drivers_name_is_saved_as_one_line(void **state) {
    (void)state;
    char *saved = read_profile("profile = 1\nvendor = \1 A\2#1 \3");
    assert_non_null(strstr(saved, "\nvendor = A #1\n"));
    free(saved);
}

typedef struct Slip {
    const char *meant, *typed;
    uint32_t line;
    const char *cause;
} Slip;

static void test_slips_in_modules_are_named(void **state) {
    (void)state;
    static const Slip slips[] = {
        {"0.5", "0,5", 12, "decimal point"},
        {"%x, 0.5", "0,5, %x", 12, "decimal point"},
        {"nan:0x7fc0000a", "1,5", 10, "decimal point"},
        {"size=80", "size=1,024", 2, "',024'"},
        {"size=80", "size = 80", 2, "no spaces"},
        {"size=80", "size= 80", 2, "no spaces"},
        {"size=80", "sise=80", 2, "did you mean 'size'"},
        {"FPFma32", "FPFam32", 11, "did you mean 'FPFma32'"},
        {"FPFma32", "FPCos32", 11, "did you mean 'FPCos'"},
        {"FPFma32", "FPAdd32", 11, "takes 2 operands (a, b), and"},
        {"2, 0x40", "2, 0x40, 1", 6, "takes 2 operands (slot, offset), and"},
        {"_, _ !", "_, _, _ !", 13, "(texture, coordinate, offset or _, second offset or _), and"},
        {"texture", "textrue", 3, "did you mean 'texture'"},
        {"2d_array", "2darray", 3, "did you mean '2d_array'"},
        {"uint", "unit", 3, "did you mean 'uint'"},
        {"flat", "flatt", 4, "did you mean 'flat'"},
        {"repeat", "repaet", 14, "did you mean 'repeat'"},
        {"!precise", "!precice", 11, "did you mean 'precise'"},
        {"Generic1X", "Generik1X", 7, "did you mean 'Generic1X'"},
        {"input 1",
         "input\xc2\xa0"
         "1",
         4, "no-break space"},
        {"-inf", "\xe2\x88\x92inf", 11, "typographic minus"},
        {"# A", "\xff\xfe#", 1, "UTF-16"},
        {"0x40", "4294967296", 6, "not a valid U32"},
        {"1.0", "1e39", 12, "not a valid F32"},
        {"ImageGather", "BindlessImageGather", 13, "needs guest memory"},
    };
    for (size_t row = 0; row < COUNT_OF(slips); row++) {
        refract_module module;
        char *text = replaced(clean_module, slips[row].meant, slips[row].typed);
        const refract_status status =
            parse_text(&plugin, REFRACT_STAGE_FRAGMENT, NULL, text, &module);
        const uint32_t line = plugin.logged.line;
        assert_refused(status, REFRACT_ERROR_SYNTAX, slips[row].cause);
        assert_int_equal(line, slips[row].line);
        free(text);
    }
}

static void test_slips_in_profiles_are_named(void **state) {
    (void)state;
    static const Slip slips[] = {
        {"= on", "= on # caf\xe9", 3, "not UTF-8"},
        {"= on", "= on # \xc0\xaf", 3, "not UTF-8"},
        {"= on", "= on # \xed\xa0\x80", 3, "not UTF-8"},
        {"profile = 1", "\xff\xfeprofile = 1", 2, "not UTF-8"},
        {"0x40", "1,024", 4, "whole number"},
        {"= on", "= maybe", 3, "on or off"},
        {"negation =", "negation:", 5, "NAME = VALUE"},
        {"profile = 1", "profile = 2", 2, "reads version 1"},
    };
    for (size_t row = 0; row < COUNT_OF(slips); row++) {
        refract_profile profile;
        char *text = replaced(clean_profile, slips[row].meant, slips[row].typed);
        const refract_status status = CALL(profile_parse, NULL, text, strlen(text), &profile);
        const uint32_t line = plugin.logged.line;
        assert_refused(status, REFRACT_ERROR_SYNTAX, slips[row].cause);
        assert_int_equal(line, slips[row].line);
        free(text);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_modules_read_the_same),
        cmocka_unit_test(test_profiles_read_the_same),
        cmocka_unit_test(test_a_drivers_name_is_saved_as_one_line),
        cmocka_unit_test(test_slips_in_modules_are_named),
        cmocka_unit_test(test_slips_in_profiles_are_named),
    };
    return cmocka_run_group_tests(tests, open_plugin, close_plugin);
}
