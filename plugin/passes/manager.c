#include "passes/manager.h"

#include "core/print.h"
#include "core/validate.h"
#include "passes/passes.h"

typedef enum When {
    ALWAYS,
    IF_COMPILING,  /* and not interpreting */
    IF_OPTIMISING, /* for a compiler */
    AFTER_BINDING
} When;

static const char lowering_name[] = "lower";

static const struct Pass {
    const char *name;
    PassFunction *run;
    WorkaroundPhase phase; /* in place of those two */
    When when;
} passes[] = {
#define PASS(function, name, when) {name, function, PHASE_NONE, when},
#define WORKAROUNDS(phase, when) {NULL, NULL, phase, when},
#include "passes/passes.inc"
};

static bool stands_for(const struct Pass *pass, Workaround workaround) {
    return pass->phase && workaround_hooks[workaround].phase == pass->phase;
}

/* Adds the name to the list, and says whether it is the one wanted. */
static bool list_name(Text *list, const char *name, const char *wanted) {
    text_format(list, "%s%s", list->count ? ", " : "", name);
    return strcmp(name, wanted) == 0;
}

void passes_require(Job *job, const char *name) {
    Text list = {.job = job};
    bool exists = list_name(&list, lowering_name, name);
    for (const struct Pass *pass = passes; pass < passes + COUNT_OF(passes); pass++) {
        exists |= pass->name && list_name(&list, pass->name, name);
        for (Workaround workaround = 0; workaround < WORKAROUND_COUNT; workaround++) {
            exists |= stands_for(pass, workaround) &&
                      list_name(&list, workarounds[workaround].name, name);
        }
    }
    if (!exists) {
        job_fail(job, REFRACT_ERROR_ARGUMENT, "there is no pass '%.*s'; the passes are %.*s",
                 SLICE_ARGUMENTS(slice_of(name)), (int)list.count, list.bytes);
    }
}

static void inspect(const PassManager *manager, const Shader *shader, const char *name) {
    if (manager->validates) {
        shader_validate(manager->context.job, shader, name);
    }
    if (manager->dump_after && strcmp(manager->dump_after, name) == 0) {
        shader_print(shader, &manager->dumps[shader->stage]);
    }
}

/* A pass that does not apply still has its place in the order, and so a dump. */
static void run(const PassManager *manager, Shader *shader, const char *name, PassFunction *pass,
                bool is_due) {
    if (is_due && pass(&manager->context, shader)) {
        remove_dead_code(manager->context.job, shader);
    }
    if (is_due || manager->dump_after) {
        inspect(manager, shader, name);
    }
}

static bool applies(const PassManager *manager, When when) {
    switch (when) {
    case IF_COMPILING: return !manager->is_interpreted;
    case IF_OPTIMISING: return !manager->is_interpreted && manager->context.builder->optimises;
    default: return true;
    }
}

static void run_table(const PassManager *manager, Shader *shader, bool is_bound) {
    for (const struct Pass *pass = passes; pass < passes + COUNT_OF(passes); pass++) {
        if ((pass->when == AFTER_BINDING) != is_bound) {
            continue;
        }
        if (pass->run) {
            run(manager, shader, pass->name, pass->run, applies(manager, pass->when));
            continue;
        }
        for (Workaround workaround = 0; workaround < WORKAROUND_COUNT; workaround++) {
            if (stands_for(pass, workaround)) {
                run(manager, shader, workarounds[workaround].name,
                    workaround_hooks[workaround].pass,
                    manager->context.workarounds->has[workaround]);
            }
        }
    }
}

void passes_finish_lowering(const PassManager *manager, Shader *shader) {
    remove_dead_code(manager->context.job, shader);
    inspect(manager, shader, lowering_name);
}

void passes_run_before_binding(const PassManager *manager, Shader *shader) {
    run_table(manager, shader, false);
}

void passes_run_after_binding(const PassManager *manager, Shader *shader) {
    run_table(manager, shader, true);
}
