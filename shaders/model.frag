flat in uint bodyIndex;
centroid in vec3 srgb;
centroid in vec3 givenNormal;
in vec3 position;
out vec4 colour;

void main() {
    Instance body = instances[bodyIndex];
    vec3 normal = seenNormal(position, givenNormal);
#ifdef TRANSLUCENT
    colour = shadeGlass(position, normal, body.colour);
#else
    vec3 grain = cross(rotate(body.rotation, vec3(0.01, 1, 0)), position - body.position);
    colour = shade(position, normal, linearOf(srgb), body.colour, grain);
#endif
}
