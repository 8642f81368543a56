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
    CHECKED_FROM = sizeof magic + sizeof(Digest),
    FRAME_BYTES = CHECKED_FROM + 3 * 4 + 2 * sizeof(Digest),
    MAX_RECORD_BYTES = 1 << 28,
    TAG_BYTES = 8,
    FIRST_READ_BYTES = 512, /* enough to tell a file's size, and whether it is ours */
};

typedef struct Frame {
    Slice magic;
    Digest head_checksum, name, body_checksum;
    uint32_t format;
    uint64_t head_bytes, body_bytes;
} Frame;

static Frame read_frame(const char *bytes) {
    Reader reader = {.left = {bytes, bytes + FRAME_BYTES}};
    Frame frame;
    frame.magic = wire_take(&reader, sizeof magic);
    wire_get_bytes(&reader, &frame.head_checksum, sizeof(Digest));
    frame.format = wire_get_word(&reader);
    frame.head_bytes = wire_get_word(&reader);
    frame.body_bytes = wire_get_word(&reader);
    wire_get_bytes(&reader, &frame.name, sizeof(Digest));
    wire_get_bytes(&reader, &frame.body_checksum, sizeof(Digest));
    return frame;
}

/* The latest. */
static RecordFormat format_of(Subfolder subfolder) {
    return subfolder == SUBFOLDER_BINARIES ? FORMAT_FIRST : FORMAT_SHARED_MODULES;
}

static Digest checksum(const char *begin, const char *end) {
    return digest_of(begin, (size_t)(end - begin));
}

static Record check(const char *bytes, const Frame *frame, Subfolder subfolder, Digest name) {
    const char *body = bytes + FRAME_BYTES + frame->head_bytes;
    const Record record = {
        .condition = frame->format > format_of(subfolder) ? RECORD_NEWER : RECORD_SOUND,
        .format = frame->format,
        .checksum = frame->head_checksum,
        .file_bytes = FRAME_BYTES + frame->head_bytes + frame->body_bytes,
        .head = {bytes + FRAME_BYTES, body},
        .body = {body, body + frame->body_bytes},
    };
    const bool is_named_by_body =
        subfolder == SUBFOLDER_MODULES && record.condition == RECORD_SOUND;
    const bool sound = digest_equal(frame->name, name) &&
                       (!is_named_by_body || digest_equal(frame->body_checksum, name)) &&
                       digest_equal(frame->head_checksum, checksum(bytes + CHECKED_FROM, body)) &&
                       digest_equal(frame->body_checksum, checksum(body, record.body.end));
    return sound ? record : (Record){.condition = RECORD_DAMAGED};
}

Record record_read(Job *job, const Cache *cache, Subfolder subfolder, Digest name) {
    const Path path = cache_path(cache, subfolder, &name);
    const int refusal = cache_check_subfolder(cache, subfolder);
    /* Each attempt reads from the start, as another process may have replaced the file. */
    for (size_t room = FIRST_READ_BYTES;;) {
        char *bytes = job_resize(job, NULL, 0, room);
        uint64_t file_bytes = 0;
        const int error = refusal ? refusal : file_read(path.text, bytes, room, &file_bytes);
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
            return check(bytes, &frame, subfolder, name);
        }
        job_release(job, bytes, room);
        room = (size_t)file_bytes;
    }
}

int record_preview(const Path *path, Preview *preview) {
    char bytes[FRAME_BYTES + sizeof preview->head] = {0};
    uint64_t file_bytes;
    const int error = file_read(path->text, bytes, sizeof bytes, &file_bytes);
    const Frame frame = read_frame(bytes);
    *preview = (Preview){frame.format, .checksum = frame.head_checksum};
    memcpy(preview->head, bytes + FRAME_BYTES, sizeof preview->head);
    return error;
}

static Slice frame_and_head(Job *job, Subfolder subfolder, Digest name, Slice head, Slice body) {
    Text text = {.job = job};
    text_add_bytes(&text, magic, sizeof magic);
    wire_put_digest(&text, (Digest){0});
    wire_put(&text, format_of(subfolder), 4);
    wire_put(&text, slice_length(head), 4);
    wire_put(&text, slice_length(body), 4);
    wire_put_digest(&text, name);
    wire_put_digest(&text, checksum(body.begin, body.end));
    text_add_bytes(&text, head.begin, slice_length(head));
    const Digest sum = checksum(text.bytes + CHECKED_FROM, text.bytes + text.count);
    memcpy(text.bytes + sizeof magic, &sum, sizeof sum);
    return text_slice(&text);
}

/* One that no other thread or process is using. `tag`, which may be null, starts its name. */
static Path unfinished_path(Cache *cache, const void *tag) {
    const uint64_t parts[] = {process_number(), (uintptr_t)cache, cache->writes++,
                              (uint64_t)wall_clock_nanoseconds()};
    Digest name = digest_of(parts, sizeof parts);
    if (tag) {
        memcpy(&name, tag, TAG_BYTES);
    }
    return cache_path(cache, SUBFOLDER_UNFINISHED, &name);
}

/* Its file has the time of the one that it replaces, so its tag says when it began, in seconds. */
static Path rewriting_path(Cache *cache) {
    const uint64_t tag = (uint64_t)(wall_clock_nanoseconds() / 1000000000);
    return unfinished_path(cache, &tag);
}

