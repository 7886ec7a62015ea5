in vec2 offset;
flat in vec4 paint;
flat in vec3 position;
out vec4 colour;

void main() {
    float inside = 1.0 - dot(offset, offset);
    if (inside <= 0.0) {
        discard;
    }
    vec3 light = linearOf(paint.rgb) * (1.3 * kSkyLight + kSunLight * (0.25 + 0.4 * sunlight(position, toSun)));
    colour = vec4(display(light), 0.85 * paint.a * min(2.0 * inside, 1.0));
}
