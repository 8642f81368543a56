#version 450
#extension GL_GOOGLE_include_directive : require
#include "check.glsl"

void main() {
    float x = one;
    NEAR(tan(0.5 * x), 0.5463025); NEAR(asin(-0.8 * x), -0.9272952); NEAR(asin(1e-4 * x), 1e-4);
    NEAR(acos(-0.8 * x), 2.4980915); NEAR(atan(-3 * x), -1.2490458); NEAR(atan(1e30 * x), 1.5707963);
    NEAR(atan(x, -2), 2.6779450); NEAR(atan(-2 * x, -1), -2.0344439); NEAR(atan(x, 0), 1.5707963);
    NEAR(sinh(-2 * x), -3.6268604); NEAR(sinh(1e-5 * x), 1e-5); NEAR(cosh(x), 1.5430806);
    NEAR(tanh(0.5 * x), 0.4621172); NEAR(tanh(200 * x), 1.0); NEAR(tanh(-200 * x), -1.0);
    NEAR(asinh(-2 * x), -1.4436355); NEAR(acosh(2 * x), 1.3169579); NEAR(atanh(0.5 * x), 0.5493061);
    NEAR(pow(3 * x, 2.5), 15.588457); NEAR(pow(-3 * x, 2), 9.0); NEAR(log(10 * x), 2.3025851);
    NEAR(exp(2 * x), 7.3890561); NEAR(degrees(x), 57.295780); NEAR(smoothstep(1, 5, 2 * x), 0.15625);
    CHECK(pow(0 * x, 0.4) == 0 && mix(1e20 * x, 3, x) == 3 && step(2, 2 * x) == 1);
    CHECK(sign(-x) == -1 && sign(0 * x) == 0 && mod(-x, 4) == 3 && fract(-0.25 * x) == 0.75);

    float whole;
    int exponent;
    CHECK(modf(-2.5 * x, whole) == -0.5 && whole == -2);
    CHECK(frexp(12 * x, exponent) == 0.75 && exponent == 4 && frexp(0 * x, exponent) == 0);
    CHECK(ldexp(0.5 * x, 128) == 1.7014118e38 && ldexp(1.7014118e38 * x, -250) == 9.403955e-38);
    CHECK(packSnorm4x8(vec4(-2, -0.5, 0.25, x)) == 0x7f20c081u);
    CHECK(packUnorm2x16(vec2(2, 0.25) * x) == 0x4000ffffu);
    CHECK(unpackSnorm2x16(0x7fff8000u * one) == vec2(-1, 1) && unpackUnorm4x8(255u * one).x == 1);

    vec3 v = vec3(1, 2, 2) * x, n = vec3(0, -1, 0) * x;
    CHECK(cross(v, n) == vec3(2, 0, -1) && reflect(v, n) == vec3(1, -2, 2));
    CHECK(faceforward(v, v, n) == v && refract(vec2(0.8, -0.6) * x, vec2(0, 1), 2) == vec2(0));
    NEAR(length(v), 3.0); NEAR(distance(v, n), 3.7416574); NEAR(normalize(v).y, 0.6666667);
    NEAR(refract(vec2(0.8, -0.6) * x, vec2(0, 1), 0.75).y, -0.8);
    mat4 m = mat4(2, 0, 1, 0, 1, 3, 0, 0, 0, 1, 1, 2, 1, 0, 0, 1) * x;
    CHECK(determinant(m) == 13 && determinant(mat3(m)) == 7 && determinant(mat2(m)) == 6);
    mat4 error = inverse(m) * m - mat4(1);
    CHECK(length(error[0]) + length(error[1]) + length(error[2]) + length(error[3]) < 1e-5);
    CHECK(v * mat2x3(m) == vec2(4, 7) && outerProduct(v, v.xy)[1] == vec3(2, 4, 4));
    CHECK(transpose(mat2x3(m))[2] == vec2(1, 0));

    uint high, low;
    int signed_high, signed_low;
    umulExtended(0xfedcba98u * one, 0x89abcdefu, high, low);
    imulExtended(-0x12345678 * one, 0x7fffffff, signed_high, signed_low);
    CHECK(high == 0x890f2a50u && low == 0xad05ebe8u);
    CHECK(signed_high == -0x91a2b3c && signed_low == 0x12345678);
    CHECK(uaddCarry(0xffffffffu, 2u * one, high) == 1 && high == 1);
    CHECK(usubBorrow(1u, 2u * one, high) == 0xffffffffu && high == 1);
    CHECK(findLSB(40 * one) == 3 && findLSB(0 * one) == -1 && findMSB(-40 * one) == 5);
    END;
}
