// The factor by which the fluid's shadow darkens the scene.

in vec2 screen;
out vec4 colour;

void main() {
    vec2 at = screen * 0.5 + 0.5;
    float alpha = textureLod(behind, at, 0).a;
    vec3 left = alpha > 0.0 ? fluidShadow(rayThrough(at) * sceneDistance(at), alpha) : vec3(1.0);
    if (left == vec3(1.0)) {
        discard;
    }
    colour = vec4(sqrt(left), 1.0);
}
