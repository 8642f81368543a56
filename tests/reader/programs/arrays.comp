#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_scalar_block_layout : require
#include "check.glsl"
//: buffer data 100
//: write data 0 f32 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24
//: bind all storage 1 data
//: dispatch 1 1 1
//: expect buffer data 12 f32 3 -1 5 -2 7 -3
struct Item { vec3 place; float weights[2]; };
layout(scalar, binding = 1) buffer Data {
    vec3 first;
    layout(row_major) mat2x3 rows;
    Item items[];
};

const vec2 table[12] = {{0, 1}, {2, 3}, {4, 5}, {6, 7}, {8, 9}, {10, 11},
                        {12, 13}, {14, 15}, {16, 17}, {18, 19}, {20, 21}, {22, 23}};
double wide[10];
shared Item kept[2];

void count_up(inout int numbers[20], int at) { numbers[at] += at; }

void main() {
    CHECK(rows[one] == vec3(4, 6, 8) && rows[0][2 * one] == 7 && items.length() == 3);
    rows[one] = vec3(-1, -2, -3);
    Item item = items[one];
    CHECK(item.place == vec3(14, 15, 16) && item.weights[one] == 18);
    kept[one] = item;
    CHECK(kept[1].weights[0] == 17);

    mat3 small[2] = {mat3(0), mat3(1)};
    small[one][2 * one][one] = 5;
    CHECK(small[1] == mat3(1, 0, 0, 0, 1, 0, 0, 5, 1) && small[0] == mat3(0));
    CHECK(small[one][2 * one].y == 5 && table[7 * one] == vec2(14, 15) && table[one].y == 3);

    int numbers[20], copy[20];
    for (int index = 0; index < 20; index++) numbers[index] = 100 * index;
    copy = numbers;
    count_up(numbers, 13 * one);
    CHECK(numbers[13] == 1313 && numbers[12 * one] == 1200 && copy[13 * one] == 1300);
    wide[9 * one] = 0.1lf;
    wide[8 * one] = 2;
    CHECK(wide[9] == 0.1lf);
    END;
}
