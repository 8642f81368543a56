/* Fixed-function state, where it is not as a scene starts. */
#include "capture/parts.h"

/* Whether any viewport but the first can be drawn to. */
static bool picks_viewports(const Capture *capture) {
    static const uint32_t attributes[] = {REFRACT_ATTRIBUTE_VIEWPORT_INDEX,
                                          REFRACT_ATTRIBUTE_VIEWPORT_MASK};
    bool picks = false;
    for (uint32_t stage = 0; stage < REFRACT_STAGE_FRAGMENT; stage++) {
        const Module *module = capture->subject->request->modules[stage];
        for (size_t index = 0; module && index < COUNT_OF(attributes); index++) {
            picks |= module->interface.outputs[attributes[index] / 4] >> attributes[index] % 4 & 1;
        }
    }
    return picks;
}

/* Up to four numbers of indexed state. */
typedef struct Numbers {
    float at[4];
} Numbers;

static Numbers indexed(const Gl *gl, GLenum name, uint32_t index) {
    Numbers numbers = {0};
    gl->GetFloati_v(name, index, numbers.at);
    return numbers;
}

static bool equal(Numbers left, Numbers right) {
    return left.at[0] == right.at[0] && left.at[1] == right.at[1] && left.at[2] == right.at[2] &&
           left.at[3] == right.at[3];
}

static void write_viewport(Capture *capture, uint32_t index) {
    const Numbers exact = indexed(capture->gl, GL_VIEWPORT, index);
    if (equal(exact, (Numbers){{0, 0, (float)capture->width, (float)capture->height}})) {
        return;
    }
    uint32_t whole[4];
    bool is_exact = true;
    for (size_t side = 0; side < 4; side++) {
        const float most = (float)(SCENE_MAX_TEXELS_ACROSS - (side < 2 ? 0 : whole[side - 2]));
        const float value = exact.at[side];
        whole[side] = (uint32_t)(value < 0 ? 0 : value > most ? most : value);
        is_exact &= (float)whole[side] == value;
    }
    if (!is_exact) {
        write_omission(capture, "the fractions or the overhang of viewport %u", index);
    }
    text_format(capture->text, "viewport %u %u %u %u %u\n", index, whole[0], whole[1], whole[2],
                whole[3]);
}

static void write_scissor(Capture *capture) {
    GLint box[4];
    capture->gl->GetIntegerv(GL_SCISSOR_BOX, box);
    for (size_t axis = 0; axis < 2; axis++) {
        if (box[axis] < 0) {
            box[axis + 2] = box[axis + 2] + box[axis] > 0 ? box[axis + 2] + box[axis] : 0;
            box[axis] = 0;
        }
    }
    text_format(capture->text, "enable scissor_test\nscissor %d %d %d %d\n", box[0], box[1], box[2],
                box[3]);
}

static void write_viewports(Capture *capture) {
    const Gl *gl = capture->gl;
    const bool scissors = gl->IsEnabledi(GL_SCISSOR_TEST, 0);
    const Numbers range = indexed(gl, GL_DEPTH_RANGE, 0);
    bool alike = true;
    for (uint32_t index = 0; index < (picks_viewports(capture) ? SCENE_MAX_VIEWPORTS : 1);
         index++) {
        write_viewport(capture, index);
        alike &= equal(indexed(gl, GL_DEPTH_RANGE, index), range) &&
                 gl->IsEnabledi(GL_SCISSOR_TEST, index) == scissors &&
                 (!scissors ||
                  equal(indexed(gl, GL_SCISSOR_BOX, index), indexed(gl, GL_SCISSOR_BOX, 0)));
    }
    if (!alike) {
        write_omission(capture, "how later viewports differ in scissor or depth range");
    }
    if (scissors) {
        write_scissor(capture);
    }
    if (range.at[0] != 0 || range.at[1] != 1) {
        write_reals(capture, "depth_range", range.at, 2);
    }
}

static void write_switches(Capture *capture) {
    static const struct {
        GLenum name;
        const char *word;
    } switches[] = {
#define SWITCH(value, word, gl) {gl, word},
        SCENE_SWITCHES(SWITCH)
#undef SWITCH
    };
    for (size_t index = 0; index < COUNT_OF(switches); index++) {
        const GLenum name = switches[index].name;
        /* These are written beside the settings that they depend on. */
        const bool is_elsewhere = name == GL_DEPTH_TEST || name == GL_SCISSOR_TEST ||
                                  name == GL_PRIMITIVE_RESTART_FIXED_INDEX;
        const uint32_t distance = name - GL_CLIP_DISTANCE0;
        const bool is_overruled =
            distance < CLIP_DISTANCES &&
            capture->subject->request->state.disabled_clip_distances >> distance & 1;
        if (!is_elsewhere && !is_overruled && capture->gl->IsEnabled(name)) {
            text_format(capture->text, "enable %s\n", switches[index].word);
        }
    }
}

