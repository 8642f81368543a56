#include "gl/build.h"

#include "cache/try.h"
#include "gl/binaries.h"

#include <fenv.h>
#include <refract/refract.h>

refract_status build_create(Device *device, const Host *host, Settings *settings,
                            const Recipe *recipe, Build **created) {
    Recipe copy;
    TRY(recipe_copy(host, recipe, &copy));
    Build *build = *created = host_allocate(host, sizeof *build);
    if (!build) {
        recipe_release(host, &copy);
        return REFRACT_ERROR_MEMORY;
    }
    *build = (Build){
        .task.step = STEP_TRANSLATE,
        .status = REFRACT_PENDING,
        .device = device,
        .settings = settings_retain(settings),
        .recipe = copy,
        .failure.host = device->host,
    };
    return REFRACT_OK;
}

static void drop_translation(Build *build) {
    if (build->translation) {
        translation_destroy(build->device->host, build->translation);
        build->translation = NULL;
    }
}

void build_destroy(Build *build) {
    const Host *host = build->device->host;
    if (!build->device->lost) {
        programs_delete(&build->device->gl, &build->programs);
    }
    drop_translation(build);
    settings_release(host, build->settings);
    recipe_release(host, &build->recipe);
    cache_release(build->cache);
    bind_plan_destroy(host, build->plan);
    failure_release(&build->failure);
    binary_release(host, &build->binary);
    host_release(host, build, sizeof *build);
}

static Outcome go_on(Step next) {
    return (Outcome){.status = REFRACT_PENDING, .next = next};
}

static Outcome fail(Build *build, refract_status status) {
    drop_translation(build);
    return (Outcome){.status = status, .next = STEP_NONE};
}

static bool remedies(const Build *build, Fault fault) {
    return profile_remedies(&build->settings->profile, fault);
}

static bool uses_binaries(const Build *build) {
    /* No profile can switch a crash off; and SPIR-V has no names to restore bindings by. */
    const bool spirv_is_unsafe = remedies(build, FAULT_SPIRV_BINARY) ||
                                 profile_remedies(&build->device->native, FAULT_SPIRV_BINARY) ||
                                 remedies(build, FAULT_BINARY_BINDINGS);
    return build->cache &&
           !(build->plan->reflection.backend == REFRACT_BACKEND_SPIRV && spirv_is_unsafe);
}

/* The plugin's build shapes a binary only through the code that it emits. So the name covers that
 * code itself: it cannot be wrong, and it outlasts an update that leaves the code alone. */
static Digest name_binary(const Build *build) {
    const Translation *translation = build->translation;
    const uint32_t form[] = {REFRACT_VERSION, translation->reflection.backend,
                             build->programs.separable};
    Digest name = digest_chain(build->device->driver, &build->settings->digest, sizeof(Digest));
    name = digest_chain(name, form, sizeof form);
    for (uint32_t stage = 0; stage < REFRACT_STAGE_COUNT; stage++) {
        name = digest_chain(name, translation->code[stage].data,
                            (size_t)translation->code[stage].count);
    }
    return name;
}

static Outcome translate_recipe(Build *build, const Host *host) {
    Translation *translation;
    const refract_status status =
        recipe_translate(host, &build->settings->profile, &build->recipe, &translation);
    recipe_release(host, &build->recipe);
    if (status != REFRACT_OK) {
        return fail(build, status);
    }
    build->translation = translation;
    build->plan = bind_plan_create(host, &translation->reflection);
    if (!build->plan) {
        return fail(build, REFRACT_ERROR_MEMORY);
    }
    build->programs = programs_for(&translation->reflection);
    if (uses_binaries(build)) {
        const Host lenient = lenient_host(host);
        build->binary_name = name_binary(build);
        build->binary = binary_load(build->cache, &lenient, build->binary_name);
    }
    return go_on(STEP_BEGIN);
}

static Outcome compile_stage(Build *build, const Host *host) {
    const refract_status status =
        programs_compile_next(&build->device->gl, host, &build->programs, build->translation);
    if (status != REFRACT_OK) {
        return fail(build, status);
    }
    return go_on(build->programs.uncompiled ? STEP_COMPILE : STEP_LINK);
}

