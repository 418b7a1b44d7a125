#include "platform/desktop/system_font.h"

#include <fontconfig/fontconfig.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static bool has_switch(const FcPattern *pattern, const char *name) {
    FcBool is_on = FcFalse;
    return FcPatternGetBool(pattern, name, 0, &is_on) == FcResultMatch && is_on;
}

static bool take(const FcPattern *pattern, unsigned letter, SystemFont *font) {
    FcCharSet *letters;
    FcChar8 *file;
    if (FcPatternGetCharSet(pattern, FC_CHARSET, 0, &letters) != FcResultMatch ||
        !FcCharSetHasChar(letters, letter) ||
        FcPatternGetString(pattern, FC_FILE, 0, &file) != FcResultMatch ||
        FcPatternGetInteger(pattern, FC_INDEX, 0, &font->face) != FcResultMatch)
        return false;
    snprintf(font->path, sizeof font->path, "%s", (const char *)file);
    const char *dot = strrchr(font->path, '.');
    const bool is_variable = has_switch(pattern, FC_VARIABLE) || font->face >> 16; // or one of its instances
    return dot && (!strcmp(dot, ".ttf") || !strcmp(dot, ".ttc") || !strcmp(dot, ".otf")) && !is_variable &&
           has_switch(pattern, FC_OUTLINE) && !has_switch(pattern, FC_COLOR) && access(font->path, R_OK) == 0;
}

bool system_font_find(unsigned letter, SystemFont *font) {
    FcPattern *wanted = FcNameParse((const FcChar8 *)"sans-serif");
    if (!wanted)
        return false;
    FcConfigSubstitute(NULL, wanted, FcMatchPattern);
    FcDefaultSubstitute(wanted);
    FcResult result;
    FcFontSet *sorted = FcFontSort(NULL, wanted, FcFalse, NULL, &result);
    bool is_found = false;
    for (int i = 0; sorted && i < sorted->nfont && !is_found; i++)
        is_found = take(sorted->fonts[i], letter, font);
    if (sorted)
        FcFontSetDestroy(sorted);
    FcPatternDestroy(wanted);
    return is_found;
}
