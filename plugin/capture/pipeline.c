/* The modules, the pipeline's state, and the values that shaders may ask for. Binding points are
 * left to whoever plays the scene, as another driver may have fewer. */
#include "capture/parts.h"

#include "ir/names.h"

#include <stdio.h>

static const char *const number_words[] = {"declared", "float", "uint", "sint"};

static void write_types(Capture *capture, const char *command, const uint8_t *numbers,
                        uint32_t count) {
    for (uint32_t index = 0; index < count; index++) {
        if (numbers[index]) {
            text_format(capture->text, "%s %u %s\n", command, index, number_words[numbers[index]]);
        }
    }
}

static void write_state(Capture *capture, const PipelineState *state) {
    static const char *const comparisons[] = {"always", "never",   "less",     "equal",
                                              "lequal", "greater", "notequal", "gequal"};
    const struct {
        bool applies;
        const char *line;
    } lines[] = {
        {state->flags & REFRACT_PIPELINE_UNOPTIMISED, "# It was not optimised: -O0."},
        {capture->subject->reflection->backend == REFRACT_BACKEND_SPIRV,
         "# It was compiled from SPIR-V: --backend spirv."},
        {state->flags & REFRACT_PIPELINE_SEPARABLE, "separable"},
        {state->flags & REFRACT_PIPELINE_ALLOW_DEGRADED, "allow_degraded on"},
        {state->flags & REFRACT_PIPELINE_CONVERT_DEPTH, "convert_depth on"},
        {state->accuracy == REFRACT_ACCURACY_EXACT, "accuracy exact"},
    };
    for (size_t index = 0; index < COUNT_OF(lines); index++) {
        if (lines[index].applies) {
            text_format(capture->text, "%s\n", lines[index].line);
        }
    }
    if (state->loop_limit) {
        text_format(capture->text, "loop_limit %u\n", state->loop_limit);
    }
    if (state->alpha_test != REFRACT_COMPARE_ALWAYS) {
        char command[32];
        snprintf(command, sizeof command, "alpha_test %s", comparisons[state->alpha_test]);
        write_reals(capture, command, &state->alpha_reference, 1);
    }
    if (state->point_size != 0) {
        write_reals(capture, "point_size", &state->point_size, 1);
    }
    write_types(capture, "input_type", state->input_numbers, REFRACT_MAX_GENERICS);
    write_types(capture, "color_type", state->color_numbers, REFRACT_MAX_COLORS);
}

static void write_scaled(Capture *capture, uint32_t stage, const char *kind, uint64_t slots) {
    if (!slots) {
        return;
    }
    text_format(capture->text, "scaled %s %s", name_of(REFRACT_NAMES_STAGE, stage), kind);
    for (; slots; slots &= slots - 1) {
        text_format(capture->text, " %d", __builtin_ctzll(slots));
    }
    text_add_char(capture->text, '\n');
}

static void write_values(Capture *capture, const refract_draw_values *values) {
    if (values->y_direction < 0) {
        text_add(capture->text, "y_direction -1\n");
    }
    if (values->resolution_down_factor > 0) {
        write_reals(capture, "resolution_down_factor", &values->resolution_down_factor, 1);
    }
    if (!all_zeros((const uint8_t *)values->render_area, sizeof values->render_area)) {
        write_reals(capture, "render_area", values->render_area, COUNT_OF(values->render_area));
    }
    for (uint32_t stage = 0; stage < REFRACT_STAGE_COUNT; stage++) {
        write_scaled(capture, stage, "texture", values->scaled_textures[stage]);
        write_scaled(capture, stage, "image", values->scaled_images[stage]);
    }
}

void write_pipeline(Capture *capture) {
    const Request *request = capture->subject->request;
    for (uint32_t stage = 0; stage < REFRACT_STAGE_COUNT; stage++) {
        if (request->modules[stage]) {
            text_add_char(capture->text, '\n');
            write_comment(capture, "# ", slice_of(request->modules[stage]->body.name));
            text_format(capture->text, "shader %s\n", name_of(REFRACT_NAMES_STAGE, stage));
            module_print(request->modules[stage], capture->text);
            text_add(capture->text, "end\n");
        }
    }
    text_add_char(capture->text, '\n');
    write_state(capture, &request->state);
    for (uint32_t index = 0; index < request->override_count; index++) {
        const refract_override *override = &request->overrides[index];
        if (override->number && override->kind == REFRACT_RESOURCE_TEXTURE) {
            text_format(capture->text, "texture_type %s %u %s\n",
                        name_of(REFRACT_NAMES_STAGE, override->stage), override->slot,
                        number_words[override->number]);
        }
    }
    write_values(capture, capture->subject->values);
}
