#include "queue/build.h"

#include "base/float_mode.h"
#include "base/try.h"
#include "gl/binaries.h"

#include <refract/refract.h>

refract_status build_create(const Host *host, const Host *reporter, GlContext *context,
                            ProfileSnapshot *snapshot, const Recipe *recipe, Build **created) {
    Recipe copy;
    TRY(recipe_copy(reporter, recipe, &copy));
    Build *build = *created = host_allocate(reporter, sizeof *build);
    if (!build) {
        recipe_release(host, &copy);
        return REFRACT_ERROR_MEMORY;
    }
    *build = (Build){
        .task.step = STEP_TRANSLATE,
        .status = REFRACT_PENDING,
        .host = host,
        .context = context,
        .snapshot = snapshot_retain(snapshot),
        .recipe = copy,
        .failure.host = host,
    };
    return REFRACT_OK;
}

static void drop_translation(Build *build) {
    if (build->translation) {
        translation_destroy(build->host, build->translation);
        build->translation = NULL;
    }
}

void build_destroy(Build *build, bool context_is_lost) {
    const Host *host = build->host;
    if (!context_is_lost) {
        programs_delete(&build->context->gl, &build->programs);
    }
    drop_translation(build);
    snapshot_release(host, build->snapshot);
    recipe_release(host, &build->recipe);
    cache_release(build->cache);
    bind_plan_destroy(host, build->plan);
    failure_release(&build->failure);
    binary_release(host, &build->binary);
    host_release(host, build, sizeof *build);
}

static StepResult go_on(TaskStep next) {
    return (StepResult){.status = REFRACT_PENDING, .next = next};
}

static StepResult fail(Build *build, refract_status status) {
    drop_translation(build);
    return (StepResult){.status = status, .next = STEP_NONE};
}

static bool works_around(const Build *build, Workaround workaround) {
    return profile_works_around(&build->snapshot->profile, workaround);
}

static bool uses_binaries(const Build *build) {
    /* The first bug is a crash, so the host's profile cannot switch its workaround off. The
     * workaround for the second needs the names of blocks, which SPIR-V lacks. */
    const bool spirv_is_unsafe =
        works_around(build, WORKAROUND_SPIRV_BINARY) ||
        profile_works_around(&build->context->native, WORKAROUND_SPIRV_BINARY) ||
        works_around(build, WORKAROUND_BINARY_BINDINGS);
    return build->cache &&
           !(build->plan->reflection.backend == REFRACT_BACKEND_SPIRV && spirv_is_unsafe);
}

static Digest family_digest(const GlContext *context, const ProfileSnapshot *snapshot) {
    const uint32_t release = REFRACT_VERSION;
    return digest_chain(digest_chain(context->driver, &snapshot->digest, sizeof(Digest)), &release,
                        sizeof release);
}

BinaryFamily build_family(const GlContext *context, const ProfileSnapshot *snapshot) {
    return family_of(family_digest(context, snapshot));
}

/* The name is a digest of the emitted code, not of the request. So a binary is never stale, and it
 * survives a rebuild of the plugin that emits the same code. */
static Digest name_binary(const Build *build) {
    const Translation *translation = build->translation;
    const uint32_t form[] = {translation->reflection.backend, build->programs.separable};
    const Digest family = family_digest(build->context, build->snapshot);
    Digest name = digest_chain(family, form, sizeof form);
    for (uint32_t stage = 0; stage < REFRACT_STAGE_COUNT; stage++) {
        name = digest_chain(name, translation->code[stage].data,
                            (size_t)translation->code[stage].count);
    }
    memcpy(name.bytes, family.bytes, sizeof(BinaryFamily));
    return name;
}

