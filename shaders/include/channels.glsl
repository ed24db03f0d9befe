// How a fragment shader reads a material. Declare constants.material first.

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
