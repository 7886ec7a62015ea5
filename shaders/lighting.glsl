// Put before every fragment shader. Colours are linear until `display`.

layout(binding = 0) uniform sampler2DArrayShadow shadowMaps;

const float kPi = 3.14159265;
const vec3 kSunLight = vec3(1.0, 0.92, 0.79) * 1.65;  // what a white matte face square to the sun sends back
const vec3 kZenith = vec3(0.13, 0.30, 0.72);
const vec3 kHorizon = vec3(0.74, 0.82, 0.93);
const vec3 kSkyLight = vec3(0.38, 0.47, 0.64);
const vec3 kGroundLight = vec3(0.27, 0.24, 0.21);

vec3 linearOf(vec3 srgb) {
    return srgb * srgb * (0.8 + 0.2 * srgb) * 0.82;
}

vec3 albedoOf(uint colour) {
    return linearOf(unpackUnorm4x8(colour).bgr);
}

// Tone mapping: rolls off the highlights, and encodes for the screen.
vec3 display(vec3 light) {
    return sqrt(light * inversesqrt(1.0 + 0.55 * light * light));
}

vec3 skyToward(vec3 ray) {
    return mix(kHorizon, kZenith, 1.0 - exp2(-4.5 * max(ray.y, 0.0)));
}

// The share of the light from this far away that the haze lets through.
float clearnessAt(float range) {
    float haze = range / (9.0 * focusDistance);
    return exp2(-haze * haze * 1.5);
}

// Both sides of a mesh are drawn, and its winding cannot be trusted: the side that is seen is the front.
vec3 seenNormal(vec3 position, vec3 given) {
    vec3 facet = normalize(cross(dFdx(position), dFdy(position)));
    vec3 normal = dot(given, given) > 0.01 ? normalize(given) : facet;
    return dot(normal, facet) < 0.0 ? -normal : normal;
}

vec4 outlineColour(uint look) {
    return (look & kIsSelected) != 0u ? vec4(1.0, 0.85, 0.25, 1.0) : vec4(unpackUnorm4x8(look).bgr, 0.6);
}

// How much of the sun reaches the point, from 0 to 1, by the finest shadow cascade that covers it.
float sunlight(vec3 position, vec3 normal) {
    for (int i = 0; i < cascadeCount; ++i) {
        vec3 lit = (cascades[i] * vec4(position + (1.5 * normal + toSun) * cascadeTexels[i], 1.0)).xyz;
        float edge = max(max(abs(lit.x), abs(lit.y)), 1.0 - 2.0 * lit.z);
        bool isLast = i == cascadeCount - 1;
        if (edge < (isLast ? 1.0 : 0.98)) {
            vec4 at = vec4(lit.xy * 0.5 + 0.5, i, lit.z);
            vec2 spread = vec2(0.35, 0.8) / vec2(textureSize(shadowMaps, 0));
            float sum = texture(shadowMaps, at + vec4(spread.x, spread.y, 0, 0)) +
                        texture(shadowMaps, at + vec4(-spread.y, spread.x, 0, 0)) +
                        texture(shadowMaps, at + vec4(-spread.x, -spread.y, 0, 0)) +
                        texture(shadowMaps, at + vec4(spread.y, -spread.x, 0, 0));
            return mix(0.25 * sum, 1.0, isLast ? smoothstep(0.9, 1.0, edge) : 0.0);
        }
    }
    return 1.0;
}

