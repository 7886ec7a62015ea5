in vec2 offset;
#ifndef NEAREST
layout(early_fragment_tests) in;
in vec3 sideways;
flat in vec4 flatPart;
flat in vec3 toEye;
flat in vec3 traits;
flat in vec4 tint;
layout(location = 0) out vec4 normals;
layout(location = 1) out vec4 distances;
layout(location = 2) out vec4 tints;
#endif

void main() {
    float weight = falloff(offset);
    if (weight == 0.0) {
        discard;
    }
#ifndef NEAREST
    weight *= traits.x;
    float front = sqrt(max(1.0 - dot(sideways, sideways), 0.02));
    normals = weight * vec4(flatPart.xyz + flatPart.w * (sideways + toEye * front), traits.y);
    distances = weight * vec4(1.0, 1.0 / gl_FragCoord.w - traits.z * front, 0, 0);
    tints = weight * tint;
#endif
}
