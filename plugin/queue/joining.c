#include "queue/joining.h"

#include "base/try.h"
#include "queue/interim.h"
#include "queue/scheduler.h"

static ListLink **bucket_of(ListLink **table, Digest digest) {
    return &table[(digest.bytes[0] << 8 | digest.bytes[1]) % BUCKETS];
}

static refract_status find_or_create(Pipeline *pipeline, const Host *host, const Recipe *recipe,
                                     Build **build) {
    Queue *queue = pipeline->queue;
    const Digest digest =
        digest_chain(recipe_digest(recipe), &pipeline->snapshot->digest, sizeof digest);
    ListLink **bucket = bucket_of(queue->builds, digest);
    for (ListLink *link = *bucket; link; link = link->next) {
        *build = CONTAINER_OF(link, Build, link);
        if (digest_equal((*build)->digest, digest)) {
            return REFRACT_OK;
        }
    }
    TRY(build_create(queue->host, host, queue->context, pipeline->snapshot, recipe, build));
    (*build)->digest = digest;
    (*build)->task.node.order = pipeline->task.node.order;
    list_link(bucket, &(*build)->link);
    return REFRACT_OK;
}

static bool may_interpret(const Pipeline *pipeline) {
    return pipeline->queue->interpreter.is_wanted && !scheduler_obstacle(pipeline) &&
           !pipeline->submission.is_warmup;
}

static void join(Pipeline *pipeline, Part *part, Build *build) {
    const Submission *submission = &pipeline->submission;
    if (build->task.step == STEP_TRANSLATE && !build->task.busy && !build->cache) {
        build->cache = cache_retain(submission->cache);
    }
    build->is_due |= !may_interpret(pipeline);
    if (submission->wants_warm_draw) {
        build->wants_warm_draw = true;
    }
    if (submission->cache && !submission->is_warmup) {
        build->is_used = true;
        build->owes_mark = true;
    } else if (pipeline->last_use > build->last_use) {
        build->last_use = pipeline->last_use;
    }
    part->pipeline = pipeline;
    part->build = build;
    list_link(&build->members, &part->membership);
}

static bool is_only_interpreted(const Pipeline *pipeline, const Recipe *part) {
    const uint32_t stages = pipeline->submission.interpreted_stages;
    return pipeline->obstacle ? stages : stages & recipe_stages(part);
}

refract_status join_builds(Pipeline *pipeline, const Host *host) {
    const Request *request = &pipeline->recipe.request;
    const Split split = request_split(host, &pipeline->snapshot->profile, request,
                                      pipeline->queue->interpreter.is_wanted);
    bool is_ready = true;
    pipeline->obstacle = split.obstacle;
    for (uint32_t index = 0; index < split.count; index++) {
        const Recipe borrowed = {split.parts[index]};
        Build *build = NULL;
        if (!is_only_interpreted(pipeline, &borrowed)) {
            TRY(find_or_create(pipeline, host, &borrowed, &build));
            join(pipeline, &pipeline->parts[index], build);
        }
        is_ready &= build && build->status == REFRACT_OK;
    }
    if (!is_ready && may_interpret(pipeline)) {
        TRY(interim_create(pipeline->host, host, &pipeline->recipe, &pipeline->interim));
    }
    pipeline->part_count = split.count;
    pipeline->drawable.alpha_reference = request->state.alpha_reference;
    pipeline->drawable.point_size = request->state.point_size;
    if (pipeline->submission.is_stored && !pipeline->submission.interpreted_stages) {
        list_link(bucket_of(pipeline->queue->loaded, pipeline->edition.checksum),
                  &pipeline->listing);
    }
    if (!pipeline->owes_entry) {
        recipe_release(host, &pipeline->recipe);
    }
    return REFRACT_OK;
}

static const Pipeline *find_loaded(const Pipeline *pipeline) {
    const Submission *wanted = &pipeline->submission;
    for (const ListLink *link = *bucket_of(pipeline->queue->loaded, wanted->stored_checksum); link;
         link = link->next) {
        const Pipeline *other = CONTAINER_OF(link, Pipeline, listing);
        if (digest_equal(other->edition.checksum, wanted->stored_checksum) &&
            other->edition.version == wanted->label.version &&
            digest_equal(other->snapshot->digest, pipeline->snapshot->digest) &&
            pipeline_status(other) == REFRACT_OK) {
            return other;
        }
    }
    return NULL;
}

bool join_loaded(Pipeline *pipeline) {
    const Submission *submission = &pipeline->submission;
    const Pipeline *twin =
        submission->is_warmup || submission->interpreted_stages ? NULL : find_loaded(pipeline);
    if (!twin) {
        return false;
    }
    for (; pipeline->part_count < twin->part_count; pipeline->part_count++) {
        join(pipeline, &pipeline->parts[pipeline->part_count],
             twin->parts[pipeline->part_count].build);
    }
    pipeline->obstacle = twin->obstacle;
    pipeline->drawable.alpha_reference = twin->drawable.alpha_reference;
    pipeline->drawable.point_size = twin->drawable.point_size;
    return true;
}
