#include "translate/translation.h"

#include "backends/interpreter/interpreter.h"
#include "backends/interpreter/variants.h"
#include "translate/backends.h"
#include "translate/completion.h"
#include "translate/reflection.h"
#include "translate/resources.h"
#include "translate/stages.h"

typedef struct Work {
    Profile profile;
    Request request;
    const Backend *backend;
    const char *dump_after; /* or null */
    Shader shaders[REFRACT_STAGE_COUNT];
    Text code[REFRACT_STAGE_COUNT];
    refract_reflection reflection;
    uint32_t nodes;
    Translation *result;
} Work;

static bool routes_primitives(const Shader *shader) {
    for (uint32_t index = 1; index < shader->globals.count; index++) {
        const uint32_t built_in = shader->globals.items[index].built_in;
        if (built_in == BUILT_IN_LAYER || built_in == BUILT_IN_VIEWPORT_INDEX ||
            built_in == BUILT_IN_VIEWPORT_MASK) {
            return true;
        }
    }
    return false;
}

static bool is_separable(const Work *work, const WorkaroundSet *set) {
    const bool may_be_refused = set->has[WORKAROUND_REDECLARED_LAYER] &&
                                (routes_primitives(&work->shaders[REFRACT_STAGE_VERTEX]) ||
                                 routes_primitives(&work->shaders[REFRACT_STAGE_TESS_EVAL]));
    return work->request.state.flags & REFRACT_PIPELINE_SEPARABLE &&
           !set->has[WORKAROUND_PIPELINE_STAGES] && !may_be_refused;
}

static void finish_stages(const PassManager *passes, Work *work) {
    const EmitOptions options = {
        .profile = &work->profile,
        .workarounds = passes->context.workarounds,
        .annotate = work->request.state.flags & REFRACT_PIPELINE_ANNOTATE,
        .separable = is_separable(work, passes->context.workarounds),
    };
    work->reflection.flags |= options.separable ? REFRACT_REFLECTION_SEPARABLE : 0U;
    for (uint32_t stage = 0; stage < REFRACT_STAGE_COUNT; stage++) {
        Shader *shader = &work->shaders[stage];
        if (shader->body) {
            passes_run_after_binding(passes, shader);
            reflect_interface(&work->reflection, shader, &work->request.modules[stage]->interface);
            if (!work->dump_after) {
                work->backend->emit(shader, &options, &work->code[stage]);
            }
            work->nodes += shader->nodes.count;
            LIST_RELEASE(passes->context.job, shader->nodes);
        }
    }
}

/* Each stage's code starts on a word, and is followed by a 0. */
static size_t room_for(const Text *code) {
    return code->count ? (code->count | 3) + 1 : 0;
}

static Translation *pack(Job *job, const Work *work, const Resources *resources) {
    const size_t resource_bytes = resources->list.count * sizeof(refract_resource);
    size_t bytes = sizeof(Translation) + resource_bytes;
    for (uint32_t stage = 0; stage < REFRACT_STAGE_COUNT; stage++) {
        bytes += room_for(&work->code[stage]);
    }
    Translation *translation = job_allocate_result(job, bytes);
    *translation = (Translation){bytes, work->nodes, .reflection = work->reflection};
    char *next = (char *)(translation + 1);
    translation->reflection.resource_count = resources->declared;
    translation->reflection.private_count = resources->list.count - resources->declared;
    translation->reflection.resources = (refract_resource *)next;
    if (resource_bytes) {
        memcpy(next, resources->list.items, resource_bytes);
    }
    next += resource_bytes;
    for (uint32_t stage = 0; stage < REFRACT_STAGE_COUNT; stage++) {
        const Text *code = &work->code[stage];
        if (code->count) {
            translation->code[stage] =
                (refract_bytes){memcpy(next, code->bytes, code->count), code->count};
            next[code->count] = 0;
            next += room_for(code);
        }
    }
    return translation;
}

