#include "lower/feedback.h"

/* Whether a run can carry its components of a vector, of which the next stage reads `read`. */
typedef bool Fit(const Declaration *const *carriers, const Declaration *output, uint32_t read);

/* It starts the vector and holds all that is read, so the varying stays in one piece. */
static bool fits_whole(const Declaration *const *carriers, const Declaration *output,
                       uint32_t read) {
    const AttributeRun run = declaration_run(output);
    return read && read >> run.count == 0 && run.first % 4 == 0 && !output->xfb_stream &&
           !carriers[0];
}

/* A location belongs to one stream. */
static bool fits_beside(const Declaration *const *carriers, const Declaration *output,
                        uint32_t read) {
    const AttributeRun run = declaration_run(output);
    for (uint32_t component = 0; component < 4; component++) {
        const Declaration *other = carriers[component];
        if (other &&
            (component - run.first % 4 < run.count || other->xfb_stream != output->xfb_stream)) {
            return false;
        }
    }
    return !read || !output->xfb_stream;
}

/* Gives how many runs are no carriers. */
static uint32_t choose_carriers(FeedbackPlan *plan, const Body *body, const uint8_t *read,
                                Fit *fits) {
    *plan = (FeedbackPlan){0};
    uint32_t others = 0;
    for (uint32_t index = 0; index < body->declaration_count; index++) {
        const Declaration *output = &body->declarations[index];
        if (!(output->flags & REFRACT_DECLARED_XFB)) {
            continue;
        }
        const AttributeRun run = declaration_run(output);
        const bool carries = fits(&plan->carriers[run.first & ~3U], output, read[run.first / 4]);
        for (uint32_t step = 0; carries && step < run.count; step++) {
            plan->carriers[run.first + step] = output;
        }
        others += !carries;
    }
    return others;
}

const FeedbackPlan *feedback_plan(Job *job, const Request *request, const Profile *profile,
                                  const WorkaroundSet *set) {
    static const FeedbackPlan nothing;
    const Module *writer = request_last_vertex_stage(request);
    const Module *reader = request->modules[REFRACT_STAGE_FRAGMENT];
    if (!writer || !body_captures(&writer->body) ||
        (!reader && request->state.flags & REFRACT_PIPELINE_PARTIAL)) {
        return &nothing;
    }
    uint8_t read[ATTRIBUTE_VECTORS] = {0};
    uint32_t varyings = 0;
    for (uint32_t vector = 0; reader && vector < ATTRIBUTE_VECTORS; vector++) {
        if (vector != REFRACT_ATTRIBUTE_POSITION / 4) {
            read[vector] = reader->interface.inputs[vector] & writer->interface.outputs[vector];
            varyings += read[vector] != 0;
        }
    }
    FeedbackPlan *plan = JOB_ARRAY(job, FeedbackPlan, 1);
    const uint32_t locations = varyings + choose_carriers(plan, &writer->body, read, fits_whole);
    /* Drivers are less to be trusted with shared locations, so those are the last resort. */
    if (locations > profile->limits[LIMIT_VARYINGS] && !set->has[WORKAROUND_SPLIT_VARYINGS]) {
        choose_carriers(plan, &writer->body, read, fits_beside);
    }
    return plan;
}

AttributeRun feedback_piece(const FeedbackPlan *plan, uint32_t attribute) {
    const Declaration *carrier = plan->carriers[attribute];
    uint32_t first = attribute;
    uint32_t end = attribute + 1;
    while (first % 4 && plan->carriers[first - 1] == carrier) {
        first--;
    }
    while (end % 4 && plan->carriers[end] == carrier) {
        end++;
    }
    return (AttributeRun){first, end - first};
}

const Declaration *feedback_captures_whole(const FeedbackPlan *plan, uint32_t first,
                                           uint32_t count) {
    const Declaration *head = plan->carriers[first];
    for (uint32_t step = 0; step < count; step++) {
        const Declaration *carrier = plan->carriers[first + step];
        if (!carrier || carrier->xfb_stream || carrier->xfb_buffer != head->xfb_buffer ||
            carrier->xfb_offset !=
                head->xfb_offset + 4 * (declaration_run(carrier).first - first)) {
            return NULL;
        }
    }
    return head;
}
