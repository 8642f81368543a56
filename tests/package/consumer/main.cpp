// usage: emulator [PLUGIN]. Draws through the examples of docs/adapting.md, prints a pixel, and
// writes captured.scene. With $DRAW_EARLY it draws before a compile has ended instead.
#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>

#include "adapting.inc"

#include <climits>
#include <cstdlib>
#include <deque>
#include <filesystem>
#include <fstream>

namespace {

using guest::Node;
using guest::Value;

std::deque<guest::Instruction> instructions;
guest::Block vertex_code, entry, header, body, tail, straight;
int lifts;

Value number(uint64_t bits) {
    return {nullptr, bits, nullptr};
}

Value real(float value) {
    uint32_t bits;
    std::memcpy(&bits, &value, sizeof bits);
    return number(bits);
}

Value emit(guest::Block &block, const char *opcode, std::vector<Value> arguments,
           uint32_t phi_type = 0) {
    instructions.push_back({opcode, arguments, phi_type, false});
    block.instructions.push_back(&instructions.back());
    return {&instructions.back(), 0, nullptr};
}

Value from(Value value, const guest::Block &block) {
    value.from = &block;
    return value;
}

guest::Program covering_triangle() {
    const Value id =
        emit(vertex_code, "GetAttributeU32", {number(REFRACT_ATTRIBUTE_VERTEX_ID), number(0)});
    for (uint32_t axis = 0; axis < 2; axis++) {
        const Value far = emit(vertex_code, "IEqual", {id, number(axis + 1)});
        const Value place = emit(vertex_code, "SelectF32", {far, real(3), real(-1)});
        emit(vertex_code, "SetAttribute",
             {number(REFRACT_ATTRIBUTE_POSITION + axis), place, number(0)});
    }
    return {REFRACT_STAGE_VERTEX,
            {},
            {{Node::Code, &vertex_code, {}}, {Node::Return, nullptr, {}}},
            0,
            {}};
}

// Every bit of its mask is set, the reserved ones too.
guest::Program passing_through() {
    return {REFRACT_STAGE_GEOMETRY,
            {},
            {{Node::Return, nullptr, {}}},
            REFRACT_TOPOLOGY_TRIANGLES,
            std::bitset<512>().set()};
}

// Red is a constant, green twice that, and blue the sum that a loop makes of it.
guest::Program summing_loop() {
    const Value step = emit(entry, "GetCbufF32", {number(3), number(0)});
    const Value sum = emit(header, "Phi", {from(real(0), entry)}, REFRACT_TYPE_F32);
    guest::Instruction &phi = instructions.back();
    const Value next = emit(body, "FPAdd32", {sum, step});
    phi.arguments.push_back(from(next, body));
    const Value goes_on = emit(body, "FPOrdLessThan32", {next, real(0.5F)});
    const Value channels[] = {step, emit(tail, "FPAdd32", {step, step}), next};
    for (uint32_t channel = 0; channel < 3; channel++) {
        emit(tail, "SetFragColor", {number(0), number(channel), channels[channel]});
    }
    return {REFRACT_STAGE_FRAGMENT,
            {{3, 70000}},
            {{Node::Code, &entry, {}},
             {Node::Code, &header, {}},
             {Node::Loop, nullptr, {}},
             {Node::Code, &body, {}},
             {Node::Repeat, nullptr, goes_on},
             {Node::Code, &tail, {}},
             {Node::Return, nullptr, {}}},
            0,
            {}};
}

// Blue is the constant, and green twice that.
guest::Program doubling() {
    const Value constant = emit(straight, "GetCbufF32", {number(3), number(0)});
    const Value channels[] = {real(1), emit(straight, "FPAdd32", {constant, constant}), constant};
    for (uint32_t channel = 0; channel < 3; channel++) {
        emit(straight, "SetFragColor", {number(0), number(channel), channels[channel]});
    }
    return {REFRACT_STAGE_FRAGMENT,
            {{3, 16}},
            {{Node::Code, &straight, {}}, {Node::Return, nullptr, {}}},
            0,
            {}};
}

std::vector<guest::Program> lift_interpretable() {
    return {covering_triangle(), doubling()};
}

std::vector<guest::Program> lift() {
    lifts++;
    return {covering_triangle(), passing_through(), summing_loop()};
}

void make_context() {
    const EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 5,
                                 EGL_NONE};
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
    eglInitialize(display, nullptr, nullptr);
    eglBindAPI(EGL_OPENGL_API);
    eglMakeCurrent(display, nullptr, nullptr,
                   eglCreateContext(display, EGL_NO_CONFIG_KHR, nullptr, attributes));
}

