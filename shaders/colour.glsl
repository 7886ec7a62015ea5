// Put before every shader that lights. Colours are linear until `display`.

const float kPi = 3.14159265;

// The two curves of IEC 61966-2-1. Their powers are costly, so these are minimax fits, which are off by at most a
// sixth of a step of eight bits.
vec3 linearOf(vec3 srgb) {
    vec3 curve = 0.0010463 + srgb * (0.0284036 + srgb * (0.5603759 + srgb * (0.5265018 - 0.1167842 * srgb)));
    return mix(srgb * (1.0 / 12.92), curve, greaterThan(srgb, vec3(0.04045)));
}

vec3 srgbOf(vec3 linear) {
    vec3 root = sqrt(max(linear - 0.0012, 0.0019308));
    return min(12.92 * linear, root * (1.2631689 + 0.1275016 * linear) - 0.3747595 * linear - 0.0145405);
}

vec3 albedoOf(uint colour) {
    return linearOf(unpackUnorm4x8(colour).bgr);
}

float luminanceOf(vec3 light) {
    return dot(light, vec3(0.2126, 0.7152, 0.0722));
}

// The tone curve is x (x + a) / (x (x + b) + c). Like film it has a toe and a long shoulder, and it leaves the light
// from 0.15 to 0.5 nearly as it is. Each sample is mapped before it is stored, so bright edges stay smooth.
const float kToneA = 0.09, kToneB = 0.34, kToneC = 0.175;

vec3 toneMapped(vec3 light) {
    light = min(light, 1e4);
    return light * (light + kToneA) / (light * (light + kToneB) + kToneC);
}

vec3 display(vec3 light) {
    return srgbOf(toneMapped(light));
}

// The inverse of `display`.
vec3 lightOf(vec3 shown) {
    vec3 toned = min(linearOf(shown), 0.99);
    vec3 slope = kToneB * toned - kToneA;
    return (slope + sqrt(slope * slope + 4.0 * kToneC * toned * (1.0 - toned))) / (2.0 - 2.0 * toned);
}

// From 0 to 1, with no clumps among neighbouring pixels: Jimenez's interleaved gradient noise.
float pixelNoise() {
#ifdef PER_VERTEX
    return 0.5;
#else
    return fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715))));
#endif
}

// Hides the bands that eight bits would leave in a slow gradient.
vec3 dithered(vec3 shown) {
    return shown + (pixelNoise() - 0.5) / 255.0;
}
