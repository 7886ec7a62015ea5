// The edges of an outlined body, or of a glass box.

flat in uint bodyIndex;
out vec4 colour;

void main() {
#ifdef TRANSLUCENT
    colour = vec4(0.92, 0.96, 1.0, 0.45);
#else
    colour = outlineColour(instances[bodyIndex].colour);
#endif
}
