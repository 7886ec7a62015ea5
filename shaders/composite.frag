layout(binding = 1) uniform sampler2D scene;
layout(binding = 2) uniform sampler2D occlusion;
in vec2 screen;
out vec4 colour;

void main() {
    vec4 lit = texelFetch(scene, ivec2(gl_FragCoord.xy), 0);
    vec2 at = screen * 0.5 + 0.5;
    vec2 spread = 0.5 / vec2(textureSize(occlusion, 0));
    // Four bilinear taps half a texel out give every phase of the 2x2 pattern the same weight.
    float openness = 0.25 * (textureLod(occlusion, at + spread, 0).r + textureLod(occlusion, at - spread, 0).r +
                             textureLod(occlusion, at + vec2(spread.x, -spread.y), 0).r +
                             textureLod(occlusion, at - vec2(spread.x, -spread.y), 0).r);
    colour = vec4(lit.rgb * sqrt(1.0 - 0.9 * lit.a * (1.0 - openness)), 1.0);
}
