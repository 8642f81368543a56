// A direction's gradient as it shows on the cube's face, where the face is one unit wide.
vec3 face_gradient(vec3 direction, vec3 gradient) {
    vec3 size = abs(direction);
    if (size.x > max(size.y, size.z)) {
        direction = direction.yzx;
        gradient = gradient.yzx;
    } else if (size.y > size.z) {
        direction = direction.zxy;
        gradient = gradient.zxy;
    }
    vec2 moved = gradient.xy - direction.xy * (gradient.z / direction.z);
    return vec3(0.5 * moved / abs(direction.z), 0.0);
}
