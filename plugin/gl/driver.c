#include "gl/driver.h"

#include "profile/known_drivers.h"

refract_status driver_lacks(const Host *host, const char *feature, const char *format, ...) {
    refract_diagnostic diagnostic = diagnostic_at(NOWHERE, REFRACT_ERROR_UNSUPPORTED);
    diagnostic.feature = feature;
    va_list arguments;
    va_start(arguments, format);
    host_log(host, diagnostic, format, arguments);
    va_end(arguments);
    return REFRACT_ERROR_UNSUPPORTED;
}

refract_status driver_lost(const Host *host) {
    return host_error(host, REFRACT_ERROR_CONTEXT_LOST, "the GL context is lost or not current");
}

/* A lost context leaves the result of a query unwritten. */
refract_status driver_check_alive(const Gl *gl, const Host *host) {
    return driver_integer(gl, GL_MAJOR_VERSION) ? REFRACT_OK : driver_lost(host);
}

void driver_complete_commands(const Gl *gl, const Host *host) {
    const GLuint64 five_seconds = 5000000000;
    GLsync fence = gl->FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    if (gl->ClientWaitSync(fence, GL_SYNC_FLUSH_COMMANDS_BIT, five_seconds) == GL_TIMEOUT_EXPIRED) {
        const Host lenient = lenient_host(host);
        host_error(&lenient, REFRACT_ERROR_CONTEXT_LOST,
                   "a worker's fence was not reached in five seconds");
    }
    gl->DeleteSync(fence);
}

const char *driver_string(const Gl *gl, Identity identity) {
    static const GLenum names[IDENTITY_COUNT] = {GL_VENDOR, GL_RENDERER, GL_VERSION};
    const GLubyte *string = gl->GetString(names[identity]);
    return string ? (const char *)string : "";
}

GLint driver_integer(const Gl *gl, GLenum name) {
    GLint value = 0;
    gl->GetIntegerv(name, &value);
    return value;
}

static const char *offered_extension(const Gl *gl, GLint index) {
    const GLubyte *name = gl->GetStringi(GL_EXTENSIONS, (GLuint)index);
    return name ? (const char *)name : "";
}

bool driver_offers(const Gl *gl, const char *extension) {
    GLint left = driver_integer(gl, GL_NUM_EXTENSIONS);
    while (left > 0 && strcmp(offered_extension(gl, left - 1), extension) != 0) {
        left--;
    }
    return left > 0;
}

static const char *missing_function(const Gl *gl) {
#define FUNCTION(name)     \
    if (!gl->name) {       \
        return "gl" #name; \
    }
#include "gl/functions.inc"
#undef FUNCTION
    return NULL;
}

/* Without glGetStringi glad loads the core functions and stops. Its list of extensions would come
 * from malloc, and it would crash on the null that a lost context gives for one. */
static GLADapiproc load_function(void *context, const char *name) {
    const refract_device_info *info = context;
    return strcmp(name, "glGetStringi") != 0 ? info->get_proc_address(info->user, name) : NULL;
}

refract_status driver_load(const Host *host, const refract_device_info *info, Gl *gl) {
    refract_device_info loader = *info;
    *gl = (Gl){0};
    gladLoadGLContextUserPtr(gl, load_function, &loader);
    if (!gl->GetString) {
        return driver_lacks(host, "glGetString", "the driver lacks glGetString");
    }
    gl->GetStringi = (PFNGLGETSTRINGIPROC)info->get_proc_address(info->user, "glGetStringi");
    const char *version = driver_string(gl, IDENTITY_VERSION);
    if (!*version) {
        return driver_lost(host);
    }
    if (!gl->VERSION_4_5) {
        return driver_lacks(host, "OpenGL 4.5", "OpenGL 4.5 is needed, and the context is '%s'",
                            version);
    }
    const char *missing = missing_function(gl);
    if (missing) {
        return driver_lacks(host, missing, "the driver lacks %s", missing);
    }
    /* GLX and EGL may give an address for a function that the driver lacks. */
    if (!gl->SpecializeShader && driver_offers(gl, "GL_ARB_gl_spirv")) {
        gl->SpecializeShader =
            (PFNGLSPECIALIZESHADERPROC)info->get_proc_address(info->user, "glSpecializeShaderARB");
    }
    return REFRACT_OK;
}

static bool subgroups_are_whole(const Gl *gl) {
    const GLint stages = GL_VERTEX_SHADER_BIT | GL_TESS_CONTROL_SHADER_BIT |
                         GL_TESS_EVALUATION_SHADER_BIT | GL_GEOMETRY_SHADER_BIT |
                         GL_FRAGMENT_SHADER_BIT | GL_COMPUTE_SHADER_BIT;
    const GLint features = GL_SUBGROUP_FEATURE_BASIC_BIT_KHR | GL_SUBGROUP_FEATURE_VOTE_BIT_KHR |
                           GL_SUBGROUP_FEATURE_BALLOT_BIT_KHR | GL_SUBGROUP_FEATURE_SHUFFLE_BIT_KHR;
    return (driver_integer(gl, GL_SUBGROUP_SUPPORTED_STAGES_KHR) & stages) == stages &&
           (driver_integer(gl, GL_SUBGROUP_SUPPORTED_FEATURES_KHR) & features) == features;
}

