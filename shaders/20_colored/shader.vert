#version 450

layout(set = 0, binding = 0) uniform Uniforms {
    mat4 model;
    mat4 viewProjection;
} uniforms;

layout(location = 0) in vec3 inPosition;
layout(location = 1) in vec3 inColor;

layout(location = 0) out vec3 color;

void main() {
    gl_Position = uniforms.viewProjection * uniforms.model * vec4(inPosition, 1.0);
    color = inColor;
}
