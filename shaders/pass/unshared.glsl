// For a pass whose pixels have nothing in common. Comes after its Settings.

#define Shared int

Shared share(Settings s, vec2 center) {
    return 0;
}
