/* Framebuffer fetch by the interlock. It does not order what the outputs write, so the shader reads
 * and writes all its targets as images, and then discards the fragment. */
#include "lower/lowering.h"
#include "request/draw_block.h"

/* The depth and stencil tests must come first, which may not show. */
bool target_images_fit(const Lowering *lowering) {
    const bool is_order_seen = fragment_may_vanish(lowering) || lowering->writes_memory ||
                               lowering->uses[REFRACT_OP_SetFragDepth];
    return lowering_has(lowering, EXT_shader_image_load_formatted) &&
           !fragment_has_dual_source(lowering) && !lowering->uses[REFRACT_OP_SetSampleMask] &&
           (lowering->code.shader->layout.early_fragment_tests || !is_order_seen);
}

static uint32_t image_of(Lowering *lowering, uint32_t target) {
    static const Declaration plain = {.kind = REFRACT_DECLARE_IMAGE, .target = REFRACT_TARGET_2D};
    uint32_t *image = &lowering->target_images[target];
    if (!*image) {
        *image =
            code_declare(&lowering->code, (Global){.space = SPACE_IMAGE,
                                                   .type = fragment_color_type(lowering, target),
                                                   .own_kind = REFRACT_RESOURCE_TARGET,
                                                   .flags = GLOBAL_COHERENT,
                                                   .slot = target,
                                                   .declaration = &plain});
    }
    return *image;
}

static Value own_texel(CodeBuilder *code, uint32_t image) {
    const Value position = code_built_in(code, BUILT_IN_FRAGMENT_POSITION);
    const Value pixel = code_convert(code, TYPE_INT, code_components(code, position, 0, 2));
    if (!code->shader->layout.origin_upper_left) {
        return pixel;
    }
    const Value size = code_add(code, (Node){OP_SIZE, vector_of(TYPE_INT, 2), .immediate = image});
    const Value top = code_with(code, OP_SUBTRACT, code_component(code, size, 1), 1);
    const Value row = code_binary(code, OP_SUBTRACT, top, code_component(code, pixel, 1));
    return CODE_JOIN(code, code_component(code, pixel, 0), row);
}

Value target_image_load(Lowering *lowering, uint32_t target) {
    const uint32_t image = image_of(lowering, target);
    return code_load(&lowering->code, image, own_texel(&lowering->code, image));
}

void target_image_store(Lowering *lowering, uint32_t target, Value color) {
    CodeBuilder *code = &lowering->code;
    const Value held = target_image_load(lowering, target);
    const Value masks = lowering_draw_word(lowering, offsetof(DrawBlock, color_masks));
    Value channels[MAX_COMPONENTS];
    for (uint32_t channel = 0; channel < MAX_COMPONENTS; channel++) {
        const Value bit = code_with(code, OP_AND, masks, 1U << (4 * target + channel));
        const Value written = code_component(code, color, channel);
        channels[channel] = code_select(code, code_with(code, OP_NOT_EQUAL, bit, 0), written,
                                        code_component(code, held, channel));
    }
    const uint32_t image = image_of(lowering, target);
    const Value texel = own_texel(code, image);
    code_store(code, image, texel, code_join(code, channels, MAX_COMPONENTS));
}
