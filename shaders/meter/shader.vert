#version 450

// Each instance is one flat rectangle, already in clip space.
layout(location = 0) in vec4 inCorners;
layout(location = 1) in vec4 inColor;

layout(location = 0) out vec4 color;

void main() {
    vec2 corner = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1);
    gl_Position = vec4(mix(inCorners.xy, inCorners.zw, corner), 0.0, 1.0);
    color = inColor;
}
