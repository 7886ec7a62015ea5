// Turns the sums of fluid_nodes.comp into images that can be filtered, and leaves them at zero for the next map.

layout(local_size_x = 16, local_size_y = 8) in;
layout(binding = 0, rgba16f) uniform writeonly image2D thicknessImage;
layout(binding = 1, r32f) uniform writeonly image2D heightImage;

layout(std430, binding = 2) buffer Sums {
    int sums[];
};

float take(int channel, ivec2 at, ivec2 size) {
    int index = (channel * size.y + at.y) * size.x + at.x;
    float sum = float(sums[index]) / kUnitOfSums;
    sums[index] = 0;
    return sum;
}

void main() {
    ivec2 size = imageSize(thicknessImage);
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    if (at.x >= size.x || at.y >= size.y) {
        return;
    }
    imageStore(thicknessImage, at, vec4(take(0, at, size), take(1, at, size), take(2, at, size), take(3, at, size)));
#ifdef SHADOW
    float perMetre = length(vec3(sunProjection[0].x, sunProjection[1].x, sunProjection[2].x));
    imageStore(heightImage, at, vec4(take(4, at, size) * kHeightOfMap / (kUnitOfHeights * perMetre * spacing)));
#endif
}
