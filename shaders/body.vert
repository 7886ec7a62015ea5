layout(location = 0) uniform uint firstBody;
layout(location = 1) uniform uvec2 copies;  // bodies in a GL instance, and the bits of a vertex's index

layout(std430, binding = 1) readonly buffer Vertices {
    vec4 vertices[];
};

#ifndef SHADOW
flat out uint bodyIndex;
centroid out vec3 local;  // on a unit cube, or a unit sphere
#ifndef BOX
out vec3 position;
#endif
#endif

void main() {
    uint index = firstBody + uint(gl_InstanceID) * copies.x + (uint(gl_VertexID) >> copies.y);
    Instance body = instances[index];
    vec4 vertex = vertices[uint(gl_VertexID) & ((1u << copies.y) - 1u)];
#ifdef BOX
#ifdef SHADOW
    vec3 toViewer = toSun;
#else
    vec3 toViewer = -body.position;
#endif
    // The mesh has only the three faces at one corner, which are mirrored to the side that the viewer sees.
    vertex.xyz *= step(0.0, unrotate(body.rotation, toViewer)) * 2.0 - 1.0;
    vec3 offset = vertex.xyz * body.core;
#else
    vec3 offset = vertex.xyz * body.radius + body.core * vertex.w;
#endif
    vec3 placed = body.position + rotate(body.rotation, offset);

#ifdef SHADOW
    gl_Position = sunProjection * vec4(placed, 1.0);
#else
    gl_Position = viewProjection * vec4(placed, 1.0);
    bodyIndex = index;
    local = vertex.xyz;
#ifndef BOX
    position = placed;
#endif
#endif
}