static void run(Job *job, void *context) {
    Work *work = context;
    Request *request = &work->request;
    const Backend *backend = work->backend;
    if (!request_is_stage(request)) { /* whose pipeline has been checked */
        request_check(job, request);
    }
    if (work->dump_after) {
        passes_require(job, work->dump_after);
    }
    if (backend->adjust_profile) {
        backend->adjust_profile(job, &work->profile);
    }
    complete_interfaces(job, request);
    complete_stages(job, &work->profile, request);
    for (uint32_t stage = 0; stage < REFRACT_STAGE_COUNT; stage++) {
        work->code[stage] = (Text){.job = job};
    }
    const WorkaroundSet set = profile_workarounds(&work->profile, backend->id);
    const BuilderOptions builder =
        workarounds_builder(&set, !(request->state.flags & REFRACT_PIPELINE_UNOPTIMISED));
    const PassManager passes = {.context = {job, &work->profile, &set, &builder, work->shaders},
                                .is_interpreted = backend->is_interpreted,
                                .validates = job->host->validates,
                                .dump_after = work->dump_after,
                                .dumps = work->code};
    const StageContext shared = {.request = request,
                                 .profile = &work->profile,
                                 .workarounds = &set,
                                 .builder = &builder,
                                 .has_precise_conversions = backend->has_precise_conversions,
                                 .is_interpreted = backend->is_interpreted};

    const bool is_degraded = stages_compile(&passes, shared, work->shaders);
    const Resources resources = resources_bind(job, &work->profile, request, work->shaders);
    work->reflection = (refract_reflection){.size = sizeof(refract_reflection),
                                            .flags = is_degraded ? REFRACT_REFLECTION_DEGRADED : 0U,
                                            .backend = backend->id,
                                            .resource_stride = sizeof(refract_resource)};
    finish_stages(&passes, work);
    work->result = pack(job, work, &resources);
}

static void write_interpreter(Job *job, void *context) {
    Work *work = context;
    const Variant *variant = &variants[work->request.scope.variant];
    work->code[variant->stage] = (Text){.job = job};
    variant_source(variant, &work->profile, &work->code[variant->stage]);
    work->reflection = (refract_reflection){.flags = REFRACT_REFLECTION_SEPARABLE,
                                            .backend = REFRACT_BACKEND_GLSL,
                                            .stages = 1U << variant->stage};
    work->result = pack(job, work, &(Resources){0});
}

static refract_status do_work(const Host *host, Work work, Translation **translation) {
    const refract_status status = job_do(
        host, work.request.scope.kind == REQUEST_INTERPRETER ? write_interpreter : run, &work);
    *translation = work.result;
    return status;
}

static void REFRACT_CALL note_complaint(void *complained, const refract_diagnostic *diagnostic) {
    (void)diagnostic;
    *(bool *)complained = true;
}

/* Gives no translation if there is anything to say, be it only a warning: GLSL will say it. */
static refract_status try_quietly(const Host *host, Work work, Translation **translation) {
    bool complained = false;
    Host quiet = *host;
    quiet.log = note_complaint;
    quiet.log_user = &complained;
    const refract_status status = do_work(&quiet, work, translation);
    if (*translation && complained) {
        translation_destroy(host, *translation);
        *translation = NULL;
    }
    return status;
}

refract_status translate_to_core(const Host *host, const Profile *profile, const Request *request,
                                 const char *pass, Translation **translation) {
    Work work = {.profile = *profile, .request = *request, .dump_after = pass};
    if (request->state.backend == REFRACT_BACKEND_AUTO &&
        (work.backend = backend_preferred(profile, request->modules))) {
        if (try_quietly(host, work, translation) == REFRACT_ERROR_MEMORY) {
            return host_error(host, REFRACT_ERROR_MEMORY, "out of memory");
        }
        if (*translation) {
            return REFRACT_OK;
        }
    }
    work.backend = backend_for(request->state.backend);
    return do_work(host, work, translation);
}

refract_status translate(const Host *host, const Profile *profile, const Request *request,
                         Translation **translation) {
    return translate_to_core(host, profile, request, NULL, translation);
}

refract_status translate_to_bytecode(const Host *host, const Profile *profile,
                                     const Request *request, Translation **translation) {
    Work work = {.profile = *profile, .request = *request, .backend = &interpreter_backend};
    work.request.state.flags &= ~(uint32_t)REFRACT_PIPELINE_ALLOW_DEGRADED;
    return do_work(host, work, translation);
}

Translation *translation_merge(const Host *host, const refract_reflection *const *stages,
                               uint32_t count) {
    size_t bytes = sizeof(Translation);
    for (uint32_t index = 0; index < count; index++) {
        bytes += (stages[index]->resource_count + stages[index]->private_count) *
                 sizeof(refract_resource);
    }
    Translation *merged = host_allocate(host, bytes);
    if (merged) {
        *merged = (Translation){
            .bytes = bytes,
            .reflection = reflect_stages(stages, count, (refract_resource *)(merged + 1))};
    }
    return merged;
}

void translation_destroy(const Host *host, Translation *translation) {
    host_release(host, translation, translation->bytes);
}
