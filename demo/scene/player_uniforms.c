/* The loose uniforms of plain GLSL. A value belongs to its name, and so to every program. */
#include "scene/player_parts.h"

#include <stdlib.h>
#include <string.h>

/* TYPE is GL's name and SUFFIX that of its glProgramUniform. */
// clang-format off
#define VECTORS(X, type, suffix, Scalar) \
    X(type, 1##suffix, Scalar, 1) \
    X(type##_VEC2, 2##suffix, Scalar, 2) \
    X(type##_VEC3, 3##suffix, Scalar, 3) \
    X(type##_VEC4, 4##suffix, Scalar, 4)
#define MATRICES(X, type, suffix, Scalar) \
    X(type##2, 2##suffix, Scalar, 4) \
    X(type##3, 3##suffix, Scalar, 9) \
    X(type##4, 4##suffix, Scalar, 16) \
    X(type##2x3, 2x3##suffix, Scalar, 6) \
    X(type##2x4, 2x4##suffix, Scalar, 8) \
    X(type##3x2, 3x2##suffix, Scalar, 6) \
    X(type##3x4, 3x4##suffix, Scalar, 12) \
    X(type##4x2, 4x2##suffix, Scalar, 8) \
    X(type##4x3, 4x3##suffix, Scalar, 12)
// clang-format on

/* As many whole elements as the data has. False if it has other numbers. */
static bool set_uniform(GLuint program, GLint location, GLenum type, Data data) {
    const void *values = data.bytes;
#define COUNT(Scalar, scalars) (GLsizei)(data.size / sizeof(Scalar) / (scalars))
#define HOLDS(Scalar) data_holds(data, (Scalar)0.5 != 0, sizeof(Scalar))
#define VECTOR(name, suffix, Scalar, scalars)                                        \
    case name:                                                                       \
        glProgramUniform##suffix(program, location, COUNT(Scalar, scalars), values); \
        return HOLDS(Scalar);
#define MATRIX(name, suffix, Scalar, scalars)                                                     \
    case name:                                                                                    \
        glProgramUniformMatrix##suffix(program, location, COUNT(Scalar, scalars), false, values); \
        return HOLDS(Scalar);
    /* clang-format off */
    switch (type) {
    VECTORS(VECTOR, GL_FLOAT, fv, GLfloat)
    VECTORS(VECTOR, GL_DOUBLE, dv, GLdouble)
    VECTORS(VECTOR, GL_UNSIGNED_INT, uiv, GLuint)
    VECTORS(VECTOR, GL_INT, iv, GLint)
    VECTORS(VECTOR, GL_BOOL, uiv, GLuint)
    MATRICES(MATRIX, GL_FLOAT_MAT, fv, GLfloat)
    MATRICES(MATRIX, GL_DOUBLE_MAT, dv, GLdouble)
    VECTOR(GL_INT64_ARB, 1i64vARB, GLint64, 1)
    VECTOR(GL_INT64_VEC2_ARB, 2i64vARB, GLint64, 2)
    VECTOR(GL_INT64_VEC3_ARB, 3i64vARB, GLint64, 3)
    VECTOR(GL_INT64_VEC4_ARB, 4i64vARB, GLint64, 4)
    VECTOR(GL_UNSIGNED_INT64_ARB, 1ui64vARB, GLuint64, 1)
    VECTOR(GL_UNSIGNED_INT64_VEC2_ARB, 2ui64vARB, GLuint64, 2)
    VECTOR(GL_UNSIGNED_INT64_VEC3_ARB, 3ui64vARB, GLuint64, 3)
    VECTOR(GL_UNSIGNED_INT64_VEC4_ARB, 4ui64vARB, GLuint64, 4)
    default: /* a unit */
        glProgramUniform1iv(program, location, COUNT(GLint, 1), values);
        return HOLDS(GLint);
    }
    /* clang-format on */
}

/* GL lists an array under its first element alone. */
static GLenum uniform_type(GLuint program, const char *name) {
    GLuint index = glGetProgramResourceIndex(program, GL_UNIFORM, name);
    if (index == GL_INVALID_INDEX && strrchr(name, '[')) {
        char *first = format_text("%.*s[0]", (int)(strrchr(name, '[') - name), name);
        index = glGetProgramResourceIndex(program, GL_UNIFORM, first);
        free(first);
    }
    GLint type = 0;
    glGetActiveUniformsiv(program, 1, &index, GL_UNIFORM_TYPE, &type);
    return (GLenum)type;
}

void uniform_remember(Player *player, SceneUniform uniform) {
    uint32_t kept = 0;
    for (uint32_t index = 0; index < player->uniforms.count; index++) {
        const SceneUniform older = player->uniforms.items[index];
        if (strcmp(older.name, uniform.name) != 0 || older.data.size > uniform.data.size) {
            player->uniforms.items[kept++] = older;
        }
    }
    player->uniforms.count = kept;
    ARRAY_APPEND(player->uniforms) = uniform;
}

bool uniforms_apply(const Player *player, const PlayerProgram *program, Problem *problem) {
    for (uint32_t index = 0; index < player->uniforms.count; index++) {
        const SceneUniform *uniform = &player->uniforms.items[index];
        for (uint32_t stage = 0; stage < REFRACT_STAGE_COUNT; stage++) {
            const GLuint name = program->programs[stage];
            const GLint location = name ? glGetUniformLocation(name, uniform->name) : -1;
            if (location >= 0 &&
                !set_uniform(name, location, uniform_type(name, uniform->name), uniform->data)) {
                return problem_raise(problem, "the values of the uniform '%s' do not suit its type",
                                     uniform->name);
            }
        }
    }
    return true;
}
