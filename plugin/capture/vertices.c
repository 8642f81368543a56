/* The vertex array, and the draw that reads it. */
#include "capture/parts.h"

typedef struct Scalar {
    GLenum gl;
    const char *name;
    uint32_t bytes;
} Scalar;

static const Scalar *scalar_of(GLenum type) {
    static const Scalar scalars[] = {{GL_HALF_FLOAT, SCENE_HALF_WORD, 2},
#define SCALAR(type, word, gl, bytes, encoding) {gl, word, bytes},
                                     SCENE_VERTEX_SCALARS(SCALAR)
#undef SCALAR
    };
    for (size_t index = 0; index < COUNT_OF(scalars); index++) {
        if (scalars[index].gl == type) {
            return &scalars[index];
        }
    }
    return NULL;
}

static uint32_t instance_count(const Capture *capture) {
    return capture->subject->info->instances ? capture->subject->info->instances : 1;
}

static Range index_range(const Capture *capture) {
    const refract_capture_info *info = capture->subject->info;
    const GLint buffer = driver_integer(capture->gl, GL_ELEMENT_ARRAY_BUFFER_BINDING);
    if (!buffer) {
        job_fail(capture->job, REFRACT_ERROR_ARGUMENT, "an indexed draw needs an element buffer");
    }
    const uint64_t width = scalar_of(info->index_type)->bytes;
    const Range range =
        buffer_range(capture, (GLuint)buffer, info->first * width, info->count * width);
    if (range.end - range.begin != info->count * width) {
        job_fail(capture->job, REFRACT_ERROR_ARGUMENT,
                 "the element buffer does not hold %u indices from index %u on", info->count,
                 info->first);
    }
    return range;
}

static uint32_t largest_index(GLenum type) {
    return UINT32_MAX >> (32 - 8 * scalar_of(type)->bytes);
}

/* The index that restarts a primitive, or one that none can be. */
static int64_t restart_index(const Capture *capture) {
    const Gl *gl = capture->gl;
    if (gl->IsEnabled(GL_PRIMITIVE_RESTART_FIXED_INDEX)) {
        return largest_index(capture->subject->info->index_type);
    }
    GLint64 index = -1;
    if (gl->IsEnabled(GL_PRIMITIVE_RESTART)) {
        gl->GetInteger64v(GL_PRIMITIVE_RESTART_INDEX, &index);
        index = (uint32_t)index;
    }
    return index;
}

static Span indexed_vertices(Capture *capture) {
    const refract_capture_info *info = capture->subject->info;
    const Range range = index_range(capture);
    const size_t bytes = (size_t)(range.end - range.begin);
    const size_t width = scalar_of(info->index_type)->bytes;
    uint8_t *indices = allocate_contents(capture, bytes);
    capture->gl->GetNamedBufferSubData(range.object, (GLintptr)range.begin, (GLsizeiptr)bytes,
                                       indices);
    const int64_t restart = restart_index(capture);
    Span span = {UINT64_MAX, 0};
    for (size_t offset = 0; offset < bytes; offset += width) {
        uint32_t index = 0;
        memcpy(&index, indices + offset, width);
        const int64_t vertex = (int64_t)index + capture->subject->values->base_vertex;
        if (index != restart && vertex >= 0) {
            span.begin = (uint64_t)vertex < span.begin ? (uint64_t)vertex : span.begin;
            span.end = (uint64_t)vertex >= span.end ? (uint64_t)vertex + 1 : span.end;
        }
    }
    job_release(capture->job, indices, bytes);
    return span.end ? span : (Span){0, 0};
}

typedef struct Attribute {
    const char *omitted; /* why the scene cannot have it, or null */
    const Scalar *scalar;
    uint32_t components, stride, divisor;
    const char *conversion;
    Range range;
} Attribute;

static uint32_t attribute_integer(const Gl *gl, uint32_t index, GLenum name) {
    GLint value = 0;
    gl->GetVertexAttribiv(index, name, &value);
    return (uint32_t)value;
}

static uint64_t binding_integer(const Gl *gl, uint32_t index, GLenum name) {
    GLint64 value = 0;
    gl->GetInteger64i_v(name, attribute_integer(gl, index, GL_VERTEX_ATTRIB_BINDING), &value);
    return (uint64_t)value;
}

static Range attribute_range(const Capture *capture, uint32_t index, const Attribute *attribute) {
    const Gl *gl = capture->gl;
    Span elements = capture->vertices;
    if (attribute->divisor) {
        elements.begin = capture->subject->values->base_instance;
        elements.end = elements.begin + (instance_count(capture) - 1) / attribute->divisor + 1;
    }
    const uint64_t last = elements.end ? elements.end - 1 : 0;
    Range range =
        buffer_range(capture, attribute_integer(gl, index, GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING),
                     binding_integer(gl, index, GL_VERTEX_BINDING_OFFSET) +
                         attribute_integer(gl, index, GL_VERTEX_ATTRIB_RELATIVE_OFFSET),
                     last * attribute->stride + attribute->components * attribute->scalar->bytes);
    const uint64_t unread = elements.begin * attribute->stride;
    range.unread = unread < range.end - range.begin ? unread : range.end - range.begin;
    range.is_vertex_data = true;
    return range;
}

