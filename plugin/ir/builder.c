#include "ir/builder.h"

#include "ir/draft.h"

struct ModuleBuilder {
    Job job;
    Draft draft;
};

/* The arguments of whichever call is in progress. */
typedef struct Call {
    Draft *draft;
    uint32_t stage;
    const void *input;
    Module **module;
} Call;

static void begin(Job *job, void *context) {
    const Call *call = context;
    draft_begin(call->draft, job, call->stage, call->input);
    call->draft->keeps_ids = true;
}

static void declare(Job *job, void *context) {
    (void)job;
    const Call *call = context;
    draft_declare(call->draft, call->input);
}

static void add(Job *job, void *context) {
    (void)job;
    const Call *call = context;
    draft_add(call->draft, call->input);
}

static void finish(Job *job, void *context) {
    (void)job;
    const Call *call = context;
    *call->module = draft_finish(call->draft);
}

refract_status builder_create(const Host *host, uint32_t stage, const char *name,
                              ModuleBuilder **builder) {
    ModuleBuilder *made = host_allocate(host, sizeof *made);
    if (!made) {
        return REFRACT_ERROR_MEMORY;
    }
    job_begin(&made->job, host);
    const refract_status status =
        job_run(&made->job, begin, &(Call){.draft = &made->draft, .stage = stage, .input = name});
    if (status == REFRACT_OK) {
        *builder = made;
    } else {
        builder_destroy(made);
    }
    return status;
}

refract_status builder_declare(ModuleBuilder *builder, const refract_declaration *declaration) {
    return job_run(&builder->job, declare, &(Call){.draft = &builder->draft, .input = declaration});
}

refract_status builder_add(ModuleBuilder *builder, const refract_instruction *instruction) {
    return job_run(&builder->job, add, &(Call){.draft = &builder->draft, .input = instruction});
}

refract_status builder_poison(ModuleBuilder *builder, refract_status status) {
    if (builder->job.status == REFRACT_OK) {
        builder->job.status = status;
    }
    return builder->job.status;
}

refract_status builder_finish(ModuleBuilder *builder, Module **module) {
    return job_run(&builder->job, finish, &(Call){.draft = &builder->draft, .module = module});
}

void builder_destroy(ModuleBuilder *builder) {
    job_end(&builder->job);
    host_release(builder->job.host, builder, sizeof *builder);
}
