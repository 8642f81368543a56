#include "gl/interpreter.h"

#include <stdio.h>

InterpreterProgram interpreter_inspect(const Gl *gl, GLuint program) {
    InterpreterProgram found = {.name = program,
                                .code_block = gl->GetUniformBlockIndex(program, "Code"),
                                .extent = gl->GetUniformLocation(program, "extent"),
                                .outputs = gl->GetUniformLocation(program, "outputs")};
    char name[32];
    for (uint32_t block = 0; block < DATA_BLOCKS; block++) {
        snprintf(name, sizeof name, "Data[%u]", block);
        found.data_blocks[block] = gl->GetUniformBlockIndex(program, name);
    }
    for (uint32_t kind = 0; kind < SAMPLER_KIND_COUNT; kind++) {
        snprintf(name, sizeof name, "each_%s", sampler_kinds[kind].name);
        found.samplers[kind] = gl->GetUniformLocation(program, name);
    }
    return found;
}

GLuint interpreter_upload(const Gl *gl, const Bytecode *bytecode) {
    GLuint buffer = 0;
    gl->CreateBuffers(1, &buffer);
    gl->NamedBufferStorage(buffer, MAX_STEPS * sizeof(EncodedStep), NULL, GL_DYNAMIC_STORAGE_BIT);
    gl->NamedBufferSubData(buffer, 0, (GLsizeiptr)(bytecode->step_count * sizeof(EncodedStep)),
                           bytecode->steps);
    return buffer;
}

/* A block that the code does not read still needs a buffer. */
static void point_blocks(const Gl *gl, const InterpreterLoad *load) {
    const InterpreterProgram *program = load->program;
    gl->UniformBlockBinding(program->name, program->code_block, load->binding);
    for (uint32_t block = 0; block < DATA_BLOCKS; block++) {
        const uint32_t binding = load->bytecode->blocks[block];
        gl->UniformBlockBinding(program->name, program->data_blocks[block],
                                binding == REFRACT_NONE ? load->binding : binding);
    }
}

static void point_samplers(const Gl *gl, const InterpreterLoad *load) {
    const uint32_t *next = load->bytecode->units;
    for (uint32_t kind = 0; kind < SAMPLER_KIND_COUNT; kind++) {
        const GLsizei count = sampler_kinds[kind].counts[load->bytecode->stage];
        GLint units[SAMPLERS];
        for (GLsizei element = 0; element < count; element++, next++) {
            units[element] = (GLint)(*next == REFRACT_NONE ? load->first_spare_unit + kind : *next);
        }
        gl->ProgramUniform1iv(load->program->name, load->program->samplers[kind], count, units);
    }
}

static void name_outputs(const Gl *gl, const InterpreterLoad *load) {
    GLuint outputs[OUTPUT_SLOTS];
    for (uint32_t slot = 0; slot < OUTPUT_SLOTS; slot++) {
        const bool is_moved = load->reader && slot < SEAM_LOCATIONS;
        memcpy(&outputs[slot],
               load->bytecode->outputs[is_moved ? load->reader->locations[slot] : slot],
               sizeof *outputs);
    }
    gl->ProgramUniform1uiv(load->program->name, load->program->outputs, OUTPUT_SLOTS, outputs);
}

void interpreter_load(const Gl *gl, const InterpreterLoad *load) {
    InterpreterProgram *program = load->program;
    gl->BindBuffersBase(GL_UNIFORM_BUFFER, load->binding, 1, &load->buffer);
    if (program->loaded != load->serial) {
        program->loaded = load->serial;
        gl->ProgramUniform2ui(program->name, program->extent, load->bytecode->step_count,
                              load->bytecode->longest_run);
        point_blocks(gl, load);
        point_samplers(gl, load);
        name_outputs(gl, load);
    }
}
