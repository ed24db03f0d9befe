// parallax follows the line of sight down through the height map, and returns
// the coordinates at which it lands. Mid-grey lies on the triangle itself.
vec4 parallax(vec4 uvs, vec3 normal, vec3 position, vec3 toEye) {
    const int steps = 16;
    bool secondSet = table.uvRows[2 * (constants.material.row * TABLE_CHANNELS + HEIGHT)].w != 0.0;
    vec3 eye = toEye * tangentFrame(normal, vec4(0), position, secondSet ? uvs.zw : uvs.xy);
    vec4 perHeight = vec2(eye.x, -eye.y).xyxy / max(abs(eye.z), 0.2) * constants.material.heightScale;

    // Neighbouring pixels leave the loop at different times, so the level of
    // detail has to be worked out before it.
    vec2 uv = channelUV(HEIGHT, uvs), dx = dFdx(uv), dy = dFdy(uv);
    vec2 uvPerHeight = channelUV(HEIGHT, uvs + perHeight) - uv;
    float height = 0.5, gap = 0.0;
    for (int i = 0; i <= steps; i++, height -= 1.0 / steps) {
        float previous = gap;
        gap = height - (textureGrad(heightMap, uv + uvPerHeight * height, dx, dy).r - 0.5);
        if (gap <= 0.0) {
            height += gap / min(gap - previous, -1e-6) / steps; // back to where the two crossed
            break;
        }
    }
    return uvs + perHeight * height;
}
