// How much of a pixel is covered by a line drawn wherever `level` is a whole number.
// `slope` is the level's change per pixel, and `width` is in pixels. Lines under a pixel wide grow faint.
float ns_contour(float level, vec2 slope, float width) {
    float pixels_away = abs(level - roundEven(level)) / max(length(slope), 1e-12);
    return clamp(min(width, 0.5 * width + 0.5 - pixels_away), 0.0, 1.0);
}
