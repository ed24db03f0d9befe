// glTF's metallic-roughness model, under one sun and a plain sky.

const float PI = 3.14159265;
const vec3 TO_SUN = normalize(vec3(-0.45, 0.75, 0.5));
const vec3 SUN = vec3(2.4), SKY = vec3(0.5, 0.56, 0.68), GROUND = vec3(0.2, 0.17, 0.15);

vec3 fresnel(vec3 headOn, vec3 grazing, float cosine) {
    return mix(headOn, grazing, pow(clamp(1.0 - cosine, 0.0, 1.0), 5.0));
}

// specular is the GGX distribution times Smith's visibility term.
float specular(float alpha, float nh, float nl, float nv) {
    float a2 = alpha * alpha, d = nh * nh * (a2 - 1.0) + 1.0;
    float visibility = 0.5 / (nl * sqrt(a2 + (1.0 - a2) * nv * nv) + nv * sqrt(a2 + (1.0 - a2) * nl * nl));
    return a2 / (PI * d * d) * visibility;
}

// surroundings is the light from a direction, with the horizon blurred.
vec3 surroundings(vec3 direction, float blur) {
    return mix(GROUND, SKY, smoothstep(-blur, blur, direction.y));
}

vec3 shade(vec3 color, float metallic, float roughness, float occlusion, vec3 normal, vec3 toEye) {
    roughness = clamp(roughness, 0.05, 1.0); // a perfect mirror would never catch a point of light
    vec3 diffuse = color * (1.0 - metallic), headOn = mix(vec3(0.04), color, metallic);
    vec3 halfway = normalize(TO_SUN + toEye);
    float nl = max(dot(normal, TO_SUN), 0.0), nv = max(dot(normal, toEye), 1e-3), nh = max(dot(normal, halfway), 0.0);

    float cosine = dot(toEye, halfway);
    vec3 scattered = diffuse / PI * (1.0 - fresnel(vec3(0.04), vec3(1), cosine));
    vec3 mirrored = fresnel(headOn, vec3(1), cosine) * specular(roughness * roughness, nh, nl, nv);
    vec3 ambient = diffuse * surroundings(normal, 1.0)
        + fresnel(headOn, max(vec3(1.0 - roughness), headOn), nv) * surroundings(reflect(-toEye, normal), roughness);
    return (scattered + mirrored) * SUN * nl + ambient * occlusion;
}
