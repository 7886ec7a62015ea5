// Adds each node of the density grid to a map of thickness, as a soft disc that holds its volume. There are far more
// nodes than a GPU's rasteriser takes quickly, and most cover only a few texels. A row of threads shares each one.

layout(local_size_x = 8, local_size_y = 16) in;
layout(location = 0) uniform ivec2 size;
layout(location = 1) uniform ivec2 nodes;  // the first sprite, and the count

layout(std430, binding = 2) buffer Sums {
    int sums[];
};

void main() {
    uint index = (gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x) * gl_WorkGroupSize.y + gl_LocalInvocationID.y;
    if (index >= nodes.y) {
        return;
    }
    Sprite node = sprites[nodes.x + index];
    // Narrower discs would show the grid, or fall between texels.
    const float kOverlap = 1.55;
#ifdef SHADOW
    float perMetre = length(vec3(sunProjection[0].x, sunProjection[1].x, sunProjection[2].x));
    float radius = kOverlap * max(radiusOf(node), 2.0 * sunTexel / perMetre);
    vec2 centre = 0.5 + 0.5 * (sunProjection * vec4(node.position, 1.0)).xy;
    vec2 reach = vec2(0.5 * radius * perMetre);
    // A node that is far above or below the cascade counts as being at its end.
    float height = clamp(dot(node.position, toSun) * perMetre / kHeightOfMap, -1.0, 1.0);
#else
    float ahead = dot(node.position, viewForward);
    float radius = kOverlap * max(radiusOf(node), metresPerTexel(thicknessTexel, node.position));
    if (ahead < 0.1 * spacing || isHidden(node.position, radius)) {
        return;
    }
    vec2 centre = placeInImage(node.position);
    // Off the view's axis a ball's picture is longer than it is wide. This is the disc of the same area.
    vec2 reach = 0.5 * radius * sqrt(length(node.position) / ahead) / (ahead * vec2(tanHalfWidth, tanHalfHeight));
#endif
    float volume = 2.0 * unpackUnorm4x8(node.colour).a * pow(radiusOf(node), 3.0);
    vec4 peak = vec4(absorbanceOf(node), 1.0) * (kUnitOfSums * 0.955 * volume / (radius * radius * spacing));

    centre = centre * vec2(size) - 0.5;
    reach *= vec2(size);
    ivec2 first = ivec2(clamp(ceil(centre - reach), vec2(0), vec2(size)));
    ivec2 end = ivec2(clamp(floor(centre + reach) + 1.0, vec2(0), vec2(size)));
    for (int y = first.y; y < end.y; ++y) {
        for (int x = first.x + int(gl_LocalInvocationID.x); x < end.x; x += int(gl_WorkGroupSize.x)) {
            vec4 share = peak * falloff((vec2(x, y) - centre) / reach);
            ivec4 whole = ivec4(share + 0.5);
            if (whole.a == 0) {
                continue;
            }
            for (int channel = 0; channel < 4; ++channel) {
                atomicAdd(sums[(channel * size.y + y) * size.x + x], whole[channel]);
            }
#ifdef SHADOW
            atomicAdd(sums[(4 * size.y + y) * size.x + x], int(round(float(whole.a) * height * kUnitOfHeights)));
#endif
        }
    }
}
