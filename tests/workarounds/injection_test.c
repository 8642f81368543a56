/* Each fault, injected: its scene fails with the remedy off, the device finds the fault, and the
 * scene passes. */
#include "samples.h"

#include "common/files.h"
#include "scene/player.h"

typedef struct Case {
    const char *fault;
    const char *scene; /* below tests/ */
    uint32_t flags, backend;
    /* A driver that the table knows, for a fault that has no probe. */
    const char *vendor, *version;
    bool is_always_remedied; /* as that costs nothing */
    const char *hidden_by;   /* another fault, whose remedy would change the code that shows it */
} Case;

#define EDGE(name) "scenes/edges/" name ".scene"
#define OWN(name) "workarounds/" name ".scene"

static const Case cases[] = {
    {"component-indexing", .scene = EDGE("cbuf-raw-bits")},
    {"ftou", .scene = OWN("ftou")},
    {"negation", .scene = OWN("negation")},
    {"id-cast", OWN("id-cast"), .flags = REFRACT_PIPELINE_UNOPTIMISED},
    {"bool-copy", OWN("bool-copy"), .vendor = "NVIDIA", .version = "4.5 NVIDIA 580.1"},
    {"half-swap", EDGE("half-swap"), .flags = REFRACT_PIPELINE_UNOPTIMISED},
    {"fast-math", .scene = OWN("fast-math")},
    {"precise-shadow", .scene = OWN("precise-shadow")},
    {"front-facing", .scene = OWN("front-facing")},
    {"discard-varyings", .scene = OWN("discard-varyings")},
    {"gather-rounding", .scene = OWN("gather-rounding")},
    {"split-varyings", OWN("split-varyings"), .is_always_remedied = true},
    {"nan-min-max", .scene = EDGE("min-nan")},
    {"nan-saturate", .scene = OWN("nan-saturate")},
    {"float-to-int", .scene = EDGE("float-to-int")},
    {"loop-exit", .scene = "scenes/compute/control/early-leavers.scene"},
    {"zero-product", .scene = "scenes/compute/float/times-hidden-zero.scene"},
    {"zero-choice", .scene = "scenes/compute/float/handed-on-zeros.scene"},
    {"nan-algebra", .scene = OWN("nan-algebra")},
    {"negated-comparison", .scene = "scenes/compute/float/unordered-uses.scene",
     .hidden_by = "nan-algebra"},
    {"cube-lod", .scene = "scenes/graphics/query/lod-cube.scene"},
    {"spirv-signed", EDGE("shift-right"), .backend = REFRACT_BACKEND_SPIRV,
     .is_always_remedied = true},
    {"spirv-clamp", OWN("nan-saturate"), .backend = REFRACT_BACKEND_SPIRV},
    {"spirv-unordered", OWN("spirv-unordered"), .backend = REFRACT_BACKEND_SPIRV},
    {"spirv-views", OWN("spirv-views"), .backend = REFRACT_BACKEND_SPIRV},
    {"binary-bindings", .scene = OWN("binary-bindings")},
    {"pipeline-stages", EDGE("frag-depth"), REFRACT_PIPELINE_SEPARABLE,
     .vendor = "ATI Technologies"},
};

/* Twice, so that the second time comes from a program binary. */
static bool scene_passes(const Case *tried) {
    Problem problem = {0};
    folder_remove(fixture_path("cache"));
    char *path = format_text(TESTS "/%s", tried->scene);
    Scene *scene = scene_load(path, &problem);
    assert_non_null(scene);
    Plugin plugin = {fixture.api, fixture.instance, .lock = PTHREAD_MUTEX_INITIALIZER};
    const refract_submit_info how = keyed(fixture_cache("cache", 0), "", 0);
    const PlayerInfo info = {
        .scene = scene,
        .plugin = &plugin,
        .device = fixture.device,
        .options = {tried->flags, tried->backend ? tried->backend : REFRACT_BACKEND_GLSL,
                    .loop_limit = DEFAULT_LOOP_LIMIT},
        .submit = &how,
    };
    for (int turn = 0; turn < 2 && !problem.message; turn++) {
        player_run(&info, &problem);
    }
    const bool passed = !problem.message;
    if (!passed) {
        print_message("%s:%u: %s\n", tried->scene, problem.line, problem.message);
    }
    assert_null(problem.feature);
    problem_clear(&problem);
    scene_free(scene);
    free(path);
    return passed;
}

static bool is_mesas_own(const Case *tried) {
    const char *own = "gather-rounding nan-min-max float-to-int loop-exit zero-product "
                      "zero-choice nan-algebra cube-lod spirv-views";
    return strstr(own, tried->fault) != NULL;
}

static void fault_is_found_and_remedied(void **state) {
    const Case *tried = *state;
    fixture_set(tried->fault, "off");
    assert_true(is_mesas_own(tried) || scene_passes(tried));

    faulty_driver.faults[injected_named(tried->fault)] = true;
    faulty_driver.vendor = tried->vendor;
    faulty_driver.version = tried->version;
    fixture_new_device();
    MUST(device_probe, fixture.device);
    assert_string_equal(fixture_setting(tried->fault), tried->vendor ? "forced" : "present");
    if (tried->hidden_by) {
        fixture_set(tried->hidden_by, "off");
    }
    fixture_check(scene_passes(tried), true, "", __FILE__, __LINE__);
    fixture_set(tried->fault, "off");
    assert_int_equal(scene_passes(tried), tried->is_always_remedied);
}

TEST(no_probe_finds_what_is_not_there) {
    MUST(device_probe, fixture.device);
    for (const Case *tried = cases; tried < cases + COUNT_OF(cases); tried++) {
        if (!is_mesas_own(tried)) {
            assert_string_equal(fixture_setting(tried->fault),
                                tried->vendor ? "unknown" : "absent");
        }
    }
}

TEST(a_probe_that_cannot_run_is_inconclusive) {
    faulty_driver.refuses_links = true;
    MUST(device_probe, fixture.device);
    for (const Case *tried = cases; tried < cases + COUNT_OF(cases); tried++) {
        assert_string_equal(fixture_setting(tried->fault),
                            tried->vendor ? "unknown" : "inconclusive");
    }
    assert_int_equal(fixture.heard.errors, 0);
}

/* A hang cannot be injected, and the remedy is to say so. */
TEST(a_barrier_that_may_hang_is_warned_of) {
    const Case barrier = {"barrier-after-return", .scene = OWN("barrier-after-return")};
    assert_true(scene_passes(&barrier));
    assert_int_equal(fixture.heard.warnings, 0);
    faulty_driver.vendor = "Intel";
    fixture_new_device();
    assert_true(scene_passes(&barrier));
    assert_heard("[barrier-after-return]");
}

int main(void) {
    enum { OTHERS = 3 };
    struct CMUnitTest tests[OTHERS + COUNT_OF(cases)] = {
        FIXTURE_TEST(a_barrier_that_may_hang_is_warned_of),
        FIXTURE_TEST(no_probe_finds_what_is_not_there),
        FIXTURE_TEST(a_probe_that_cannot_run_is_inconclusive),
    };
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        tests[OTHERS + index] =
            (struct CMUnitTest){cases[index].fault, fault_is_found_and_remedied, fixture_set_up,
                                fixture_tear_down, (void *)&cases[index]};
    }
    return cmocka_run_group_tests(tests, NULL, NULL);
}
