in vec2 offset;
flat in vec4 ball;
flat in uint look;
out vec4 colour;
layout(depth_less) out float gl_FragDepth;  // The ball is behind its triangle, so an early test may still reject it.

void main() {
    float inside = 1.0 - dot(offset, offset);
    if (inside <= 0.0) {
        discard;
    }
    vec3 normal = facingAxes(ball.xyz) * offset - normalize(ball.xyz) * sqrt(inside);
    vec3 position = ball.xyz + normal * ball.w;
    colour = shade(position, normal, albedoOf(look), kSatin << 24, normal);
    gl_FragDepth = min(nearPlane / dot(position, viewForward), gl_FragCoord.z);
}