static Attribute read_attribute(const Capture *capture, uint32_t index) {
    const Gl *gl = capture->gl;
    if (!attribute_integer(gl, index, GL_VERTEX_ATTRIB_ARRAY_ENABLED) ||
        !attribute_integer(gl, index, GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING)) {
        return (Attribute){.omitted = "comes from no buffer"};
    }
    Attribute attribute = {
        .scalar = scalar_of(attribute_integer(gl, index, GL_VERTEX_ATTRIB_ARRAY_TYPE)),
        .components = attribute_integer(gl, index, GL_VERTEX_ATTRIB_ARRAY_SIZE),
        .stride = (uint32_t)binding_integer(gl, index, GL_VERTEX_BINDING_STRIDE),
        .divisor = (uint32_t)binding_integer(gl, index, GL_VERTEX_BINDING_DIVISOR),
        .conversion = "",
    };
    if (!attribute.scalar || attribute.components > 4 || attribute.stride > SCENE_MAX_STRIDE) {
        return (Attribute){.omitted = "has a layout that scenes lack"};
    }
    if (attribute.scalar->name[0] != 'f' &&
        !attribute_integer(gl, index, GL_VERTEX_ATTRIB_ARRAY_INTEGER)) {
        attribute.conversion = attribute_integer(gl, index, GL_VERTEX_ATTRIB_ARRAY_NORMALIZED)
                                   ? " normalized"
                                   : " scaled";
    }
    attribute.range = attribute_range(capture, index, &attribute);
    /* In a scene a stride of 0 is tightly packed, so a constant never advances instead. */
    if (!attribute.stride) {
        attribute.divisor = INT32_MAX;
        attribute.omitted =
            capture->subject->values->base_instance ? "is constant under a base instance" : NULL;
    }
    return attribute;
}

static bool is_read(const Capture *capture, uint32_t index) {
    const Subject *subject = capture->subject;
    return (subject->reflection->vertex_inputs & ~subject->request->state.disabled_inputs) >>
               index &
           1;
}

void add_vertex_ranges(Capture *capture) {
    const refract_capture_info *info = capture->subject->info;
    capture->vertices = (Span){info->first, (uint64_t)info->first + info->count};
    if (info->index_type) {
        buffers_add(capture, index_range(capture));
        capture->vertices = indexed_vertices(capture);
    }
    for (uint32_t index = 0; index < REFRACT_MAX_GENERICS; index++) {
        if (is_read(capture, index)) {
            const Attribute attribute = read_attribute(capture, index);
            if (!attribute.omitted) {
                buffers_add(capture, attribute.range);
            }
        }
    }
}

void write_attributes(Capture *capture) {
    for (uint32_t index = 0; index < REFRACT_MAX_GENERICS; index++) {
        if (!is_read(capture, index)) {
            continue;
        }
        const Attribute attribute = read_attribute(capture, index);
        if (attribute.omitted) {
            write_omission(capture, "vertex input %u, which %s", index, attribute.omitted);
            continue;
        }
        const Location location = buffers_locate(capture, attribute.range);
        text_format(capture->text, "attribute %u buffer%u %sx%u %u %u%s divisor=%u\n", index,
                    location.buffer, attribute.scalar->name, attribute.components,
                    (unsigned)location.offset, attribute.stride, attribute.conversion,
                    attribute.divisor);
    }
}

static void write_indexed_draw(Capture *capture) {
    const refract_capture_info *info = capture->subject->info;
    const int64_t restart = restart_index(capture);
    if (restart == largest_index(info->index_type)) {
        text_add(capture->text, "enable primitive_restart\n");
    } else if (restart >= 0 && restart < largest_index(info->index_type)) {
        write_omission(capture, "primitive restart at index %u", (unsigned)restart);
    }
    const Scalar *scalar = scalar_of(info->index_type);
    const Location location = buffers_locate(capture, index_range(capture));
    text_format(capture->text, "draw %s %u %u indices=buffer%u index_type=%s base_vertex=%d",
                topology_word(info->mode), (unsigned)(location.offset / scalar->bytes), info->count,
                location.buffer, scalar->name, capture->subject->values->base_vertex);
}

void write_draw(Capture *capture) {
    const refract_capture_info *info = capture->subject->info;
    const refract_draw_values *values = capture->subject->values;
    if (values->draw_id > SCENE_MAX_DRAW_ID) {
        write_omission(capture, "the draw's ID, %u", values->draw_id);
    }
    if (info->index_type) {
        write_indexed_draw(capture);
    } else {
        text_format(capture->text, "draw %s %u %u", topology_word(info->mode), info->first,
                    info->count);
    }
    text_format(capture->text, " instances=%u base_instance=%u draw_id=%u", instance_count(capture),
                values->base_instance, values->draw_id > SCENE_MAX_DRAW_ID ? 0 : values->draw_id);
    if (info->mode == GL_PATCHES) {
        text_format(capture->text, " patch=%d", driver_integer(capture->gl, GL_PATCH_VERTICES));
    }
    text_add_char(capture->text, '\n');
}
