/* A program binary's file has no head. */
#include "cache/entry.h"

#include "base/try.h"

/* The arguments and result of a job that loads or stores one. */
typedef struct Transfer {
    const Cache *source;
    Cache *destination;
    Digest name;
    Slice body;
    int64_t used;
    Binary binary;
    refract_status status;
} Transfer;

static refract_status run(const Host *host, JobWork *work, Transfer *transfer) {
    TRY(job_do(host, work, transfer));
    return transfer->status;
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
