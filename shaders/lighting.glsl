// Put before every fragment shader. Colours are linear until `display`.

layout(binding = 0) uniform sampler2DShadow shadowMap;

const vec3 kSunLight = vec3(1.0, 0.92, 0.79) * 1.55;
const vec3 kZenith = vec3(0.13, 0.30, 0.72);
const vec3 kHorizon = vec3(0.74, 0.82, 0.93);
const vec3 kSkyLight = vec3(0.40, 0.49, 0.66);
const vec3 kGroundLight = vec3(0.27, 0.24, 0.21);

vec3 albedoOf(uint colour) {
    vec3 srgb = unpackUnorm4x8(colour).bgr;
    return srgb * srgb * (0.8 + 0.2 * srgb) * 0.82;
}

// Rolls off the highlights, and encodes for the screen.
vec3 display(vec3 light) {
    return sqrt(light * inversesqrt(1.0 + 0.55 * light * light));
}

float sunlight(vec3 position, vec3 normal) {
    vec3 lit = (sunProjection * vec4(position + (1.5 * normal + toSun) * shadowTexel, 1.0)).xyz;
    vec3 at = vec3(lit.xy * 0.5 + 0.5, lit.z);
    vec2 spread = vec2(0.35, 0.8) / vec2(textureSize(shadowMap, 0));
    float sum = textureLod(shadowMap, at + vec3(spread.x, spread.y, 0), 0) +
                textureLod(shadowMap, at + vec3(-spread.y, spread.x, 0), 0) +
                textureLod(shadowMap, at + vec3(-spread.x, -spread.y, 0), 0) +
                textureLod(shadowMap, at + vec3(spread.y, -spread.x, 0), 0);
    return mix(0.25 * sum, 1.0, smoothstep(0.9, 1.0, max(max(abs(lit.x), abs(lit.y)), 1.0 - 2.0 * lit.z)));
}

// The alpha is the share of the light that ambient occlusion may take.
vec4 shade(vec3 position, vec3 normal, vec3 albedo, float gloss) {
    float range = length(position);
    vec3 toEye = -position / range;
    float sun = max(dot(normal, toSun), 0.0);
    if (sun > 0.0) {
        sun *= sunlight(position, normal);
    }
    float highlight = gloss * pow(max(dot(normal, normalize(toEye + toSun)), 0.0), 48.0);
    vec3 light = albedo * mix(kGroundLight, kSkyLight, 0.5 + 0.5 * normal.y) + (albedo + highlight) * sun * kSunLight;
    float haze = range / (9.0 * focusDistance);
    float clear = exp2(-haze * haze * 1.5);
    return vec4(display(mix(kHorizon, light, clear)), clear * (1.0 - 0.6 * sun));
}
