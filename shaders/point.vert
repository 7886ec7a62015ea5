// A body of a few pixels, as one point of about its area. It has one colour, so it is lit once and not for each pixel.

#ifndef SHADOW
layout(std430, binding = 1) readonly buffer MeanColours {
    vec4 meanColours[];  // of each model: the sum of its own colours, and the share that takes the body's
};

flat out vec4 shown;

vec4 colourOf(Instance body) {
    // The normal leans toward the face that shows most, so that the point glints as the body turns.
    vec3 toEye = unrotate(body.rotation, normalize(vec3(0, 0.5, 0) - normalize(body.position)));
    vec3 normal = rotate(body.rotation, normalize(toEye * toEye * toEye));
    vec3 albedo = albedoOf(body.colour);
    if (body.radius < 0.0 && (body.colour & kOverridesModel) == 0u) {
        vec4 mean = meanColours[int(-body.radius)];
        albedo = mean.rgb + mean.a * albedo;
    }
    return shade(body.position + normal * (body.core.y + max(body.radius, 0.0)), normal, albedo, kMatte << 24, normal);
}
#endif

void main() {
    Instance body = instances[gl_VertexID];
    float width = 0.8 * dot(body.core, vec3(1.0)) + 1.77 * max(body.radius, 0.0);
#ifdef SHADOW
    gl_Position = sunProjection * vec4(body.position, 1.0);
    gl_PointSize = width / shadowTexel;
#else
    gl_Position = viewProjection * vec4(body.position, 1.0);
    gl_PointSize = width * pixelsPerRadian / gl_Position.w;
    shown = colourOf(body);
#endif
}
