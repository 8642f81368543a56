/* cmocka, and a plugin that stays open for a whole group of tests. */
#ifndef REFRACT_TESTS_SUPPORT_PLUGIN_FIXTURE_H
#define REFRACT_TESTS_SUPPORT_PLUGIN_FIXTURE_H

#include "modules.h"

#include <setjmp.h>
#include <stdlib.h>

#include <cmocka.h>

static Plugin plugin;

#define CALL(function, ...) plugin.api->function(plugin.instance, __VA_ARGS__)

static inline int open_plugin(void **state) {
    (void)state;
    Problem problem = {0};
    return !plugin_open(&plugin, NULL, &problem);
}

static inline int close_plugin(void **state) {
    (void)state;
    plugin_close(&plugin);
    return 0;
}

static inline void assert_ok(refract_status status) {
    if (status != REFRACT_OK) {
        fail_msg("line %u: %s", plugin.logged.line, plugin.logged.message);
    }
}

static inline void assert_refused(refract_status status, refract_status code, const char *cause) {
    Problem problem = {0};
    plugin_check(&plugin, status, &problem);
    if (status != code || !strstr(problem.message, cause)) {
        fail_msg("expected '%s', and got status %d: %s", cause, status, problem.message);
    }
    problem_clear(&problem);
}

#endif
