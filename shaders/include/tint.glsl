// levelColor names a mip level: red, orange, yellow, green, blue, violet, and
// then round again. Between two levels it blends, as the sampler does.
vec3 levelColor(float level) {
    const vec3 colors[6] = vec3[](vec3(1, 0, 0), vec3(1, 0.3, 0), vec3(1, 1, 0), vec3(0, 1, 0), vec3(0, 0.3, 1), vec3(0.5, 0, 1));
    int nearer = int(level);
    return mix(colors[nearer % 6], colors[(nearer + 1) % 6], fract(level));
}

vec3 tinted(vec3 color, float level) {
    return mix(color, levelColor(level), 0.6);
}
