in vec2 offset;
flat in vec4 peak;
layout(location = 0) out vec4 sums;
#ifdef SHADOW
flat in float height;
layout(location = 1) out vec4 heights;
#endif

void main() {
    sums = peak * falloff(offset);
    if (sums.a == 0.0) {
        discard;
    }
#ifdef SHADOW
    heights = vec4(sums.a * height);
#endif
}
