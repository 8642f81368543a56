/* The guest's warps of 32 lanes on the host's subgroups, and derivatives. */
#include "lower/float.h"
#include "lower/lowering.h"

enum {

    BALLOT_LANES = 64,
    QUAD_LANES = 4,
};

/* A driver may leave helpers out of its ballots, where the guest counts them. */
typedef struct Warp {
    Value counted;         /* a ballot of all lanes, taken at the start */
    uint32_t first_return; /* the index of the instruction */
} Warp;

static bool is_emulated(const Lowering *lowering) {
    return lowering->code.shader->lockstep == LOCKSTEP_WARPS;
}

/* The most lanes that a subgroup may have. */
static uint32_t host_lanes(const Lowering *lowering) {
    const uint32_t size = lowering->profile->limits[LIMIT_SUBGROUP_SIZE];
    return is_emulated(lowering) ? WARP_LANES : size ? size : BALLOT_LANES;
}

static bool is_one_warp(const Lowering *lowering) {
    return host_lanes(lowering) <= WARP_LANES;
}

/* What keeps the driver from giving lanes and ballots, or null. */
static const char *missing_feature(const Lowering *lowering) {
    if (host_lanes(lowering) > BALLOT_LANES) {
        return limit_name(LIMIT_SUBGROUP_SIZE);
    }
    if (is_emulated(lowering) || lowering_has(lowering, KHR_shader_subgroup)) {
        return NULL;
    }
    if (!lowering_has(lowering, ARB_shader_ballot)) {
        return extension_name(ARB_shader_ballot);
    }
    return lowering_has(lowering, ARB_gpu_shader_int64) ? NULL
                                                        : extension_name(ARB_gpu_shader_int64);
}

/* Where subgroups are whole warps, they run in step, and one that has ended holds no barrier up. */
Lockstep warp_lockstep(const Lowering *lowering) {
    const uint32_t stage = lowering->body->stage;
    const uint32_t size = lowering->profile->limits[LIMIT_SUBGROUP_SIZE];
    if (stage != REFRACT_STAGE_COMPUTE) {
        return stage == REFRACT_STAGE_TESS_CONTROL ? LOCKSTEP_BARRIERS : LOCKSTEP_NONE;
    }
    if ((size != WARP_LANES && size != BALLOT_LANES) || missing_feature(lowering) ||
        lowering_works_around(lowering, WORKAROUND_VARYING_SUBGROUPS)) {
        return LOCKSTEP_WARPS;
    }
    return lowering_works_around(lowering, WORKAROUND_BARRIER_AFTER_RETURN) ? LOCKSTEP_BARRIERS
                                                                            : LOCKSTEP_NONE;
}

static Value across_lanes(CodeBuilder *code, Operation operation, Type type, Value value,
                          Value lane) {
    return code_add(code, (Node){.operation = (uint8_t)operation,
                                 .type = type,
                                 .count = lane ? 2 : 1,
                                 .operands = {value, lane}});
}

/* Without the extensions, this and `host_ballot` make each invocation a warp of its own. */
static Value host_lane(Lowering *lowering) {
    if (missing_feature(lowering)) {
        return code_uint(&lowering->code, 0);
    }
    if (is_emulated(lowering)) {
        const Value index = code_built_in(&lowering->code, BUILT_IN_LOCAL_INDEX);
        return code_with(&lowering->code, OP_AND, index, WARP_LANES - 1);
    }
    return code_built_in(&lowering->code, lowering_has(lowering, KHR_shader_subgroup)
                                              ? BUILT_IN_SUBGROUP_LANE
                                              : BUILT_IN_BALLOT_LANE);
}

static Value guest_lane(Lowering *lowering) {
    return code_with(&lowering->code, OP_AND, host_lane(lowering), WARP_LANES - 1);
}

/* A bit for each lane of this invocation's warp that the driver counts, where `vote` is true. */
static Value host_ballot(Lowering *lowering, Value vote) {
    CodeBuilder *code = &lowering->code;
    if (missing_feature(lowering)) {
        return code_convert(code, TYPE_UINT, vote);
    }
    const Value warps = across_lanes(code, OP_BALLOT, TYPE_PAIR, vote, 0);
    const Value first = code_component(code, warps, 0);
    if (is_one_warp(lowering)) {
        return first;
    }
    const Value is_first = code_with(code, OP_LESS, host_lane(lowering), WARP_LANES);
    return code_select(code, is_first, first, code_component(code, warps, 1));
}

