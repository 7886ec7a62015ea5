// Put before every shader that lights: the lights of the scene's look, and the sky that they make.

// Bodies and points come in millions, so below high quality they take simpler reflections and haze.
#if !defined(LAVISH) && !defined(MATERIAL) && !defined(GROUND)
#define FRUGAL
#endif

const int kMaxLights = 16;

struct Lamp {
    vec3 position;
    float inverseRangeSquared;
    vec3 light;
    float coneOffset;
    vec3 direction;
    float coneSlope;
};

layout(std140, binding = 2) uniform Lights {  // see render/passes/lighting.h
    vec3 sunLight;  // what a white matte face square to the sun sends back
    float sunSize;
    vec3 zenith;
    float cloudCover;
    vec3 horizon;
    float haziness;
    vec3 skyLight;
    float skyFactor;
    vec3 sideLight;
    float exposure;
    vec3 groundLight;
    float lampCount;
    vec3 floorAlbedo;
    float floorScale;
    vec3 ambientSlope;
    float leanX;
    vec3 ambientCurve;
    float leanZ;
    Lamp lamps[kMaxLights];
};

// From 0 to 1, for a cell of a lattice.
float hashOf(ivec2 cell) {
    uint bits = uint(cell.x) * 0x9E3779B1u ^ uint(cell.y) * 0x85EBCA6Bu;
    bits = (bits ^ bits >> 15) * 0x2C1B3C6Du;
    bits = (bits ^ bits >> 13) * 0x297A2D39u;
    return float(bits >> 8) / 16777216.0;
}

// Value noise from -0.5 to 0.5, and then its gradient.
vec3 noiseAt(vec2 place) {
    ivec2 cell = ivec2(floor(place));
    vec2 within = fract(place);
    vec2 eased = within * within * (3.0 - 2.0 * within);
    float corner = hashOf(cell);
    vec2 rise = vec2(hashOf(cell + ivec2(1, 0)), hashOf(cell + ivec2(0, 1))) - corner;
    float twist = hashOf(cell + 1) - corner - rise.x - rise.y;
    return vec3(corner - 0.5 + dot(rise, eased) + twist * eased.x * eased.y,
                6.0 * within * (1.0 - within) * (rise + twist * eased.yx));
}

// Octaves of that noise, each `gain` times as strong as the last. One that is finer than a pixel is left out.
vec3 fractalAt(vec2 place, float pixel, int octaves, float gain) {
    const mat2 kTurn = mat2(0.8, 0.6, -0.6, 0.8);  // hides the lattice
    const float kFiner = 2.3;
    vec3 sum = vec3(0);
    float weight = 1.0;
    mat2 turn = kTurn;
    for (int i = 0; i < octaves; ++i) {
        vec3 octave = noiseAt(turn * place);
        sum += vec3(octave.x, octave.yz * turn) * (weight * clamp(1.6 - 1.6 * pixel, 0.0, 1.0));
        place = place * kFiner + 17.0;
        pixel *= kFiner;
        weight *= gain;
        turn *= kTurn;
    }
    return sum;
}

// The air scatters the sun's light forward.
vec3 glowToward(vec3 ray) {
    float toward = max(dot(ray, toSun), 0.0);
    toward *= toward;
    toward *= toward;
    return sunLight * (0.09 * toward * toward);
}

vec3 clearSkyToward(vec3 ray) {
    return mix(zenith, horizon, exp2(-5.0 * max(ray.y, 0.0))) + glowToward(ray);
}

vec3 skyToward(vec3 ray) {
    vec3 sky = clearSkyToward(ray);
#ifdef CLOUDS
    float height = max(ray.y, 0.0) + 0.12;
    vec3 density = fractalAt(1.3 * ray.xz / height, 0.0, 5, 0.48);
    float depth = density.x + 0.9 * (cloudCover - 0.5);
    // A cloud is bright on the side where it thins toward the sun, and grey under its thick parts.
    float lit = clamp(0.75 - 0.22 * dot(density.yz, toSun.xz - 0.6 * ray.xz) - 0.9 * depth, 0.0, 1.0);
    vec3 cloud = mix(0.66 * mix(horizon, zenith, 0.3), 0.88 * horizon + 0.14 * sunLight, lit) + glowToward(ray);
    sky = mix(sky, cloud, smoothstep(-0.03, 0.2, depth) * smoothstep(0.0, 0.1, ray.y));
#endif
    return sky;
}

// What a white matte face sends back of the light of the sky and the floor.
vec3 ambientOn(vec3 normal) {
    // The sky is brighter on the sun's side, which tells apart two faces that are both in the shade.
    return (sideLight + normal.y * (ambientSlope + normal.y * ambientCurve)) * (1.0 + dot(normal.xz, vec2(leanX, leanZ)));
}

// The sky and the floor in a mirror of this roughness. The rougher it is, the nearer it comes to `ambientOn`.
vec3 surroundingsToward(vec3 ray, float roughness) {
    float width = roughness * roughness;
    vec3 sky = mix(skyToward(ray), clearSkyToward(ray), min(6.0 * width, 1.0));
    // Straight down, a mirror sees its own shadow.
    vec3 ground = mix(groundLight, floorAlbedo * skyLight, min(1.6 * ray.y * ray.y, 1.0));
    vec3 sharp = mix(ground, sky * skyFactor, smoothstep(-1.0, 1.0, ray.y / (2.0 * width + 0.01)));
    return mix(sharp, ambientOn(ray), min(1.3 * width, 1.0));
}

// The share of the light from this far away that the haze lets through.
float clearnessAt(float range) {
    float haze = haziness * range / (10.0 * focusDistance);
    float clear = exp2(-2.0 * haze * haze);
#ifdef GROUND
    // However clear the air is, a plane fades before its edge.
    clear *= clamp(2.0 - range / (21.0 * focusDistance), 0.0, 1.0);
#endif
    return clear;
}

// The sky is shown without the tone curve, so that it has the colours that the scene gives it.
vec3 displayThroughHaze(vec3 light, vec3 ray, float clear) {
#ifdef FRUGAL
    return srgbOf(mix(min(horizon, 1.0), toneMapped(light), clear));
#else
    return srgbOf(mix(min(horizon + glowToward(ray), 1.0), toneMapped(light), clear));
#endif
}
