/* A subgroup is the IR's warp of 32 lanes, so a ballot's upper three words are 0. */
#include "reader/importer.h"
#include "reader/integers.h"
#include "reader/reals.h"

#include <GLSL.std.450.h>
#include <math.h>

enum { LANE_BITS = 5, LANES = 1 << LANE_BITS };

Atom subgroup_built_in(Importer *in, const Port *port) {
    Script *script = in->script;
    const uint32_t *size = in->workgroup;
    uint32_t mask;
    switch (port->built_in) {
    case SpvBuiltInSubgroupSize: return atom_word(script, LANES);
    case SpvBuiltInNumSubgroups:
        return atom_word(script, (size[0] * size[1] * size[2] + LANES - 1) / LANES);
    case SpvBuiltInSubgroupId:
        return EMIT_WITH(script, ShiftRightLogical32, local_index(in), LANE_BITS);
    case SpvBuiltInSubgroupLocalInvocationId: return EMIT(script, LaneId, 0);
    case SpvBuiltInSubgroupEqMask: mask = REFRACT_OP_SubgroupEqMask; break;
    case SpvBuiltInSubgroupGeMask: mask = REFRACT_OP_SubgroupGeMask; break;
    case SpvBuiltInSubgroupGtMask: mask = REFRACT_OP_SubgroupGtMask; break;
    case SpvBuiltInSubgroupLeMask: mask = REFRACT_OP_SubgroupLeMask; break;
    case SpvBuiltInSubgroupLtMask: mask = REFRACT_OP_SubgroupLtMask; break;
    default: return 0;
    }
    return port->index ? atom_word(script, 0) : EMIT_OPCODE(script, mask, 0);
}

static Atom active_lanes(Script *script) {
    return EMIT(script, SubgroupBallot, atom_bool(script, true));
}

static Atom first_lane(Script *script) {
    return integer_lowest_bit(script, active_lanes(script));
}

static Atom from_lane(Script *script, Atom atom, Atom lane) {
    const Atom last = atom_word(script, LANES - 1);
    const Atom source = EMIT(script, BitwiseAnd32, lane, last);
    Atom words[2];
    const uint32_t count = atom_to_words(script, atom, words);
    for (uint32_t index = 0; index < count; index++) {
        words[index] = EMIT(script, ShuffleIndex, words[index], source, last, atom_word(script, 0));
    }
    return atom_from_words(script, atom_type(script, atom), words);
}

static void read_shuffle(Importer *in, uint32_t index, Atom lane) {
    const Result result = define_result(in);
    const Atom *atoms = atoms_at(in, index, result.count);
    for (uint32_t component = 0; component < result.count; component++) {
        result.atoms[component] = from_lane(in->script, atoms[component], lane);
    }
}

static void read_relative_shuffle(Importer *in, uint32_t opcode, Atom distance) {
    read_shuffle(in, 4, EMIT_OPCODE(in->script, opcode, EMIT(in->script, LaneId, 0), distance));
}

static void read_quad_broadcast(Importer *in) {
    Script *script = in->script;
    const Atom quad = EMIT_WITH(script, BitwiseAnd32, EMIT(script, LaneId, 0), ~3U);
    read_shuffle(in, 4, EMIT(script, BitwiseOr32, quad, index_at(in, 5)));
}

static void read_all_equal(Importer *in, uint32_t index) {
    Script *script = in->script;
    const Datum value = value_at(in, index);
    const DataType *scalar = type_leaf(value.type, 0);
    if (value.type->kind == SpvOpTypeBool) {
        *define_atoms(in, 1) = EMIT(script, VoteEqual, *value.atoms);
        return;
    }
    const SpvOp comparison = scalar->kind == SpvOpTypeFloat ? SpvOpFOrdEqual
                             : scalar->kind == SpvOpTypeInt ? SpvOpIEqual
                                                            : SpvOpLogicalEqual;
    const Atom first = first_lane(script);
    Atom is_same = atom_bool(script, true);
    for (const Atom *atom = value.atoms; atom < value.atoms + scalars_in(value.type); atom++) {
        is_same =
            EMIT(script, LogicalAnd, is_same,
                 apply_binary(in, comparison, scalar, *atom, from_lane(script, *atom, first)));
    }
    *define_atoms(in, 1) = EMIT(script, VoteAll, is_same);
}

static void read_ballot(Importer *in, uint32_t index) {
    const Atom lanes = EMIT(in->script, SubgroupBallot, atom_at(in, index));
    Atom *atoms = define_atoms(in, MAX_VECTOR);
    for (uint32_t word = 0; word < MAX_VECTOR; word++) {
        atoms[word] = word ? atom_word(in->script, 0) : lanes;
    }
}

