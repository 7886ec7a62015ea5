flat in vec4 ink;
noperspective in float fromEdge;
flat in float width;
out vec4 colour;

void main() {
    colour = vec4(ink.rgb, ink.a * clamp(min(fromEdge, width - fromEdge), 0.0, 1.0));
}
