/* The one-call bind, against the same GL calls with their arguments laid out beforehand. */
#include "cli/batch.h"
#include "cli/bench.h"
#include "common/clock.h"
#include "common/files.h"
#include "scene/player_parts.h"

#include <glad/gl.h>
#include <stdlib.h>

/* Draws alternate between two sets of objects, as a driver skips a binding that changes nothing. */
enum { SETS = 2, BINDS_A_ROUND = 2000, ROUNDS = 31, BUFFER_BYTES = 256 };

typedef struct Call {
    uint32_t space;
    GLuint first;
    GLsizei count;
    uint32_t at; /* in the arrays */
} Call;

typedef struct Set {
    refract_binding *bindings;
    GLuint *objects, *samplers;
} Set;

typedef struct Contest {
    Plugin *plugin;
    refract_pipeline pipeline;
    refract_reflection reflection;
    refract_programs programs;
    Set sets[SETS];
    GLintptr *offsets;
    GLsizeiptr *sizes;
    ARRAY(Call) calls;
} Contest;

/* Of the declared kind, as `bind` would leave any other out. */
static GLuint create_texture(const refract_resource *resource) {
    static const FormatId by_type[] = {[REFRACT_NUMBER_FLOAT] = FORMAT_RGBA8,
                                       [REFRACT_NUMBER_UINT] = FORMAT_RGBA8UI,
                                       [REFRACT_NUMBER_SINT] = FORMAT_RGBA8I};
    const uint32_t target = resource->target;
    GLuint texture = 0;
    if (target == REFRACT_TARGET_BUFFER) {
        glCreateTextures(GL_TEXTURE_BUFFER, 1, &texture);
        return texture;
    }
    const bool is_cube = target == REFRACT_TARGET_CUBE || target == REFRACT_TARGET_CUBE_ARRAY;
    return texture_create(&(SceneTexture){
        "", target, by_type[resource->number], 1, 1, .depth = is_cube ? 6 : 1, .levels = 1,
        .samples = resource->flags & REFRACT_RESOURCE_MULTISAMPLE ? 1 : 0});
}

static refract_binding create_object(const refract_resource *resource) {
    refract_binding binding = {0};
    if (resource->space == REFRACT_SPACE_UNIFORM || resource->space == REFRACT_SPACE_STORAGE) {
        glCreateBuffers(1, &binding.object);
        glNamedBufferStorage(binding.object, BUFFER_BYTES, NULL, 0);
        binding.bytes = BUFFER_BYTES;
    } else {
        binding.object = create_texture(resource);
        glCreateSamplers(1, &binding.sampler);
    }
    return binding;
}

static void add_resource(Contest *contest, uint32_t index, const refract_resource *resource) {
    Call *last = contest->calls.count ? &contest->calls.items[contest->calls.count - 1] : NULL;
    const uint32_t at = last ? last->at + (uint32_t)last->count : 0;
    if (last && last->space == resource->space &&
        last->first + (GLuint)last->count == resource->binding) {
        last->count++;
    } else {
        ARRAY_APPEND(contest->calls) = (Call){resource->space, resource->binding, 1, at};
    }
    contest->sizes[at] = BUFFER_BYTES;
    for (Set *set = contest->sets; set < contest->sets + SETS; set++) {
        set->bindings[index] = create_object(resource);
        set->objects[at] = set->bindings[index].object;
        set->samplers[at] = set->bindings[index].sampler;
    }
}

/* The plugin's own resources count too: a host that binds by hand must bind them. */
static void lay_out(Contest *contest) {
    const refract_reflection *reflection = &contest->reflection;
    const uint32_t count = reflection->resource_count + reflection->private_count;
    contest->offsets = ALLOCATE(GLintptr, count);
    contest->sizes = ALLOCATE(GLsizeiptr, count);
    for (Set *set = contest->sets; set < contest->sets + SETS; set++) {
        *set = (Set){ALLOCATE(refract_binding, count), ALLOCATE(GLuint, count),
                     ALLOCATE(GLuint, count)};
    }
    for (uint32_t space = REFRACT_SPACE_UNIFORM; space <= REFRACT_SPACE_IMAGE; space++) {
        for (uint32_t index = 0; index < count; index++) {
            const refract_resource *resource =
                (const void *)((const char *)reflection->resources +
                               (size_t)index * reflection->resource_stride);
            if (resource->space == space && resource->flags & REFRACT_RESOURCE_USED) {
                add_resource(contest, index, resource);
            }
        }
    }
}

static void clear_away(Contest *contest) {
    glUseProgram(0);
    glBindProgramPipeline(0);
    for (const Set *set = contest->sets; set < contest->sets + SETS; set++) {
        for (uint32_t index = 0; index < contest->calls.count; index++) {
            const Call *call = &contest->calls.items[index];
            (call->space < REFRACT_SPACE_TEXTURE ? glDeleteBuffers : glDeleteTextures)(
                call->count, set->objects + call->at);
            glDeleteSamplers(call->count, set->samplers + call->at);
        }
        free(set->bindings);
        free(set->objects);
        free(set->samplers);
    }
    free(contest->offsets);
    free(contest->sizes);
    free(contest->calls.items);
}