static Atom has_lane(Script *script, Atom lanes, Atom lane) {
    const Atom shifted = EMIT(script, ShiftRightLogical32, lanes, lane);
    return EMIT_WITH(script, INotEqual, EMIT_WITH(script, BitwiseAnd32, shifted, 1), 0);
}

static Atom count_lanes(Importer *in) {
    Script *script = in->script;
    const uint32_t operation = word_at(in, 4);
    Atom lanes = atom_at(in, 5);
    if (operation != SpvGroupOperationReduce) {
        const uint32_t mask = operation == SpvGroupOperationInclusiveScan
                                  ? REFRACT_OP_SubgroupLeMask
                                  : REFRACT_OP_SubgroupLtMask;
        lanes = EMIT(script, BitwiseAnd32, lanes, EMIT_OPCODE(script, mask, 0));
    }
    return EMIT(script, BitCount32, lanes);
}

/* ---- Reductions and scans ---- */

typedef enum Neutral { ZERO, ONE, ALL_ONES, GREATEST, LEAST } Neutral;

/* In the order of their instructions, from OpGroupNonUniformIAdd. */
static const struct Combination {
    SpvOp opcode;
    enum GLSLstd450 function; /* if there is no opcode */
    Neutral neutral;
} combinations[] = {
    {SpvOpIAdd, 0, ZERO},
    {SpvOpFAdd, 0, ZERO},
    {SpvOpIMul, 0, ONE},
    {SpvOpFMul, 0, ONE},
    {0, GLSLstd450SMin, GREATEST},
    {0, GLSLstd450UMin, ALL_ONES},
    {0, GLSLstd450NMin, GREATEST},
    {0, GLSLstd450SMax, LEAST},
    {0, GLSLstd450UMax, ZERO},
    {0, GLSLstd450NMax, LEAST},
    {SpvOpBitwiseAnd, 0, ALL_ONES},
    {SpvOpBitwiseOr, 0, ZERO},
    {SpvOpBitwiseXor, 0, ZERO},
    {SpvOpLogicalAnd, 0, ONE},
    {SpvOpLogicalOr, 0, ZERO},
    {SpvOpLogicalNotEqual, 0, ZERO},
};

static Atom neutral_atom(Script *script, Neutral neutral, const DataType *scalar, Atom like) {
    if (scalar->kind == SpvOpTypeFloat) {
        const double reals[] = {[ONE] = 1, [GREATEST] = INFINITY, [LEAST] = -INFINITY};
        return real_like(script, like, reals[neutral]);
    }
    const uint64_t ones = scalar->kind == SpvOpTypeBool ? 1 : UINT64_MAX >> (64 - scalar->width);
    const uint64_t integers[] = {0, 1, ones, ones / 2, ones / 2 + 1};
    return atom_constant(script, scalar->atom, integers[neutral]);
}

static Atom combine(Importer *in, const struct Combination *how, const DataType *scalar, Atom left,
                    Atom right) {
    return fit_to(in, scalar,
                  how->opcode
                      ? apply_binary(in, how->opcode, scalar, left, right)
                      : apply_function(in, how->function, scalar, (Atom[]){left, right, 0}));
}

static Atom is_a_lane(Script *script, Atom lane) {
    return EMIT_WITH(script, ULessThan, lane, LANES);
}

/* Any lanes may be inactive, so each is linked to the active one before it, and each round doubles
 * the length of the links. */
static Atom inclusive_scan(Importer *in, const struct Combination *how, const DataType *scalar,
                           Atom sum, Atom link, uint32_t width) {
    Script *script = in->script;
    for (uint32_t reach = 1; reach < width; reach *= 2) {
        const Atom is_linked = is_a_lane(script, link);
        const Atom more = combine(in, how, scalar, from_lane(script, sum, link), sum);
        sum = atom_select(script, is_linked, more, sum);
        link = atom_select(script, is_linked, from_lane(script, link, link), link);
    }
    return sum;
}

