#version 450
#extension GL_GOOGLE_include_directive : require

#include "material.glsl"

layout(set = 0, binding = 0) uniform Uniforms {
    mat4 viewProjection;
    vec4 eye;
    uint tint;
} uniforms;

layout(push_constant) uniform Constants {
    mat4 model;
    Material material;
} constants;

#include "channels.glsl"
#include "surface.glsl"
#include "parallax.glsl"
#include "lighting.glsl"
#include "tint.glsl"

// These are fixed when a pipeline is made, and the driver drops the code that they turn off.
layout(constant_id = 0) const bool PARALLAX = false;
layout(constant_id = 1) const bool DETAIL_LAYER = false;

layout(location = 0) in vec3 position;
layout(location = 1) in vec4 inUVs;
layout(location = 2) in vec4 inColor;
layout(location = 3) in vec3 inNormal;
layout(location = 4) in vec4 inTangent;

layout(location = 0) out vec4 outColor;

// light needs no test for most channels: where the material has no texture,
// the default leaves its factor as it is.
vec3 light(vec3 color, vec4 uvs, vec3 normal, vec3 toEye) {
    Material m = constants.material;
    vec4 data = texture(metallicRoughnessMap, channelUV(METALLIC_ROUGHNESS, uvs));
    float metallic = m.metallic * data.b, roughness = m.roughness * data.g;
    float occlusion = mix(1.0, texture(occlusionMap, channelUV(OCCLUSION, uvs)).r, m.occlusionStrength);
    vec3 emitted = m.emissive * texture(emissiveMap, channelUV(EMISSIVE, uvs)).rgb;

    if (has(1u << NORMAL)) {
        vec4 texel = texture(normalMap, channelUV(NORMAL, uvs));
        vec3 bent = texel.xyz * 2.0 - 1.0;
        bent.xy *= m.normalScale;
        normal = unit(tangentFrame(normal, inTangent, position, channelUV(NORMAL, inUVs)) * bent, normal);
    }
    return shade(color, metallic, roughness, occlusion, gl_FrontFacing ? normal : -normal, toEye) + emitted;
}

void main() {
    vec3 toEye = normalize(uniforms.eye.xyz - uniforms.eye.w * position);
    vec3 normal = surfaceNormal(inNormal, position, toEye);
    vec4 uvs = PARALLAX ? parallax(inUVs, normal, position, toEye) : inUVs;

    vec2 uv = channelUV(BASE_COLOR, uvs);
    outColor = texture(baseColorMap, uv) * constants.material.baseColor * inColor;
    if (DETAIL_LAYER) {
        outColor.rgb *= mix(vec3(1), 2.0 * texture(detailMap, channelUV(DETAIL, uvs)).rgb, constants.material.detailStrength);
    }
    if (!has(UNLIT)) {
        outColor.rgb = light(outColor.rgb, uvs, normal, toEye);
    }
    if (uniforms.tint == 1) {
        outColor.rgb = tinted(outColor.rgb, textureQueryLod(baseColorMap, uv).x);
    }
    // Last of all, because a discarded pixel can no longer help its neighbours choose a level.
    if (has(CUTOUT) && outColor.a < constants.material.alphaCutoff) {
        discard;
    }
}
