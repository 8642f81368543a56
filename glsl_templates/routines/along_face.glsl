// A gradient that moves a direction along its cube face by that share of the face's width.
vec3 along_face(vec3 direction, float share) {
    vec3 size = abs(direction);
    float reach = 2.0 * share * max(size.x, max(size.y, size.z));
    return size.x > max(size.y, size.z) ? vec3(0.0, reach, 0.0)
         : size.x < max(size.y, size.z) ? vec3(reach, 0.0, 0.0)
         : size.y < size.x ? vec3(0.0, reach, 0.0) : vec3(0.0, 0.0, reach);
}