void make_target() {
    GLuint texture, framebuffer;
    glCreateTextures(GL_TEXTURE_2D, 1, &texture);
    glTextureStorage2D(texture, 1, GL_RGBA8, 8, 8);
    glClearTexImage(texture, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    glCreateFramebuffers(1, &framebuffer);
    glNamedFramebufferTexture(framebuffer, GL_COLOR_ATTACHMENT0, texture, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, 8, 8);
}

void make_vertex_arrays() {
    const float vertex[4] = {0, 0, 0, 1};
    GLuint vertex_array, buffer;
    glCreateVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    glCreateBuffers(1, &buffer);
    glNamedBufferStorage(buffer, sizeof vertex, vertex, 0);
    for (GLuint index = 0; index < 16; index++) {
        set_unused(index, buffer);
    }
}

// Clears the target for the next draw.
std::string take_pixel() {
    uint8_t pixel[4] = {};
    glReadPixels(4, 4, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel);
    glClear(GL_COLOR_BUFFER_BIT);
    if (glGetError() != GL_NO_ERROR) {
        throw std::runtime_error("GL has an error");
    }
    return std::to_string(pixel[0]) + " " + std::to_string(pixel[1]) + " " +
           std::to_string(pixel[2]);
}

bool is_stored(const std::string &key) {
    UserData data;
    return find_stored(key, data);
}

void draw_and_capture(const ConstantBuffers &bound) {
    Pipeline pipeline = request("first", lift);
    if (std::getenv("LOSE_ENTRIES")) {
        std::filesystem::remove_all("cache/entries");
    }
    while (!is_ready(pipeline) || !is_stored("first")) {
        begin_frame();
    }
    const std::vector<refract_binding> bindings = gather(pipeline, bound);
    std::ofstream("captured.scene") << capture("first", bindings, 3);
    draw(pipeline, bindings, 3);
    std::printf("lifted %d, drew %s\n", lifts, take_pixel().c_str());
}

void try_draw(const char *label, Pipeline &pipeline, const ConstantBuffers &bound, GLsizei count) {
    static const char *const tiers[] = {"waiting", "interpreted", "compiled"};
    if (is_ready(pipeline)) {
        draw(pipeline, gather(pipeline, bound), count);
    }
    auto info = sized<refract_tier_info>();
    check(api->pipeline_tier(instance, pipeline.handle, &info));
    std::printf("%s: %s, drew %s\n", label, tiers[info.tier], take_pixel().c_str());
}

// There are no workers, so nothing compiles between two calls of begin_frame.
void draw_early(const ConstantBuffers &bound) {
    while (api->interpreter_poll(instance, device) == REFRACT_PENDING) {
        begin_frame();
    }
    Pipeline pipeline = request("early", lift_interpretable);
    try_draw("early", pipeline, bound, 3);
    try_draw("huge", pipeline, bound, INT_MAX);
    check(api->pipeline_wait(instance, pipeline.handle));
    try_draw("late", pipeline, bound, 3);
}

} // namespace

int main(int argc, char **argv) {
    make_context();
    start(argc > 1 ? argv[1] : nullptr, "cache",
          [](void *, const char *name) { return eglGetProcAddress(name); });
    make_target();
    make_vertex_arrays();
    const float constants[4] = {0.2F};
    ConstantBuffers bound = {};
    refract_binding &buffer = bound[REFRACT_STAGE_FRAGMENT][3];
    glCreateBuffers(1, &buffer.object);
    glNamedBufferStorage(buffer.object, sizeof constants, constants, 0);
    buffer.bytes = sizeof constants;

    (std::getenv("DRAW_EARLY") ? draw_early : draw_and_capture)(bound);
    stop();
}
