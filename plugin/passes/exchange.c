/* An exchange is a write, a barrier and a read. Each array has two halves, which take turns: an
 * invocation writes a half again only after the next barrier, by when all have read it. */
#include "passes/exchange.h"

static uint32_t warps_of(const Exchange *exchange) {
    return (workgroup_invocations(exchange->code->shader) + WARP_LANES - 1) / WARP_LANES;
}

static uint32_t declare_halves(CodeBuilder *code, uint32_t length) {
    return code_declare(code,
                        (Global){.space = SPACE_SHARED, .type = TYPE_UINT, .length = 2 * length});
}

static Value local_index(Exchange *exchange) {
    return code_built_in(exchange->code, BUILT_IN_LOCAL_INDEX);
}

Exchange exchange_begin(CodeBuilder *code, bool polls) {
    Exchange exchange = {.code = code, .turn = code_variable(code, TYPE_UINT, 0)};
    if (polls) {
        /* An earlier workgroup may have left the very turns that this one will look for. */
        exchange.flags = declare_halves(code, 1);
        for (uint32_t half = 0; half < 2; half++) {
            code_store(code, exchange.flags, code_uint(code, half), code_uint(code, 0));
        }
        code_effect(code, OP_BARRIER, 0);
    }
    return exchange;
}

static Value next_turn(Exchange *exchange) {
    CodeBuilder *code = exchange->code;
    const Value turn = code_with(code, OP_ADD, code_load(code, exchange->turn, 0), 1);
    code_store(code, exchange->turn, 0, turn);
    return turn;
}

/* Where the next turn's half starts in an array, which is declared if it is new. */
static Value next_half(Exchange *exchange, uint32_t *array, uint32_t length) {
    CodeBuilder *code = exchange->code;
    *array = *array ? *array : declare_halves(code, length);
    return code_with(code, OP_MULTIPLY, code_with(code, OP_AND, next_turn(exchange), 1), length);
}

Value exchange_shuffle(Exchange *exchange, Value word, Value lane) {
    CodeBuilder *code = exchange->code;
    const Value half = next_half(exchange, &exchange->words, warps_of(exchange) * WARP_LANES);
    const Value own = code_binary(code, OP_ADD, half, local_index(exchange));
    code_store(code, exchange->words, own, word);
    code_effect(code, OP_BARRIER, 0);
    const Value warp = code_with(code, OP_AND, own, ~(WARP_LANES - 1U));
    const Value source = code_with(code, OP_AND, lane, WARP_LANES - 1);
    return code_load(code, exchange->words, code_binary(code, OP_OR, warp, source));
}

/* The last warp may be short. */
static Value existing_lanes(Exchange *exchange) {
    CodeBuilder *code = exchange->code;
    const uint32_t invocations = workgroup_invocations(code->shader);
    const uint32_t rest = invocations % WARP_LANES;
    const Value whole = code_uint(code, UINT32_MAX);
    if (!rest) {
        return whole;
    }
    const Value is_whole = code_with(code, OP_LESS, local_index(exchange), invocations - rest);
    return code_select(code, is_whole, whole, code_uint(code, (1U << rest) - 1));
}

/* Each lane sets its own bit both ways, so the word needs no clearing. */
Value exchange_ballot(Exchange *exchange, Value vote) {
    CodeBuilder *code = exchange->code;
    if (code_equals(code, vote, true)) {
        return existing_lanes(exchange);
    }
    const Value half = next_half(exchange, &exchange->ballots, warps_of(exchange));
    const Value index = local_index(exchange);
    const Value word =
        code_binary(code, OP_ADD, half, code_with(code, OP_DIVIDE, index, WARP_LANES));
    const Value lane = code_with(code, OP_AND, index, WARP_LANES - 1);
    const Value bit = code_binary(code, OP_SHIFT_LEFT, code_uint(code, 1), lane);
    const Value voted = code_select(code, vote, bit, code_uint(code, 0));
    code_atomic(code, OP_ATOMIC_AND, exchange->ballots, word, 0, code_unary(code, OP_NOT, bit));
    code_atomic(code, OP_ATOMIC_OR, exchange->ballots, word, 0, voted);
    code_effect(code, OP_BARRIER, 0);
    const Value lanes = code_load(code, exchange->ballots, word);
    return code_binary(code, OP_AND, lanes, existing_lanes(exchange));
}

Value exchange_any(Exchange *exchange, Value vote) {
    CodeBuilder *code = exchange->code;
    const Value turn = next_turn(exchange);
    const Value flag = code_with(code, OP_AND, turn, 1);
    code_if(code, vote);
    code_store(code, exchange->flags, flag, turn);
    code_end_if(code);
    code_effect(code, OP_BARRIER, 0);
    return code_binary(code, OP_EQUAL, code_load(code, exchange->flags, flag), turn);
}
