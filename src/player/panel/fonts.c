#include "player/panel/fonts.h"

#include "base/path.h"
#include "platform/desktop/system_font.h"
#include "player/panel/ui.h"

#include <string.h>
#include <utf8proc.h>

enum { MOST_FALLBACKS = 4, LETTER_END = 0x10000 };

static const struct {
    const char *file;
    float scale;
} FONTS[FONT_COUNT] = {[FONT_PLAIN] = {"DejaVuSans.ttf", 1},
                       [FONT_BOLD] = {"DejaVuSans-Bold.ttf", 1},
                       [FONT_SMALL] = {"DejaVuSans.ttf", 0.85f},
                       [FONT_TITLE] = {"DejaVuSans-Bold.ttf", 1.35f}};

// One in a process, like Dear ImGui's context.
static struct {
    uint8_t seen[LETTER_END / 8];
    bool has_news; // a letter has been seen since the fonts were loaded
    SystemFont fallbacks[MOST_FALLBACKS];
    int fallback_count;
    uint16_t ranges[LETTER_END]; // room for every other letter
} letters;

static bool is_wanted(unsigned letter) {
    return letter < 0x180 || (letter >= 0x370 && letter < 0x460) || (letter >= 0x2010 && letter <= 0x2026) ||
           (letter < LETTER_END && letters.seen[letter / 8] >> letter % 8 & 1);
}

static void add_fallback_for(unsigned letter) {
    SystemFont font;
    if (letters.fallback_count == MOST_FALLBACKS || !system_font_find(letter, &font))
        return;
    for (int i = 0; i < letters.fallback_count; i++)
        if (letters.fallbacks[i].face == font.face && strcmp(letters.fallbacks[i].path, font.path) == 0)
            return;
    letters.fallbacks[letters.fallback_count++] = font;
}

void fonts_note(const char *text) {
    while (*text) {
        utf8proc_int32_t letter = 0;
        const utf8proc_ssize_t length = utf8proc_iterate((const utf8proc_uint8_t *)text, -1, &letter);
        text += length > 0 ? length : 1;
        if (length <= 0 || letter >= LETTER_END || is_wanted((unsigned)letter))
            continue;
        letters.seen[letter / 8] |= (uint8_t)(1 << letter % 8);
        letters.has_news = true;
        add_fallback_for((unsigned)letter);
    }
}

// Returns how many numbers that takes.
static int list_ranges(void) {
    int count = 0;
    for (unsigned letter = ' '; letter < LETTER_END; letter++) {
        if (!is_wanted(letter))
            continue;
        letters.ranges[count++] = (uint16_t)letter;
        while (is_wanted(letter + 1))
            letter++;
        letters.ranges[count++] = (uint16_t)letter;
    }
    letters.ranges[count++] = 0;
    return count;
}

void fonts_update(float pixels) {
    if (!letters.has_news && ui_font_height(FONT_PLAIN) == roundf(pixels))
        return;
    letters.has_news = false;
    char paths[FONT_COUNT][PATH_MAX];
    FontFile files[FONT_COUNT * (1 + MOST_FALLBACKS)];
    int count = 0;
    for (int font = 0; font < FONT_COUNT; font++) {
        const float height = roundf(FONTS[font].scale * pixels);
        Error missing;
        const bool is_found = path_of_font(paths[font], FONTS[font].file, &missing);
        files[count++] = (FontFile){is_found ? paths[font] : NULL, .pixels = height};
        for (int i = 0; i < letters.fallback_count; i++)
            files[count++] =
                (FontFile){letters.fallbacks[i].path, letters.fallbacks[i].face, height, .is_fallback = true};
    }
    ui_fonts_set(files, count, letters.ranges, list_ranges());
}
