out vec4 colour;

void main() {
    colour = vec4(0.92, 0.96, 1.0, 0.45);
}
