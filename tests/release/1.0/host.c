/* A host written against release 1.0. It must never be changed.
 *
 * host PLUGIN CACHE [store]: builds and runs a pipeline, and then runs the cache's entry. With
 * "store" it first makes that entry. */
#include <glad/gl.h>
#include <refract/loader.h>
#include <stdbool.h>
#include <stdlib.h>

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

static const refract_api *api;
static refract_instance *instance;
static refract_device device;

static void require(bool holds, const char *what, int line) {
    if (!holds) {
        fprintf(stderr, "host.c:%d: %s\n", line, what);
        exit(EXIT_FAILURE);
    }
}
#define REQUIRE(condition) require(condition, #condition, __LINE__)
#define MUST(function, ...) REQUIRE(api->function(instance, __VA_ARGS__) == REFRACT_OK)

static void REFRACT_CALL print(void *user, const refract_diagnostic *diagnostic) {
    fprintf(user, "%s: %s\n", diagnostic->name, diagnostic->message);
}

static refract_gl_function REFRACT_CALL find_function(void *user, const char *name) {
    (void)user;
    return eglGetProcAddress(name);
}

static void make_context(void) {
    static const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 5,
                                     EGL_NONE};
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    REQUIRE(eglInitialize(display, NULL, NULL) && eglBindAPI(EGL_OPENGL_API));
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
    REQUIRE(eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context));
    REQUIRE(gladLoadGL(eglGetProcAddress));
}

#define VALUE(id) \
    { REFRACT_OPERAND_VALUE, 0, id }
#define NUMBER(bits) \
    { REFRACT_OPERAND_IMMEDIATE, 0, bits }

/* Writes the second word of cbuf 2, times the resolution's down factor, to storage 0. */
static refract_module build_module(void) {
    static const refract_declaration declarations[] = {
        {.kind = REFRACT_DECLARE_WORKGROUP, .workgroup = {1, 1, 1}},
        {.kind = REFRACT_DECLARE_CBUF, .slot = 2, .bytes = 16, .tag = 0x1122334455667788},
        {.kind = REFRACT_DECLARE_STORAGE, .flags = REFRACT_DECLARED_WRITE},
    };
    static const struct {
        uint32_t opcode, count;
        refract_operand operands[3];
    } lines[] = {
        {REFRACT_OP_GetCbufF32, 2, {NUMBER(2), NUMBER(4)}},
        {REFRACT_OP_ResolutionDownFactor, 0, {{0}}},
        {REFRACT_OP_FPMul32, 2, {VALUE(1), VALUE(2)}},
        {REFRACT_OP_ConvertU32F32, 1, {VALUE(3)}},
        {REFRACT_OP_WriteStorage32, 3, {NUMBER(0), NUMBER(0), VALUE(4)}},
        {REFRACT_OP_Return, 0, {{0}}},
    };
    refract_builder builder;
    refract_module module;
    MUST(builder_create, REFRACT_STAGE_COMPUTE, "scale", &builder);
    for (size_t index = 0; index < sizeof declarations / sizeof *declarations; index++) {
        refract_declaration declaration = declarations[index];
        declaration.size = sizeof declaration;
        MUST(builder_declare, builder, &declaration);
    }
    for (size_t index = 0; index < sizeof lines / sizeof *lines; index++) {
        const refract_instruction instruction = {sizeof instruction, lines[index].opcode, index + 1,
                                                 .operand_count = lines[index].count,
                                                 .operands = lines[index].operands};
        MUST(builder_add, builder, &instruction);
    }
    MUST(builder_finish, builder, &module);
    return module;
}

