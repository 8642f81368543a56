/* Points one of the interpreter's programs at a stage's bytecode, and at the stage's resources
 * where they are bound. So a host binds the same, whichever tier draws. */
#ifndef REFRACT_GL_INTERPRETER_H
#define REFRACT_GL_INTERPRETER_H

#include "backends/interpreter/variants.h"
#include "gl/driver.h"

typedef struct InterpreterProgram {
    GLuint name;
    GLuint code_block, data_blocks[DATA_BLOCKS];
    GLint extent, outputs, samplers[SAMPLER_KIND_COUNT];
    uint64_t loaded; /* the serial of the latest load, or 0 */
} InterpreterProgram;

typedef struct InterpreterLoad {
    uint64_t serial; /* loads with the same one are equal */
    InterpreterProgram *program;
    const Bytecode *bytecode;
    const Bytecode *reader; /* that of the fragment shader after a vertex shader, or null */
    GLuint buffer;
    uint32_t binding; /* the buffer's */
    uint32_t first_spare_unit;
} InterpreterLoad;

InterpreterProgram interpreter_inspect(const Gl *gl, GLuint program);
/* Gives a new buffer. */
GLuint interpreter_upload(const Gl *gl, const Bytecode *bytecode);
void interpreter_load(const Gl *gl, const InterpreterLoad *load);

#endif
