#include "gl/warmup.h"

#include "cache/try.h"
#include "gl/queue.h"

typedef struct Item {
    Pipeline *pipeline; /* null once it is let go */
    bool is_counted;
} Item;

struct Warmup {
    Link link;
    Device *device;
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
        TRY(pipeline_submit(warmup->device, &submission, &(Recipe){0},
                            &warmup->items[*count].pipeline));
    }
    return REFRACT_OK;
}

static refract_status start(Device *device, Cache *cache, const refract_warmup_info *info,
                            const Names *names, Warmup **created) {
    const size_t bytes = sizeof(Warmup) + names->count * sizeof(Item);
    Warmup *warmup = *created = host_allocate(device->host, bytes);
    if (!warmup) {
        return REFRACT_ERROR_MEMORY;
    }
    *warmup = (Warmup){.device = device,
                       .bytes = bytes,
                       .keeps_programs = !(info->flags & REFRACT_WARMUP_BINARIES_ONLY)};
    device_lock(device);
    link_insert(&device->warmups, &warmup->link);
    device_unlock(device);
    const Submission submission = {
        .priority = info->priority,
        .rehearses = warmup->keeps_programs,
        .cache = cache,
        .label.version = info->version,
        .is_stored = true,
        .any_version = info->flags & REFRACT_WARMUP_ANY_VERSION,
    };
    const refract_status status = submit_all(warmup, submission, names);
    if (status != REFRACT_OK) {
        warmup_release(warmup);
    }
    return status;
}

refract_status warmup_create(Device *device, Cache *cache, const refract_warmup_info *info,
                             Warmup **created) {
    Names names;
    TRY(cache_names(cache, device->host, SHELF_ENTRIES, &names));
    const refract_status status = start(device, cache, info, &names, created);
    names_release(device->host, &names);
    return status;
}

static void let_go(Item *item) {
    if (item->pipeline) {
        queue_let_go(item->pipeline);
        item->pipeline = NULL;
    }
}

typedef struct Culprit {
    const Host *host;
    Path entry;
} Culprit;

static void REFRACT_CALL warn_by_name(void *user, const refract_diagnostic *diagnostic) {
    const Culprit *culprit = user;
    refract_diagnostic warning = *diagnostic;
    warning.severity = REFRACT_SEVERITY_WARNING;
    warning.name = culprit->entry.text;
    culprit->host->log(culprit->host->log_user, &warning);
}

static void name_failed_entry(const Pipeline *pipeline, refract_status status) {
    const Submission *submission = &pipeline->submission;
    Culprit culprit = {pipeline->device->host,
                       cache_path(submission->cache, SHELF_ENTRIES, &submission->stored_name)};
    const Host host = {.log_user = &culprit, .log = culprit.host->log ? warn_by_name : NULL};
    failure_report(pipeline_failure(pipeline), &host, status);
}

static void count_if_ended(Warmup *warmup, Item *item) {
    const Pipeline *pipeline = item->pipeline;
    const refract_status status = pipeline_status(pipeline);
    switch (status) {
    case REFRACT_PENDING: return;
    case REFRACT_OK:
        warmup->progress.ready++;
        warmup->progress.from_binary += pipeline->build->programs.from_binary;
        break;
    case REFRACT_ERROR_NOT_FOUND:
    case REFRACT_ERROR_CANCELLED: warmup->progress.skipped++; break;
    default: warmup->progress.failed++; name_failed_entry(pipeline, status);
    }
    item->is_counted = true;
    if (status != REFRACT_OK || !warmup->keeps_programs) {
        let_go(item);
    }
}

/* Entries are taken in order, so only a short stretch of them is under way at any time. */
static void count_ended(Warmup *warmup) {
    for (uint32_t index = warmup->first_uncounted; index < warmup->progress.total; index++) {
        Item *item = &warmup->items[index];
        if (!item->is_counted) {
            if (item->pipeline->task.lane) {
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
    device_lock(warmup->device);
    count_ended(warmup);
    const refract_progress progress = warmup->progress;
    device_unlock(warmup->device);
    queue_collect_garbage(warmup->device);
    return progress;
}

void warmup_cancel(Warmup *warmup) {
    device_lock(warmup->device);
    for (uint32_t index = warmup->first_uncounted; index < warmup->progress.total; index++) {
        if (!warmup->items[index].is_counted) {
            queue_cancel(warmup->items[index].pipeline);
        }
    }
    device_unlock(warmup->device);
}

void warmup_release(Warmup *warmup) {
    Device *device = warmup->device;
    device_lock(device);
    for (uint32_t index = 0; index < warmup->progress.total; index++) {
        let_go(&warmup->items[index]);
    }
    link_remove(&warmup->link);
    device_unlock(device);
    host_release(device->host, warmup, warmup->bytes);
}

void warmup_destroy(Warmup *warmup) {
    Device *device = warmup->device;
    warmup_release(warmup);
    queue_collect_garbage(device);
}

void warmups_free(Device *device) {
    for (Link *link = device->warmups, *next; link; link = next) {
        next = link->next;
        Warmup *warmup = CONTAINER_OF(link, Warmup, link);
        host_release(device->host, warmup, warmup->bytes);
    }
}
