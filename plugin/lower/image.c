/* Reads, writes and atomics on images. */
#include "ir/format.h"
#include "ir/target.h"
#include "lower/memory.h"
#include "lower/slots.h"

enum { CUBE_FACES = 6, LARGEST_TEXEL_BYTES = 16 };

/* What the whole module needs of an image, so that its first use sees it too. */
static void qualify(Lowering *lowering, uint32_t global) {
    const Memory *memory = lowering->memory;
    Global *image = code_global(&lowering->code, global);
    if (memory->atomic_images >> image->slot & 1) {
        const uint32_t format = scalar_of(image->type) == TYPE_INT ? FORMAT_R32I : FORMAT_R32UI;
        if (image->image_format && image->image_format != format) {
            job_fail(lowering->code.job, REFRACT_ERROR_ARGUMENT,
                     "image %u has atomics, which need r32ui or r32i, but an override makes it %s",
                     image->slot, image_format(image->image_format)->name);
        }
        image->image_format = format;
    }
    if (memory->communicates && image->declaration->flags != REFRACT_DECLARED_READ) {
        image->flags |= GLOBAL_COHERENT;
    }
}

static Value image_size(CodeBuilder *code, uint32_t global) {
    const uint32_t target = code_global(code, global)->declaration->target;
    return code_add(code, (Node){.operation = OP_SIZE,
                                 .type = vector_of(TYPE_INT, target_size_components(target)),
                                 .immediate = global});
}

/* Its size in the terms of a texel, where a cube's faces count as layers. */
static Value image_extent(CodeBuilder *code, uint32_t global) {
    const uint32_t target = code_global(code, global)->declaration->target;
    const Value size = image_size(code, global);
    if (!target_is_cube(target)) {
        return size;
    }
    const Value cubes = target_is_array(target) ? code_component(code, size, 2) : code_int(code, 1);
    const Value faces = code_with(code, OP_MULTIPLY, cubes, CUBE_FACES);
    return CODE_JOIN(code, code_components(code, size, 0, 2), faces);
}

static void give_residency(Lowering *lowering, Pointer pointer, Value is_inside) {
    CodeBuilder *code = &lowering->code;
    const Value is_resident =
        code_add(code, (Node){.operation = OP_FETCH,
                              .type = TYPE_BOOL,
                              .count = 1,
                              .immediate = pointer.global,
                              .operands = {[LOOKUP_COORDINATE] = pointer.index}});
    const Value is_outside = code_unary(code, OP_NOT, is_inside);
    lowering_give_flag(lowering, REFRACT_OP_GetSparseFromOp,
                       code_binary(code, OP_OR, is_resident, is_outside));
}

static Value load_texel(Lowering *lowering, Pointer pointer, Value is_inside) {
    CodeBuilder *code = &lowering->code;
    if (lowering_wants_flags(lowering) && lowering_has(lowering, ARB_sparse_texture2) &&
        target_axes(code_global(code, pointer.global)->declaration->target) > 1) {
        give_residency(lowering, pointer, is_inside);
    }
    return code_cast(code, TYPE_UINT, code_load(code, pointer.global, pointer.index));
}

/* Core GLSL must know the format of what it reads, so it reads the bits, by their number. */
static Value load_and_decode(Lowering *lowering, Pointer pointer, Value is_inside) {
    CodeBuilder *code = &lowering->code;
    const uint32_t image = pointer.global;
    const Value layout =
        lowering_description(lowering, slots_raw_view(lowering, image, FORMAT_R32UI));
    Value bits = code_constant(code, TYPE_UINT4, 0);
    for (uint32_t bytes = 1; bytes <= LARGEST_TEXEL_BYTES; bytes *= 2) {
        pointer.global = slots_raw_view(lowering, image, raw_image_format(bytes));
        code_if(code, code_with(code, OP_EQUAL, code_component(code, layout, 0), bytes));
        bits = code_end_if_with(code, load_texel(lowering, pointer, is_inside), bits);
    }
    const Value arguments[] = {bits, code_component(code, layout, 1),
                               code_component(code, layout, 2)};
    return code_call(code, ROUTINE_DECODE_TEXEL, arguments, COUNT_OF(arguments));
}

/* GL makes a read out of range safe, but drivers differ in the alpha that it gives. */
static Value read_texel(Lowering *lowering, Pointer pointer) {
    CodeBuilder *code = &lowering->code;
    const bool decodes = !code_global(code, pointer.global)->image_format &&
                         !lowering_has(lowering, EXT_shader_image_load_formatted);
    const uint32_t sized =
        decodes ? slots_raw_view(lowering, pointer.global, FORMAT_R32UI) : pointer.global;
    const Value is_inside = texel_is_inside(code, pointer.index, image_extent(code, sized));
    const Value texel = (decodes ? load_and_decode : load_texel)(lowering, pointer, is_inside);
    return lowering_is_loose(lowering)
               ? texel
               : code_select(code, is_inside, texel, code_constant(code, TYPE_UINT4, 0));
}

static Value access_image(Lowering *lowering, uint32_t global) {
    CodeBuilder *code = &lowering->code;
    const Access access = access_of(lowering->instruction->opcode);
    qualify(lowering, global);
    const Pointer pointer = {.global = global,
                             .index = code_cast(code, TYPE_INT, lowering_operand(lowering, 1))};
    if (access.action == ACTION_LOAD) {
        return read_texel(lowering, pointer);
    }
    const Value is_inside = lowering_is_loose(lowering)
                                ? code_bool(code, true)
                                : texel_is_inside(code, pointer.index, image_extent(code, global));
    const Value data = lowering_operand(lowering, lowering->instruction->operand_count - 1);
    const Value zero = code_uint(code, 0);
    code_if(code, code_binary(code, OP_AND, is_inside, access_is_allowed(lowering, access)));
    if (access.action != ACTION_WRITE) {
        return code_end_if_with(code, atomic_word(lowering, access.action, pointer, data), zero);
    }
    const Type scalar = scalar_of(code_global(code, global)->type);
    code_store(code, global, pointer.index, code_cast(code, scalar, data));
    code_end_if(code);
    return 0;
}

static Value measure_image(Lowering *lowering, uint32_t global) {
    CodeBuilder *code = &lowering->code;
    qualify(lowering, global);
    const Value size = code_cast(code, TYPE_UINT, image_size(code, global));
    const uint32_t axes = components_of(code_type(code, size));
    const Value zero = code_uint(code, 0);
    return CODE_JOIN(code, size, axes < 2 ? zero : 0, axes < 3 ? zero : 0);
}

Value lower_image(Lowering *lowering) {
    const Instruction *instruction = lowering->instruction;
    return slots_access(lowering, lowered_type(instruction->type),
                        instruction->opcode == REFRACT_OP_ImageSize ? measure_image : access_image);
}
