/* Emulators stream through very large buffers, so a scene gets only the ranges that are in use.
 * Each is a buffer of its own, which suits every driver's alignment, unless a write could be seen
 * through another. */
#include "capture/parts.h"

enum { ROW_BYTES = 64 };

static uint64_t least(uint64_t left, uint64_t right) {
    return left < right ? left : right;
}

Range buffer_range(const Capture *capture, GLuint object, uint64_t offset, uint64_t bytes) {
    GLint64 size = 0;
    capture->gl->GetNamedBufferParameteri64v(object, GL_BUFFER_SIZE, &size);
    const uint64_t begin = least(offset, (uint64_t)size);
    return (Range){.object = object, begin, begin + least(bytes, (uint64_t)size - begin)};
}

static bool belong_together(Range left, Range right) {
    const bool same = left.begin == right.begin && left.end == right.end;
    const bool overlap = left.begin < right.end && right.begin < left.end;
    const bool interleaved = left.is_vertex_data && right.is_vertex_data;
    return left.object == right.object &&
           (same || (overlap && (left.is_written || right.is_written || interleaved)));
}

static Range joined(Range left, Range right) {
    const uint64_t begin = least(left.begin, right.begin);
    return (Range){
        .object = left.object,
        .begin = begin,
        .end = left.end > right.end ? left.end : right.end,
        .unread = least(left.begin + left.unread, right.begin + right.unread) - begin,
        .is_written = left.is_written || right.is_written,
        .is_vertex_data = left.is_vertex_data && right.is_vertex_data,
    };
}

void buffers_add(Capture *capture, Range range) {
    for (uint32_t index = 0; index < capture->buffers.count;) {
        Range *other = &capture->buffers.items[index];
        if (belong_together(*other, range)) {
            range = joined(*other, range);
            *other = capture->buffers.items[--capture->buffers.count];
            index = 0;
        } else {
            index++;
        }
    }
    LIST_APPEND(capture->job, capture->buffers) = range;
}

/* The smallest buffer that holds all that is read of the range. */
Location buffers_locate(const Capture *capture, Range range) {
    Location best = {0};
    uint64_t best_bytes = UINT64_MAX;
    for (uint32_t index = 0; index < capture->buffers.count; index++) {
        const Range *buffer = &capture->buffers.items[index];
        const bool holds = buffer->object == range.object && buffer->begin <= range.begin &&
                           buffer->begin + buffer->unread <= range.begin + range.unread &&
                           range.end <= buffer->end;
        if (holds && buffer->end - buffer->begin < best_bytes) {
            best = (Location){index, range.begin - buffer->begin};
            best_bytes = buffer->end - buffer->begin;
        }
    }
    return best;
}

static void write_buffer(Capture *capture, uint32_t index) {
    const Range range = capture->buffers.items[index];
    const uint64_t bytes = range.end - range.begin;
    uint8_t *contents = allocate_contents(capture, bytes);
    capture->gl->GetNamedBufferSubData(range.object, (GLintptr)(range.begin + range.unread),
                                       (GLsizeiptr)(bytes - range.unread), contents + range.unread);
    text_format(capture->text, "buffer buffer%u %u\n", index, (unsigned)bytes);
    for (uint64_t offset = 0; offset < bytes; offset += ROW_BYTES) {
        const size_t count = (size_t)least(ROW_BYTES, bytes - offset);
        if (!all_zeros(contents + offset, count)) {
            text_format(capture->text, "write buffer%u %u", index, (unsigned)offset);
            write_data(capture, contents + offset, count);
        }
    }
    job_release(capture->job, contents, (size_t)bytes);
}

void write_buffers(Capture *capture) {
    for (uint32_t index = 0; index < capture->buffers.count; index++) {
        write_buffer(capture, index);
    }
}
