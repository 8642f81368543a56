/* An entry's head is its version, stages, key and user data, and its body a recipe. A binary has no
 * head. */
#include "cache/entry.h"

#include "base/try.h"
#include "cache/wire.h"

Digest entry_name(Slice key) {
    return digest_of(key.begin, slice_length(key));
}

Entry entry_read(Job *job, const Cache *cache, Digest name) {
    Entry entry = {.record = record_read(job, cache, SUBFOLDER_ENTRIES, name)};
    if (entry.record.condition == RECORD_SOUND) {
        Reader reader = {.left = entry.record.head};
        entry.label.version = wire_get(&reader, 8);
        entry.stages = wire_get_word(&reader);
        entry.label.key = wire_get_string(&reader);
        entry.label.user_data = wire_get_string(&reader);
        const bool misnamed =
            !slice_is_empty(entry.label.key) && !digest_equal(entry_name(entry.label.key), name);
        if (!wire_ended_well(&reader) || misnamed) {
            entry.record.condition = RECORD_DAMAGED;
        }
    }
    return entry;
}

/* The arguments and result of a job that loads or stores one file. */
typedef struct Transfer {
    const Cache *source;
    Cache *destination;
    Digest name;
    const uint64_t *version;
    const Label *label;
    const Recipe *stored;
    Recipe *loaded;
    Slice body;
    uint32_t stages;
    int64_t used;
    Binary binary;
    refract_status status;
} Transfer;

static refract_status run(const Host *host, JobWork *work, Transfer *transfer) {
    TRY(job_do(host, work, transfer));
    return transfer->status;
}

static void decode(Job *job, void *context) {
    Transfer *transfer = context;
    const Path path = cache_path(transfer->source, SUBFOLDER_ENTRIES, &transfer->name);
    job->place.name = path.text;
    recipe_decode(job, transfer->body, transfer->loaded);
    request_check(job, &transfer->loaded->request);
    if (recipe_stages(transfer->loaded) != transfer->stages) {
        job_fail(job, REFRACT_ERROR_SYNTAX, "the entry's head names other stages than it has");
    }
    job->place = NOWHERE;
}

refract_status entry_decode(const Cache *cache, const Host *host, Digest name, Entry *entry,
                            Recipe *recipe) {
    *recipe = (Recipe){0};
    if (entry->record.condition != RECORD_SOUND) {
        return REFRACT_OK;
    }
    Transfer transfer = {.source = cache,
                         .name = name,
                         .body = entry->record.body,
                         .stages = entry->stages,
                         .loaded = recipe};
    const refract_status status = run(&cache->lenient, decode, &transfer);
    if (status != REFRACT_OK) {
        recipe_release(host, recipe);
        entry->record.condition = status == REFRACT_ERROR_MEMORY ? RECORD_MISSING : RECORD_DAMAGED;
    }
    return status == REFRACT_ERROR_MEMORY ? host_error(host, status, "out of memory") : REFRACT_OK;
}

void entry_discard(const Cache *cache, Digest name) {
    const bool is_removed = record_remove(cache, SUBFOLDER_ENTRIES, name) == 0;
    host_error(&cache->lenient, REFRACT_ERROR_FILE, "'%s' is damaged%s",
               cache_path(cache, SUBFOLDER_ENTRIES, &name).text,
               is_removed ? ", and has been removed" : "");
}

static void load_entry(Job *job, void *context) {
    Transfer *transfer = context;
    const Cache *cache = transfer->source;
    Entry entry = entry_read(job, cache, transfer->name);
    if (entry.record.condition == RECORD_SOUND && transfer->version &&
        *transfer->version != entry.label.version) {
        entry.record.condition = RECORD_MISSING;
    }
    transfer->status = entry_decode(cache, job->host, transfer->name, &entry, transfer->loaded);
    if (entry.record.condition == RECORD_DAMAGED) {
        entry_discard(cache, transfer->name);
    }
    if (transfer->status == REFRACT_OK && entry.record.condition != RECORD_SOUND) {
        transfer->status = REFRACT_ERROR_NOT_FOUND;
    }
}

