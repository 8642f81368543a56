// Every probe starts with this, after a #define of each fault's number.

layout(std430, binding = 0) buffer Findings {
    uint subgroup_size;
    uint findings[];
};

// Whether the plain form, and the remedy, gave the right bits in one case. One wrong case decides.
void report(int fault, bool plain, bool remedied) {
    atomicOr(findings[fault], PROBE_RAN | (plain ? 0u : PLAIN_FAILED) | (remedied ? 0u : REMEDY_FAILED));
}
