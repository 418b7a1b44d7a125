// For the shadow map, which takes only depth.

void main() {
}
