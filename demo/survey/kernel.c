#include "survey/kernel.h"

#include "scene/player.h"

#include <stdlib.h>

enum { OPERAND_BUFFER, RESULT_BUFFER };

static char *scene_text(const Kernel *kernel, size_t count) {
    static const char *const types[SCALAR_COUNT] = {
        [SCALAR_U32] = "uint", [SCALAR_I32] = "int", [SCALAR_F32] = "float"};
    return format_text(
        "scene 1\n"
        "glsl compute\n"
        "#version 450\n"
        "%s%s%s\n"
        "#define TYPE %s\n"
        "layout(local_size_x = 1) in;\n"
        "layout(std430, binding = 0) readonly buffer Operands { TYPE operands[][3]; };\n"
        "layout(std430, binding = 1) writeonly buffer Results { uint results[]; };\n"
        "layout(binding = 0) uniform sampler2D ramp;\n"
        "uint bits(uint value) { return value; }\n"
        "uint bits(int value) { return uint(value); }\n"
        "uint bits(float value) { return floatBitsToUint(value); }\n"
        "void main() {\n"
        "    uint row = gl_GlobalInvocationID.x;\n"
        "    TYPE a = operands[row][0], b = operands[row][1], c = operands[row][2];\n"
        "    results[row] = bits(%s);\n"
        "}\n"
        "end\n"
        "buffer operands %zu\n"
        "buffer results %zu\n"
        "texture ramp 2d r32f 4 1 1 1\n"
        "texels ramp 0 f32 0 1 2 3\n"
        "sampler nearest\n"
        "bind all storage 0 operands\n"
        "bind all storage 1 results\n"
        "bind all texture 0 ramp nearest\n"
        "dispatch %zu 1 1\n",
        kernel->extension ? "#extension " : "", kernel->extension ? kernel->extension : "",
        kernel->extension ? " : require" : "", types[kernel->operand_type], kernel->expression,
        count * sizeof(Operands), count * sizeof(uint32_t), count);
}

bool kernel_run(const Kernel *kernel, const Operands *operands, uint32_t *results, size_t count,
                Problem *problem) {
    char *text = scene_text(kernel, count);
    Scene *scene = scene_parse("kernel", text, strlen(text), problem);
    Player *player = scene ? player_create(&(PlayerInfo){.scene = scene}, problem) : NULL;
    Executor *executor = player ? player_executor(player) : NULL;
    const Command write = {
        .kind = COMMAND_WRITE,
        .contents = {.object = OPERAND_BUFFER,
                     .data = {.bytes = (const uint8_t *)operands,
                              .size = count * sizeof *operands}},
    };
    const bool done = executor && scene_step(scene, &write, executor, problem) &&
                      scene_play(scene, executor, problem) &&
                      executor->read_buffer(executor, RESULT_BUFFER, 0, count * sizeof *results,
                                            results, problem);
    player_destroy(player);
    scene_free(scene);
    free(text);
    return done;
}
