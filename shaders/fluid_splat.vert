// A splat is an ellipsoid that is flattened along its normal. It is drawn as its section through its outline, which is
// a plane, so the depth test can come before the fragment shader.

out vec2 offset;
#ifndef NEAREST
out vec3 sideways;       // the part of a ball's normal that is across the line of sight
flat out vec4 flatPart;  // of the normal, and the share that is left to the ball
flat out vec3 toEye;
flat out vec3 traits;  // weight, foam, and how far a ball's front bulges
flat out vec4 tint;
#endif

void main() {
    Sprite splat = sprites[gl_VertexID / 3];
    float flatness = length(splat.normal);
    vec3 sight = normalize(splat.position);
    vec3 normal = flatness > 0.01 ? splat.normal / flatness : sight;
    float texel = metresPerTexel(splatTexel, splat.position);
    float wide = max(radiusOf(splat), 1.5 * texel);
    float thin = max(radiusOf(splat) * mix(1.0, 0.3, flatness), 1.2 * texel);
    // A splat of the bulk sinks by about its thickness, so that the outline does not swell past a wall.
    splat.position -= splat.normal * (0.3 * spacing * smoothstep(1.1, 1.5, radiusOf(splat) / spacing));

    // In the space in which the ellipsoid is a ball, its outline is the great circle across the line of sight.
    vec3 across = normalize(cross(sight, normal + 1e-3 * viewUp));
    vec3 along = normalize(cross(across, sight + normal * (dot(sight, normal) * (wide / thin - 1.0))));
    vec2 corner = cornerOf(gl_VertexID);
    vec3 reach = across * corner.x + along * corner.y;
    reach = wide * reach + normal * ((thin - wide) * dot(reach, normal));
    offset = corner;

    vec4 paint = unpackUnorm4x8(splat.colour);
#ifdef NEAREST
    // Only the core hides what is behind it, and only what is further behind than this narrow range.
    const float kCore = 0.66;
    vec3 placed = splat.position + reach * (kCore * min(2.0 * paint.a, 1.0));
    gl_Position = viewProjection * vec4(placed * (1.0 + 2.0 * max(spacing, wide) / length(splat.position)), 1.0);
#else
    gl_Position = viewProjection * vec4(splat.position + reach, 1.0);
    sideways = (across * corner.x + cross(across, sight) * corner.y) / 0.72;
    flatPart = vec4(isSubmerged && dot(normal, sight) > -0.4 ? -splat.normal : splat.normal, 1.0 - flatness);
    toEye = -sight;
    tint = vec4(absorbanceOf(splat), unpackUnorm4x8(splat.traits).y);
    traits = vec3(paint.a, unpackUnorm4x8(splat.traits).x, 0.7 * radiusOf(splat) * (1.0 - flatness));
#endif
    if (isHidden(splat.position, wide)) {
        gl_Position = kNotDrawn;
    }
}
