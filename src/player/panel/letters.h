// Which letters the panel's fonts must hold, and which of the system's fonts have those that DejaVu lacks. A
// whole Japanese font would make a texture of many megabytes, so only the letters that have shown are taken.
#pragma once

#include "platform/desktop/system_font.h"

#include <stdint.h>

enum { MOST_EXTRA_FONTS = 4, LETTER_END = 0x10000 };

// Zero has only the usual letters: Latin, Greek and Cyrillic.
typedef struct {
    uint8_t seen[LETTER_END / 8];
    bool has_news; // a letter has been seen since this was cleared
    SystemFont fonts[MOST_EXTRA_FONTS];
    int font_count;
} Letters;

void letters_note(Letters *letters, const char *text);
bool letters_have(const Letters *letters, unsigned letter);
