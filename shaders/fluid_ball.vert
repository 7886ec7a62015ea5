// A particle as a ball, on a triangle in front of it.

out vec2 offset;
flat out vec4 ball;  // its centre and radius
flat out uint look;

void main() {
    Sprite particle = sprites[gl_VertexID / 3];
    float range = length(particle.position);
    ball = vec4(particle.position, max(radiusOf(particle), 0.75 * range / pixelsPerRadian));
    look = particle.colour;
    offset = cornerOf(gl_VertexID);
    vec3 placed = ball.xyz + facingAxes(ball.xyz) * offset * ball.w;
    gl_Position = range > 2.0 * ball.w ? viewProjection * vec4(placed * (1.0 - ball.w / range), 1.0) : kNotDrawn;
}
