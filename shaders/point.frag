flat in uint bodyIndex;
out vec4 colour;

void main() {
    Instance body = instances[bodyIndex];
    // The normal leans toward the face that shows most, so that the point glints as the body turns.
    vec3 toEye = unrotate(body.rotation, normalize(vec3(0, 0.5, 0) - normalize(body.position)));
    vec3 normal = rotate(body.rotation, normalize(toEye * toEye * toEye));
    colour = shade(body.position + normal * (body.core.y + body.radius), normal, albedoOf(body.colour), kMatte << 24, normal);
}