void warp_begin(Lowering *lowering) {
    const Body *body = lowering->body;
    const bool *uses = lowering->uses;
    const bool shuffles = uses[REFRACT_OP_ShuffleIndex] || uses[REFRACT_OP_ShuffleUp] ||
                          uses[REFRACT_OP_ShuffleDown] || uses[REFRACT_OP_ShuffleButterfly];
    const bool votes = uses[REFRACT_OP_SubgroupBallot] || uses[REFRACT_OP_VoteAll] ||
                       uses[REFRACT_OP_VoteAny] || uses[REFRACT_OP_VoteEqual];
    if (body->stage != REFRACT_STAGE_FRAGMENT || !(shuffles || votes) ||
        missing_feature(lowering)) {
        return;
    }
    Warp *warp = lowering->warp = JOB_ARRAY(lowering->code.job, Warp, 1);
    warp->counted = host_ballot(lowering, code_bool(&lowering->code, true));
    for (; warp->first_return < body->instruction_count; warp->first_return++) {
        const uint32_t opcode = body->instructions[warp->first_return].opcode;
        if (opcode == REFRACT_OP_Return || opcode == REFRACT_OP_Unreachable) {
            break;
        }
    }
}

/* Whether this is a fragment shader, at a point that all four lanes of each quad reach. */
static bool has_whole_quads(const Lowering *lowering) {
    return lowering->warp && !lowering->code.scopes.count &&
           lowering->index < lowering->warp->first_return;
}

/* Gives each lane's bit to its neighbour: 1 lane away for x, 2 for y. */
static Value swap_neighbours(CodeBuilder *code, Value lanes, uint32_t distance) {
    const uint32_t lower = distance == 1 ? 0x55555555 : 0x33333333;
    const Value up =
        code_with(code, OP_SHIFT_LEFT, code_with(code, OP_AND, lanes, lower), distance);
    const Value down = code_with(code, OP_SHIFT_RIGHT, lanes, distance);
    return code_binary(code, OP_OR, up, code_with(code, OP_AND, down, lower));
}

/* Derivatives are the one way to a helper's value that GL promises. */
static Value neighbour_vote(CodeBuilder *code, Operation derivative, Value vote) {
    const Value change = code_unary(code, derivative, code_convert(code, TYPE_FLOAT, vote));
    return code_binary(code, OP_XOR, vote, code_with(code, OP_NOT_EQUAL, change, 0));
}

/* A ballot in which each lane votes for its neighbour in x too. */
static Value row_ballot(Lowering *lowering, Value vote) {
    CodeBuilder *code = &lowering->code;
    const Value own = host_ballot(lowering, vote);
    const Value beside = host_ballot(lowering, neighbour_vote(code, OP_DX_FINE, vote));
    return code_binary(code, OP_OR, own, swap_neighbours(code, beside, 1));
}

static Value ballot(Lowering *lowering, Value vote) {
    CodeBuilder *code = &lowering->code;
    if (!has_whole_quads(lowering) || lowering_is_loose(lowering)) {
        return host_ballot(lowering, vote);
    }
    const Value own_row = row_ballot(lowering, vote);
    const Value other_row = row_ballot(lowering, neighbour_vote(code, OP_DY_FINE, vote));
    return code_binary(code, OP_OR, own_row, swap_neighbours(code, other_row, 2));
}

/* A helper that the driver does not count is taken to go wherever its quad goes. */
static Value active_lanes(Lowering *lowering) {
    CodeBuilder *code = &lowering->code;
    const Value counted = host_ballot(lowering, code_bool(code, true));
    if (!lowering->warp) {
        return counted;
    }
    const Value rows = code_binary(code, OP_OR, counted, swap_neighbours(code, counted, 1));
    const Value quads = code_binary(code, OP_OR, rows, swap_neighbours(code, rows, 2));
    if (has_whole_quads(lowering)) {
        return quads;
    }
    const Value never_counted = code_unary(code, OP_NOT, lowering->warp->counted);
    return code_binary(code, OP_OR, counted, code_binary(code, OP_AND, quads, never_counted));
}

static bool has_warp_votes(const Lowering *lowering) {
    return is_one_warp(lowering) && !is_emulated(lowering) && !has_whole_quads(lowering) &&
           (lowering_has(lowering, KHR_shader_subgroup) ||
            lowering_has(lowering, ARB_shader_group_vote));
}

static Value vote_all(Lowering *lowering, Value vote) {
    CodeBuilder *code = &lowering->code;
    if (has_warp_votes(lowering)) {
        return across_lanes(code, OP_VOTE_ALL, TYPE_BOOL, vote, 0);
    }
    return code_with(code, OP_EQUAL, ballot(lowering, code_unary(code, OP_NOT, vote)), 0);
}

static Value vote_any(Lowering *lowering, Value vote) {
    CodeBuilder *code = &lowering->code;
    if (has_warp_votes(lowering)) {
        return across_lanes(code, OP_VOTE_ANY, TYPE_BOOL, vote, 0);
    }
    return code_with(code, OP_NOT_EQUAL, ballot(lowering, vote), 0);
}

