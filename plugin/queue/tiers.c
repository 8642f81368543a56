#include "queue/tiers.h"

#include "queue/interim.h"
#include "queue/scheduler.h"

/* A GPU of four multiprocessors takes a quarter of a second for these, and watchdogs allow two. */
static const uint64_t most_steps_in_a_draw = UINT64_C(1) << 32;
enum { ASSUMED_VERTICES = 1 << 20 };

/* How the pipeline can draw now. */
typedef struct Choice {
    refract_status status;
    uint32_t variants[MAX_PARTS]; /* REFRACT_NONE for a part that is compiled */
    const char *declined;         /* or null */
    Pipeline *awaited;            /* a variant that has yet to compile, or null */
} Choice;

static const Gl *gl_of(const Pipeline *pipeline) {
    return &pipeline->queue->context->gl;
}

static void clear_drawable(Pipeline *pipeline) {
    Drawable *drawable = &pipeline->drawable;
    /* Some drivers freeze when a program pipeline is changed, so it is made anew. */
    if (drawable->programs.pipeline) {
        gl_of(pipeline)->DeleteProgramPipelines(1, &drawable->programs.pipeline);
    }
    drawable->programs = (Programs){0};
    drawable->plan_count = drawable->resource_count = 0;
    drawable->has_own = false;
}

static void add_part(Drawable *drawable, const Programs *programs, const BindPlan *plan) {
    programs_append(&drawable->programs, programs);
    drawable->plans[drawable->plan_count++] = plan;
    drawable->resource_count += plan->reflection.resource_count;
    drawable->has_own |= plan->reflection.private_count > 0;
}

static uint32_t bytecode_binding(const BindPlan *plan) {
    const refract_resource *own = plan->reflection.resources + plan->reflection.resource_count;
    while (own->kind != REFRACT_RESOURCE_BYTECODE) {
        own++;
    }
    return own->binding;
}

static void add_interpreted(Pipeline *pipeline, uint32_t index) {
    const InterimPart *part = &pipeline->interim->parts[index];
    InterpreterLoad *load = &pipeline->interim->loads[index];
    const bool feeds_interpreter = index + 1 < MAX_PARTS && load[1].program;
    *load = (InterpreterLoad){
        .serial = ++pipeline->queue->interpreter.serials,
        .program = load->program,
        .bytecode = part->bytecode,
        .reader = feeds_interpreter ? part[1].bytecode : NULL,
        .buffer = load->buffer ? load->buffer : interpreter_upload(gl_of(pipeline), part->bytecode),
        .binding = bytecode_binding(part->plan),
        .first_spare_unit = first_spare_unit(&pipeline->snapshot->profile),
    };
    const Programs programs = {
        .separable = true,
        .count = 1,
        .items = {{load->program->name, 1U << part->bytecode->stage}},
    };
    add_part(&pipeline->drawable, &programs, part->plan);
}

/* Each part is compiled, unless the interim has a variant for it. */
static void assemble_drawable(Pipeline *pipeline) {
    Drawable *drawable = &pipeline->drawable;
    uint32_t images = 0;
    clear_drawable(pipeline);
    for (uint32_t part = 0; part < pipeline->part_count; part++) {
        const Build *build = pipeline->parts[part].build;
        if (pipeline->interim && pipeline->interim->loads[part].program) {
            add_interpreted(pipeline, part);
        } else {
            add_part(drawable, &build->programs, build->plan);
        }
        images += drawable->plans[part]->image_count;
    }
    drawable->may_alias_images =
        images > 1 && profile_works_around(&pipeline->snapshot->profile, WORKAROUND_ALIASED_IMAGES);
    drawable->programs.pipeline = programs_create_pipeline(gl_of(pipeline), &drawable->programs);
}

static void drop_interim(Pipeline *pipeline) {
    Queue *queue = pipeline->queue;
    queue_lock(queue);
    while (pipeline->is_encoding) {
        pthread_cond_wait(&queue->changed, &queue->lock);
    }
    Interim *interim = pipeline->interim;
    pipeline->interim = NULL;
    queue_unlock(queue);
    if (interim) {
        interim_delete_buffers(gl_of(pipeline), interim);
        interim_destroy(interim);
    }
}

void tiers_use_compiled(Pipeline *pipeline) {
    drop_interim(pipeline);
    assemble_drawable(pipeline);
    pipeline->is_compiled = true;
}

void tiers_delete_objects(Pipeline *pipeline) {
    /* Only one that has had a drawable has any, and no worker is giving that one its `interim`. */
    if (pipeline->drawable.plan_count && pipeline->interim) {
        interim_delete_buffers(gl_of(pipeline), pipeline->interim);
    }
    clear_drawable(pipeline);
}

static void choose_variant(Pipeline *pipeline, uint32_t index, Choice *choice) {
    const Interpreter *interpreter = &pipeline->queue->interpreter;
    const InterimPart *part = &pipeline->interim->parts[index];
    while (!part->was_tried) {
        interim_encode(pipeline, index);
    }
    if (!part->plan) {
        choice->declined = part->declined;
        return;
    }
    choice->variants[index] = interpreter_find(interpreter, part->bytecode, REFRACT_OK);
    if (choice->variants[index] == REFRACT_NONE) {
        const uint32_t pending = interpreter_find(interpreter, part->bytecode, REFRACT_PENDING);
        choice->awaited = pending == REFRACT_NONE ? NULL : interpreter->pipelines[pending];
        choice->declined = pending == REFRACT_NONE ? "driver" : NULL;
    }
}