bool record_is_rewriting(Digest name) {
    uint64_t began;
    memcpy(&began, &name, TAG_BYTES);
    return (uint64_t)(wall_clock_nanoseconds() / 1000000000) - began < ABANDONED_AFTER_SECONDS;
}

static int make_subfolder(const Cache *cache, Subfolder subfolder) {
    const int error = cache_check_subfolder(cache, subfolder);
    return error == ENOENT ? folder_make(cache_path(cache, subfolder, NULL).text) : error;
}

static int replace(const Path *aside, const Path *path, int64_t used) {
    if (used) {
        file_mark_used(aside->text, used);
    }
    const int error = file_replace(aside->text, path->text);
    /* Renaming does not replace a folder, even an empty one. */
    return error == EISDIR && file_remove(path->text) == 0 ? file_replace(aside->text, path->text)
                                                           : error;
}

static bool holds_another(const Path *path, Digest checksum) {
    Preview preview;
    return record_preview(path, &preview) == 0 && !digest_equal(preview.checksum, checksum);
}

/* A writer may come between the look and the renaming. Where files can be exchanged, that shows,
 * and the writer's file is put back, unless it is only the same rewriting. */
static int replace_if_unchanged(const Path *aside, const Path *path, Digest old, Digest new) {
    FileFacts facts;
    if (file_examine(path->text, &facts) != 0) {
        return 0;
    }
    file_mark_used(aside->text, facts.used);
    if (holds_another(path, old)) {
        return 0;
    }
    int error = file_exchange(aside->text, path->text);
    if (error == ENOSYS || (!error && holds_another(aside, old) && holds_another(aside, new))) {
        error = file_replace(aside->text, path->text);
    }
    return error == ENOENT ? 0 : error;
}

uint64_t record_file_bytes(Slice head, Slice body) {
    return FRAME_BYTES + (uint64_t)slice_length(head) + slice_length(body);
}

static refract_status write_file(Job *job, Cache *cache, Subfolder subfolder, Digest name,
                                 Slice head, Slice body, int64_t used, const Record *old) {
    const Path path = cache_path(cache, subfolder, &name);
    const uint64_t bytes = record_file_bytes(head, body);
    if (bytes > MAX_RECORD_BYTES || !cap_admits(cache, bytes)) {
        return file_error(job->host, "write", path.text, EFBIG);
    }
    const Slice parts[] = {frame_and_head(job, subfolder, name, head, body), body};
    const Path aside = old ? rewriting_path(cache) : unfinished_path(cache, NULL);
    int error = make_subfolder(cache, SUBFOLDER_UNFINISHED);
    error = error ? error : make_subfolder(cache, subfolder);
    error = error ? error : file_create(aside.text, parts, COUNT_OF(parts));
    if (!error) {
        error = old ? replace_if_unchanged(&aside, &path, old->checksum,
                                           read_frame(parts[0].begin).head_checksum)
                    : replace(&aside, &path, used);
    }
    if (error || old) {
        file_remove(aside.text);
    }
    if (error) {
        return file_error(job->host, "write", path.text, error);
    }
    cap_note_written(cache, subfolder, name, bytes);
    return REFRACT_OK;
}

refract_status record_write(Job *job, Cache *cache, Subfolder subfolder, Digest name, Slice head,
                            Slice body, int64_t used) {
    return write_file(job, cache, subfolder, name, head, body, used, NULL);
}

refract_status record_rewrite(Job *job, Cache *cache, Subfolder subfolder, Digest name, Slice head,
                              Slice body, const Record *old) {
    return write_file(job, cache, subfolder, name, head, body, 0, old);
}

int record_remove(const Cache *cache, Subfolder subfolder, Digest name) {
    const int error = cache_check_subfolder(cache, subfolder);
    return error ? error : file_remove(cache_path(cache, subfolder, &name).text);
}

static int check_time(const Path *path, int64_t used) {
    FileFacts facts;
    const int error = file_examine(path->text, &facts);
    return error || facts.used == used ? error : EAGAIN;
}

/* The file is first moved out of reach, so that no use can come between the last look and the
 * removal. */
int record_remove_unless_used(Cache *cache, Subfolder subfolder, Digest name, int64_t used) {
    const Path path = cache_path(cache, subfolder, &name);
    const Path aside = unfinished_path(cache, &name);
    int error = cache_check_subfolder(cache, subfolder);
    error = error ? error : check_time(&path, used);
    error = error ? error : make_subfolder(cache, SUBFOLDER_UNFINISHED);
    error = error ? error : file_replace(path.text, aside.text);
    if (error) {
        return error;
    }
    error = check_time(&aside, used);
    error = error ? error : file_remove(aside.text);
    if (error) {
        file_replace(aside.text, path.text);
    }
    return error;
}

void record_recover(const Cache *cache, Subfolder subfolder, Digest name) {
    Folder folder = {0};
    int error = cache_open_subfolder(cache, SUBFOLDER_UNFINISHED, &folder);
    for (; !error && *folder.name; error = folder_next(&folder)) {
        Digest found;
        if (digest_from_text(folder.name, &found) && memcmp(&found, &name, TAG_BYTES) == 0) {
            file_replace(cache_path(cache, SUBFOLDER_UNFINISHED, &found).text,
                         cache_path(cache, subfolder, &name).text);
        }
    }
    folder_close(&folder);
}
