flat in uint bodyIndex;
centroid in vec3 local;
in vec3 position;
out vec4 colour;

void main() {
    Instance body = instances[bodyIndex];
    vec3 own = normalize(local);
    vec3 normal = rotate(body.rotation, own);
#ifdef TRANSLUCENT
    colour = shadeGlass(position, normal, body.colour);
#else
    // A pale band shows a ball's spin.
    float band = body.core.y == 0.0 ? 1.0 - smoothstep(0.11, 0.15, abs(own.x)) : 0.0;
    vec3 albedo = mix(albedoOf(body.colour), vec3(0.75), 0.25 * band);
    colour = shade(position, normal, albedo, body.colour, rotate(body.rotation, vec3(-own.z, 0, own.x)));
#endif
}
