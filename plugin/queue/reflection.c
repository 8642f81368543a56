/* A pipeline's reflection, from whichever translation of each part comes first. */
#include "queue/interim.h"
#include "queue/queue.h"
#include "queue/scheduler.h"

static const BindPlan *plan_of(const Pipeline *pipeline, uint32_t part) {
    const Build *build = pipeline->parts[part].build;
    if (build && build->task.step != STEP_TRANSLATE && build->plan) {
        return build->plan;
    }
    return pipeline->interim ? pipeline->interim->parts[part].plan : NULL;
}

/* The part count if none does. */
static uint32_t first_without_plan(const Pipeline *pipeline) {
    uint32_t part = 0;
    while (part < pipeline->part_count && plan_of(pipeline, part)) {
        part++;
    }
    return part;
}

/* Brings the part a step nearer to a plan. Bytecode is the sooner made, and is needed next.
 * False for a part that is only to be interpreted, and is declined. */
static bool translate_part(Pipeline *pipeline, uint32_t part) {
    const InterimPart *interim = pipeline->interim ? &pipeline->interim->parts[part] : NULL;
    Build *build = pipeline->parts[part].build;
    if (interim && !interim->was_tried) {
        interim_encode(pipeline, part);
    } else if (build) {
        scheduler_advance_task(pipeline->queue, &build->task, &(ThreadContext){0});
    } else {
        return false;
    }
    return true;
}

static refract_status merge(Pipeline *pipeline) {
    const refract_reflection *parts[MAX_PARTS];
    for (uint32_t part = 0; part < pipeline->part_count; part++) {
        parts[part] = &plan_of(pipeline, part)->reflection;
    }
    pipeline->merged = translation_merge(pipeline->host, parts, pipeline->part_count);
    return pipeline->merged ? REFRACT_OK : REFRACT_ERROR_MEMORY;
}

static bool is_alive(const Pipeline *pipeline) {
    const refract_status status = pipeline_status(pipeline);
    return status == REFRACT_PENDING || status == REFRACT_OK;
}

refract_status queue_reflect(Pipeline *pipeline, const refract_reflection **reflection) {
    refract_status status = REFRACT_PENDING;
    queue_lock(pipeline->queue);
    while (status == REFRACT_PENDING) {
        const uint32_t part = first_without_plan(pipeline);
        if (pipeline->merged || (pipeline->part_count && part == pipeline->part_count)) {
            status = pipeline->merged || pipeline->obstacle ? REFRACT_OK : merge(pipeline);
        } else if (!is_alive(pipeline)) {
            return scheduler_unlock_and_report(pipeline, pipeline_status(pipeline));
        } else if (!pipeline->part_count) {
            scheduler_advance(pipeline, &(ThreadContext){0});
        } else if (!translate_part(pipeline, part)) {
            queue_unlock(pipeline->queue);
            return pipeline_report_declined(pipeline, pipeline->interim
                                                          ? pipeline->interim->parts[part].declined
                                                          : scheduler_obstacle(pipeline));
        }
    }
    if (status == REFRACT_OK) {
        *reflection =
            pipeline->merged ? &pipeline->merged->reflection : &plan_of(pipeline, 0)->reflection;
    }
    queue_unlock(pipeline->queue);
    return status;
}
