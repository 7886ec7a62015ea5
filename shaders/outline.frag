// The edges of an outlined body, or of a glass box.

flat in uint bodyIndex;
out vec4 colour;

void main() {
#ifdef TRANSLUCENT
    colour = vec4(0.92, 0.96, 1.0, 0.45);
#else
    uint word = instances[bodyIndex].colour;
    colour = (word & kIsSelected) != 0u ? vec4(1.0, 0.85, 0.25, 1.0) : vec4(unpackUnorm4x8(word).bgr, 0.6);
#endif
}
