/* Votes, ballots, lane masks and shuffles. */
#include "reference/ieee.h"
#include "reference/machine.h"

static bool is_active(Turn turn, uint32_t lane) {
    return lane < GUEST_LANES && (turn.active >> lane & 1);
}

static ScalarValue ballot(Turn turn) {
    ScalarValue lanes = {0};
    for (uint32_t lane = 0; lane < GUEST_LANES; lane++) {
        if (is_active(turn, lane)) {
            const ScalarValue vote = turn_scalar(turn_of_lane(turn, lane), 0);
            lanes.bits |= vote.bits << lane;
            lanes.open |= vote.open << lane;
        }
    }
    return lanes;
}

static ScalarValue vote(Turn turn, bool passes_if_all, bool passes_if_some, bool passes_if_none) {
    const ScalarValue lanes = ballot(turn);
    const bool passes_unless_all = lanes.bits ? passes_if_some : passes_if_none;
    return open_if(lanes.open,
                   certain(lanes.bits == turn.active ? passes_if_all : passes_unless_all), 1);
}

typedef struct Source {
    uint32_t lane;
    bool is_in_bounds, is_open;
} Source;

static Source shuffle_source(Turn turn) {
    const uint32_t index = (uint32_t)turn_scalar(turn, 1).bits;
    const uint32_t clamp = (uint32_t)turn_scalar(turn, 2).bits;
    const uint32_t segment = (uint32_t)turn_scalar(turn, 3).bits;
    const uint32_t low = turn.lane & segment;
    const uint32_t high = low | (clamp & ~segment);
    const bool is_open =
        turn_scalar(turn, 1).open || turn_scalar(turn, 2).open || turn_scalar(turn, 3).open;
    uint32_t lane = 0;
    switch (turn.step->instruction.opcode) {
    case REFRACT_OP_ShuffleUp:
        lane = turn.lane - index;
        return (Source){lane, (int32_t)lane >= (int32_t)high, is_open};
    case REFRACT_OP_ShuffleIndex: lane = (index & ~segment) | low; break;
    case REFRACT_OP_ShuffleDown: lane = turn.lane + index; break;
    default: lane = turn.lane ^ index; break;
    }
    return (Source){lane, lane <= high, is_open};
}

ScalarValue shuffle_is_in_bounds(Turn turn) {
    const Source source = shuffle_source(turn);
    return open_if(source.is_open, certain(source.is_in_bounds), 1);
}

static ScalarValue shuffle(Turn turn) {
    const Source source = shuffle_source(turn);
    const bool moves = source.is_in_bounds && is_active(turn, source.lane);
    const bool is_open = source.is_open || (turn_is_loose(turn) && source.is_in_bounds && !moves);
    return open_if(is_open, turn_scalar(moves ? turn_of_lane(turn, source.lane) : turn, 0), 32);
}

static ScalarValue swizzle_add(Turn turn) {
    const ScalarValue mask = turn_scalar(turn, 2);
    const uint64_t choice = mask.bits >> 2 * (turn.lane & 3) & 3;
    PureOperation operation = {REFRACT_OP_FPAdd32, turn.step->instruction.modifiers,
                               turn.machine->exact};
    ScalarValue a = turn_scalar(turn, 0);
    ScalarValue b = turn_scalar(turn, 1);
    a.bits ^= choice == 1 ? 0 : ieee_sign(32);
    b.bits ^= choice == 2 ? 0 : ieee_sign(32);
    if (choice == 3) {
        /* -b alone: add the zero that changes nothing, not even the sign of another. */
        a = certain(operation.modifiers & REFRACT_MODIFIER_ROUND_DOWN ? 0 : ieee_sign(32));
    }
    return open_if(mask.open, evaluate_scalar(operation, a, b, certain(0)), 32);
}

static ScalarValue run_scalar(Turn turn) {
    const uint32_t own = 1U << turn.lane;
    const uint32_t below = own - 1;
    switch (turn.step->instruction.opcode) {
    case REFRACT_OP_LaneId: return certain(turn.lane);
    case REFRACT_OP_VoteAll: return vote(turn, true, false, false);
    case REFRACT_OP_VoteAny: return vote(turn, true, true, false);
    case REFRACT_OP_VoteEqual: return vote(turn, true, false, true);
    case REFRACT_OP_SubgroupBallot: return ballot(turn);
    case REFRACT_OP_SubgroupEqMask: return certain(own);
    case REFRACT_OP_SubgroupLtMask: return certain(below);
    case REFRACT_OP_SubgroupLeMask: return certain(below | own);
    case REFRACT_OP_SubgroupGtMask: return certain(~(below | own));
    case REFRACT_OP_SubgroupGeMask: return certain(~below);
    case REFRACT_OP_FSwizzleAdd: return swizzle_add(turn);
    default: return shuffle(turn);
    }
}

VectorValue run_warp(Turn turn) {
    return (VectorValue){{run_scalar(turn)}};
}
