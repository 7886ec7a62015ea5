// A line as a strip of fixed width on the screen.

struct Line {
    vec3 from;
    uint colour;
    vec3 to;
    float width;
};

layout(std430, binding = 1) readonly buffer Lines {
    Line lines[];
};

flat out vec4 ink;
noperspective out float fromEdge;  // pixels inward from one side
flat out float width;

const vec2 kCorners[6] = vec2[](vec2(0, -1), vec2(1, -1), vec2(1, 1), vec2(0, -1), vec2(1, 1), vec2(0, 1));

void main() {
    Line line = lines[gl_VertexID / 6];
    vec2 corner = kCorners[gl_VertexID % 6];
    vec4 from = viewProjection * vec4(line.from - eye, 1.0);
    vec4 to = viewProjection * vec4(line.to - eye, 1.0);
    if (min(from.w, to.w) < nearPlane) {
        vec4 crossing = max(from.w, to.w) > nearPlane ? mix(from, to, (nearPlane - from.w) / (to.w - from.w)) : vec4(2, 2, 0, 1);
        from = from.w < nearPlane ? crossing : from;
        to = to.w < nearPlane ? crossing : to;
    }
    vec2 toPixels = pixelsPerRadian * vec2(tanHalfWidth, tanHalfHeight);
    vec2 along = normalize((to.xy / to.w - from.xy / from.w) * toPixels + vec2(1e-4, 0));
    // Longer by its width, so that a line of no length is a dot.
    vec2 offset = (vec2(-along.y, along.x) * corner.y * (line.width + 1.0) + along * (2.0 * corner.x - 1.0) * line.width) * 0.5;
    vec4 end = corner.x == 0.0 ? from : to;
    gl_Position = vec4(end.xy / end.w + offset / toPixels, 0.5, 1.0);
    ink = unpackUnorm4x8(line.colour).bgra;
    width = line.width + 1.0;
    fromEdge = (0.5 + 0.5 * corner.y) * width;
}