static void bind_by_hand(const Contest *contest, const Set *set) {
    glUseProgram(contest->programs.program);
    if (contest->programs.program_pipeline) {
        glBindProgramPipeline(contest->programs.program_pipeline);
    }
    for (uint32_t index = 0; index < contest->calls.count; index++) {
        const Call *call = &contest->calls.items[index];
        const GLuint *objects = set->objects + call->at;
        if (call->space == REFRACT_SPACE_TEXTURE) {
            glBindTextures(call->first, call->count, objects);
            glBindSamplers(call->first, call->count, set->samplers + call->at);
        } else if (call->space == REFRACT_SPACE_IMAGE) {
            glBindImageTextures(call->first, call->count, objects);
        } else {
            glBindBuffersRange(call->space == REFRACT_SPACE_UNIFORM ? GL_UNIFORM_BUFFER
                                                                    : GL_SHADER_STORAGE_BUFFER,
                               call->first, call->count, objects, contest->offsets, contest->sizes);
        }
    }
}

static void bind_by_plugin(const Contest *contest, const Set *set) {
    contest->plugin->api->bind(contest->plugin->instance, contest->pipeline, set->bindings,
                               contest->reflection.resource_count, NULL);
}

static double nanoseconds_a_bind(const Contest *contest,
                                 void (*bind)(const Contest *, const Set *)) {
    const double start = clock_milliseconds();
    for (uint32_t turn = 0; turn < BINDS_A_ROUND; turn++) {
        bind(contest, &contest->sets[turn % SETS]);
    }
    glFinish();
    return (clock_milliseconds() - start) * 1e6 / BINDS_A_ROUND;
}

static bool compete(Contest *contest, Pair *times, Problem *problem) {
    lay_out(contest);
    const bool binds =
        PLUGIN_CALL(contest->plugin, problem, bind, contest->pipeline, contest->sets[0].bindings,
                    contest->reflection.resource_count, NULL);
    double own[ROUNDS];
    double by_hand[ROUNDS];
    for (size_t round = 0; round < ROUNDS; round++) {
        own[round] = nanoseconds_a_bind(contest, bind_by_plugin);
        by_hand[round] = nanoseconds_a_bind(contest, bind_by_hand);
    }
    *times = (Pair){quantile(own, ROUNDS, 0.5), quantile(by_hand, ROUNDS, 0.5)};
    clear_away(contest);
    return binds;
}

typedef struct Table {
    Pair row;
    PairMeans means;
} Table;

/* With the scene's last pipeline. */
static bool measure_row(Bench *bench, void *user, uint32_t index, const Scene *scene,
                        Problem *problem) {
    (void)index;
    Session *session = &bench->session;
    if (!scene->pipelines.count) {
        return problem_raise(problem, "the scene draws nothing");
    }
    Batch batch = batch_of(session, scene);
    Contest contest = {.plugin = &session->plugin,
                       .reflection.size = sizeof contest.reflection,
                       .programs.size = sizeof contest.programs};
    bool measured = batch_parse(&batch, problem) &&
                    batch_submit(&batch, ROUTE_BLOCKING, (refract_cache){0}, problem);
    contest.pipeline = batch.pipelines[scene->pipelines.count - 1];
    measured = measured &&
               PLUGIN_CALL(contest.plugin, problem, pipeline_reflect, contest.pipeline,
                           &contest.reflection) &&
               PLUGIN_CALL(contest.plugin, problem, pipeline_programs, contest.pipeline,
                           &contest.programs) &&
               compete(&contest, &((Table *)user)->row, problem);
    batch_free(&batch);
    return measured;
}

static void print_times(const char *name, double own, double by_hand) {
    printf("%-36s %10.0f %11.0f %6.2f\n", name, own, by_hand, by_hand > 0 ? own / by_hand : 0);
}

static void print_row(const Bench *bench, void *user, const char *path) {
    (void)bench;
    Table *table = user;
    mean_add(&table->means.own, table->row.own);
    mean_add(&table->means.baseline, table->row.baseline);
    print_times(path_name(path), table->row.own, table->row.baseline);
}

void bench_bind(Bench *bench, Problem *problem) {
    printf("%-36s %10s %11s %6s\n", "scene", "bind ns", "by hand ns", "ratio");
    Table table = {0};
    const SceneTable scenes = {&table,           sizeof table, &table.row,
                               sizeof table.row, measure_row,  print_row};
    if (bench_each_scene(bench, &scenes, problem)) {
        print_times("geometric mean", mean_value(table.means.own),
                    mean_value(table.means.baseline));
    }
}
