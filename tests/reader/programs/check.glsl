// Each program checks its own results, and leaves the line of one that is wrong.
layout(std430, binding = 0) buffer Checks {
    uint failed_line, has_ended;
    int one; // which no compiler knows
};
#define CHECK(condition) if (!(condition)) failed_line = __LINE__
#define NEAR(value, expected) CHECK(abs((value) - (expected)) <= 2e-4 * abs(expected))
#define END has_ended = 1
