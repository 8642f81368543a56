#include "queue/warmup.h"

#include "base/try.h"
#include "queue/queue.h"
#include "queue/scheduler.h"

typedef struct Item {
    Pipeline *pipeline; /* null once it is released */
    bool is_counted;
} Item;

struct Warmup {
    ListLink link;
    Queue *queue;
    size_t bytes;
    bool keeps_programs;
    refract_progress progress;
    uint32_t first_uncounted;
    Item items[];
};

static refract_status submit_all(Warmup *warmup, Submission submission, const Names *names) {
    for (uint32_t *count = &warmup->progress.total; *count < names->count; ++*count) {
        submission.stored_name = names->items[*count];
        warmup->items[*count] = (Item){0};
        TRY(queue_submit(warmup->queue, &submission, &(Recipe){0},
                         &warmup->items[*count].pipeline));
    }
    return REFRACT_OK;
}

static refract_status start(Queue *queue, Cache *cache, const refract_warmup_info *info,
                            const Names *names, Warmup **created) {
    const size_t bytes = sizeof(Warmup) + names->count * sizeof(Item);
    Warmup *warmup = *created = host_allocate(queue->host, bytes);
    if (!warmup) {
        return REFRACT_ERROR_MEMORY;
    }
    *warmup = (Warmup){.queue = queue,
                       .bytes = bytes,
                       .keeps_programs = !(info->flags & REFRACT_WARMUP_BINARIES_ONLY)};
    queue_lock(queue);
    list_link(&queue->warmups, &warmup->link);
    const BinaryFamily family = build_family(queue->context, queue->snapshot);
    queue_unlock(queue);
    cap_reset(cache, family);
    const Submission submission = {
        .priority = info->priority,
        .wants_warm_draw = warmup->keeps_programs,
        .cache = cache,
        .label.version = info->version,
        .is_stored = true,
        .is_warmup = true,
        .any_version = info->flags & REFRACT_WARMUP_ANY_VERSION,
    };
    const refract_status status = submit_all(warmup, submission, names);
    if (status != REFRACT_OK) {
        warmup_release(warmup);
    }
    return status;
}

refract_status warmup_create(Queue *queue, Cache *cache, const refract_warmup_info *info,
                             Warmup **created) {
    Names names;
    TRY(cache_names(cache, queue->host, SUBFOLDER_ENTRIES, &names));
    const refract_status status = start(queue, cache, info, &names, created);
    names_release(queue->host, &names);
    return status;
}

static void release_item(Item *item) {
    if (item->pipeline) {
        scheduler_release(item->pipeline);
        item->pipeline = NULL;
    }
}

/* No call returns the error of a warm-up's pipeline, so it is a warning that names the file. */
static void warn_of_entry(const Pipeline *pipeline, refract_status status) {
    const Submission *submission = &pipeline->submission;
    const Path entry = cache_path(submission->cache, SUBFOLDER_ENTRIES, &submission->stored_name);
    refract_diagnostic warning = failure_diagnostic(pipeline_failure(pipeline), status);
    warning.severity = REFRACT_SEVERITY_WARNING;
    warning.name = entry.text;
    host_report(pipeline->host, &warning);
}

static void count_if_ended(Warmup *warmup, Item *item) {
    const Pipeline *pipeline = item->pipeline;
    const refract_status status = pipeline_status(pipeline);
    switch (status) {
    case REFRACT_PENDING: return;
    case REFRACT_OK:
        warmup->progress.ready++;
        warmup->progress.from_binary += pipeline_is_from_binaries(pipeline);
        break;
    case REFRACT_ERROR_NOT_FOUND:
    case REFRACT_ERROR_CANCELLED: warmup->progress.skipped++; break;
    default: warmup->progress.failed++; warn_of_entry(pipeline, status);
    }
    item->is_counted = true;
    if (status != REFRACT_OK || !warmup->keeps_programs) {
        release_item(item);
    }
}

/* Entries are taken in order, so the search can stop at the first that is still waiting to load. */
static void count_ended(Warmup *warmup) {
    for (uint32_t index = warmup->first_uncounted; index < warmup->progress.total; index++) {
        Item *item = &warmup->items[index];
        if (!item->is_counted) {
            if (item->pipeline->task.node.heap) {
                break;
            }
            count_if_ended(warmup, item);
        }
        if (item->is_counted && index == warmup->first_uncounted) {
            warmup->first_uncounted++;
        }
    }
}

refract_progress warmup_poll(Warmup *warmup) {
    queue_lock(warmup->queue);
    count_ended(warmup);
    const refract_progress progress = warmup->progress;
    queue_unlock(warmup->queue);
    queue_collect_garbage(warmup->queue);
    return progress;
}

void warmup_cancel(Warmup *warmup) {
    queue_lock(warmup->queue);
    for (uint32_t index = warmup->first_uncounted; index < warmup->progress.total; index++) {
        if (!warmup->items[index].is_counted) {
            scheduler_cancel(warmup->items[index].pipeline);
        }
    }
    queue_unlock(warmup->queue);
}

void warmup_release(Warmup *warmup) {
    Queue *queue = warmup->queue;
    queue_lock(queue);
    for (uint32_t index = 0; index < warmup->progress.total; index++) {
        release_item(&warmup->items[index]);
    }
    list_unlink(&warmup->link);
    queue_unlock(queue);
    host_release(queue->host, warmup, warmup->bytes);
}

void warmup_destroy(Warmup *warmup) {
    Queue *queue = warmup->queue;
    warmup_release(warmup);
    queue_collect_garbage(queue);
}

void warmups_free(Queue *queue) {
    for (ListLink *link = queue->warmups, *next; link; link = next) {
        next = link->next;
        Warmup *warmup = CONTAINER_OF(link, Warmup, link);
        host_release(queue->host, warmup, warmup->bytes);
    }
}
