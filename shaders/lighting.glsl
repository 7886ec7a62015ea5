// Put before every shader that lights: how a surface reflects the lights.

struct Surface {
    vec3 albedo;
    float roughness, metallic;
    float openness;  // the share of the sky's light that reaches it, as far as a texture knows
    vec3 emission;
    vec3 grain;  // the direction in which a brushed surface was brushed
    uint look;   // an instance's colour word, for its finish and its flags
};

uint finishOf(uint look) {
    return look >> 24 & 7u;
}

Surface surfaceOf(vec3 albedo, uint look, vec3 grain) {
    uint finish = finishOf(look);
    float roughness = finish == kSatin ? 0.5 : (finish == kGlossy ? 0.22 : (finish == kMetal ? 0.26 : 0.42));
    return Surface(albedo, roughness, finish == kMetal || finish == kBrushed ? 1.0 : 0.0, 1.0, vec3(0), grain, look);
}

#ifndef PER_VERTEX
// Both sides of a mesh are drawn, and its winding cannot be trusted: the side that is seen is the front.
vec3 seenNormal(vec3 position, vec3 given) {
    vec3 facet = normalize(cross(dFdx(position), dFdy(position)));
    vec3 normal = dot(given, given) > 0.01 ? normalize(given) : facet;
    return dot(normal, facet) < 0.0 ? -normal : normal;
}
#endif

vec4 outlineColour(uint look) {
    return (look & kIsSelected) != 0u ? vec4(1.0, 0.85, 0.25, 1.0) : vec4(unpackUnorm4x8(look).bgr, 0.6);
}

// The highlight's BRDF times pi, before Fresnel.
float highlight(uint finish, float roughness, vec3 normal, vec3 grain, vec3 toEye, vec3 toLight) {
    vec3 halfway = normalize(toEye + toLight);
    float facing = clamp(dot(normal, halfway), 1e-3, 1.0);
    float lit = max(dot(normal, toLight), 1e-3);
    float seen = max(dot(normal, toEye), 1e-3);
    if (finish == kPhong) {
        const float kShininess = 40.0;
        return 0.5 * (kShininess + 2.0) * pow(max(dot(reflect(-toLight, normal), toEye), 0.0), kShininess);
    }
    if (finish == kBrushed) {  // Ward, "Measuring and Modeling Anisotropic Reflection" (1992)
        const vec2 kSlopes = vec2(0.1, 0.55);
        vec3 across = normalize(cross(normal, grain) + 1e-4);
        vec2 slope = vec2(dot(halfway, cross(across, normal)), dot(halfway, across)) / (kSlopes * facing);
        return exp(-dot(slope, slope)) / (4.0 * kSlopes.x * kSlopes.y * sqrt(max(lit * seen, 0.02)));
    }
    // GGX, with Hammon's fit of the height-correlated Smith term. No light is a point, so no highlight is.
    float width = max(roughness * roughness, 0.015);
    float spread = width / (facing * facing * (width * width - 1.0) + 1.0);
    return spread * spread * 0.5 / mix(2.0 * lit * seen, lit + seen, width);
}

// The share of an even light from all around that the surface mirrors. The single bounce is Karis's fit, from
// "Physically Based Shading on Mobile" (2014). The further bounces between the facets are from Fdez-Aguera,
// "A Multiple-Scattering Microfacet Model for Real-Time Image-based Lighting" (2019), so a white metal loses nothing.
vec3 mirroredShare(vec3 straightOn, float roughness, float seen) {
    vec4 fit = roughness * vec4(-1.0, -0.0275, -0.572, 0.022) + vec4(1.0, 0.0425, 1.04, -0.04);
    vec2 terms = vec2(-1.04, 1.04) * (min(fit.x * fit.x, exp2(-9.28 * seen)) * fit.x + fit.y) + fit.zw;
    vec3 mean = mix(straightOn, vec3(1.0), 1.0 / 21.0);
    return (straightOn * terms.x + terms.y) / (1.0 - mean * (1.0 - terms.x - terms.y));
}

// What the surface mirrors of a light, over what a white matte one would send back.
vec3 glintOf(Surface surface, vec3 straightOn, vec3 normal, vec3 toEye, vec3 toLight) {
    float slant = 1.0 - max(dot(toEye, normalize(toEye + toLight)), 0.0);
    vec3 fresnel = mix(straightOn, vec3(1.0), slant * slant * slant * slant * slant);
    return fresnel * highlight(finishOf(surface.look), surface.roughness, normal, surface.grain, toEye, toLight);
}