static void read_combination(Importer *in, const struct Combination *how) {
    Script *script = in->script;
    const uint32_t operation = word_at(in, 4);
    const uint32_t width = operation == SpvGroupOperationClusteredReduce ? number_at(in, 6) : LANES;
    const Result result = define_result(in);
    const DataType *scalar = type_leaf(result.type, 0);
    const Atom *atoms = atoms_at(in, 5, result.count);
    Atom lanes = active_lanes(script);
    if (width < LANES) {
        const Atom first = EMIT_WITH(script, BitwiseAnd32, EMIT(script, LaneId, 0), -width);
        lanes = EMIT(script, BitwiseAnd32, lanes,
                     EMIT(script, ShiftLeftLogical32, atom_word(script, (1U << width) - 1), first));
    }
    const Atom previous = EMIT(script, FindUMsb32,
                               EMIT(script, BitwiseAnd32, lanes, EMIT(script, SubgroupLtMask, 0)));
    for (uint32_t index = 0; index < result.count; index++) {
        Atom sum =
            inclusive_scan(in, how, scalar, atoms[index], previous, width < LANES ? width : LANES);
        if (operation == SpvGroupOperationExclusiveScan) {
            const Atom before = from_lane(script, sum, previous);
            const Atom neutral = neutral_atom(script, how->neutral, scalar, sum);
            sum = atom_select(script, is_a_lane(script, previous), before, neutral);
        } else if (operation != SpvGroupOperationInclusiveScan) {
            sum = from_lane(script, sum, EMIT(script, FindUMsb32, lanes));
        }
        result.atoms[index] = sum;
    }
}

/* Those whose result is one scalar; or none. */
static Atom ask_subgroup(Importer *in) {
    Script *script = in->script;
    switch (in->now.opcode) {
    case SpvOpGroupNonUniformElect: {
        const Atom first = first_lane(script);
        return EMIT(script, IEqual, first, EMIT(script, LaneId, 0));
    }
    case SpvOpSubgroupAllKHR: return EMIT(script, VoteAll, atom_at(in, 3));
    case SpvOpSubgroupAnyKHR: return EMIT(script, VoteAny, atom_at(in, 3));
    case SpvOpGroupNonUniformAll: return EMIT(script, VoteAll, atom_at(in, 4));
    case SpvOpGroupNonUniformAny: return EMIT(script, VoteAny, atom_at(in, 4));
    case SpvOpGroupNonUniformInverseBallot:
        return has_lane(script, atom_at(in, 4), EMIT(script, LaneId, 0));
    case SpvOpGroupNonUniformBallotBitExtract:
        return has_lane(script, atom_at(in, 4), index_at(in, 5));
    case SpvOpGroupNonUniformBallotBitCount: return count_lanes(in);
    case SpvOpGroupNonUniformBallotFindLSB: return integer_lowest_bit(script, atom_at(in, 4));
    case SpvOpGroupNonUniformBallotFindMSB: return EMIT(script, FindUMsb32, atom_at(in, 4));
    default: return 0;
    }
}

bool read_subgroup(Importer *in) {
    Script *script = in->script;
    const uint32_t row = in->now.opcode - SpvOpGroupNonUniformIAdd;
    const Atom answer = ask_subgroup(in);
    if (answer) {
        *define_atoms(in, 1) = answer;
        return true;
    }
    if (row < COUNT_OF(combinations)) {
        read_combination(in, &combinations[row]);
        return true;
    }
    switch (in->now.opcode) {
    case SpvOpSubgroupAllEqualKHR: read_all_equal(in, 3); break;
    case SpvOpGroupNonUniformAllEqual: read_all_equal(in, 4); break;
    case SpvOpSubgroupBallotKHR: read_ballot(in, 3); break;
    case SpvOpGroupNonUniformBallot: read_ballot(in, 4); break;
    case SpvOpSubgroupFirstInvocationKHR: read_shuffle(in, 3, first_lane(script)); break;
    case SpvOpGroupNonUniformBroadcastFirst: read_shuffle(in, 4, first_lane(script)); break;
    case SpvOpSubgroupReadInvocationKHR: read_shuffle(in, 3, index_at(in, 4)); break;
    case SpvOpGroupNonUniformBroadcast:
    case SpvOpGroupNonUniformShuffle: read_shuffle(in, 4, index_at(in, 5)); break;
    case SpvOpGroupNonUniformShuffleXor:
        read_relative_shuffle(in, REFRACT_OP_BitwiseXor32, index_at(in, 5));
        break;
    case SpvOpGroupNonUniformShuffleUp:
        read_relative_shuffle(in, REFRACT_OP_ISub32, index_at(in, 5));
        break;
    case SpvOpGroupNonUniformShuffleDown:
        read_relative_shuffle(in, REFRACT_OP_IAdd32, index_at(in, 5));
        break;
    case SpvOpGroupNonUniformQuadBroadcast: read_quad_broadcast(in); break;
    case SpvOpGroupNonUniformQuadSwap:
        read_relative_shuffle(in, REFRACT_OP_BitwiseXor32, atom_word(script, number_at(in, 5) + 1));
        break;
    default: return false;
    }
    return true;
}
