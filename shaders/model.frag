flat in uint bodyIndex;
centroid in vec3 srgb;
centroid in vec3 givenNormal;
in vec3 position;
out vec4 colour;

void main() {
    Instance body = instances[bodyIndex];
    // Both sides are drawn, and a mesh's winding cannot be trusted: the side that is seen is the front.
    vec3 facet = normalize(cross(dFdx(position), dFdy(position)));
    vec3 normal = dot(givenNormal, givenNormal) > 0.01 ? normalize(givenNormal) : facet;
    normal = dot(normal, facet) < 0.0 ? -normal : normal;
#ifdef TRANSLUCENT
    colour = shadeGlass(position, normal, body.colour);
#else
    vec3 grain = cross(rotate(body.rotation, vec3(0.01, 1, 0)), position - body.position);
    colour = shade(position, normal, linearOf(srgb), body.colour, grain);
#endif
}
