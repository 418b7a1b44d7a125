#version 450 core
// One triangle that covers the target.

out vec2 v_texcoord; // 0 to 1

void main() {
    v_texcoord = vec2((gl_VertexID & 1) * 2, gl_VertexID & 2);
    gl_Position = vec4(2.0 * v_texcoord - 1.0, 0.0, 1.0);
}
