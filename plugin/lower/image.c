/* Reads, writes and atomics on images. */
#include "ir/format.h"
#include "ir/target.h"
#include "lower/memory.h"
#include "lower/slots.h"

enum { CUBE_FACES = 6 };

/* What the whole module needs of an image, so that its first use sees it too. */
static void qualify(Lowering *lowering, uint32_t global) {
    const Memory *memory = lowering->memory;
    Global *image = code_global(&lowering->code, global);
    if (!image->image_format && memory->atomic_images >> image->slot & 1) {
        image->image_format = scalar_of(image->type) == TYPE_INT ? FORMAT_R32I : FORMAT_R32UI;
    }
    if (memory->communicates && image->declaration->flags != REFRACT_DECLARED_READ) {
        image->flags |= GLOBAL_COHERENT;
    }
}

/* Its size in the terms of a texel, where a cube's faces count as layers. */
static Value image_extent(CodeBuilder *code, uint32_t global) {
    const uint32_t target = code_global(code, global)->declaration->target;
    const Value size =
        code_add(code, (Node){.operation = OP_SIZE,
                              .type = vector_of(TYPE_INT, target_size_components(target)),
                              .immediate = global});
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

/* GL makes a read out of range safe, but drivers differ in the alpha that it gives. */
static Value read_texel(Lowering *lowering, Pointer pointer, Value is_inside) {
    CodeBuilder *code = &lowering->code;
    const Value zeros = code_constant(code, TYPE_UINT4, 0);
    if (!code_global(code, pointer.global)->image_format &&
        !lowering_has(lowering, EXT_shader_image_load_formatted)) {
        return lowering_approximate(lowering, extension_name(EXT_shader_image_load_formatted),
                                    zeros);
    }
    if (lowering_wants_flags(lowering) && lowering_has(lowering, ARB_sparse_texture2)) {
        give_residency(lowering, pointer, is_inside);
    }
    const Value texel = code_cast(code, TYPE_UINT, code_load(code, pointer.global, pointer.index));
    return code_select(code, is_inside, texel, zeros);
}

static Value access_image(Lowering *lowering, uint32_t global) {
    CodeBuilder *code = &lowering->code;
    const Access access = access_of(lowering->instruction->opcode);
    qualify(lowering, global);
    const Pointer pointer = {.global = global,
                             .index = code_cast(code, TYPE_INT, lowering_operand(lowering, 1))};
    const Value is_inside = texel_is_inside(code, pointer.index, image_extent(code, global));
    if (access.action == ACTION_LOAD) {
        return read_texel(lowering, pointer, is_inside);
    }
    const Value data = lowering_operand(lowering, 2);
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

Value lower_image(Lowering *lowering) {
    return slots_access(lowering, lowered_type(lowering->instruction->type), access_image);
}
