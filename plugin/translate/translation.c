#include "translate/translation.h"

#include "backends/glsl/glsl.h"
#include "backends/spirv/spirv.h"
#include "translate/compile.h"
#include "translate/resources.h"

typedef struct Work {
    const Profile *profile;
    const Request *request;
    Shader shaders[REFRACT_STAGE_COUNT];
    Text code[REFRACT_STAGE_COUNT];
    refract_reflection reflection;
    Translation *result;
} Work;

/* `stand_in` is for the first stage of a partial pipeline. */
static const Module *producer_of(const Request *request, uint32_t stage, const Module *stand_in) {
    if (stage == REFRACT_STAGE_VERTEX || stage == REFRACT_STAGE_COMPUTE) {
        return NULL;
    }
    while (stage-- > 0) {
        if (request->modules[stage]) {
            return request->modules[stage];
        }
    }
    return stand_in;
}

/* From the last stage to the first, so that each writes only what the next one reads. */
static void compile_stages(Job *job, Work *work) {
    StageLink link;
    Module writes_all = {.body.stage = REFRACT_STAGE_VERTEX};
    memset(&writes_all.interface, 0xf, sizeof writes_all.interface);
    StageContext context = {.request = work->request, .profile = work->profile};
    bool has_rasteriser = false;
    bool is_degraded = false;
    for (uint32_t stage = REFRACT_STAGE_COUNT; stage-- > 0;) {
        if (!work->request->modules[stage]) {
            continue;
        }
        context.module = work->request->modules[stage];
        context.producer = producer_of(work->request, stage, &writes_all);
        if (!context.link && work->request->state.flags & REFRACT_PIPELINE_PARTIAL) {
            link = link_outputs(context.module);
            context.link = &link;
        }
        context.feeds_rasteriser = stage < REFRACT_STAGE_FRAGMENT &&
                                   stage != REFRACT_STAGE_TESS_CONTROL && !has_rasteriser;
        has_rasteriser |= context.feeds_rasteriser;
        work->shaders[stage] = compile(job, &context, &is_degraded);
        if (context.producer) {
            link = link_inputs(&work->shaders[stage]);
            context.link = &link;
        }
    }
    job->place = NOWHERE;
    work->reflection.flags |= is_degraded ? REFRACT_REFLECTION_DEGRADED : 0U;
}

static void reflect_interface(refract_reflection *reflection, const Shader *shader,
                              const Interface *interface) {
    const uint32_t stage = shader->body->stage;
    const uint8_t *distances = &interface->outputs[REFRACT_ATTRIBUTE_CLIP_DISTANCE / 4];
    reflection->stages |= 1U << stage;
    for (uint32_t index = 1; index < shader->globals.count; index++) {
        const Global *global = &shader->globals.items[index];
        if (global->flags & GLOBAL_CAPTURED) {
            reflection->xfb_buffers |= 1U << global->declaration->xfb_buffer;
        } else if (!global_is_used(global)) {
            continue;
        } else if (global->built_in == BUILT_IN_CLIP_DISTANCE) {
            reflection->clip_distances = distances[0] | (uint32_t)distances[1] << 4;
        } else if (!global->built_in && global->space == SPACE_INPUT &&
                   stage == REFRACT_STAGE_VERTEX) {
            reflection->vertex_inputs |= 1U << global->number;
        } else if (!global->built_in && global->space == SPACE_OUTPUT &&
                   stage == REFRACT_STAGE_FRAGMENT) {
            reflection->color_outputs |= 1U << global->number;
        }
    }
}

/* A separable stage must declare gl_PerVertex, and drivers disagree on whether gl_Layer and
 * gl_ViewportIndex belong in it before the geometry stage. */
static bool routes_primitives(const Shader *shader) {
    for (uint32_t index = 1; index < shader->globals.count; index++) {
        const uint32_t built_in = shader->globals.items[index].built_in;
        if (built_in == BUILT_IN_LAYER || built_in == BUILT_IN_VIEWPORT_INDEX) {
            return true;
        }
    }
    return false;
}

