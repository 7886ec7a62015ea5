layout(location = 0) uniform vec4 kept;  // the half space that the cutting plane leaves

struct Vertex {
    vec3 position;
    uint colour;
    vec3 normal;
    float radius;
};

layout(std430, binding = 1) readonly buffer Vertices {
    Vertex vertices[];
};

#ifndef SHADOW
flat out uint look;
centroid out vec3 srgb;
centroid out vec3 givenNormal;
out vec3 position;
#endif

void main() {
    Vertex vertex = vertices[gl_VertexID];
    gl_ClipDistance[0] = dot(kept, vec4(vertex.position, 1.0));
#ifdef SHADOW
    // A tube thinner than a texel would cast a row of dots.
    float widening = vertex.radius > 0.0 ? max(0.7 * shadowTexel - vertex.radius, 0.0) : 0.0;
    gl_Position = sunProjection * vec4(vertex.position + widening * vertex.normal, 1.0);
#else
    gl_Position = viewProjection * vec4(vertex.position, 1.0);
    look = vertex.colour;
    srgb = unpackUnorm4x8(vertex.colour).bgr;
    givenNormal = vertex.normal;
    position = vertex.position;
#endif
}
