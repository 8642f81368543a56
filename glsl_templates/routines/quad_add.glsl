// The sum of two 128-bit integers.
uvec4 quad_add(uvec4 left, uvec4 right) {
    uvec4 sum = left + right;
    uvec4 carries = uvec4(lessThan(sum, left));
    sum.y += carries.x;
    carries.y += uint(sum.y < carries.x);
    sum.z += carries.y;
    carries.z += uint(sum.z < carries.y);
    sum.w += carries.z;
    return sum;
}