static StepResult translate_recipe(Build *build, const Host *host) {
    Translation *translation;
    const refract_status status =
        translate(host, &build->snapshot->profile, &build->recipe.request, &translation);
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

static StepResult compile_stage(Build *build, const Host *host) {
    const refract_status status =
        programs_compile_next(&build->context->gl, host, &build->programs, build->translation);
    if (status != REFRACT_OK) {
        return fail(build, status);
    }
    return go_on(build->programs.uncompiled ? STEP_COMPILE : STEP_LINK);
}

static StepResult begin(Build *build, const Host *host) {
    const bool loaded =
        build->binary.bytes && programs_load(&build->context->gl, &build->programs, build->binary);
    binary_release(host, &build->binary);
    return loaded ? go_on(STEP_CHECK) : compile_stage(build, host);
}

static StepResult check(Build *build, const Host *host) {
    const Gl *gl = &build->context->gl;
    const refract_status status = programs_check(gl, host, &build->programs, build->translation);
    if (status == REFRACT_ERROR_NOT_FOUND) {
        programs_delete(gl, &build->programs);
        build->programs = programs_for(&build->plan->reflection);
        return go_on(STEP_COMPILE);
    }
    if (status != REFRACT_OK) {
        return fail(build, status);
    }
    if (build->programs.from_binary && works_around(build, WORKAROUND_BINARY_BINDINGS)) {
        programs_restore_bindings(gl, &build->programs);
    }
    drop_translation(build);
    return go_on(STEP_FINISH);
}

static StepResult finish(Build *build, const Host *host, const ThreadContext *thread) {
    const Gl *gl = &build->context->gl;
    if (build->wants_warm_draw &&
        !(thread->is_worker && works_around(build, WORKAROUND_WORKER_DRAWS))) {
        warm_draw_run(gl, thread->warm_draw, &build->programs);
    }
    if (uses_binaries(build) && !build->programs.from_binary) {
        const Host lenient = lenient_host(host);
        build->binary = programs_save(gl, &lenient, &build->programs);
    }
    if (thread->is_worker) {
        driver_complete_commands(gl, host);
    }
    return (StepResult){.status = REFRACT_OK,
                        .next = build->binary.bytes ? STEP_STORE_BINARY : STEP_NONE};
}

static StepResult keep_cap(Build *build) {
    return go_on(cap_keep(build->cache) ? STEP_UPKEEP_FOR_BINARY : STEP_NONE);
}

static StepResult store_binary(Build *build) {
    Cache *cache = build->cache;
    const Host *host = &cache->lenient;
    const bool is_used = build->is_used;
    if (is_used) {
        binary_store(cache, host, build->binary_name, build->binary);
    } else if (binary_offer(cache, host, build->binary_name, build->binary, build->last_use)) {
        return go_on(STEP_OFFER_BINARY);
    }
    binary_release(host, &build->binary);
    return is_used ? keep_cap(build) : go_on(STEP_NONE);
}

static StepResult mark_binary(Build *build) {
    if (uses_binaries(build)) {
        cache_mark_used(build->cache, SUBFOLDER_BINARIES, build->binary_name);
    }
    return go_on(STEP_NONE);
}

static bool would_wait(const Build *build) {
    const TaskStep step = build->task.step;
    return (step == STEP_LINK || step == STEP_CHECK) &&
           profile_has(&build->snapshot->profile, KHR_parallel_shader_compile) &&
           profile_has(&build->context->native, KHR_parallel_shader_compile) &&
           programs_are_busy(&build->context->gl, &build->programs);
}

static StepResult perform_step(Build *build, const ThreadContext *thread) {
    const Host host = failure_recorder(&build->failure);
    switch (build->task.step) {
    case STEP_TRANSLATE: return translate_recipe(build, &host);
    case STEP_BEGIN: return begin(build, &host);
    case STEP_COMPILE: return compile_stage(build, &host);
    case STEP_LINK:
        programs_link(&build->context->gl, &build->programs, uses_binaries(build));
        return go_on(STEP_CHECK);
    case STEP_CHECK: return check(build, &host);
    case STEP_FINISH: return finish(build, &host, thread);
    case STEP_STORE_BINARY:
    case STEP_OFFER_BINARY: return store_binary(build);
    case STEP_UPKEEP_FOR_BINARY: return keep_cap(build);
    default: return mark_binary(build);
    }
}

StepResult build_perform(Build *build, const ThreadContext *thread) {
    if (!thread->is_blocking && would_wait(build)) {
        return (StepResult){.status = REFRACT_PENDING, .next = build->task.step, .stalled = true};
    }
    /* A driver reads literals and folds constants in the floating-point mode of its caller. */
    const fenv_t host_mode = float_mode_reset();
    const StepResult result = perform_step(build, thread);
    float_mode_restore(&host_mode);
    return result;
}