/* The fragment shader goes first, as it may need the vertex shader to be interpreted too. */
static void choose_interpreted(Pipeline *pipeline, Choice *choice) {
    bool must_interpret = false;
    for (uint32_t index = pipeline->part_count; index-- > 0 && !choice->declined;) {
        const Build *build = pipeline->parts[index].build;
        if (must_interpret || !build || build->status != REFRACT_OK) {
            choose_variant(pipeline, index, choice);
            must_interpret = !choice->declined &&
                             pipeline->interim->parts[index].bytecode->needs_interpreted_writer;
        }
    }
    choice->status = choice->declined || choice->awaited ? REFRACT_PENDING : REFRACT_OK;
    if (choice->status == REFRACT_OK && !pipeline->is_urgent) {
        scheduler_hurry(pipeline);
    }
}

static Choice choose(Pipeline *pipeline) {
    const Interpreter *interpreter = &pipeline->queue->interpreter;
    Choice choice = {.variants = {REFRACT_NONE, REFRACT_NONE}};
    queue_lock(pipeline->queue);
    while (interpreter->is_wanted && !pipeline->part_count && pipeline->status == REFRACT_PENDING) {
        scheduler_advance(pipeline, &(ThreadContext){0});
    }
    choice.status = pipeline_status(pipeline);
    if (choice.status == REFRACT_OK && pipeline->submission.interpreted_stages) {
        choice.status = REFRACT_PENDING;
    }
    if (choice.status == REFRACT_PENDING && interpreter->is_wanted) {
        choice.declined = scheduler_obstacle(pipeline);
        if (!choice.declined) {
            choose_interpreted(pipeline, &choice);
        }
        if (choice.declined) {
            pacing_exempt(pipeline);
        }
    }
    choice.status = scheduler_unlock_and_report(pipeline, choice.status);
    return choice;
}

static void use_interpreted(Pipeline *pipeline, const Choice *choice) {
    bool has_changed = false;
    for (uint32_t index = 0; index < pipeline->part_count; index++) {
        const uint32_t variant = choice->variants[index];
        InterpreterProgram *chosen =
            variant == REFRACT_NONE ? NULL : interpreter_program(pipeline->queue, variant);
        has_changed |= pipeline->interim->loads[index].program != chosen;
        pipeline->interim->loads[index].program = chosen;
    }
    if (has_changed) {
        assemble_drawable(pipeline);
    }
}

static Choice move_up(Pipeline *pipeline) {
    const Choice choice = choose(pipeline);
    if (choice.status != REFRACT_OK) {
        return choice;
    }
    if (choice.variants[0] == REFRACT_NONE && choice.variants[1] == REFRACT_NONE) {
        tiers_use_compiled(pipeline);
    } else {
        use_interpreted(pipeline, &choice);
    }
    return choice;
}

static refract_tier_info describe_interpreted(const Interim *interim) {
    refract_tier_info info = {.tier = REFRACT_TIER_INTERPRETED};
    for (const InterpreterLoad *load = interim->loads; load < interim->loads + MAX_PARTS; load++) {
        if (load->program) {
            const uint32_t stage = load->bytecode->stage;
            info.interpreted_stages |= 1U << stage;
            *(stage == REFRACT_STAGE_VERTEX ? &info.vertex_steps : &info.fragment_steps) =
                load->bytecode->longest_run;
        }
    }
    return info;
}

refract_status tiers_choose(Pipeline *pipeline, refract_tier_info *info) {
    const Choice choice = pipeline->is_compiled ? (Choice){REFRACT_OK} : move_up(pipeline);
    if (pipeline->is_compiled || choice.status != REFRACT_OK) {
        *info = (refract_tier_info){.tier = pipeline->is_compiled ? REFRACT_TIER_COMPILED
                                                                  : REFRACT_TIER_NONE};
    } else {
        *info = describe_interpreted(pipeline->interim);
    }
    info->declined = choice.declined ? choice.declined : "";
    return choice.status;
}

static uint64_t count_fragments(const Gl *gl, const refract_draw_values *values) {
    if (values && values->fragment_count) {
        return values->fragment_count;
    }
    GLint viewport[4] = {0};
    gl->GetIntegerv(GL_VIEWPORT, viewport);
    return (uint64_t)viewport[2] * (uint64_t)viewport[3];
}

refract_status tiers_load(Pipeline *pipeline, const refract_draw_values *values) {
    const refract_tier_info info = describe_interpreted(pipeline->interim);
    const Gl *gl = gl_of(pipeline);
    const uint64_t vertices =
        values && values->vertex_count ? values->vertex_count : ASSUMED_VERTICES;
    const uint64_t fragments = info.fragment_steps ? count_fragments(gl, values) : 0;
    const uint64_t steps[REFRACT_STAGE_COUNT] = {
        [REFRACT_STAGE_VERTEX] = info.vertex_steps * vertices,
        [REFRACT_STAGE_FRAGMENT] = info.fragment_steps * fragments,
    };
    if (steps[REFRACT_STAGE_VERTEX] + steps[REFRACT_STAGE_FRAGMENT] > most_steps_in_a_draw) {
        queue_lock(pipeline->queue);
        pacing_exempt(pipeline);
        queue_unlock(pipeline->queue);
        return REFRACT_PENDING;
    }
    for (uint32_t index = 0; index < pipeline->part_count; index++) {
        InterpreterLoad *load = &pipeline->interim->loads[index];
        Build *build = pipeline->parts[index].build;
        if (load->program) {
            interpreter_load(gl, load);
        }
        if (load->program && build) {
            build->interpreted_steps += steps[load->bytecode->stage];
        }
    }
    return REFRACT_OK;
}

refract_status tiers_insist(Pipeline *pipeline, Pipeline **awaited) {
    const Choice choice = move_up(pipeline);
    *awaited = choice.awaited;
    return choice.declined ? pipeline_report_declined(pipeline, choice.declined) : choice.status;
}
