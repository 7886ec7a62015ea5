// A node of the density grid, as a soft disc that holds its volume.

out vec2 offset;
flat out vec4 peak;  // the absorbance and the thickness at its middle
#ifdef SHADOW
flat out float height;
#endif

void main() {
    Sprite node = sprites[gl_VertexID / 3];
    offset = cornerOf(gl_VertexID);
    // Narrower discs would show the grid, or fall between texels.
    const float kOverlap = 1.55;
#ifdef SHADOW
    float perMetre = length(vec3(sunProjection[0].x, sunProjection[1].x, sunProjection[2].x));
    float radius = kOverlap * max(radiusOf(node), 2.0 * sunTexel / perMetre);
    gl_Position = vec4((sunProjection * vec4(node.position, 1.0)).xy + offset * radius * perMetre, 0.5, 1.0);
    height = dot(node.position, toSun) / spacing;
#else
    float radius = kOverlap * max(radiusOf(node), metresPerTexel(thicknessTexel, node.position));
    gl_Position = viewProjection * vec4(node.position + facingAxes(node.position) * offset * radius, 1.0);
    if (dot(node.position, viewForward) < 0.1 * spacing || isHidden(node.position, radius)) {
        gl_Position = kNotDrawn;
    }
#endif
    float volume = 2.0 * unpackUnorm4x8(node.colour).a * pow(radiusOf(node), 3.0);
    peak = vec4(absorbanceOf(node), 1.0) * (0.955 * volume / (radius * radius * spacing));
}
