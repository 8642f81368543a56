#include "calls.h"
#include "faulty_gl.h"

#include <string.h>

FaultyDriver faulty_driver;
Calls real_calls;
static Calls faulty_calls;
static refract_device_info real_driver;

/* A lost context does nothing, writes nothing and returns 0. */
static bool is_alive(void) {
    const unsigned long long call = ++faulty_driver.calls;
    return !faulty_driver.lost_from_call || call < faulty_driver.lost_from_call;
}

#define FUNCTION(Result, name, parameters, arguments)                \
    static Result gate_##name parameters {                           \
        return is_alive() ? faulty_calls.name arguments : (Result)0; \
    }
#define PROCEDURE(name, parameters, arguments) \
    static void gate_##name parameters {       \
        if (is_alive()) {                      \
            faulty_calls.name arguments;       \
        }                                      \
    }
#include "calls.inc"
#undef FUNCTION
#undef PROCEDURE

static const struct Gate {
    const char *name;
    refract_gl_function function;
    size_t offset;
} gates[] = {
#define PROCEDURE(name, ...) {"gl" #name, (refract_gl_function)gate_##name, offsetof(Calls, name)},
#define FUNCTION(Result, name, ...) PROCEDURE(name, __VA_ARGS__)
#include "calls.inc"
    {0},
};

void faulty_reset(const refract_device_info *real) {
    faulty_driver = (FaultyDriver){0};
    real_driver = *real;
    for (const struct Gate *gate = gates; gate->name; gate++) {
        const refract_gl_function function = real->get_proc_address(real->user, gate->name);
        memcpy((char *)&real_calls + gate->offset, &function, sizeof function);
    }
    faulty_calls = real_calls;
    misbehave(&faulty_calls);
}

refract_gl_function REFRACT_CALL faulty_get_proc_address(void *user, const char *name) {
    (void)user;
    if (faulty_driver.missing_function && strcmp(name, faulty_driver.missing_function) == 0) {
        return NULL;
    }
    for (const struct Gate *gate = gates; gate->name; gate++) {
        if (strcmp(name, gate->name) == 0) {
            return gate->function;
        }
    }
    return real_driver.get_proc_address(real_driver.user, name);
}

Injected injected_named(const char *name) {
    static const char *const names[INJECTED_COUNT] = {
#define WORKAROUND(identifier, setting, ...) setting,
#include "workarounds/workarounds.inc"
        "miscompile", "miscompile-glsl", "refuse", "crash", "hang"};
    Injected bug = 0;
    while (bug < INJECTED_COUNT && strcmp(name, names[bug]) != 0) {
        bug++;
    }
    return bug;
}
