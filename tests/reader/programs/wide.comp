#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
#include "check.glsl"
layout(constant_id = 0) const int64_t LENGTH = 0x300000000l;

void main() {
    int64_t a = 0x123456789abcdefl * one, b = -0x100000007l * one;
    uint64_t top = 0xfedcba9876543210ul * uint64_t(one);
    CHECK(a * b == 0x6e5d4c3c3c4d5e77l);
    CHECK(a / b == -19088743l && b / a == 0l && -a / b == 19088743l);
    CHECK(a % -b == 0x81b4e81el);
    CHECK(top / 10ul == 0x197c790f3f086b68ul && top % 10ul == 0ul);
    CHECK(top / (top - 1ul) == 1ul && top % (top - 1ul) == 1ul && 5ul / top == 0ul);
    CHECK(b < a && a > b && !(a <= b) && a >= a && uint64_t(b) > uint64_t(a));
    CHECK(int64_t(one) << 32 > 0xffffffffl && int64_t(one) << 32 != 0l);
    CHECK((a & b) == 0x123456689abcde9l && (a | b) == -1l && ~a == -a - 1l);
    CHECK(b >> 33 == -1l && top >> 60 == 15ul && a << 8 == 0x23456789abcdef00l);
    CHECK(min(a, b) == b && max(top, 1ul) == top && clamp(a, b, 7l) == 7l);
    CHECK(abs(b) == 0x100000007l && sign(b) == -1l);
    CHECK(int64_t(-one) == -1l && uint64_t(uint(-one)) == 0xfffffffful && int(b) == -7);
    CHECK(double(b) == -4294967303.0lf && int64_t(-1e10 * one) == -10000000000l);
    CHECK(unpack32(top) == uvec2(0x76543210u, 0xfedcba98u));
    float array[int(LENGTH / 0x100000000l)];
    CHECK(array.length() == 3);

    int exponent;
    CHECK(frexp(-24.0lf * one, exponent) == -0.75lf && exponent == 5);
    CHECK(ldexp(0.75lf, 1024 * one) == 1.5lf * 8.98846567431158e307lf);
    CHECK(abs(sqrt(2.0lf * one) - 1.4142135623730951lf) < 1e-7lf && mod(-7.0lf * one, 4.0lf) == 1);
    END;
}
