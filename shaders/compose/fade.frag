// A picture as it is, for the blending stage to cross-fade with what the target holds.

uniform sampler2D u_second;

in vec2 v_place;
out vec4 f_color;

void main() {
    f_color = textureLod(u_second, v_place, 0.0); // on llvmpipe, texelFetch() takes a third longer
}
