// parallax follows the line of sight down through the height map, in which
// mid-grey lies on the triangle itself. It returns how many pixels away the
// sight lands, which means the same thing to every channel.
vec2 parallax(vec2 uv, vec3 normal, vec3 position, vec3 toEye) {
    const int steps = 16;
    vec3 eye = toEye * tangentFrame(normal, vec4(0), position, uv);
    vec2 perHeight = vec2(eye.x, -eye.y) / max(abs(eye.z), 0.2) * constants.material.heightScale;

    // Neighbouring pixels leave the loop at different times, so the level of
    // detail has to be worked out before it.
    mat2 perPixel = mat2(dFdx(uv), dFdy(uv));
    float height = 0.5, gap = 0.0;
    for (int i = 0; i <= steps; i++, height -= 1.0 / steps) {
        float previous = gap;
        gap = height - (textureGrad(heightMap, uv + perHeight * height, perPixel[0], perPixel[1]).r - 0.5);
        if (gap <= 0.0) {
            height += gap / min(gap - previous, -1e-6) / steps; // back to where the two crossed
            break;
        }
    }
    return abs(determinant(perPixel)) > 1e-30 ? inverse(perPixel) * perHeight * height : vec2(0);
}