static void write_rasterizer(Capture *capture) {
    static const struct {
        StateName state;
        GLenum name;
        GLint at_first;
    } choices[] = {
        {STATE_cull, GL_CULL_FACE_MODE, GL_BACK},
        {STATE_front_face, GL_FRONT_FACE, GL_CCW},
        {STATE_provoking_vertex, GL_PROVOKING_VERTEX, GL_LAST_VERTEX_CONVENTION},
        {STATE_depth_write, GL_DEPTH_WRITEMASK, GL_TRUE},
    };
    const Gl *gl = capture->gl;
    for (size_t index = 0; index < COUNT_OF(choices); index++) {
        const GLint value = driver_integer(gl, choices[index].name);
        if (value != choices[index].at_first) {
            write_state(capture, choices[index].state, &value);
        }
    }
    const GLint clip[] = {driver_integer(gl, GL_CLIP_ORIGIN),
                          driver_integer(gl, GL_CLIP_DEPTH_MODE)};
    if (clip[0] == GL_UPPER_LEFT || clip[1] == GL_ZERO_TO_ONE) {
        write_state(capture, STATE_clip_control, clip);
    }
    if (gl->IsEnabled(GL_POLYGON_OFFSET_FILL)) {
        float offset[2];
        gl->GetFloatv(GL_POLYGON_OFFSET_FACTOR, &offset[0]);
        gl->GetFloatv(GL_POLYGON_OFFSET_UNITS, &offset[1]);
        write_reals(capture, "polygon_offset", offset, 2);
    }
    /* With no depth buffer GL's test passes, but a scene always has one. */
    if (capture->has_depth && gl->IsEnabled(GL_DEPTH_TEST)) {
        text_format(capture->text, "enable depth_test\ndepth_compare %s\n",
                    comparison_word((GLenum)driver_integer(gl, GL_DEPTH_FUNC)));
    }
}

static bool samples_cubes(const Capture *capture) {
    for (uint32_t index = 0; index < capture->textures.count; index++) {
        const uint32_t target = capture->textures.items[index].target;
        if (target == REFRACT_TARGET_CUBE || target == REFRACT_TARGET_CUBE_ARRAY) {
            return true;
        }
    }
    return false;
}

static void write_omissions(Capture *capture) {
    const Gl *gl = capture->gl;
    const bool multisampled = driver_integer(gl, GL_SAMPLE_BUFFERS);
    GLint polygon_mode[2];
    gl->GetIntegerv(GL_POLYGON_MODE, polygon_mode);
    float line_width = 1;
    gl->GetFloatv(GL_LINE_WIDTH, &line_width);
    const struct {
        bool applies;
        const char *what;
    } omissions[] = {
        {capture->has_stencil && gl->IsEnabled(GL_STENCIL_TEST), "the stencil test"},
        {gl->IsEnabled(GL_COLOR_LOGIC_OP), "the logical operation"},
        {polygon_mode[0] != GL_FILL, "the polygon mode"},
        {line_width != 1, "the line width"},
        {gl->IsEnabled(GL_LINE_SMOOTH) || gl->IsEnabled(GL_POLYGON_SMOOTH), "smoothing"},
        {capture->subject->info->mode == GL_POINTS && !gl->IsEnabled(GL_PROGRAM_POINT_SIZE),
         "GL's fixed point size"},
        {multisampled &&
             (!gl->IsEnabled(GL_MULTISAMPLE) || gl->IsEnabled(GL_SAMPLE_SHADING) ||
              gl->IsEnabled(GL_SAMPLE_ALPHA_TO_COVERAGE) || gl->IsEnabled(GL_SAMPLE_ALPHA_TO_ONE) ||
              gl->IsEnabled(GL_SAMPLE_COVERAGE) || gl->IsEnabled(GL_SAMPLE_MASK)),
         "the multisampling settings"},
        {driver_integer(gl, GL_TRANSFORM_FEEDBACK_ACTIVE), "transform feedback"},
        {samples_cubes(capture) && !gl->IsEnabled(GL_TEXTURE_CUBE_MAP_SEAMLESS),
         "the seams of cube maps"},
    };
    for (size_t index = 0; index < COUNT_OF(omissions); index++) {
        if (omissions[index].applies) {
            write_omission(capture, "%s", omissions[index].what);
        }
    }
}

void write_fixed_state(Capture *capture) {
    write_viewports(capture);
    write_switches(capture);
    write_rasterizer(capture);
    write_omissions(capture);
}