static refract_pipeline submit(const refract_submit_info *how) {
    const refract_override point = {
        sizeof point, REFRACT_STAGE_COMPUTE, REFRACT_RESOURCE_CBUF, 2, REFRACT_OVERRIDE_BINDING,
        .binding = 5};
    const refract_pipeline_info info = {
        .size = sizeof info,
        .modules[REFRACT_STAGE_COMPUTE] = build_module(),
        .accuracy = REFRACT_ACCURACY_EXACT,
        .reserved_uniform_first = 9,
        .reserved_uniform_count = 1,
        .override_count = 1,
        .override_stride = sizeof point,
        .overrides = &point,
    };
    refract_pipeline pipeline;
    MUST(pipeline_submit, device, &info, how, &pipeline);
    return pipeline;
}

static const refract_resource *resource_at(const refract_reflection *reflection, uint32_t index) {
    return (const void *)((const char *)reflection->resources +
                          (size_t)index * reflection->resource_stride);
}

static void run(refract_pipeline pipeline) {
    refract_reflection reflection = {.size = sizeof reflection};
    MUST(pipeline_reflect, pipeline, &reflection);
    REQUIRE(reflection.resource_count == 2 && reflection.private_count == 1);
    REQUIRE(resource_at(&reflection, 0)->tag == 0x1122334455667788);
    REQUIRE(resource_at(&reflection, 0)->binding == 5 && resource_at(&reflection, 2)->binding == 9);
    REQUIRE(resource_at(&reflection, 1)->flags & REFRACT_RESOURCE_WRITTEN);
    while (api->device_pump(instance, device, 1000000) == REFRACT_PENDING) {
    }
    MUST(pipeline_poll, pipeline);

    static const float words[4] = {0, 10.5F};
    GLuint buffers[2];
    glCreateBuffers(2, buffers);
    glNamedBufferStorage(buffers[0], sizeof words, words, 0);
    glNamedBufferStorage(buffers[1], sizeof words, words, 0);
    const refract_binding bindings[] = {{.object = buffers[0]}, {buffers[1], .bytes = 4}};
    const refract_draw_values values = {sizeof values, .resolution_down_factor = 4};
    MUST(bind, pipeline, bindings, 2, &values);
    glDispatchCompute(1, 1, 1);
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    uint32_t result = 0;
    glGetNamedBufferSubData(buffers[1], 0, sizeof result, &result);
    REQUIRE(result == 42);
    MUST(pipeline_destroy, pipeline);
}

static void run_stored(const refract_submit_info *how) {
    refract_cache_entry entry = {.size = sizeof entry};
    refract_bytes data;
    refract_pipeline pipeline;
    MUST(cache_find, how->cache, how->key, &entry);
    MUST(blob_bytes, entry.user_data, &data);
    REQUIRE(entry.version == how->version && data.count == how->user_data.count);
    REQUIRE(memcmp(data.data, how->user_data.data, data.count) == 0);
    MUST(pipeline_submit_stored, device, how, &pipeline);
    run(pipeline);
}

int main(int argc, char **argv) {
    REQUIRE(argc >= 3);
    refract_library library;
    api = refract_load(&library, argv[1]);
    require(api != NULL, library.error, __LINE__);
    const refract_instance_info host = {sizeof host, .user = stderr, .log = print};
    REQUIRE(api->instance_create(&host, &instance) == REFRACT_OK);
    make_context();
    const refract_device_info driver = {sizeof driver, .get_proc_address = find_function};
    MUST(device_create, &driver, &device);
    MUST(device_probe, device);

    const refract_cache_info folder = {sizeof folder, .folder = argv[2]};
    refract_submit_info how = {sizeof how, .key = {"scale\0\xff", 7},
                               .user_data = {"the host's own", 14}, .version = 0x100000007};
    MUST(cache_open, &folder, &how.cache);
    run(submit(argc > 3 ? &how : NULL));
    run_stored(&how);

    MUST(device_destroy, device, REFRACT_CONTEXT_CURRENT);
    api->instance_destroy(instance);
    refract_unload(&library);
    return glGetError() == GL_NO_ERROR ? EXIT_SUCCESS : EXIT_FAILURE;
}
