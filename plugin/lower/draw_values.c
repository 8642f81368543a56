/* Reads of the block that holds a draw's values. */
#include "lower/lowering.h"
#include "request/draw_block.h"

/* The block is declared only as far as it is read. */
static uint32_t block_reaching(Lowering *lowering, uint32_t index) {
    CodeBuilder *code = &lowering->code;
    if (!lowering->draw_block) {
        lowering->draw_block = code_declare(
            code, (Global){.space = cbufs_fill_blocks(lowering) ? SPACE_STORAGE : SPACE_UNIFORM,
                           .type = TYPE_UINT4,
                           .own_kind = REFRACT_RESOURCE_DRAW_VALUES,
                           .length = sizeof(DrawBlock) / 16,
                           .slot = REFRACT_NONE});
    }
    Global *block = code_global(code, lowering->draw_block);
    block->length = index < block->length ? block->length : index + 1;
    return lowering->draw_block;
}

static Value read_vector(Lowering *lowering, size_t offset) {
    const uint32_t index = (uint32_t)offset / 16;
    const uint32_t block = block_reaching(lowering, index);
    return code_read(&lowering->code, block, code_uint(&lowering->code, index));
}

Value lowering_draw_word(Lowering *lowering, size_t offset) {
    return code_component(&lowering->code, read_vector(lowering, offset), offset / 4 % 4);
}

Value lowering_state(Lowering *lowering, float number, size_t offset) {
    return lowering->context->request->scope.kind == REQUEST_STAGE_AT_ONCE
               ? code_cast(&lowering->code, TYPE_FLOAT, lowering_draw_word(lowering, offset))
               : code_float(&lowering->code, number);
}

Value lowering_description(Lowering *lowering, uint32_t global) {
    Global *described = code_global(&lowering->code, global);
    described->uses |= REFRACT_RESOURCE_DESCRIBED;
    const uint32_t kind = resource_kind(described->declaration->kind);
    const size_t offset = description_offset(lowering->body->stage, kind, described->slot);
    if (!global_has_elements(described)) {
        return read_vector(lowering, offset);
    }
    CodeBuilder *code = &lowering->code;
    const uint32_t first = (uint32_t)offset / 16;
    const uint32_t block = block_reaching(lowering, first + described->length - 1);
    return code_read(code, block, code_with(code, OP_ADD, code->element, first));
}

Value lowering_draw_bit(Lowering *lowering, size_t offset, Value slot) {
    CodeBuilder *code = &lowering->code;
    offset += lowering->body->stage * sizeof(uint64_t);
    const Value low = lowering_draw_word(lowering, offset);
    const Value high = lowering_draw_word(lowering, offset + 4);
    const Value word = code_select(code, code_with(code, OP_LESS, slot, 32), low, high);
    const Value bit =
        code_binary(code, OP_SHIFT_LEFT, code_uint(code, 1), code_with(code, OP_AND, slot, 31));
    const Value is_set = code_with(code, OP_NOT_EQUAL, code_binary(code, OP_AND, word, bit), 0);
    return code_binary(code, OP_AND, is_set, code_with(code, OP_LESS, slot, 64));
}
