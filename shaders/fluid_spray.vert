// A puff of spray, as a few droplets around its particle.

const int kDropletsPerPuff = 4;

out vec2 offset;
flat out vec4 paint;
flat out vec3 position;

void main() {
    Sprite puff = sprites[gl_VertexID / (3 * kDropletsPerPuff)];
    float droplet = float(gl_VertexID / 3 % kDropletsPerPuff);
    // A particle has no lasting number, so the pattern comes from its place, and drifts as it flies.
    vec3 place = (puff.position + eye) / spacing;
    vec3 scatter = sin(0.21 * place.yzx + 0.13 * place.zxy * (droplet - 1.5) + droplet * vec3(1.7, 2.9, 4.3));
    position = puff.position + scatter * (0.3 * droplet * radiusOf(puff));
    paint = unpackUnorm4x8(puff.colour).bgra;
    float radius = radiusOf(puff) * (0.3 - 0.055 * droplet) * (0.4 + 0.6 * paint.a);
    // One that is smaller than a pixel is drawn fainter instead.
    float drawn = max(radius, dot(position, viewForward) / pixelsPerRadian);
    paint.a = min(2.0 * paint.a, 1.0) * radius * radius / (drawn * drawn);
    offset = cornerOf(gl_VertexID);
    gl_Position = viewProjection * vec4(position + facingAxes(position) * offset * drawn, 1.0);
}
