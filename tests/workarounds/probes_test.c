/* What holds of all probes at once. row.sh tries each by itself. */
#include "fixture.h"

#include <string.h>

static const struct {
    const char *name, *detection;
} rows[] = {
#define WORKAROUND(identifier, name, code, detection, ...) {name, #detection},
#include "workarounds/workarounds.inc"
};

TEST(a_probe_that_cannot_run_is_inconclusive) {
    faulty_driver.refuses_links = true;
    faulty_driver.renderer = faulty_driver.version = "4.5 of nobody's";
    fixture_new_device();
    MUST(device_probe, fixture.device);
    for (size_t index = 0; index < sizeof rows / sizeof *rows; index++) {
        assert_string_equal(fixture_setting(rows[index].name),
                            strstr(rows[index].detection, "PROBED") ? "inconclusive" : "unknown");
    }
    assert_int_equal(fixture.heard.errors, 0);
}

TEST(a_setting_that_the_host_has_made_is_not_probed_again) {
    fixture_set("negation", "on");
    fixture_set("cube-lod", "off");
    faulty_driver.bugs[INJECTED_CUBE_LOD] = true;
    MUST(device_probe, fixture.device);
    assert_string_equal(fixture_setting("negation"), "forced");
    assert_string_equal(fixture_setting("cube-lod"), "absent");
}

/* The tests' driver does not fuse. */
TEST(a_listed_dot_that_is_not_fused_is_found_out) {
    faulty_driver.vendor = "NVIDIA Corporation";
    faulty_driver.version = "4.6.0 NVIDIA 580.178.04";
    fixture_new_device();
    assert_string_equal(fixture_setting("fused-dot"), "1");
    MUST(device_probe, fixture.device);
    assert_string_equal(fixture_setting("fused-dot"), "0");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_probe_that_cannot_run_is_inconclusive),
        FIXTURE_TEST(a_setting_that_the_host_has_made_is_not_probed_again),
        FIXTURE_TEST(a_listed_dot_that_is_not_fused_is_found_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
