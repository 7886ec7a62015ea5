flat in uint look;
centroid in vec3 srgb;
centroid in vec3 givenNormal;
in vec3 position;
out vec4 colour;

void main() {
#if defined(OUTLINE)
    colour = outlineColour(look);
#elif defined(TRANSLUCENT)
    colour = shadeGlass(position, seenNormal(position, givenNormal), packUnorm4x8(vec4(srgb.bgr, 0.0)) | look & 0xFF000000u);
#else
    colour = shade(position, seenNormal(position, givenNormal), linearOf(srgb), look, vec3(0.01, 1, 0));
#endif
}
