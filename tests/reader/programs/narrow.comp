#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#include "check.glsl"
//: buffer data 32
//: write data 0 u8 200 1 254 3 i16 -2 300 u16 0x3c00 0xc500
//: bind all storage 1 data
//: bind all cbuf 2 data size=16
//: dispatch 1 1 1
//: expect buffer data 16 u8 44 0 255 0 i16 -600 0 u16 0xc400
layout(std430, binding = 1) buffer Data {
    u8vec2 bytes;
    i8vec2 signed_bytes;
    i16vec2 shorts;
    f16vec2 halves;
    uint gap;
    uint8_t sum, untouched;
    int8_t negative;
    int16_t product, untouched_too;
    float16_t total;
};
layout(binding = 2) uniform Same {
    u8vec2 bytes;
    i8vec2 signed_bytes;
    i16vec2 shorts;
    f16vec2 halves;
} same;

void main() {
    CHECK(bytes == same.bytes && signed_bytes == same.signed_bytes);
    CHECK(shorts == same.shorts && halves == same.halves && halves == f16vec2(1, -5));
    sum = bytes.x + uint8_t(100);
    negative = signed_bytes.x >> 1;
    product = shorts.x * shorts.y;
    total = halves.x + halves.y;
    CHECK(signed_bytes.x < signed_bytes.y && int(signed_bytes.x) == -2 && uint(bytes.x) == 200u);
    CHECK(shorts.y * shorts.y == 24464s && shorts.y / shorts.x == -150s && abs(shorts.x) == 2s);
    CHECK(min(shorts.x, shorts.y) == -2s && float(shorts.x) == -2.0 && int64_t(shorts.x) == -2l);
    CHECK(~uint16_t(shorts.y) == 65235us && int16_t(-3.5 * one) == -3s);
    CHECK(pack32(shorts) == 0x12cfffe && unpack8(pack16(bytes)) == bytes);
    CHECK(packFloat2x16(halves) == 0xc5003c00u && uint16BitsToFloat16(0x4200us) == 3.0hf);
    CHECK(float(halves.x + 0.0004hf) == 1.0 && isinf(float16_t(1e5 * one)));
    CHECK(dot(halves, halves) == 26.0hf && sqrt(halves.y * halves.y) == 5.0hf);
    END;
}
