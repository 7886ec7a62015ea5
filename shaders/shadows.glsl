// Put before every shader that lights: how much of the sun reaches a point.

layout(binding = 0) uniform sampler2DArrayShadow shadowMaps;

#ifdef LAVISH
layout(binding = 11) uniform sampler2DArray shadowDepths;  // the same images, without the comparison

const float kWidestPenumbra = 0.014;  // of the second cascade's width
const float kCascadeEdge = 0.93;

// The points of a sunflower, which fill the unit circle evenly.
vec2 pointOnDisc(int i, int count, float turn) {
    float angle = 2.39996 * float(i) + turn;
    return vec2(cos(angle), sin(angle)) * sqrt((float(i) + 0.5) / float(count));
}

// Fernando, "Percentage-Closer Soft Shadows" (2005): the filter widens with the distance to what casts the shadow.
// A map's depth spans twice its width, and grows toward the sun.
float filteredShadow(vec4 at, vec3 normal, int cascade) {
    const int kSearchTaps = 16, kFilterTaps = 32;
    float texel = 1.0 / float(textureSize(shadowMaps, 0).x);
    // The taps follow the surface's own plane, or a wide filter would find the surface in its own shadow.
    vec3 tilt = mat3(cascades[cascade]) * normal * vec3(1, 1, 4);
    vec2 slope = -0.5 * tilt.xy / max(tilt.z, 0.2 * length(tilt));
    float turn = 2.0 * kPi * pixelNoise();
    float reach = min(0.3 * sunSize, kWidestPenumbra) * cascadeTexels[1] / cascadeTexels[cascade];
    vec2 gaps = vec2(0);
    for (int i = 0; i < kSearchTaps; ++i) {
        vec2 offset = pointOnDisc(i, kSearchTaps, turn);
        float radius = reach * dot(offset, offset);
        offset = normalize(offset) * radius;
        float gap = textureLod(shadowDepths, vec3(at.xy + offset, at.z), 0).r - at.w - dot(slope, offset);
        // Only what could cover some of the sun's disc counts, and what is near counts most.
        float weight = gap > texel && 3.0 * gap * sunSize + 2.0 * texel > radius ? 1.0 / (radius + 4.0 * texel) : 0.0;
        gaps += weight * vec2(gap, 1.0);
    }
    float radius = clamp(2.0 * sunSize * gaps.x / max(gaps.y, 1e-6), 1.2 * texel, max(reach, 1.2 * texel));
    float sum = 0.0;
    for (int i = 0; i < kFilterTaps; ++i) {
        vec2 offset = radius * pointOnDisc(i, kFilterTaps, turn);
        sum += texture(shadowMaps, at + vec4(offset, 0, dot(slope, offset) + 0.1 * length(offset)));
    }
    return sum / float(kFilterTaps);
}
#else
const float kCascadeEdge = 0.98;

float filteredShadow(vec4 at, vec3 normal, int cascade) {
    vec2 spread = vec2(0.35, 0.8) / vec2(textureSize(shadowMaps, 0));
    return 0.25 * (texture(shadowMaps, at + vec4(spread.x, spread.y, 0, 0)) +
                   texture(shadowMaps, at + vec4(-spread.y, spread.x, 0, 0)) +
                   texture(shadowMaps, at + vec4(-spread.x, -spread.y, 0, 0)) +
                   texture(shadowMaps, at + vec4(spread.y, -spread.x, 0, 0)));
}
#endif

// From 0 to 1, by the finest shadow cascade that covers the point.
float sunlight(vec3 position, vec3 normal) {
    vec3 lit = vec3(0);
    float edge = 1.0;
    int chosen = -1;
    while (edge >= kCascadeEdge && ++chosen < cascadeCount) {
        lit = (cascades[chosen] * vec4(position + (1.5 * normal + toSun) * cascadeTexels[chosen], 1.0)).xyz;
        edge = max(max(abs(lit.x), abs(lit.y)), 1.0 - 2.0 * lit.z);
    }
    if (chosen == cascadeCount) {
        return 1.0;
    }
    float share = filteredShadow(vec4(lit.xy * 0.5 + 0.5, chosen, lit.z), normal, chosen);
    return mix(share, 1.0, chosen == cascadeCount - 1 ? smoothstep(kCascadeEdge - 0.08, kCascadeEdge, edge) : 0.0);
}
