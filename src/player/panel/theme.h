// The panel's colors, as 0xrrggbbaa, and its measures, in heights of the font. It is near gray, with one
// accent, so that it argues with no picture.
#pragma once

#define INK_CARD 0x14151cf5u
#define INK_PANEL 0x16171fffu // opaque
#define INK_POPUP 0x1e2029ffu
#define INK_BADGE 0x14151cb8u
#define INK_EDGE 0xffffff1cu
#define INK_FIELD 0xffffff10u
#define INK_FIELD_HOVERED 0xffffff22u
#define INK_TEXT 0xeceaf0ffu
#define INK_LABEL 0xb0b0c0ffu
#define INK_FAINT 0x8a8c9effu
#define INK_DISABLED 0x5c5e6effu
#define INK_ACCENT 0xffb35cffu
#define INK_ACCENT_HOVERED 0xffc885ffu
#define INK_ACCENT_DIM 0xffb35ca8u
#define INK_ACCENT_WASH 0xffb35c3cu
#define INK_ON_ACCENT 0x21160affu
#define INK_CHECKER_DARK 0x55565effu
#define INK_CHECKER_LIGHT 0x9a9ba4ffu
#define INK_ERROR 0xffa39bffu
#define INK_ERROR_WASH 0xff50402cu

#define NO_EFFECT_OPACITY 0.45f // of a row that has no effect

#define FONT_PIXELS 16.0f // on a 1080p screen
#define PANEL_WIDTH 29.0f
#define MARGIN 0.9f
#define LINE_HEIGHT 1.6f
#define GAP 0.25f
#define ROUNDING 0.28f
#define CARD_ROUNDING 0.6f