static void read_extensions(const Gl *gl, Profile *profile) {
    uint32_t *has = profile->extensions;
    const GLint count = driver_integer(gl, GL_NUM_EXTENSIONS);
    for (GLint index = 0; index < count; index++) {
        const char *name = offered_extension(gl, index);
        for (Extension extension = 0; extension < EXTENSION_COUNT; extension++) {
            has[extension] |= strcmp(name, extension_name(extension)) == 0;
        }
    }
    /* An extension counts only if the driver has all that the compiler uses with it. */
    has[ARB_gl_spirv] = gl->SpecializeShader != NULL;
    has[ARB_shader_ballot] &= has[ARB_gpu_shader_int64];
    has[NV_shader_atomic_int64] &= has[ARB_gpu_shader_int64];
    if (has[KHR_shader_subgroup]) {
        profile->limits[LIMIT_SUBGROUP_SIZE] = (uint32_t)driver_integer(gl, GL_SUBGROUP_SIZE_KHR);
        has[KHR_shader_subgroup] = subgroups_are_whole(gl);
    }
}

#define IN_EVERY_STAGE(what)                                                         \
    GL_MAX_VERTEX_##what, GL_MAX_TESS_CONTROL_##what, GL_MAX_TESS_EVALUATION_##what, \
        GL_MAX_GEOMETRY_##what, GL_MAX_FRAGMENT_##what, GL_MAX_COMPUTE_##what
#define GL_MAX_FRAGMENT_TEXTURE_IMAGE_UNITS GL_MAX_TEXTURE_IMAGE_UNITS

/* Each number is the least of its queries. A 0 is passed over: it is a stage that has no storage
 * blocks or images at all, and must not take them from the others. */
static const struct LimitQuery {
    Limit limit;
    uint32_t unit;
    GLenum queries[REFRACT_STAGE_COUNT];
} limits[] = {
    {LIMIT_UNIFORM_BLOCKS, 1, {IN_EVERY_STAGE(UNIFORM_BLOCKS)}},
    {LIMIT_UNIFORM_BINDINGS, 1, {GL_MAX_UNIFORM_BUFFER_BINDINGS}},
    {LIMIT_UNIFORM_BLOCK_BYTES, 1, {GL_MAX_UNIFORM_BLOCK_SIZE}},
    {LIMIT_STORAGE_BLOCKS, 1, {IN_EVERY_STAGE(SHADER_STORAGE_BLOCKS)}},
    {LIMIT_STORAGE_BINDINGS, 1, {GL_MAX_SHADER_STORAGE_BUFFER_BINDINGS}},
    {LIMIT_TEXTURES, 1, {IN_EVERY_STAGE(TEXTURE_IMAGE_UNITS)}},
    {LIMIT_TEXTURE_BINDINGS, 1, {GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS}},
    {LIMIT_IMAGES, 1, {IN_EVERY_STAGE(IMAGE_UNIFORMS)}},
    {LIMIT_IMAGE_BINDINGS, 1, {GL_MAX_IMAGE_UNITS}},
    {LIMIT_VERTEX_INPUTS, 1, {GL_MAX_VERTEX_ATTRIBS}},
    {LIMIT_VARYINGS, 4, {GL_MAX_VERTEX_OUTPUT_COMPONENTS, GL_MAX_FRAGMENT_INPUT_COMPONENTS}},
    {LIMIT_SHARED_BYTES, 1, {GL_MAX_COMPUTE_SHARED_MEMORY_SIZE}},
    {LIMIT_WORKGROUP_INVOCATIONS, 1, {GL_MAX_COMPUTE_WORK_GROUP_INVOCATIONS}},
    {LIMIT_GEOMETRY_VERTICES, 1, {GL_MAX_GEOMETRY_OUTPUT_VERTICES}},
    {LIMIT_GEOMETRY_COMPONENTS, 1, {GL_MAX_GEOMETRY_TOTAL_OUTPUT_COMPONENTS}},
};

static uint32_t read_limit(const Gl *gl, const struct LimitQuery *limit) {
    GLint least = 0;
    for (size_t index = 0; index < COUNT_OF(limit->queries) && limit->queries[index]; index++) {
        const GLint value = driver_integer(gl, limit->queries[index]);
        if (value > 0 && (least == 0 || value < least)) {
            least = value;
        }
    }
    return (uint32_t)least / limit->unit;
}

static uint32_t stages_without(const Gl *gl, const GLenum queries[REFRACT_STAGE_COUNT]) {
    uint32_t stages = 0;
    for (uint32_t stage = 0; stage < REFRACT_STAGE_COUNT; stage++) {
        stages |= driver_integer(gl, queries[stage]) ? 0 : 1U << stage;
    }
    return stages;
}

Profile driver_profile(const Gl *gl) {
    Profile profile = profile_plain();
    for (Identity identity = 0; identity < IDENTITY_COUNT; identity++) {
        profile_set_identity(&profile, identity, slice_of(driver_string(gl, identity)));
    }
    read_extensions(gl, &profile);
    for (size_t index = 0; index < COUNT_OF(limits); index++) {
        profile.limits[limits[index].limit] = read_limit(gl, &limits[index]);
    }
    profile.limits[LIMIT_STAGES_WITHOUT_STORAGE] =
        stages_without(gl, (GLenum[]){IN_EVERY_STAGE(SHADER_STORAGE_BLOCKS)});
    profile.limits[LIMIT_STAGES_WITHOUT_IMAGES] =
        stages_without(gl, (GLenum[]){IN_EVERY_STAGE(IMAGE_UNIFORMS)});
    known_drivers_apply(&profile);
    return profile;
}
