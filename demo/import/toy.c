#include "import/toy.h"

#include "common/words.h"
#include "import/glsl_text.h"

#include <string.h>

#define WIDTH "800"
#define HEIGHT "450"
enum { NOISE_ACROSS = 256 };

/* All of it counts as line 1, so that no error in it seems to lie beyond one in the text. */
static const char shadertoy_start[] =
    "#version 460\n"
    "#define HW_PERFORMANCE 1\n"
    "#define texture2D texture\n"
    "#line 1\n"
    "uniform vec3 iResolution, iChannelResolution[4];"
    "uniform float iTime, iGlobalTime, iTimeDelta, iChannelTime[4];"
    "uniform float iFrameRate = 60, iSampleRate = 44100;"
    "uniform int iFrame;"
    "uniform vec4 iMouse, iDate;"
    "uniform sampler2D iChannel0, iChannel1, iChannel2, iChannel3;"
    "out vec4 refract_color;\n"
    "#line 1\n";

/* Its names are ones that the text's macros are unlikely to have. */
static const char shadertoy_end[] = "\nvoid main() {"
                                    "vec2 refract_place = gl_FragCoord.xy;"
                                    "refract_color = vec4(0);"
                                    "mainImage(refract_color, refract_place);"
                                    "refract_color[3] = 1; }\n";

/* Shadertoy's names, then those of The Book of Shaders, and those of GLSL Sandbox. */
static const struct {
    const char *name, *value;
} conventions[] = {
    {"iTime", "seconds"},
    {"iGlobalTime", "seconds"},
    {"iTimeDelta", "step"},
    {"iFrame", "frame"},
    {"iMouse", "drag"},
    {"iResolution", "f32 " WIDTH " " HEIGHT " 1"},
    {"iChannelResolution", "f32 256 256 1 256 256 1 256 256 1 256 256 1"},
    {"u_time", "seconds"},
    {"u_mouse", "pointer"},
    {"u_resolution", "f32 " WIDTH " " HEIGHT},
    {"time", "seconds"},
    {"mouse", "pointer_share"},
    {"resolution", "f32 " WIDTH " " HEIGHT},
};

char *toy_complete(const char *glsl) {
    if (!glsl_has_function(glsl, "mainImage") || glsl_has_function(glsl, "main")) {
        return NULL;
    }
    char *whole = format_text("%s%s%s", shadertoy_start, glsl, shadertoy_end);
    glsl_drop_version(whole + sizeof shadertoy_start - 1);
    return whole;
}

/* A sampler with no binding has unit 0. */
static void print_noise(FILE *scene) {
    fprintf(scene, "texture noise 2d rgba8 %d %d 1 1\ntexels noise 0 hex ", NOISE_ACROSS,
            NOISE_ACROSS);
    uint32_t state = 1;
    for (uint32_t texel = 0; texel < NOISE_ACROSS * NOISE_ACROSS; texel++) {
        state ^= state << 13;
        state ^= state >> 17;
        state ^= state << 5;
        fprintf(scene, "%08x", state);
    }
    fputs("\nsampler smooth min=linear mag=linear wrap=repeat\nbind all texture 0 noise smooth\n",
          scene);
}

char *toy_scene(const char *glsl) {
    TextStream stream;
    FILE *scene = text_stream_open(&stream);
    /* Whatever inputs the shader has take the first locations, and so get its place in the picture.
     */
    fputs("scene 1\nsize " WIDTH " " HEIGHT "\nglsl vertex\n#version 450\n"
          "layout(location = 0) out vec4 refract_place[8];\n"
          "void main() {\n"
          "    vec2 place = vec2(gl_VertexID & 2, gl_VertexID << 1 & 2);\n"
          "    for (int i = 0; i < 8; i++) refract_place[i] = vec4(place, 0, 1);\n"
          "    gl_Position = vec4(place * 2 - 1, 0, 1);\n"
          "}\nend\n",
          scene);
    if (strstr(glsl, "iChannel") || has_identifier(glsl, "sampler2D")) {
        print_noise(scene);
    }
    fputs("frame\n", scene);
    for (size_t row = 0; row < COUNT_OF(conventions); row++) {
        fprintf(scene, "uniform %s %s\n", conventions[row].name, conventions[row].value);
    }
    fputs("clear 0 0 0 1\ndraw triangles 0 3\nglsl fragment\n", scene);
    for (size_t row = 0; row < COUNT_OF(conventions); row++) {
        fprintf(scene, "%s\n", conventions[row].name);
    }
    fputs("end\n", scene);
    return text_stream_close(&stream);
}
