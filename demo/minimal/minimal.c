/* The smallest whole host: it builds a shader, binds a constant buffer and a texture, draws, and
 * writes a PNG. usage: refract-minimal [OUTPUT.png [PLUGIN]] */
#include "common/context.h" /* any way to get a GL 4.5 context will do */

#include <glad/gl.h>
#include <refract/loader.h>
#include <stb_image_write.h>
#include <stdlib.h>

enum { SIZE = 256 };

static const refract_api *api;
static refract_instance *instance;

static void REFRACT_CALL print_diagnostic(void *user, const refract_diagnostic *diagnostic) {
    fprintf(user, "refract: %s\n%s", diagnostic->message, diagnostic->driver_log);
}

static void check(refract_status status) {
    if (status != REFRACT_OK) {
        exit(EXIT_FAILURE); /* the log callback has said why */
    }
}

/* A module can come from text. This one covers the target with one triangle. */
static refract_module parse_vertex_shader(void) {
    static const char text[] = "%id = GetAttributeU32 VertexId, 0\n"
                               "%right = IEqual %id, 1\n"
                               "%top = IEqual %id, 2\n"
                               "%x = SelectF32 %right, 3.0, -1.0\n"
                               "%y = SelectF32 %top, 3.0, -1.0\n"
                               "SetAttribute PositionX, %x, 0\n"
                               "SetAttribute PositionY, %y, 0\n"
                               "return\n";
    const refract_parse_info info = {sizeof info, REFRACT_STAGE_VERTEX, .text = text,
                                     .text_bytes = sizeof text - 1};
    refract_module module;
    check(api->module_parse(instance, &info, &module));
    return module;
}

static refract_operand immediate(uint64_t bits) {
    return (refract_operand){REFRACT_OPERAND_IMMEDIATE, .value = bits};
}

/* Adds an instruction, and gives its result. Errors stick, so builder_finish reports them. */
static refract_operand add(refract_builder builder, uint32_t opcode,
                           const refract_operand *operands, uint32_t count) {
    static uint64_t last_id;
    const refract_instruction instruction = {sizeof instruction, opcode, ++last_id,
                                             .operand_count = count, .operands = operands};
    api->builder_add(instance, builder, &instruction);
    return (refract_operand){REFRACT_OPERAND_VALUE, .value = instruction.id};
}

#define ADD(opcode, ...)                                                \
    add(builder, REFRACT_OP_##opcode, (refract_operand[]){__VA_ARGS__}, \
        sizeof((refract_operand[]){__VA_ARGS__}) / sizeof(refract_operand))

/* An emulator uses the builder: colour = tint * texture(position * scale). */
static refract_module build_fragment_shader(void) {
    refract_builder builder;
    check(api->builder_create(instance, REFRACT_STAGE_FRAGMENT, "tinted texture", &builder));
    const refract_declaration cbuf = {sizeof cbuf, REFRACT_DECLARE_CBUF, .slot = 0, .bytes = 32};
    const refract_declaration texture = {sizeof texture, REFRACT_DECLARE_TEXTURE, .slot = 0,
                                         .target = REFRACT_TARGET_2D};
    api->builder_declare(instance, builder, &cbuf);
    api->builder_declare(instance, builder, &texture);

    const refract_operand zero = immediate(0);
    const refract_operand absent = {REFRACT_OPERAND_ABSENT, 0, 0};
    const refract_operand scale = ADD(GetCbufF32, zero, immediate(16));
    const refract_operand x = ADD(GetAttribute, immediate(REFRACT_ATTRIBUTE_POSITION), zero);
    const refract_operand y = ADD(GetAttribute, immediate(REFRACT_ATTRIBUTE_POSITION + 1), zero);
    const refract_operand u = ADD(FPMul32, x, scale);
    const refract_operand v = ADD(FPMul32, y, scale);
    const refract_operand coordinates = ADD(CompositeConstructF32x2, u, v);
    const refract_operand texel = ADD(ImageSampleImplicitLod, zero, coordinates, absent, absent);
    for (uint32_t channel = 0; channel < 4; channel++) {
        const refract_operand tint = ADD(GetCbufF32, zero, immediate(channel * 4));
        const refract_operand value = ADD(CompositeExtractF32x4, texel, immediate(channel));
        const refract_operand product = ADD(FPMul32, tint, value);
        ADD(SetFragColor, zero, immediate(channel), product);
    }
    add(builder, REFRACT_OP_Return, NULL, 0);

    refract_module module;
    check(api->builder_finish(instance, builder, &module));
    return module;
}

