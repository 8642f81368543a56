#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_clustered : require
#extension GL_KHR_shader_subgroup_quad : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_shuffle_relative : require
#extension GL_KHR_shader_subgroup_vote : require
#include "check.glsl"
layout(local_size_x = 8, local_size_y = 8) in;
shared uint passed[64];

void main() {
    uint lane = gl_SubgroupInvocationID, index = gl_LocalInvocationIndex;
    CHECK(gl_SubgroupSize == 32 && gl_NumSubgroups == 2 && 32 * gl_SubgroupID + lane == index);
    CHECK(subgroupShuffleXor(lane, 5) == (lane ^ 5) && subgroupBroadcast(lane, 9) == 9);
    uint up = subgroupShuffleUp(lane, 3), down = subgroupShuffleDown(lane, 3);
    CHECK((lane < 3 || up == lane - 3) && (lane > 28 || down == lane + 3));
    CHECK(subgroupQuadBroadcast(lane, 2) == lane / 4 * 4 + 2);
    CHECK(subgroupQuadSwapVertical(double(lane)) == (lane ^ 2));
    CHECK(subgroupClusteredAdd(lane, 4) == lane / 4 * 16 + 6);
    passed[index] = lane;
    subgroupBarrier();
    CHECK(passed[index ^ 1] == (lane ^ 1));
    if (lane % 3 == 1) {
        uint before = lane / 3;
        uvec4 ballot = subgroupBallot(true);
        CHECK(ballot == uvec4(0x92492492u, 0, 0, 0));
        CHECK(subgroupBallotExclusiveBitCount(ballot) == before && subgroupBallotFindMSB(ballot) == 31);
        CHECK(subgroupElect() == (lane == 1));
        CHECK(subgroupBroadcastFirst(lane) == 1);
        CHECK(subgroupAllEqual(vec2(one)));
        CHECK(!subgroupAllEqual(lane));
        CHECK(subgroupAny(lane == 4));
        CHECK(subgroupAdd(lane) == 176);
        CHECK(subgroupInclusiveAdd(1.0) == before + 1);
        CHECK(subgroupExclusiveMax(-int(lane)) == (lane == 1 ? int(0x80000000u) : -1));
    }
    END;
}
