// How a fragment shader reads a material. Declare constants.material first.

layout(set = 0, binding = 1) readonly buffer MaterialTable {
    vec4 uvRows[]; // two for each channel. xyz: a row of its transform; the first w: its UV set
} table;

layout(set = 1, binding = 0) uniform sampler2D baseColorMap;
layout(set = 1, binding = 1) uniform sampler2D normalMap;
layout(set = 1, binding = 2) uniform sampler2D metallicRoughnessMap;
layout(set = 1, binding = 3) uniform sampler2D occlusionMap;
layout(set = 1, binding = 4) uniform sampler2D emissiveMap;
layout(set = 1, binding = 5) uniform sampler2D heightMap;
layout(set = 1, binding = 6) uniform sampler2D detailMap;

bool has(uint flag) {
    return (constants.material.flags & flag) != 0;
}

// channelUV picks a channel's coordinates from the two sets, and transforms them.
vec2 channelUV(uint channel, vec4 uvs) {
    uint first = 2 * (constants.material.row * TABLE_CHANNELS + channel);
    vec4 u = table.uvRows[first], v = table.uvRows[first + 1];
    vec3 chosen = vec3(u.w == 0.0 ? uvs.xy : uvs.zw, 1.0);
    return vec2(dot(u.xyz, chosen), dot(v.xyz, chosen));
}