// What the surface sends to the eye of the lamps' light. `diffuse` is the albedo that its mirroring leaves.
vec3 lampLight(Surface surface, vec3 diffuse, vec3 straightOn, vec3 position, vec3 normal) {
    vec3 sum = vec3(0);
#ifdef LAMPS
    vec3 toEye = -normalize(position);
    for (int i = 0; i < int(lampCount); ++i) {
        vec3 toLamp = lamps[i].position - position;
        float squared = dot(toLamp, toLamp) + 1e-8;
        toLamp *= inversesqrt(squared);
        // The fades with range and within the cone are those of KHR_lights_punctual.
        float reach = squared * lamps[i].inverseRangeSquared;
        float cone = clamp(lamps[i].coneOffset - dot(toLamp, lamps[i].direction) * lamps[i].coneSlope, 0.0, 1.0);
        float share = max(dot(normal, toLamp), 0.0) * max(1.0 - reach * reach, 0.0) * cone * cone / squared;
        vec3 glint = finishOf(surface.look) == kMatte ? vec3(0) : glintOf(surface, straightOn, normal, toEye, toLamp);
        sum += lamps[i].light * share * (diffuse + glint);
    }
#endif
    return sum;
}

// The same for something white that scatters light every way, such as foam.
vec3 lampsAround(vec3 position) {
    const vec3 kUp = vec3(0, 1, 0);
    Surface white = surfaceOf(vec3(1.0), kMatte << 24, kUp);
    return lampLight(white, vec3(0.7), vec3(0), position, kUp);
}

// `facing` is the normal without any fine relief, which the shadow maps do not have. The alpha is the share of the
// light that ambient occlusion may take.
vec4 shade(vec3 position, vec3 normal, vec3 facing, Surface surface) {
    float range = length(position);
    vec3 toEye = -position / range;
    float seen = clamp(dot(normal, toEye), 0.0, 1.0);
    float sun = max(dot(normal, toSun), 0.0) * clamp(12.0 * dot(facing, toSun), 0.0, 1.0);
    if (sun > 0.0) {
        sun *= sunlight(position, facing);
    }
    vec3 diffuse = surface.albedo;
    vec3 straightOn = mix(vec3(0.04), surface.albedo, surface.metallic);
    vec3 even = ambientOn(normal);
    vec3 ambient = vec3(0), direct = vec3(0);
    if (finishOf(surface.look) != kMatte) {
#ifdef FRUGAL
        float slant = (1.0 - seen) * (1.0 - seen);
        vec3 mirrored = mix(straightOn, vec3(1.0), (0.8 - surface.roughness) * slant * slant * (1.0 - seen));
        float rise = 2.0 * seen * normal.y - toEye.y;
        vec3 sharp = skyLight * mix(floorAlbedo, vec3(1.0), clamp(0.5 + rise * (5.0 - 8.0 * surface.roughness), 0.0, 1.0));
        ambient = mirrored * mix(sharp, even, surface.roughness);
#else
        vec3 mirrored = mirroredShare(straightOn, surface.roughness, seen);
        // A rough surface mirrors mostly what lies toward its normal.
        vec3 ray = normalize(mix(reflect(-toEye, normal), normal, surface.roughness * surface.roughness));
        ambient = mirrored * surroundingsToward(ray, surface.roughness);
#endif
        diffuse *= (1.0 - surface.metallic) * (1.0 - mirrored);
        direct = glintOf(surface, straightOn, normal, toEye, toSun);
    }
    ambient = (ambient + diffuse * even) * surface.openness;
    direct = (direct + diffuse) * sun * sunLight + lampLight(surface, diffuse, straightOn, position, normal);
#ifdef MAY_BE_THIN
    // Some of the sun on the far side of a cloth comes through, which shows its folds from the shaded side.
    if ((surface.look & kIsThin) != 0u && dot(normal, toSun) < 0.0) {
        direct -= diffuse * sunLight * (0.3 * dot(normal, toSun) * sunlight(position, -normal));
    }
#endif
    vec3 light = ambient + direct + surface.emission;
    // A little of the direct light counts too, since a crevice is too fine for the shadow maps.
    float occludable = dot(ambient + 0.2 * direct, vec3(1.0)) / (light.r + light.g + light.b + 1e-6);
    if ((surface.look & kIsSelected) != 0u) {
        light = mix(light, vec3(2.2, 1.5, 0.25), 0.35 + 0.6 * (1.0 - seen) * (1.0 - seen));
    }
    float clear = clearnessAt(range);
    return vec4(displayThroughHaze(light, -toEye, clear), clear * occludable);
}

vec4 shade(vec3 position, vec3 normal, vec3 albedo, uint look, vec3 grain) {
    return shade(position, normal, normal, surfaceOf(albedo, look, grain));
}

// A see-through surface, whose colour word holds its opacity. The alpha is for blending.
vec4 shadeGlass(vec3 position, vec3 normal, uint colour) {
    vec3 toEye = -normalize(position);
    float rim = pow(1.0 - min(abs(dot(normal, toEye)), 1.0), 3.0);
    vec3 glint = sunLight * (0.04 * highlight(kGlossy, 0.25, normal, normal, toEye, toSun) * max(dot(normal, toSun), 0.0));
    vec3 tinted = albedoOf(colour) * (skyLight + 0.35 * sunLight + lampsAround(position));
    vec3 light = mix(tinted, 1.4 * surroundingsToward(reflect(-toEye, normal), 0.1), 0.4) + 2.0 * glint;
    return vec4(display(light), min(unpackUnorm4x8(colour).a * (0.35 + 1.6 * rim) + luminanceOf(glint), 0.9));
}
