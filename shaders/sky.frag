in vec2 screen;
out vec4 colour;

void main() {
    vec3 ray = normalize(viewForward + viewRight * screen.x * tanHalfWidth + viewUp * screen.y * tanHalfHeight);
    float toward = max(dot(ray, toSun), 0.0);
    vec3 glow = kSunLight * (0.12 * pow(toward, 12.0) + 4.0 * smoothstep(0.9995, 0.9998, toward));
    colour = vec4(display(skyToward(ray) * mix(vec3(0.3, 0.33, 0.38), vec3(1.0), exp2(3.0 * min(ray.y + 0.03, 0.0))) + glow), 0.0);
}
