layout(binding = 1) uniform sampler2DMS depth;
out float distanceAhead;

void main() {
    ivec2 pixel = min(ivec2(gl_FragCoord.xy) * 2, textureSize(depth) - 1);
    distanceAhead = nearPlane / max(texelFetch(depth, pixel, 0).r, 1e-7);
}
