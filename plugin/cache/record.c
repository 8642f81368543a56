/* The frame below never changes; `format` says how to read the head and the body.
 *
 *   magic (8)  checksum of all up to the body (16)  format (4)  head's bytes (4)  body's bytes (4)
 *   the file's name (16)  checksum of the body (16)  head  body
 */
#include "cache/record.h"

#include "cache/cap.h"
#include "cache/wire.h"

#include <errno.h>

static const char magic[8] = {'R', 'e', 'f', 'r', 'a', 'c', 't', 0x1a};

enum {
    RECORD_FORMAT = 1,
    CHECKED_FROM = sizeof magic + sizeof(Digest),
    FRAME_BYTES = CHECKED_FROM + 3 * 4 + 2 * sizeof(Digest),
    MAX_RECORD_BYTES = 1 << 28,
    FIRST_READ_BYTES = 512, /* enough to tell a file's size, and whether it is ours */
};

typedef struct Frame {
    Slice magic, head_checksum, name, body_checksum;
    uint64_t format, head_bytes, body_bytes;
} Frame;

static Frame read_frame(const char *bytes) {
    Reader reader = {.left = {bytes, bytes + FRAME_BYTES}};
    Frame frame;
    frame.magic = wire_take(&reader, sizeof magic);
    frame.head_checksum = wire_take(&reader, sizeof(Digest));
    frame.format = wire_get_word(&reader);
    frame.head_bytes = wire_get_word(&reader);
    frame.body_bytes = wire_get_word(&reader);
    frame.name = wire_take(&reader, sizeof(Digest));
    frame.body_checksum = wire_take(&reader, sizeof(Digest));
    return frame;
}

static bool holds(Slice stored, Digest digest) {
    return memcmp(stored.begin, &digest, sizeof digest) == 0;
}

static Digest checksum(const char *begin, const char *end) {
    return digest_of(begin, (size_t)(end - begin));
}

static Record check(const char *bytes, const Frame *frame, Digest name) {
    const char *body = bytes + FRAME_BYTES + frame->head_bytes;
    const Record record = {
        .condition = frame->format > RECORD_FORMAT ? RECORD_NEWER : RECORD_SOUND,
        .file_bytes = FRAME_BYTES + frame->head_bytes + frame->body_bytes,
        .head = {bytes + FRAME_BYTES, body},
        .body = {body, body + frame->body_bytes},
    };
    const bool sound = holds(frame->name, name) &&
                       holds(frame->head_checksum, checksum(bytes + CHECKED_FROM, body)) &&
                       holds(frame->body_checksum, checksum(body, record.body.end));
    return sound ? record : (Record){.condition = RECORD_DAMAGED};
}

Record record_read(Job *job, const Cache *cache, Subfolder subfolder, Digest name) {
    const Path path = cache_path(cache, subfolder, &name);
    /* Each attempt reads from the start, as another process may have replaced the file. */
    for (size_t room = FIRST_READ_BYTES;;) {
        char *bytes = job_resize(job, NULL, 0, room);
        uint64_t file_bytes = 0;
        const int error = file_read(path.text, bytes, room, &file_bytes);
        if (error == ENOENT) {
            return (Record){.condition = RECORD_MISSING};
        }
        if (error) {
            file_error(&cache->lenient, "read", path.text, error);
            return (Record){.condition = RECORD_UNREADABLE, .error = error};
        }
        if (file_bytes < FRAME_BYTES || file_bytes > MAX_RECORD_BYTES) {
            return (Record){.condition = RECORD_DAMAGED};
        }
        const Frame frame = read_frame(bytes);
        if (memcmp(frame.magic.begin, magic, sizeof magic) != 0 ||
            FRAME_BYTES + frame.head_bytes + frame.body_bytes != file_bytes) {
            return (Record){.condition = RECORD_DAMAGED};
        }
        if (file_bytes <= room) {
            return check(bytes, &frame, name);
        }
        job_release(job, bytes, room);
        room = (size_t)file_bytes;
    }
}

static void add_digest(Text *text, Digest digest) {
    text_add_bytes(text, (const char *)&digest, sizeof digest);
}

static Slice frame_and_head(Job *job, Digest name, Slice head, Slice body) {
    Text text = {.job = job};
    text_add_bytes(&text, magic, sizeof magic);
    add_digest(&text, (Digest){0});
    wire_put(&text, RECORD_FORMAT, 4);
    wire_put(&text, slice_length(head), 4);
    wire_put(&text, slice_length(body), 4);
    add_digest(&text, name);
    add_digest(&text, checksum(body.begin, body.end));
    text_add_bytes(&text, head.begin, slice_length(head));
    const Digest sum = checksum(text.bytes + CHECKED_FROM, text.bytes + text.count);
    memcpy(text.bytes + sizeof magic, &sum, sizeof sum);
    return text_slice(&text);
}

/* A name that no other thread or process is using. */
static Digest unfinished_name(Cache *cache) {
    const uint64_t parts[] = {process_number(), (uintptr_t)cache, cache->writes++,
                              (uint64_t)wall_clock_nanoseconds()};
    return digest_of(parts, sizeof parts);
}

static int make_subfolder(const Cache *cache, Subfolder subfolder) {
    const int error = cache_check_subfolder(cache, subfolder);
    return error == ENOENT ? folder_make(cache_path(cache, subfolder, NULL).text) : error;
}

static int put_in_place(Cache *cache, Subfolder subfolder, const char *path, const Slice parts[2],
                        int64_t used) {
    const Digest aside_name = unfinished_name(cache);
    const Path aside = cache_path(cache, SUBFOLDER_UNFINISHED, &aside_name);
    int error = make_subfolder(cache, SUBFOLDER_UNFINISHED);
    error = error ? error : make_subfolder(cache, subfolder);
    error = error ? error : file_create(aside.text, parts, 2);
    if (!error && used) {
        file_mark_used(aside.text, used);
    }
    error = error ? error : file_replace(aside.text, path);
    /* Renaming does not replace a folder, even an empty one. */
    if (error == EISDIR && file_remove(path) == 0) {
        error = file_replace(aside.text, path);
    }
    if (error) {
        file_remove(aside.text);
    }
    return error;
}

uint64_t record_file_bytes(Slice head, Slice body) {
    return FRAME_BYTES + (uint64_t)slice_length(head) + slice_length(body);
}

refract_status record_write(Job *job, Cache *cache, Subfolder subfolder, Digest name, Slice head,
                            Slice body, int64_t used) {
    const Path path = cache_path(cache, subfolder, &name);
    const uint64_t bytes = record_file_bytes(head, body);
    /* Storing a file larger than the cap would evict all the others, and then itself. */
    if (bytes > MAX_RECORD_BYTES || (cache->max_bytes && bytes > cache->max_bytes)) {
        return file_error(job->host, "write", path.text, EFBIG);
    }
    const Slice parts[] = {frame_and_head(job, name, head, body), body};
    const uint64_t replaced_bytes = cap_replaced_bytes(cache, &path);
    const int error = put_in_place(cache, subfolder, path.text, parts, used);
    if (error) {
        return file_error(job->host, "write", path.text, error);
    }
    cap_note_written(cache, subfolder, name, bytes, replaced_bytes);
    return REFRACT_OK;
}

int record_remove(const Cache *cache, Subfolder subfolder, Digest name) {
    const int error = cache_check_subfolder(cache, subfolder);
    return error ? error : file_remove(cache_path(cache, subfolder, &name).text);
}
