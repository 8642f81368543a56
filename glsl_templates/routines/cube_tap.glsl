// One of the four texels that a linear filter reads from a cube whose faces are `size` wide: the
// direction of its centre, and its weight. As in hardware, the weights add up to exactly 1.
vec4 cube_tap(vec3 direction, float size, vec2 tap, bool is_seamless) {
    vec3 reach = abs(direction);
    bool on_x = reach.x > max(reach.y, reach.z);
    bool on_y = !on_x && reach.y > reach.z;
    direction = on_x ? direction.yzx : on_y ? direction.zxy : direction;
    vec2 at = (0.5 * direction.xy / abs(direction.z) + 0.5) * size - 0.5;
    vec2 low = floor(at);
    vec2 part = roundEven((at - low) * 256.0) / 256.0;
    vec2 shares = mix(1.0 - part, part, tap);
    float weight = shares.x * shares.y;

    vec2 texel = clamp(low + tap, 0.0, size - 1.0);
    vec3 centre = vec3((2.0 * texel + 1.0) / size - 1.0, sign(direction.z));
    if (is_seamless) {
        vec2 beyond = low + tap - texel;
        // No texel lies beyond a corner, so the other three share its weight.
        vec2 outside = mix(part * step(size - 1.0, low), 1.0 - part, lessThan(low, vec2(0.0)));
        float third = floor(outside.x * outside.y * (65536.0 / 3.0)) / 65536.0;
        bvec2 is_beyond = notEqual(beyond, vec2(0.0));
        weight += all(is_beyond) ? -3.0 * third : third;
        if (is_beyond.x != is_beyond.y) {
            centre = vec3(mix(centre.xy, beyond, is_beyond), centre.z * (1.0 - 1.0 / size));
        }
    }
    return vec4(on_x ? centre.zxy : on_y ? centre.yzx : centre, weight);
}
