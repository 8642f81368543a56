/* The modules, the pipeline's state, and the values that shaders may ask for. Binding points are
 * left to whoever plays the scene, as another driver may have fewer. */
#include "capture/parts.h"
#include "ir/format.h"

#include <stdio.h>

static const char *const type_words[] = {SCENE_COMPONENT_TYPES(SCENE_WORD_AT)};

static void write_types(Capture *capture, const char *command, const uint8_t *types,
                        uint32_t count) {
    for (uint32_t index = 0; index < count; index++) {
        if (types[index]) {
            text_format(capture->text, "%s %u %s\n", command, index, type_words[types[index]]);
        }
    }
}

static void write_pipeline_state(Capture *capture, const PipelineState *state) {
    static const char *const comparisons[] = {SCENE_COMPARISONS(SCENE_WORD_AT)};
    static const char *const accuracies[] = {SCENE_ACCURACIES(SCENE_WORD_AT)};
    const struct {
        bool applies;
        const char *line;
    } lines[] = {{state->flags & REFRACT_PIPELINE_UNOPTIMISED, "# It was not optimised: -O0."},
                 {capture->subject->reflection->backend == REFRACT_BACKEND_SPIRV,
                  "# It was compiled from SPIR-V: --backend spirv."},
                 {state->flags & REFRACT_PIPELINE_SEPARABLE, "separable"},
#define FLAG(flag, command) {state->flags & flag, #command " on"},
                 SCENE_PIPELINE_FLAGS(FLAG)
#undef FLAG
    };
    for (size_t index = 0; index < COUNT_OF(lines); index++) {
        if (lines[index].applies) {
            text_format(capture->text, "%s\n", lines[index].line);
        }
    }
    if (state->accuracy != REFRACT_ACCURACY_FAST) {
        text_format(capture->text, "accuracy %s\n", accuracies[state->accuracy]);
    }
    text_format(capture->text, "loop_limit %u\n", request_loop_limit(state));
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

static void write_scaled(Capture *capture, uint32_t stage, uint32_t kind, uint64_t slots) {
    if (!slots) {
        return;
    }
    text_format(capture->text, "scaled %s %s", stage_words[stage], resource_words[kind]);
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
        write_scaled(capture, stage, REFRACT_RESOURCE_TEXTURE, values->scaled_textures[stage]);
        write_scaled(capture, stage, REFRACT_RESOURCE_IMAGE, values->scaled_images[stage]);
    }
}

void write_pipeline(Capture *capture) {
    const Request *request = capture->subject->request;
    for (uint32_t stage = 0; stage < REFRACT_STAGE_COUNT; stage++) {
        if (request->modules[stage]) {
            text_add_char(capture->text, '\n');
            write_comment(capture, "# ", slice_of(request->modules[stage]->body.name));
            text_format(capture->text, "shader %s\n", stage_words[stage]);
            module_print(request->modules[stage], capture->text);
            text_add(capture->text, "end\n");
        }
    }
    text_add_char(capture->text, '\n');
    write_pipeline_state(capture, &request->state);
    for (uint32_t index = 0; index < request->override_count; index++) {
        const refract_override *override = &request->overrides[index];
        if (override->number && override->kind == REFRACT_RESOURCE_TEXTURE) {
            text_format(capture->text, "texture_type %s %u %s\n", stage_words[override->stage],
                        override->slot, type_words[override->number]);
        } else if (override->format) {
            text_format(capture->text, "image_format %s %u %s\n", stage_words[override->stage],
                        override->slot, image_format(override->format)->name);
        }
    }
    write_values(capture, capture->subject->values);
}
