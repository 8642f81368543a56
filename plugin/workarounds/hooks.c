#include "workarounds/hooks.h"

#include "workarounds/code.h"

#define PASS(function, its_phase) .pass = (function), .phase = (its_phase)
#define RULE(function, ...) .rule = (function), .operations = {__VA_ARGS__}
#define IN_LOWERING .pass = NULL
#define IN_PASS .pass = NULL
#define IN_EMITTER .pass = NULL
#define IN_LINKING .pass = NULL
#define AT_RUN_TIME .pass = NULL
#define BUILT_IN .pass = NULL

const WorkaroundHook workaround_hooks[WORKAROUND_COUNT] = {
#define WORKAROUND(identifier, name, code, ...) {code},
#include "workarounds/workarounds.inc"
};

BuilderOptions workarounds_builder(const WorkaroundSet *set, bool optimises) {
    BuilderOptions options = {.optimises = optimises};
    uint32_t count = 0;
    for (Workaround workaround = 0; workaround < WORKAROUND_COUNT; workaround++) {
        const WorkaroundHook *hook = &workaround_hooks[workaround];
        if (!hook->rule || !set->has[workaround]) {
            continue;
        }
        for (size_t index = 0; index < COUNT_OF(hook->operations) && hook->operations[index];
             index++) {
            options.rules_for[hook->operations[index]] |= 1U << count;
        }
        options.rules[count++] = hook->rule;
    }
    return options;
}
