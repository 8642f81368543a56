// Every probe starts with this, after a #define of each workaround's number.

layout(std430, binding = 0) buffer Findings {
    uint subgroup_size;
    uint dot_differs;
    uint findings[];
};

// Whether the plain form, and the workaround, gave the right bits in one case. One wrong case decides.
void report(int bug, bool plain, bool worked_around) {
    atomicOr(findings[bug], PROBE_RAN | (plain ? 0u : PLAIN_FAILED) | (worked_around ? 0u : WORKAROUND_FAILED));
}
