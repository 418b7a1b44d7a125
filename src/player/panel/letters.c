#include "player/panel/letters.h"

#include <string.h>
#include <utf8proc.h>

bool letters_have(const Letters *letters, unsigned letter) {
    return letter < 0x180 || (letter >= 0x370 && letter < 0x460) || (letter >= 0x2010 && letter <= 0x2026) ||
           letters->seen[letter / 8] >> letter % 8 & 1;
}

static void add_font_for(Letters *letters, unsigned letter) {
    SystemFont font;
    if (letters->font_count == MOST_EXTRA_FONTS || !system_font_find(letter, &font))
        return;
    for (int i = 0; i < letters->font_count; i++)
        if (letters->fonts[i].face == font.face && strcmp(letters->fonts[i].path, font.path) == 0)
            return;
    letters->fonts[letters->font_count++] = font;
}

void letters_note(Letters *letters, const char *text) {
    while (*text) {
        utf8proc_int32_t letter = 0;
        const utf8proc_ssize_t length = utf8proc_iterate((const utf8proc_uint8_t *)text, -1, &letter);
        text += length > 0 ? length : 1;
        if (length <= 0 || letter >= LETTER_END || letters_have(letters, (unsigned)letter))
            continue;
        letters->seen[letter / 8] |= (uint8_t)(1 << letter % 8);
        letters->has_news = true;
        add_font_for(letters, (unsigned)letter);
    }
}
