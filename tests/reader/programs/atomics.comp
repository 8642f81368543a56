#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_shader_atomic_float : require
#include "check.glsl"
//: buffer data 16
//: texture image 2d r32f 2 1 1 1
//: bind all storage 1 data
//: bind all image 2 image
//: dispatch 1 1 1
//: expect buffer data 0 i32 -7 9 f32 4
//: expect texels image 0 f32 0 2.5
layout(local_size_x = 8) in;
layout(std430, binding = 1) buffer Data { int least, swapped; float sum; };
layout(r32f, binding = 2) uniform image2D image;
shared uint bits;

void main() {
    int index = int(gl_LocalInvocationIndex);
    if (index == 0) atomicStore(bits, 0u, gl_ScopeWorkgroup, 0, 0);
    barrier();
    atomicOr(bits, 1u << index);
    atomicMin(least, -index);
    atomicAdd(sum, 0.5);
    barrier();
    CHECK(atomicLoad(bits, gl_ScopeWorkgroup, gl_StorageSemanticsShared, gl_SemanticsAcquire) == 255);
    if (index == 0) {
        CHECK(atomicCompSwap(swapped, 1, 5) == 0 && atomicCompSwap(swapped, 0, 9) == 0);
        imageAtomicExchange(image, ivec2(1, 0), 1.5);
        CHECK(imageAtomicExchange(image, ivec2(1, 0), 2.5) == 1.5);
    }
    END;
}
