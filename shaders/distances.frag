#ifdef MULTISAMPLED
layout(binding = 1) uniform sampler2DMS depth;
#define DEPTH_SIZE textureSize(depth)
#else
layout(binding = 1) uniform sampler2D depth;
#define DEPTH_SIZE textureSize(depth, 0)
#endif
out float distanceAhead;

void main() {
    ivec2 pixel = min(ivec2(gl_FragCoord.xy) * 2, DEPTH_SIZE - 1);
    distanceAhead = nearPlane / max(texelFetch(depth, pixel, 0).r, 1e-7);
}
