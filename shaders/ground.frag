flat in vec3 normal;
in vec3 position;
in vec2 onPlane;
out vec4 colour;

// Lines every `pitch` metres, which fade before they can shimmer.
float grid(float pitch) {
    vec2 cells = onPlane / pitch;
    vec2 pixel = max(fwidth(cells), 1e-6);
    vec2 line = (1.0 - smoothstep(0.0, 1.2, abs(fract(cells + 0.5) - 0.5) / pixel)) * (1.0 - smoothstep(0.02, 0.25, pixel));
    return max(line.x, line.y);
}

void main() {
    float lines = max(0.4 * grid(1.0), max(0.75 * grid(10.0), grid(100.0)));
#ifdef OUTLINE
    colour = vec4(0.92, 0.96, 1.0, 0.6 * lines);
#else
    colour = shade(position, normal, vec3(0.255, 0.25, 0.24) * (1.0 - 0.3 * lines), kMatte << 24, normal);
#endif
}
