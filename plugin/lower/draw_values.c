/* Reads of the block that holds a draw's values. */
#include "lower/lowering.h"
#include "request/draw_block.h"

Value lowering_draw_word(Lowering *lowering, size_t offset) {
    CodeBuilder *code = &lowering->code;
    if (!lowering->draw_block) {
        lowering->draw_block = code_declare(code, (Global){.space = SPACE_UNIFORM,
                                                           .type = TYPE_UINT4,
                                                           .length = sizeof(DrawBlock) / 16,
                                                           .slot = REFRACT_NONE});
    }
    const Value vector =
        code_read(code, lowering->draw_block, code_uint(code, (uint32_t)offset / 16));
    return code_component(code, vector, offset / 4 % 4);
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