/* They agree if all vote true as soon as any does. */
static Value vote_equal(Lowering *lowering, Value vote) {
    const Value all = vote_all(lowering, vote);
    const Value any = vote_any(lowering, vote);
    return code_unary(&lowering->code, OP_NOT, code_binary(&lowering->code, OP_XOR, all, any));
}

/* `bits`, moved up so that bit 0 is this invocation's. */
static Value lane_mask(Lowering *lowering, uint32_t bits) {
    const Value lane = guest_lane(lowering);
    return code_binary(&lowering->code, OP_SHIFT_LEFT, code_uint(&lowering->code, bits), lane);
}

static Value checked(Lowering *lowering, Value value) {
    const char *missing = missing_feature(lowering);
    return missing ? lowering_approximate(lowering, missing, value) : value;
}

typedef struct Source {
    Value lane; /* the guest's, which may be any number */
    Value is_in_bounds;
} Source;

static Source shuffle_source(Lowering *lowering) {
    CodeBuilder *code = &lowering->code;
    const Value own = guest_lane(lowering);
    const Value index = lowering_operand(lowering, 1);
    const Value clamp = lowering_operand(lowering, 2);
    const Value segment = lowering_operand(lowering, 3);
    const Value within = code_unary(code, OP_NOT, segment);
    const Value low = code_binary(code, OP_AND, own, segment);
    const Value high = code_binary(code, OP_OR, low, code_binary(code, OP_AND, clamp, within));
    Value lane = 0;
    switch (lowering->instruction->opcode) {
    case REFRACT_OP_ShuffleUp: {
        lane = code_binary(code, OP_SUBTRACT, own, index);
        const Value least = code_cast(code, TYPE_INT, high);
        return (Source){lane,
                        code_binary(code, OP_LESS_EQUAL, least, code_cast(code, TYPE_INT, lane))};
    }
    case REFRACT_OP_ShuffleDown: lane = code_binary(code, OP_ADD, own, index); break;
    case REFRACT_OP_ShuffleButterfly: lane = code_binary(code, OP_XOR, own, index); break;
    default: lane = code_binary(code, OP_OR, low, code_binary(code, OP_AND, index, within));
    }
    return (Source){lane, code_binary(code, OP_LESS_EQUAL, lane, high)};
}

/* Whether the shuffle in hand can have that host lane as its source. */
static bool may_be_source(Lowering *lowering, uint32_t lane) {
    uint64_t index = 0;
    uint64_t segment = 0;
    return lowering->instruction->opcode != REFRACT_OP_ShuffleIndex ||
           !code_is_constant(&lowering->code, lowering_operand(lowering, 1), &index) ||
           !code_is_constant(&lowering->code, lowering_operand(lowering, 3), &segment) ||
           ((lane ^ index) & ~segment) % WARP_LANES == 0;
}

static Value read_lanes(Lowering *lowering, Value value, Value source, Value result, uint32_t first,
                        uint32_t end) {
    CodeBuilder *code = &lowering->code;
    for (uint32_t lane = first; lane < end; lane++) {
        if (may_be_source(lowering, lane)) {
            const Value read =
                across_lanes(code, OP_READ_LANE, TYPE_UINT, value, code_uint(code, lane));
            result = code_select(code, code_with(code, OP_EQUAL, source, lane), read, result);
        }
    }
    return result;
}

/* ARB_shader_ballot reads one lane for all, so each is read in turn. A driver may run this shader
 * wider than it ran the probe, which the `active` lanes then show. */
static Value read_each_lane(Lowering *lowering, Value value, Value source, Value active) {
    CodeBuilder *code = &lowering->code;
    const uint32_t usual = host_lanes(lowering);
    const Value result = read_lanes(lowering, value, source, value, 0, usual);
    if (usual >= WARP_LANES) {
        return result;
    }
    code_if(code, code_with(code, OP_NOT_EQUAL, code_with(code, OP_SHIFT_RIGHT, active, usual), 0));
    return code_end_if_with(code, read_lanes(lowering, value, source, result, usual, WARP_LANES),
                            result);
}

static Value shuffle(Lowering *lowering) {
    CodeBuilder *code = &lowering->code;
    const Value value = lowering_operand(lowering, 0);
    const Source source = shuffle_source(lowering);
    if (lowering_wants_flags(lowering)) {
        lowering_give_flag(lowering, REFRACT_OP_GetInBoundsFromOp,
                           checked(lowering, source.is_in_bounds));
    }
    if (missing_feature(lowering)) {
        return value;
    }
    const Value active = active_lanes(lowering);
    const Value lane = code_with(code, OP_AND, source.lane, WARP_LANES - 1);
    const Value bit = code_with(code, OP_AND, code_binary(code, OP_SHIFT_RIGHT, active, lane), 1);
    const Value exists = code_with(code, OP_LESS, source.lane, WARP_LANES);
    const Value is_active =
        lowering_is_loose(lowering)
            ? exists
            : code_binary(code, OP_AND, exists, code_with(code, OP_NOT_EQUAL, bit, 0));
    const Value moves = code_binary(code, OP_AND, source.is_in_bounds, is_active);
    Value from = code_select(code, moves, lane, guest_lane(lowering));
    if (!is_one_warp(lowering)) {
        const Value warp = code_with(code, OP_AND, host_lane(lowering), WARP_LANES);
        from = code_binary(code, OP_OR, from, warp);
    }
    return is_emulated(lowering) || lowering_has(lowering, KHR_shader_subgroup)
               ? across_lanes(code, OP_SHUFFLE, TYPE_UINT, value, from)
               : read_each_lane(lowering, value, from, active);
}