// The highlight's BRDF times pi, before Fresnel. `grain` is the direction in which a brushed surface was brushed.
float highlight(uint finish, float roughness, vec3 normal, vec3 grain, vec3 toEye) {
    vec3 halfway = normalize(toEye + toSun);
    float facing = max(dot(normal, halfway), 1e-3);
    float lit = max(dot(normal, toSun), 1e-3);
    float seen = max(dot(normal, toEye), 1e-3);
    if (finish == kPhong) {
        const float kShininess = 40.0;
        return 0.5 * (kShininess + 2.0) * pow(max(dot(reflect(-toSun, normal), toEye), 0.0), kShininess);
    }
    if (finish == kBrushed) {  // Ward, "Measuring and Modeling Anisotropic Reflection" (1992)
        const vec2 kSlopes = vec2(0.1, 0.55);
        vec3 across = normalize(cross(normal, grain) + 1e-4);
        vec2 slope = vec2(dot(halfway, cross(across, normal)), dot(halfway, across)) / (kSlopes * facing);
        return exp(-dot(slope, slope)) / (4.0 * kSlopes.x * kSlopes.y * sqrt(max(lit * seen, 0.02)));
    }
    // GGX, with Hammon's fit of the height-correlated Smith term.
    float width = roughness * roughness;
    float spread = width / (facing * facing * (width * width - 1.0) + 1.0);
    return spread * spread * 0.5 / mix(2.0 * lit * seen, lit + seen, width);
}

// `look` is an instance's colour word. The alpha is the share of the light that ambient occlusion may take.
vec4 shade(vec3 position, vec3 normal, vec3 albedo, uint look, vec3 grain) {
    uint finish = look >> 24 & 7u;
    float range = length(position);
    vec3 toEye = -position / range;
    float sun = max(dot(normal, toSun), 0.0);
    if (sun > 0.0) {
        sun *= sunlight(position, normal);
    }
    vec3 ambient = mix(kGroundLight, kSkyLight, 0.5 + 0.5 * normal.y);
    vec3 light = albedo * (ambient + sun * kSunLight);
#ifdef MAY_BE_THIN
    // Some of the sun on the far side of a cloth comes through, which shows its folds from the shaded side.
    if ((look & kIsThin) != 0u && dot(normal, toSun) < 0.0) {
        light -= albedo * kSunLight * (0.3 * dot(normal, toSun) * sunlight(position, -normal));
    }
#endif
    float grazing = 1.0 - clamp(dot(normal, toEye), 0.0, 1.0);
    if (finish != kMatte) {
        bool isMetal = finish == kMetal || finish == kBrushed;
        float roughness = finish == kSatin ? 0.55 : (finish == kGlossy ? 0.25 : 0.36);
        vec3 straightOn = isMetal ? albedo * 1.15 : vec3(0.04);
        vec3 mirrored = reflect(-toEye, normal);
        vec3 surroundings = mix(kGroundLight * 1.3, skyToward(mirrored), smoothstep(-roughness, roughness, 3.0 * mirrored.y));
        vec3 fresnel = mix(straightOn, max(vec3(0.8 - roughness), straightOn), pow(grazing, 5.0));
        light = light * (isMetal ? vec3(0.22) : 1.0 - fresnel) + fresnel * mix(surroundings, ambient, roughness);
        float slant = pow(1.0 - max(dot(toEye, normalize(toEye + toSun)), 0.0), 5.0);
        light += mix(straightOn, vec3(1.0), slant) * highlight(finish, roughness, normal, grain, toEye) * sun * kSunLight;
    }
    if ((look & kIsSelected) != 0u) {
        light = mix(light, vec3(2.6, 2.1, 0.6), 0.35 + 0.6 * grazing * grazing);
    }
    float clear = clearnessAt(range);
    return vec4(display(mix(kHorizon, light, clear)), clear * (1.0 - 0.6 * sun));
}

// A see-through surface, whose colour word holds its opacity. The alpha is for blending.
vec4 shadeGlass(vec3 position, vec3 normal, uint colour) {
    vec3 toEye = -normalize(position);
    float rim = pow(1.0 - abs(dot(normal, toEye)), 3.0);
    float glint = min(0.06 * highlight(kGlossy, 0.25, normal, normal, toEye) * max(dot(normal, toSun), 0.0), 1.0);
    vec3 light = mix(albedoOf(colour), skyToward(reflect(-toEye, normal)), 0.4) + glint * 2.0;
    return vec4(display(light), min(unpackUnorm4x8(colour).a * (0.35 + 1.6 * rim) + glint, 0.9));
}
