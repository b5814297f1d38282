#version 460
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_clustered : require
#extension GL_KHR_shader_subgroup_quad : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_shuffle_relative : require
#extension GL_KHR_shader_subgroup_vote : require
// Each bit of a result is one check that holds at any subgroup size.
layout(local_size_x = 64) in;
layout(binding = 0) buffer Results { uint failures[]; };
uint failed, checks;
void check(bool holds) { failed |= uint(!holds) << checks++; }
void main() {
    failed = checks = 0;
    uint lane = gl_SubgroupInvocationID, size = min(gl_SubgroupSize, 64);
    int down = 3 - int(lane);
    check(subgroupElect() == (lane == 0));
    check(subgroupAll(lane < size) && subgroupAny(lane == 2) && subgroupAllEqual(vec2(size)) && !subgroupAllEqual(lane == 1));
    check(subgroupAdd(lane) == size * (size - 1) / 2 && subgroupExclusiveAdd(1.0) == lane && subgroupInclusiveMul(lane < 2 ? 3 : 1) == (lane == 0 ? 3 : 9));
    check(subgroupInclusiveMin(down) == down && subgroupExclusiveMax(down) == (lane == 0 ? -0x80000000 : 3));
    check(subgroupExclusiveMin(vec2(down)).y == (lane == 0 ? 1.0 / 0.0 : down + 1));
    check(subgroupInclusiveXor(true) == (lane % 2 == 0) && subgroupExclusiveAnd(lane != 1) == (lane < 2) && subgroupOr(lane) == size - 1);
    check(subgroupClusteredAdd(lane, 2) == (lane | 1) * 2 - 1 && subgroupClusteredMax(lane, 4) == (lane | 3));
    check(subgroupBroadcast(down, 2) == 1 && subgroupShuffle(lane == 1, lane ^ 1) == (lane == 0) && subgroupShuffleXor(lane, 3) == (lane ^ 3));
    uint above = subgroupShuffleDown(lane, 1), below = subgroupShuffleUp(lane, 1);
    check((lane == size - 1 || above == lane + 1) && (lane == 0 || below == lane - 1));
    check(subgroupQuadBroadcast(lane, 2) == (lane & ~3) + 2 && subgroupQuadSwapVertical(lane) == (lane ^ 2));
    uvec4 odd = subgroupBallot(lane % 2 == 1);
    check(subgroupBallotBitCount(odd) == size / 2 && subgroupBallotExclusiveBitCount(odd) == lane / 2 && subgroupInverseBallot(odd) == (lane % 2 == 1));
    check(subgroupBallotFindLSB(odd) == 1 && subgroupBallotFindMSB(odd) == size - 1 && subgroupBallotBitExtract(odd, 3));
    check(subgroupBallotFindLSB(gl_SubgroupEqMask) == lane && subgroupBallotBitCount(gl_SubgroupLtMask) == lane);
    check(gl_NumSubgroups * size == 64 && gl_SubgroupID < gl_NumSubgroups);
    if (lane % 2 == 1) { bool first = subgroupElect(); uint least = subgroupInclusiveMin(lane); check(first == (lane == 1) && least == 1); }
    failures[gl_GlobalInvocationID.x] = failed;
}
