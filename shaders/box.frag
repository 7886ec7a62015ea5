flat in uint bodyIndex;
centroid in vec3 local;
out vec4 colour;

void main() {
    Instance body = instances[bodyIndex];
    vec3 inset = (1.0 - abs(local)) * body.core;
    // Leaning the normal near each edge reads as a bevel, and tells flush boxes apart.
    float bevel = min(0.14 * min(body.core.x, min(body.core.y, body.core.z)), 0.15);
    vec3 lean = max(1.0 - (inset - min(inset.x, min(inset.y, inset.z))) / bevel, 0.0);
    vec3 normal = rotate(body.rotation, normalize(sign(local) * lean * lean));
    vec3 position = body.position + rotate(body.rotation, local * body.core);
#ifdef TRANSLUCENT
    colour = shadeGlass(position, normal, body.colour);
#else
    float edge = 1.0 - 0.22 * (lean.x + lean.y + lean.z - 1.0);
    colour = shade(position, normal, albedoOf(body.colour) * edge, body.colour, rotate(body.rotation, lean.zxy));
#endif
}
