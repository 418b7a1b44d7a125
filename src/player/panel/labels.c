// The words that stand for keys and sections.
#include "player/panel/parts.h"

#include "base/basics.h"

#include <stdio.h>
#include <string.h>

// Where the key is an abbreviation, or says too little. Any other row is labeled by its name.
static const struct {
    const char *section, *name, *label; // the section may go on with a number
} ROWS[] = {
    {"time", "master", "Master speed"},        {"time", "loop", "Loop length"},
    {"camera", "fov", "Field of view"},        {"camera", "antialias", "Antialiasing"},
    {"tempo", "bpm", "Beats a minute"},        {"walker", "ik", "Inverse kinematics"},
    {"band", "scale_x", "Half length"},        {"band", "scale_z", "Loop width"},
    {"terrain", "wire_low", "Low wire color"}, {"terrain", "wire_high", "High wire color"},
    {"color", "matrix", "Color matrix"},       {"grade", "matrix", "Color matrix"},
    {"audio", "react", "React to sound"},
};

// What a folded section holds, for someone who does not know its name yet.
static const struct {
    const char *section, *summary;
} SECTIONS[] = {
    {"time", "loop, moment"},
    {"color", "gradient, blending"},
    {"pattern", "contrast, relief, mirrors, swirl"},
    {"noise", "seed, detail, warp"},
    {"flow", "lines, width, wind"},
    {"terrain", "form, height, material"},
    {"ground", "rock, grass, snow"},
    {"erosion", "valleys worn by rain"},
    {"water", "sea, rivers, lakes"},
    {"sun", "direction, shadows"},
    {"sky", "haze, clouds"},
    {"camera", "mode, exposure"},
    {"surface", "the pattern that covers it"},
    {"band", "size, shape, material"},
    {"walker", "model, motion, count"},
    {"layer", "scene, opacity, blending"},
    {"composition", "background, transparency"},
    {"grade", "color, after the layers"},
    {"bloom", "glow"},
    {"halftone", "dots, lines, dither"},
    {"vignette", "dark corners"},
    {"grain", "film grain"},
    {"effect", "a filter from an ISF file"},
    {"transition", "from one preset to the next"},
    {"audio", "music, microphone"},
    {"tempo", "the beat"},
    {"modulate", "move numbers by waves or sound"},
};

static bool is_capital(char c) {
    return lower_case(c) != c;
}

// "contour_width" becomes "Contour width", and so do a shader's "contourWidth" and "u_contour_width".
void make_label(char *label, const char *name) {
    name += starts_with(name, "u_") && name[2] ? 2 : 0;
    int length = 0;
    for (const char *c = name; *c && length + 2 < PARAM_KEY_SIZE; c++) {
        const bool starts_word = c > name + 1 && (is_capital(*c) || is_digit(*c)) && c[-1] >= 'a';
        if (starts_word)
            label[length++] = ' ';
        label[length++] = (char)(starts_word && c[1] >= 'a' ? lower_case(*c) : *c);
    }
    label[length] = '\0';
    for (char *underscore = label; (underscore = strpbrk(underscore, "_."));)
        *underscore = ' ';
    if (label[0] >= 'a' && label[0] <= 'z')
        label[0] = (char)(label[0] - 'a' + 'A');
}

void make_row_label(char *label, const Param *param) {
    make_label(label, param->row->name);
    for (int i = 0; i < COUNT_OF(ROWS); i++)
        if (strcmp(param->row->name, ROWS[i].name) == 0 && starts_with(param->section, ROWS[i].section))
            snprintf(label, PARAM_KEY_SIZE, "%s", ROWS[i].label);
}

const char *section_summary(const char *section) {
    for (int i = 0; i < COUNT_OF(SECTIONS); i++)
        if (strcmp(section, SECTIONS[i].section) == 0)
            return SECTIONS[i].summary;
    return "";
}