/* The bits of a float operand, negated unless the choice is `keeps`. */
static Value swizzle_term(Lowering *lowering, uint32_t operand, Value choice, uint32_t keeps) {
    CodeBuilder *code = &lowering->code;
    const Value bits = code_cast(code, TYPE_UINT, lowering_operand(lowering, operand));
    const Value negated = code_with(code, OP_XOR, bits, 1U << 31);
    return code_select(code, code_with(code, OP_EQUAL, choice, keeps), bits, negated);
}

static Value swizzle_add(Lowering *lowering) {
    enum { KEEPS_LEFT = 1, KEEPS_RIGHT = 2, DROPS_LEFT = 3 };
    CodeBuilder *code = &lowering->code;
    const Value corner = code_with(code, OP_AND, host_lane(lowering), QUAD_LANES - 1);
    const Value first_bit = code_cast(code, TYPE_INT, code_with(code, OP_SHIFT_LEFT, corner, 1));
    const Value choice = code_field(code, lowering_operand(lowering, 2), first_bit, 2);
    const Value term = swizzle_term(lowering, 0, choice, KEEPS_LEFT);
    const Value right = swizzle_term(lowering, 1, choice, KEEPS_RIGHT);
    /* The zero that leaves even another zero's sign as it is. */
    const bool rounds_down = lowering->state->accuracy == REFRACT_ACCURACY_EXACT &&
                             lowering->instruction->modifiers & REFRACT_MODIFIER_ROUND_DOWN;
    const Value zero = code_uint(code, rounds_down ? 0 : 1U << 31);
    const Value left = code_select(code, code_with(code, OP_EQUAL, choice, DROPS_LEFT), zero, term);
    const Value augend = code_cast(code, TYPE_FLOAT, left);
    return float_add(lowering, augend, code_cast(code, TYPE_FLOAT, right));
}

static Value lower_lanes(Lowering *lowering) {
    CodeBuilder *code = &lowering->code;
    switch (lowering->instruction->opcode) {
    case REFRACT_OP_LaneId: return guest_lane(lowering);
    case REFRACT_OP_SubgroupBallot: return ballot(lowering, lowering_operand(lowering, 0));
    case REFRACT_OP_SubgroupEqMask: return lane_mask(lowering, 1);
    case REFRACT_OP_SubgroupGeMask: return lane_mask(lowering, ~0U);
    case REFRACT_OP_SubgroupGtMask: return lane_mask(lowering, ~1U);
    case REFRACT_OP_SubgroupLtMask: return code_unary(code, OP_NOT, lane_mask(lowering, ~0U));
    case REFRACT_OP_SubgroupLeMask: return code_unary(code, OP_NOT, lane_mask(lowering, ~1U));
    case REFRACT_OP_FSwizzleAdd: return swizzle_add(lowering);
    default: return shuffle(lowering);
    }
}

static Value lower_vote(Lowering *lowering, Value count(Lowering *, Value)) {
    const Value result = count(lowering, lowering_operand(lowering, 0));
    return has_warp_votes(lowering) ? result : checked(lowering, result);
}

static Value lower_derivative(Lowering *lowering, Operation operation) {
    return code_unary(&lowering->code, operation, lowering_operand(lowering, 0));
}

Value lower_warp(Lowering *lowering) {
    switch (lowering->instruction->opcode) {
    case REFRACT_OP_DPdxFine: return lower_derivative(lowering, OP_DX_FINE);
    case REFRACT_OP_DPdyFine: return lower_derivative(lowering, OP_DY_FINE);
    case REFRACT_OP_DPdxCoarse: return lower_derivative(lowering, OP_DX_COARSE);
    case REFRACT_OP_DPdyCoarse: return lower_derivative(lowering, OP_DY_COARSE);
    case REFRACT_OP_VoteAll: return lower_vote(lowering, vote_all);
    case REFRACT_OP_VoteAny: return lower_vote(lowering, vote_any);
    case REFRACT_OP_VoteEqual: return lower_vote(lowering, vote_equal);
    default: return checked(lowering, lower_lanes(lowering));
    }
}
