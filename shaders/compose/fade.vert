// One triangle that covers the piece.

uniform vec2 u_extent; // of the piece in the texture, from 0 to 1

out vec2 v_place;

void main() {
    vec2 corner = vec2((gl_VertexID & 1) * 2, gl_VertexID & 2);
    v_place = corner * u_extent;
    gl_Position = vec4(2.0 * corner - 1.0, 0.0, 1.0);
}
