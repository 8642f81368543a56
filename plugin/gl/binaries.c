/* For each program, a Heading and then the driver's bytes. They never leave the machine. */
#include "gl/binaries.h"

#include "cache/wire.h"

typedef struct Heading {
    GLenum format;
    GLsizei bytes;
} Heading;

enum { MAX_BINARY_FORMATS = 64 };

Binary programs_save(const Gl *gl, const Host *host, const Programs *programs) {
    GLint lengths[REFRACT_STAGE_COUNT] = {0};
    Binary binary = {0};
    for (uint32_t index = 0; index < programs->count; index++) {
        gl->GetProgramiv(programs->items[index].name, GL_PROGRAM_BINARY_LENGTH, &lengths[index]);
        if (lengths[index] <= 0) {
            return (Binary){0};
        }
        binary.count += sizeof(Heading) + (size_t)lengths[index];
    }
    char *room = binary.bytes = host_allocate(host, binary.count);
    for (uint32_t index = 0; room && index < programs->count; index++) {
        Heading heading = {0};
        gl->GetProgramBinary(programs->items[index].name, lengths[index], &heading.bytes,
                             &heading.format, room + sizeof heading);
        if (heading.bytes != lengths[index]) {
            binary_release(host, &binary);
            break;
        }
        memcpy(room, &heading, sizeof heading);
        room += sizeof heading + (size_t)heading.bytes;
    }
    return binary;
}

static bool takes_format(const Gl *gl, GLenum format) {
    GLint formats[MAX_BINARY_FORMATS] = {0};
    const GLint count = driver_integer(gl, GL_NUM_PROGRAM_BINARY_FORMATS);
    if (count <= 0 || count > MAX_BINARY_FORMATS) {
        return false;
    }
    gl->GetIntegerv(GL_PROGRAM_BINARY_FORMATS, formats);
    for (GLint index = 0; index < count; index++) {
        if ((GLenum)formats[index] == format) {
            return true;
        }
    }
    return false;
}

bool programs_load(const Gl *gl, Programs *programs, Binary binary) {
    Reader reader = {.left = {binary.bytes, binary.bytes + binary.count}};
    Heading headings[REFRACT_STAGE_COUNT] = {0};
    const char *contents[REFRACT_STAGE_COUNT] = {0};
    const uint32_t count = programs->count;
    for (uint32_t index = 0; index < count; index++) {
        const Slice heading = wire_take(&reader, sizeof(Heading));
        memcpy(&headings[index], heading.begin, slice_length(heading));
        contents[index] = wire_take(&reader, (uint32_t)headings[index].bytes).begin;
        if (!takes_format(gl, headings[index].format)) {
            return false;
        }
    }
    if (!wire_ended_well(&reader)) {
        return false;
    }
    programs_create(gl, programs);
    programs->from_binary = true;
    for (uint32_t index = 0; index < count; index++) {
        gl->ProgramBinary(programs->items[index].name, headings[index].format, contents[index],
                          headings[index].bytes);
    }
    return true;
}

void programs_restore_bindings(const Gl *gl, const Programs *programs) {
    for (uint32_t index = 0; index < programs->count; index++) {
        const GLuint program = programs->items[index].name;
        GLint blocks = 0;
        gl->GetProgramiv(program, GL_ACTIVE_UNIFORM_BLOCKS, &blocks);
        for (GLuint block = 0; block < (GLuint)blocks; block++) {
            char text[32] = "";
            gl->GetActiveUniformBlockName(program, block, sizeof text, NULL, text);
            Slice name = slice_of(text);
            uint64_t binding;
            if (slice_take_prefix(&name, "Uniform") &&
                slice_to_number(slice_take_until(&name, '_'), &binding)) {
                gl->UniformBlockBinding(program, block, (GLuint)binding);
            }
        }
    }
}
