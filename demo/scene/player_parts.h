/* What the parts of the player share. */
#ifndef REFRACT_SCENE_PLAYER_PARTS_H
#define REFRACT_SCENE_PLAYER_PARTS_H

#include "scene/player.h"

#include <glad/gl.h>

/* One of the scene's pipelines, from its first launch on. */
typedef struct PlayerProgram {
    bool built;
    refract_pipeline pipeline;
    refract_reflection reflection;
    refract_binding *bindings; /* null until the pipeline has been reflected */
    /* For plain GLSL: a linked program first, or separable ones in a program pipeline. */
    GLuint programs[REFRACT_STAGE_COUNT];
    GLuint program_pipeline;
} PlayerProgram;

/* What `bind all` has put at a descriptor of SPIR-V. */
typedef struct BoundDescriptor {
    uint32_t kind;
    refract_descriptor descriptor;
    refract_binding binding;
} BoundDescriptor;

struct Player {
    Executor executor;
    PlayerInfo info;
    const Scene *scene;
    SceneModules modules;
    PlayerProgram *programs;
    GLuint *buffers, *textures, *samplers;
    GLuint framebuffer, vertex_array, feedback, indirect_draws;
    GLuint default_vertex; /* what the arrays that the scene leaves unused read */
    GLuint resized[2];     /* the colour and depth textures of the size that the caller asked for */
    Target target;
    refract_binding bound[REFRACT_STAGE_COUNT][SCENE_RESOURCE_KINDS][REFRACT_MAX_TEXTURES];
    ARRAY(BoundDescriptor) descriptors;
    ARRAY(SceneUniform) uniforms; /* of plain GLSL: each name's latest value, the oldest first */
    double first_draw_milliseconds;
    uint32_t skipped_launches;
};

/* ---- player_objects.c ---- */

extern const GLenum gl_compares[8];
/* Raises GL's error, if it has one. */
bool gl_check(const char *action, Problem *problem);
GLint gl_integer(GLenum name);
#define GL_REQUIRE_AT_LEAST(name, needed, problem) gl_require_at_least(name, #name, needed, problem)
bool gl_require_at_least(GLenum limit, const char *name, uint32_t needed, Problem *problem);

bool objects_create(Player *player, Problem *problem);
void objects_destroy(Player *player);
GLuint texture_create(const SceneTexture *texture);
void texels_write(const Player *player, const Contents *contents);
void texels_commit(const Player *player, uint32_t texture, uint32_t level, Rectangle area);
void texels_read(const Player *player, uint32_t texture, uint32_t level, void *data);

/* ---- player_programs.c ---- */

bool program_build(Player *player, uint32_t pipeline, Problem *problem);
/* OK, PENDING, or an error that has been raised. */
refract_status program_use(Player *player, const Launch *launch, Problem *problem);
/* Raises why a pipeline gave PENDING. */
bool program_raise_pending(const Player *player, uint32_t pipeline, Problem *problem);
void programs_destroy(Player *player);
bool resource_bind(Player *player, const Bind *bind, Problem *problem);
/* Leaves no program current, and nothing at any binding point. */
void bindings_reset(void);

/* ---- player_glsl.c ---- */

bool glsl_build(const Scene *scene, uint32_t pipeline, PlayerProgram *program, Problem *problem);
bool glsl_bind(const Bind *bind, refract_binding binding, Problem *problem);

/* ---- player_uniforms.c ---- */

void uniform_remember(Player *player, SceneUniform uniform);
bool uniforms_apply(const Player *player, const PlayerProgram *program, Problem *problem);

/* ---- player_descriptors.c ---- */

void descriptor_bind(Player *player, const Bind *bind, refract_binding binding);
refract_binding descriptor_binding(const Player *player, const refract_resource *resource);

/* ---- player_states.c ---- */

void state_set(const State *state);
void states_reset(void);

/* ---- player_draw.c ---- */

bool target_set(Player *player, const Target *target, Problem *problem);
void target_clear(const Player *player, const double color[4]);
void attributes_enable_all(Player *player);
bool attribute_set(const Player *player, const Attribute *attribute, Problem *problem);
bool launch(Player *player, const Command *command, Problem *problem);

#endif