static GLuint make_texture(GLsizei size, const uint8_t *texels) {
    GLuint texture;
    glCreateTextures(GL_TEXTURE_2D, 1, &texture);
    glTextureStorage2D(texture, 1, GL_RGBA8, size, size);
    if (texels) {
        glTextureSubImage2D(texture, 0, 0, 0, size, size, GL_RGBA, GL_UNSIGNED_BYTE, texels);
    }
    return texture;
}

static void draw(refract_pipeline pipeline) {
    static const float constants[8] = {1.0F, 0.8F, 0.6F, 1.0F, 2.0F / SIZE};
    static const uint8_t texels[] = {255, 64,  0,   255, 255, 255, 255, 255,
                                     0,   128, 255, 255, 32,  0,   128, 255};
    GLuint buffer, framebuffer, vertex_array;
    glCreateBuffers(1, &buffer);
    glNamedBufferStorage(buffer, sizeof constants, constants, 0);
    glCreateFramebuffers(1, &framebuffer);
    glNamedFramebufferTexture(framebuffer, GL_COLOR_ATTACHMENT0, make_texture(SIZE, NULL), 0);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, SIZE, SIZE);
    glCreateVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);

    /* One binding for each declared resource: by stage, then kind, then slot. */
    const refract_binding bindings[] = {
        {.object = buffer, .bytes = sizeof constants},
        {.object = make_texture(2, texels)},
    };
    check(api->bind(instance, pipeline, bindings, 2, NULL));
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

static bool save(const char *path) {
    static uint8_t pixels[SIZE * SIZE * 4];
    glReadPixels(0, 0, SIZE, SIZE, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    stbi_flip_vertically_on_write(1);
    const bool saved = stbi_write_png(path, SIZE, SIZE, 4, pixels, 0);
    fprintf(saved ? stdout : stderr, saved ? "wrote %s\n" : "cannot write %s\n", path);
    return saved;
}

int main(int argc, char **argv) {
    if (argc > 1 && strcmp(argv[1], "--version") == 0) {
        printf("refract-minimal %u.%u\n", REFRACT_VERSION_MAJOR, REFRACT_VERSION_MINOR);
        return EXIT_SUCCESS;
    }
    if (argc > 3 || (argc > 1 && *argv[1] == '-')) {
        fputs("usage: refract-minimal [PICTURE.png [PLUGIN]]\n", stderr);
        return 2;
    }
    Problem problem = {0};
    Context *context = context_create(NULL, &problem);
    refract_library library;
    api = refract_load(&library, argc > 2 ? argv[2] : NULL);
    if (!context || !api) {
        fprintf(stderr, "%s\n", context ? library.error : problem.message);
        return EXIT_FAILURE;
    }

    const refract_instance_info host = {sizeof host, .user = stderr, .log = print_diagnostic};
    check(api->instance_create(&host, &instance));
    const refract_device_info gl = {sizeof gl, .get_proc_address = context_get_proc_address};
    refract_device device;
    check(api->device_create(instance, &gl, &device));
    check(api->device_probe(instance, device));

    refract_pipeline_info info = {.size = sizeof info};
    info.modules[REFRACT_STAGE_VERTEX] = parse_vertex_shader();
    info.modules[REFRACT_STAGE_FRAGMENT] = build_fragment_shader();
    refract_pipeline pipeline;
    check(api->pipeline_create(instance, device, &info, NULL, &pipeline));
    draw(pipeline);
    const bool saved = save(argc > 1 ? argv[1] : "minimal.png");

    check(api->device_destroy(instance, device, REFRACT_CONTEXT_CURRENT));
    api->instance_destroy(instance);
    refract_unload(&library);
    context_destroy(context);
    return saved ? EXIT_SUCCESS : EXIT_FAILURE;
}
