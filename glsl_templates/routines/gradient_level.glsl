// The level of detail for two gradients that are measured in texels.
float gradient_level(vec3 across, vec3 down) {
    return 0.5 * log2(max(dot(across, across), dot(down, down)));
}