static void emit_stages(Job *job, Work *work) {
    const uint32_t flags = work->request->state.flags;
    const EmitOptions options = {
        .profile = work->profile,
        .annotate = flags & REFRACT_PIPELINE_ANNOTATE,
        .separable = flags & REFRACT_PIPELINE_SEPARABLE &&
                     !profile_remedies(work->profile, FAULT_PIPELINE_STAGES) &&
                     !routes_primitives(&work->shaders[REFRACT_STAGE_VERTEX]) &&
                     !routes_primitives(&work->shaders[REFRACT_STAGE_TESS_EVAL]),
    };
    work->reflection.flags |= options.separable ? REFRACT_REFLECTION_SEPARABLE : 0U;
    for (uint32_t stage = 0; stage < REFRACT_STAGE_COUNT; stage++) {
        Shader *shader = &work->shaders[stage];
        if (shader->body) {
            reflect_interface(&work->reflection, shader, &work->request->modules[stage]->interface);
            work->code[stage] = (Text){.job = job};
            if (work->reflection.backend == REFRACT_BACKEND_SPIRV) {
                spirv_emit(shader, &options, &work->code[stage]);
            } else {
                glsl_emit(shader, &options, &work->code[stage]);
            }
            LIST_RELEASE(job, shader->nodes);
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
    *translation = (Translation){.bytes = bytes, .reflection = work->reflection};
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
    request_check(job, work->request);
    const uint32_t backend = work->request->state.backend;
    if (backend == REFRACT_BACKEND_SPIRV && !profile_has(work->profile, ARB_gl_spirv)) {
        job_refuse(job, extension_name(ARB_gl_spirv), "SPIR-V needs %s, which the driver lacks",
                   extension_name(ARB_gl_spirv));
    }
    work->reflection = (refract_reflection){.size = sizeof(refract_reflection),
                                            .backend = backend,
                                            .resource_stride = sizeof(refract_resource)};
    compile_stages(job, work);
    const Resources resources = resources_bind(job, work->profile, work->request, work->shaders);
    if (backend == REFRACT_BACKEND_SPIRV && work->request->override_count) {
        spirv_match_blocks(job, work->shaders, work->profile);
    }
    emit_stages(job, work);
    work->result = pack(job, work, &resources);
}

static refract_status translate_to(uint32_t backend, const Host *host, const Profile *profile,
                                   const Request *request, Translation **translation) {
    Request decided = *request;
    decided.state.backend = backend;
    const Profile offered = backend == REFRACT_BACKEND_SPIRV ? spirv_profile(profile) : *profile;
    Work work = {.profile = &offered, .request = &decided};
    const refract_status status = job_do(host, run, &work);
    *translation = work.result;
    return status;
}

static void REFRACT_CALL note_complaint(void *complained, const refract_diagnostic *diagnostic) {
    (void)diagnostic;
    *(bool *)complained = true;
}

/* Null if there is anything to say, be it only a warning: then GLSL is tried, and says it. */
static refract_status try_spirv(const Host *host, const Profile *profile, const Request *request,
                                Translation **translation) {
    bool complained = false;
    Host quiet = *host;
    quiet.log = note_complaint;
    quiet.log_user = &complained;
    const refract_status status =
        translate_to(REFRACT_BACKEND_SPIRV, &quiet, profile, request, translation);
    if (*translation && complained) {
        translation_destroy(host, *translation);
        *translation = NULL;
    }
    return status;
}

refract_status translate(const Host *host, const Profile *profile, const Request *request,
                         Translation **translation) {
    if (request->state.backend != REFRACT_BACKEND_AUTO) {
        return translate_to(request->state.backend, host, profile, request, translation);
    }
    if (spirv_is_faster(profile, request->modules)) {
        if (try_spirv(host, profile, request, translation) == REFRACT_ERROR_MEMORY) {
            return host_error(host, REFRACT_ERROR_MEMORY, "out of memory");
        }
        if (*translation) {
            return REFRACT_OK;
        }
    }
    return translate_to(REFRACT_BACKEND_GLSL, host, profile, request, translation);
}

void translation_destroy(const Host *host, Translation *translation) {
    host_release(host, translation, translation->bytes);
}
