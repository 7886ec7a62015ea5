#pragma once

// What colour a body, a deformable or a particle is drawn in.

#include "exec/math.h"
#include "scree/frame.h"

namespace scree {

/// The top byte of an opaque instance's colour holds its Finish and these flags, as shaders/common.glsl reads them.
inline constexpr u32 kIsSelected = 0x80000000U;
inline constexpr u32 kOverridesModel = 0x40000000U;
inline constexpr u32 kIsThin = 0x20000000U;
inline constexpr u32 kRgb = 0xFFFFFFU;

/// An alpha below 255 makes a body glass. Zero is no colour at all.
SCREE_HD bool isTranslucent(u32 colour) {
    return colour != 0 && colour >> 24U != 0xFFU;
}

/// An outline stays one, whatever its alpha.
SCREE_HD bool isGlass(const FrameBody& body) {
    return isTranslucent(body.colour) && body.finish != Finish::Outline;
}

SCREE_HD Vec3 channelsOf(u32 colour) {
    return {colour >> 16U & 255U, colour >> 8U & 255U, colour & 255U};
}

SCREE_HD u32 colourFrom(Vec3 parts) {
    return static_cast<u32>(parts.x) << 16U | static_cast<u32>(parts.y) << 8U | static_cast<u32>(parts.z);
}

SCREE_HD u32 blendColours(u32 from, u32 to, float share) {
    return colourFrom(mad(channelsOf(to) - channelsOf(from), clamp(share, 0.0F, 1.0F), channelsOf(from)));
}

/// From dark blue at 0 through red to pale yellow at 1, rising in brightness all the way.
SCREE_HD u32 heatColour(float share) {
    const float place = clamp(share, 0.0F, 1.0F) * 3;
    if (place < 1) {
        return blendColours(0x24346EU, 0x9A3A96U, place);
    }
    return place < 2 ? blendColours(0x9A3A96U, 0xF2703CU, place - 1) : blendColours(0xF2703CU, 0xFFF3A6U, place - 2);
}

/// A hash, so that consecutive numbers get very different colours.
SCREE_HD u32 numberColour(u32 number) {
    const Vec3 parts = scatterOf(number + 1);
    return colourFrom(mad(parts - smallest(parts), 190 / max(largest(parts) - smallest(parts), 1e-3F), Vec3(50)));
}

inline constexpr u32 kMovingColour = 0xF2703CU;
inline constexpr u32 kRestingColour = 0xF0DC8CU;
inline constexpr u32 kSleepingColour = 0x5A78A8U;
inline constexpr u32 kUngaugedColour = 0xB8BABEU;  ///< Of matter that does not have what the gauge measures.

inline float usualFullScale(Gauge gauge) {
    if (gauge == Gauge::Strain) {
        return 0.25F;
    }
    if (gauge == Gauge::Pressure) {
        return 1e5F;
    }
    return gauge == Gauge::ContactForce ? 300 : 15;
}

/// From 0 at 0 to 1 at 1, by a tenth for each doubling, so that one scale serves both a cup and a lake. A float's bits
/// are its logarithm to within 0.09, and are the same on both executors.
SCREE_HD float logarithmicShare(float share) {
    const u32 bits = __builtin_bit_cast(u32, mad(clamp(share, 0.0F, 1.0F), 1023, 1));
    return static_cast<float>(bits - __builtin_bit_cast(u32, 1.0F)) / (10 * 0x1p23F);
}

/// `fullScale` is the value that gets the brightest colour. The square root spreads out the many small values.
SCREE_HD u32 gaugeColour(Gauge gauge, float value, float fullScale) {
    if (gauge == Gauge::Island) {
        return numberColour(static_cast<u32>(value));
    }
    if (gauge == Gauge::Sleep) {
        return value > 1 ? kSleepingColour : blendColours(kMovingColour, kRestingColour, value);
    }
    return heatColour(gauge == Gauge::Pressure ? logarithmicShare(value / fullScale) : sqrt(value / fullScale));
}

/// `number` picks one from the palette for what was given no colour.
SCREE_HD u32 ownColour(u32 given, Finish finish, Motion motion, u32 number) {
    constexpr u32 kPaleOutline = 0xEBF5FFU;
    const u32 byDefault = finish == Finish::Outline ? kPaleOutline : usualColour(motion, number);
    return given != 0 ? given : byDefault;
}

SCREE_HD u32 withFinish(u32 colour, Finish finish) {
    return (colour & kRgb) | static_cast<u32>(finish) << 24U;
}

SCREE_HD u32 colourOf(const FrameBody& body, Gauge gauge, float fullScale) {
    constexpr u32 kFrost = 0xBFE9FFU;
    if (isGlass(body)) {
        return body.colour;
    }
    if (gauge == Gauge::Strain || gauge == Gauge::Pressure) {
        return kUngaugedColour | kOverridesModel;
    }
    if (gauge != Gauge::None && body.motion == Motion::Dynamic) {
        return gaugeColour(gauge, body.gauge, fullScale) | kOverridesModel;
    }
    const Motion motion = body.frozen ? Motion::Dynamic : body.motion;
    const u32 own = ownColour(body.colour, body.finish, motion, body.current.idIndex);
    if (body.frozen) {
        return withFinish(blendColours(own, kFrost, 0.75F), Finish::Glossy) | kOverridesModel;
    }
    return withFinish(own, body.finish);
}

}  // namespace scree