refract_status entry_load(const Cache *cache, const Host *host, Digest name,
                          const uint64_t *version, Recipe *recipe) {
    Transfer transfer = {.source = cache, .name = name, .version = version, .loaded = recipe};
    return run(host, load_entry, &transfer);
}

static bool same_bytes(Slice left, Slice right) {
    return slice_length(left) == slice_length(right) &&
           memcmp(left.begin, right.begin, slice_length(left)) == 0;
}

static void store_entry(Job *job, void *context) {
    Transfer *transfer = context;
    const Label *label = transfer->label;
    Text head = {.job = job};
    wire_put(&head, label->version, 8);
    wire_put(&head, recipe_stages(transfer->stored), 4);
    wire_put_string(&head, label->key);
    wire_put_string(&head, label->user_data);
    Text body = {.job = job};
    recipe_encode(transfer->stored, &body);

    Cache *cache = transfer->destination;
    const Digest name = entry_name(slice_is_empty(label->key) ? text_slice(&body) : label->key);
    const Record old = record_read(job, cache, SUBFOLDER_ENTRIES, name);
    if (old.condition == RECORD_SOUND && same_bytes(old.head, text_slice(&head)) &&
        same_bytes(old.body, text_slice(&body))) {
        cache_mark_used(cache, SUBFOLDER_ENTRIES, name);
    } else {
        transfer->status = record_write(job, cache, SUBFOLDER_ENTRIES, name, text_slice(&head),
                                        text_slice(&body), 0);
    }
}

refract_status entry_store(Cache *cache, const Host *host, const Label *label,
                           const Recipe *recipe) {
    Transfer transfer = {.destination = cache, .label = label, .stored = recipe};
    return run(host, store_entry, &transfer);
}

static void load_binary(Job *job, void *context) {
    Transfer *transfer = context;
    const Record record = record_read(job, transfer->source, SUBFOLDER_BINARIES, transfer->name);
    const size_t count = slice_length(record.body);
    if (record.condition == RECORD_SOUND && count) {
        transfer->binary =
            (Binary){memcpy(job_allocate_result(job, count), record.body.begin, count), count};
    }
}

Binary binary_load(const Cache *cache, const Host *host, Digest name) {
    Transfer transfer = {.source = cache, .name = name};
    run(host, load_binary, &transfer);
    return transfer.binary;
}

static void store_binary(Job *job, void *context) {
    Transfer *transfer = context;
    transfer->status = record_write(job, transfer->destination, SUBFOLDER_BINARIES, transfer->name,
                                    slice_of(""), transfer->body, transfer->used);
}

refract_status binary_store(Cache *cache, const Host *host, Digest name, Binary binary) {
    Transfer transfer = {
        .destination = cache, .name = name, .body = {binary.bytes, binary.bytes + binary.count}};
    return run(host, store_binary, &transfer);
}

bool binary_offer(Cache *cache, const Host *host, Digest name, Binary binary, int64_t used) {
    const Slice body = {binary.bytes, binary.bytes + binary.count};
    const uint64_t bytes = record_file_bytes(slice_of(""), body);
    const Room room = cap_reserve(cache, name, bytes);
    if (room == ROOM_RESERVED) {
        run(host, store_binary,
            &(Transfer){.destination = cache, .name = name, .body = body, .used = used});
        cap_unreserve(cache, bytes);
    } else if (room == ROOM_LACKING) {
        /* Any file of that name is damaged, or the driver has refused it. */
        record_remove(cache, SUBFOLDER_BINARIES, name);
    }
    return room == ROOM_PENDING;
}

void binary_release(const Host *host, Binary *binary) {
    host_release(host, binary->bytes, binary->count);
    *binary = (Binary){0};
}
