#version 450

layout(set = 0, binding = 0) uniform Uniforms {
    mat4 viewProjection;
    uint tint;
} uniforms;

layout(push_constant) uniform Constants {
    mat4 model;
    vec4 baseColor;
    vec4 uvRows[2]; // xyz: a row of the UV transform; the first w: which UV set
} constants;

layout(location = 0) in vec3 inPosition;
layout(location = 1) in vec4 inUVs; // set 0, then set 1
layout(location = 2) in vec4 inColor;

layout(location = 0) out vec2 uv;
layout(location = 1) out vec4 color;

void main() {
    gl_Position = uniforms.viewProjection * constants.model * vec4(inPosition, 1.0);
    gl_PointSize = 1.0;
    vec3 chosen = vec3(constants.uvRows[0].w == 0.0 ? inUVs.xy : inUVs.zw, 1.0);
    uv = vec2(dot(constants.uvRows[0].xyz, chosen), dot(constants.uvRows[1].xyz, chosen));
    color = constants.baseColor * inColor;
}
