// Put before every shader. Positions are relative to the eye.

layout(std140, binding = 0) uniform Uniforms {
    mat4 viewProjection;
    mat4 sunProjection;
    vec3 toSun;
    float shadowTexel;
    vec3 eye;
    float focusDistance;
    vec3 viewRight;
    float tanHalfWidth;
    vec3 viewUp;
    float tanHalfHeight;
    vec3 viewForward;
    float nearPlane;
    mat4 cascades[3];  // sunProjection and shadowTexel are of the one that is being drawn
    vec4 cascadeTexels;
    float pixelsPerRadian;
    int cascadeCount;
};

// The top byte of an opaque instance's colour, as scree::Finish and render/transfer/colours.h have it.
const uint kSatin = 0u, kMatte = 1u, kGlossy = 2u, kMetal = 3u, kPhong = 4u, kBrushed = 5u;
const uint kIsSelected = 0x80000000u, kOverridesModel = 0x40000000u, kIsThin = 0x20000000u;

struct Instance {
    vec3 position;
    uint colour;
    vec4 rotation;
    vec3 core;
    float radius;
};

layout(std430, binding = 0) readonly buffer Instances {
    Instance instances[];
};

vec3 rotate(vec4 q, vec3 v) {
    return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
}

vec3 unrotate(vec4 q, vec3 v) {
    return rotate(vec4(-q.xyz, q.w), v);
}