static Outcome begin(Build *build, const Host *host) {
    const bool loaded =
        build->binary.bytes && programs_load(&build->device->gl, &build->programs, build->binary);
    binary_release(host, &build->binary);
    return loaded ? go_on(STEP_CHECK) : compile_stage(build, host);
}

static Outcome check(Build *build, const Host *host) {
    const Gl *gl = &build->device->gl;
    const refract_status status = programs_check(gl, host, &build->programs, build->translation);
    if (status == REFRACT_ERROR_NOT_FOUND) {
        programs_delete(gl, &build->programs);
        build->programs = programs_for(&build->plan->reflection);
        return go_on(STEP_COMPILE);
    }
    if (status != REFRACT_OK) {
        return fail(build, status);
    }
    if (build->programs.from_binary && remedies(build, FAULT_BINARY_BINDINGS)) {
        programs_restore_bindings(gl, &build->programs);
    }
    drop_translation(build);
    return go_on(STEP_FINISH);
}

/* GL promises another context nothing about an object until the commands on it have completed. */
static void complete_commands(const Gl *gl) {
    const GLuint64 second = 1000000000;
    GLsync fence = gl->FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    while (gl->ClientWaitSync(fence, GL_SYNC_FLUSH_COMMANDS_BIT, second) == GL_TIMEOUT_EXPIRED) {
    }
    gl->DeleteSync(fence);
}

static Outcome finish(Build *build, const Host *host, const Performer *performer) {
    const Gl *gl = &build->device->gl;
    if (build->rehearses && !(performer->is_worker && remedies(build, FAULT_WORKER_DRAWS))) {
        rehearse(gl, performer->rehearsal, &build->programs);
    }
    if (uses_binaries(build) && !build->programs.from_binary) {
        const Host lenient = lenient_host(host);
        build->binary = programs_save(gl, &lenient, &build->programs);
    }
    if (performer->is_worker) {
        complete_commands(gl);
    }
    return (Outcome){.status = REFRACT_OK,
                     .next = build->binary.bytes ? STEP_STORE_BINARY : STEP_NONE};
}

static Outcome store_binary(Build *build) {
    const Host lenient = lenient_host(build->device->host);
    binary_store(build->cache, &lenient, build->binary_name, build->binary);
    binary_release(&lenient, &build->binary);
    return go_on(STEP_NONE);
}

static bool would_wait(const Build *build) {
    const Step step = build->task.step;
    return (step == STEP_LINK || step == STEP_CHECK) &&
           profile_has(&build->settings->profile, KHR_parallel_shader_compile) &&
           profile_has(&build->device->native, KHR_parallel_shader_compile) &&
           programs_are_busy(&build->device->gl, &build->programs);
}

static Outcome perform_step(Build *build, const Performer *performer) {
    const Host host = failure_recorder(&build->failure);
    switch (build->task.step) {
    case STEP_TRANSLATE: return translate_recipe(build, &host);
    case STEP_BEGIN: return begin(build, &host);
    case STEP_COMPILE: return compile_stage(build, &host);
    case STEP_LINK:
        programs_link(&build->device->gl, &build->programs, uses_binaries(build));
        return go_on(STEP_CHECK);
    case STEP_CHECK: return check(build, &host);
    case STEP_FINISH: return finish(build, &host, performer);
    default: return store_binary(build);
    }
}

Outcome build_perform(Build *build, const Performer *performer) {
    if (!performer->is_patient && would_wait(build)) {
        return (Outcome){.status = REFRACT_PENDING, .next = build->task.step, .stalled = true};
    }
    /* A driver reads literals and folds constants in the floating-point mode of its caller. */
    fenv_t host_mode;
    fegetenv(&host_mode);
    fesetenv(FE_DFL_ENV);
    const Outcome outcome = perform_step(build, performer);
    fesetenv(&host_mode);
    return outcome;
}
