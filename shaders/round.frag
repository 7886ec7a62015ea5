flat in uint bodyIndex;
centroid in vec3 local;
in vec3 position;
out vec4 colour;

void main() {
    Instance body = instances[bodyIndex];
    vec3 normal = normalize(local);
    // A pale band shows the spin.
    float band = smoothstep(0.15, 0.11, abs(normal.x));
    vec3 albedo = mix(albedoOf(body.colour), vec3(0.75), 0.35 * band);
    colour = shade(position, rotate(body.rotation, normal), albedo, 0.45);
}
