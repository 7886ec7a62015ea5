flat in uint bodyIndex;
centroid in vec3 local;
out vec4 colour;

void main() {
    vec3 pixels = (1.0 - abs(local)) / max(fwidth(local), 1e-6);
    // One coordinate is constant across a face; of the other two, the nearer edge draws the line.
    vec3 inset = 1.0 - abs(local);
    pixels += step(inset, vec3(min(inset.x, min(inset.y, inset.z)))) * 1e6;
    float line = smoothstep(1.5, 0.3, min(pixels.x, min(pixels.y, pixels.z)));
    colour = vec4(mix(vec3(0.80, 0.90, 1.0), vec3(1.0), line), 0.035 + 0.3 * line);
}
