#include "player/edit/color/palettes.h"

#include <string.h>

#define HEX_DIGITS "0123456789abcdefABCDEF"
#define WORD_LETTERS HEX_DIGITS "ghijklmnopqrstuvwxyzGHIJKLMNOPQRSTUVWXYZ"

static bool add_code(Gradient *palette, const char *digits, size_t length, Error *error) {
    static const ParamRow COLOR = {.type = PARAM_COLOR, .count = 4};
    char code[16] = "#";
    ParamValue color;
    Error unread;
    strncat(code, digits, length < sizeof code - 2 ? length : sizeof code - 2);
    if (!value_parse(&COLOR, span_of(code), &color, &unread))
        return FAIL(error, "'%s' is not a color: a hex code has 3, 4, 6 or 8 digits, from 0 to f", code);
    if (palette->count == GRADIENT_MAX_STOPS)
        return FAIL(error, "more than the limit of %d colors", GRADIENT_MAX_STOPS);
    memcpy(palette->stops[palette->count++].rgba, color.numbers, sizeof(double[4]));
    return true;
}

// Without a #, only six digits are a code, since "bed" and "100" are more often something else. Some sites'
// addresses run three or more together.
static bool add_bare_codes(Gradient *palette, const char *word, size_t length, Error *error) {
    const size_t prefix = word[0] == '0' && lower_case(word[1]) == 'x' ? 2 : 0, digits = length - prefix;
    if (strspn(word + prefix, HEX_DIGITS) != digits)
        return true;
    if (digits == 8)
        return FAIL(error, "'%.8s' may have its alpha first or last: write it as #rrggbbaa", word + prefix);
    bool ok = true;
    for (size_t start = prefix; ok && digits % 6 == 0 && start < length; start += 6)
        ok = add_code(palette, word + start, 6, error);
    return ok;
}

bool palette_from_hex_codes(const char *text, Gradient *palette, Error *error) {
    *palette = (Gradient){.is_oklab = true};
    const bool is_marked = strchr(text, '#');
    bool ok = true;
    for (const char *word = text; ok && *word;) {
        const size_t length = strspn(word, WORD_LETTERS);
        if (length && !is_marked)
            ok = add_bare_codes(palette, word, length, error);
        else if (length && word > text && word[-1] == '#')
            ok = add_code(palette, word, length, error);
        word += length ? length : 1;
    }
    gradient_spread(palette);
    return ok && (palette->count >= 2 ||
                  FAIL(error, "a palette needs two or more hex codes, like #16264f #ff7a3d, but found %d",
                       palette->count));
}
