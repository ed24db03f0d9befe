// Which way a surface faces, and which way its texture runs along it.

// unit is normalize, with an answer for a vector of no length.
vec3 unit(vec3 v, vec3 otherwise) {
    return dot(v, v) > 1e-30 ? normalize(v) : otherwise;
}

// surfaceNormal is the normal of the front face. A mesh with none is shaded flat.
vec3 surfaceNormal(vec3 normal, vec3 position, vec3 toEye) {
    vec3 facet = unit(cross(dFdx(position), dFdy(position)), toEye);
    facet *= (dot(facet, toEye) > 0.0) == gl_FrontFacing ? 1.0 : -1.0;
    return unit(normal, facet);
}

// tangentFrame has the texture's right, its up, and the normal as columns.
// Where the mesh has no tangent, it is the direction in which U grows.
mat3 tangentFrame(vec3 normal, vec4 tangent, vec3 position, vec2 uv) {
    vec3 px = dFdx(position), py = dFdy(position);
    vec2 ux = dFdx(uv), uy = dFdy(uv);
    if (tangent.w == 0.0) {
        float winding = sign(ux.x * uy.y - uy.x * ux.y);
        vec3 alongU = (px * uy.y - py * ux.y) * winding, alongV = (py * ux.x - px * uy.x) * winding;
        tangent = vec4(alongU, dot(cross(normal, alongU), alongV) < 0.0 ? 1.0 : -1.0); // V runs down
    }
    vec3 right = unit(tangent.xyz - normal * dot(normal, tangent.xyz), vec3(0));
    return mat3(right, cross(normal, right) * sign(tangent.w), normal);
}
