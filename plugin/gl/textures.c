#include "gl/textures.h"

#include "ir/target.h"

#define TARGET(name) \
    { GL_TEXTURE_##name, GL_TEXTURE_BINDING_##name }

const GlTarget gl_texture_targets[TEXTURE_TARGETS] = {
    [REFRACT_TARGET_2D] = TARGET(2D),
    [REFRACT_TARGET_2D_ARRAY] = TARGET(2D_ARRAY),
    [REFRACT_TARGET_1D] = TARGET(1D),
    [REFRACT_TARGET_1D_ARRAY] = TARGET(1D_ARRAY),
    [REFRACT_TARGET_3D] = TARGET(3D),
    [REFRACT_TARGET_CUBE] = TARGET(CUBE_MAP),
    [REFRACT_TARGET_CUBE_ARRAY] = TARGET(CUBE_MAP_ARRAY),
    [REFRACT_TARGET_RECT] = TARGET(RECTANGLE),
    [REFRACT_TARGET_BUFFER] = TARGET(BUFFER),
    [TARGET_2D_MULTISAMPLE] = TARGET(2D_MULTISAMPLE),
    [TARGET_2D_ARRAY_MULTISAMPLE] = TARGET(2D_MULTISAMPLE_ARRAY),
};

GLint texture_parameter(const Gl *gl, GLuint texture, GLenum name) {
    GLint value = 0;
    gl->GetTextureParameteriv(texture, name, &value);
    return value;
}

GLint level_parameter(const Gl *gl, GLuint texture, GLint level, GLenum name) {
    GLint value = 0;
    gl->GetTextureLevelParameteriv(texture, level, name, &value);
    return value;
}

bool texture_fits(const Gl *gl, GLuint texture, const refract_resource *resource) {
    if (!texture) {
        return false;
    }
    /* It is an error to ask a buffer texture for its target. */
    const bool is_buffer = level_parameter(gl, texture, 0, GL_TEXTURE_BUFFER_DATA_STORE_BINDING);
    if (is_buffer || resource->target == REFRACT_TARGET_BUFFER) {
        return is_buffer && resource->target == REFRACT_TARGET_BUFFER;
    }
    return (GLenum)texture_parameter(gl, texture, GL_TEXTURE_TARGET) ==
           gl_texture_targets[resource_target(resource)].name;
}

/* The sizes along three axes, and then the format. */
typedef struct LevelShape {
    GLint values[4];
} LevelShape;

static LevelShape level_shape(const Gl *gl, GLuint texture, GLint level) {
    static const GLenum names[] = {GL_TEXTURE_WIDTH, GL_TEXTURE_HEIGHT, GL_TEXTURE_DEPTH,
                                   GL_TEXTURE_INTERNAL_FORMAT};
    LevelShape shape;
    for (size_t index = 0; index < COUNT_OF(names); index++) {
        shape.values[index] = level_parameter(gl, texture, level, names[index]);
    }
    return shape;
}

/* False for the last level of a chain. */
static bool halve(LevelShape *shape, uint32_t target) {
    bool is_smaller = false;
    for (uint32_t axis = 0; axis < target_axes(target) - target_is_cube(target); axis++) {
        is_smaller |= shape->values[axis] > 1;
        shape->values[axis] >>= shape->values[axis] > 1;
    }
    return is_smaller;
}

bool texture_has_mipmaps(const Gl *gl, GLuint texture, uint32_t target) {
    if (texture_parameter(gl, texture, GL_TEXTURE_IMMUTABLE_FORMAT)) {
        return true;
    }
    GLint level = texture_parameter(gl, texture, GL_TEXTURE_BASE_LEVEL);
    const GLint last = texture_parameter(gl, texture, GL_TEXTURE_MAX_LEVEL);
    for (LevelShape wanted = level_shape(gl, texture, level);
         level < last && halve(&wanted, target);) {
        const LevelShape found = level_shape(gl, texture, ++level);
        if (memcmp(&found, &wanted, sizeof found) != 0) {
            return false;
        }
    }
    return level <= last;
}
