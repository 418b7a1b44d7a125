// The search over keys, labels, help and the summaries of sections, and for what the Render page makes.
#include "player/panel/parts.h"

#include "params/condition.h"

#include <stdio.h>
#include <string.h>

enum { MOST_OF_OTHER_SCENES = 12, SHORTEST_JOB_WORD = 3 };

// In the order of the results.
typedef enum { FOUND_IN_NAME, FOUND_IN_HELP, FOUND_IN_SUMMARY, FOUND_NOWHERE } Found;

// Both are spelled plainly, so that underscores part their words.
static bool starts_a_word(const char *text, const char *word) {
    for (const char *place = text; (place = strstr(place, word)); place++)
        if (place == text || strchr("_.(", place[-1]))
            return true;
    return false;
}

static Found find_in(const Param *param, const char *typed) {
    char label[PARAM_KEY_SIZE], words[2 * PARAM_KEY_SIZE], names[sizeof words], help[1024], summary[64];
    make_row_label(label, param);
    snprintf(words, sizeof words, "%s %s", param->key, label);
    spell_plainly(span_of(words), names, sizeof names);
    spell_plainly(span_of(param->row->help), help, sizeof help);
    spell_plainly(span_of(section_summary(param->section)), summary, sizeof summary);
    Found worst = FOUND_IN_NAME;
    while (*(typed += strspn(typed, "_"))) {
        char word[SEARCH_SIZE];
        typed += snprintf(word, sizeof word, "%.*s", (int)strcspn(typed, "_"), typed);
        if (starts_a_word(names, word))
            continue;
        bool is_told = starts_a_word(help, word);
        for (const char *const *choice = param->row->choices; choice && *choice; choice++)
            is_told |= starts_a_word(*choice, word);
        if (!is_told && !starts_a_word(summary, word))
            return FOUND_NOWHERE;
        worst = is_told && worst != FOUND_IN_SUMMARY ? FOUND_IN_HELP : FOUND_IN_SUMMARY;
    }
    return worst;
}

static bool is_blank(const Panel *panel) {
    return span_length(span_trim(span_of(panel->search))) == 0;
}

bool lay_out_search_field(Panel *panel) {
    Box line = box_inset(ui_line(ui_em(2.6f)), 0, ui_em(0.4f));
    const bool clears = panel->search[0] &&
                        icon_button(box_cut_right(&line, line.height, ui_em(GAP)), ICON_CROSS, BUTTON_PLAIN);
    ui_text_input("search", line, panel->search, sizeof panel->search, panel->wants_search);
    panel->wants_search = false;
    panel->is_searching = ui_is_typed_into("search");
    ui_outline(line, panel->is_searching ? INK_ACCENT : INK_EDGE, ui_em(ROUNDING));
    if (clears)
        panel->search[0] = '\0';
    if (!panel->search[0])
        ui_text(box_inset(line, ui_em(0.6f), 0), "Search the settings: glow, loop, seed…",
                (TextStyle){.color = INK_FAINT});
    return !is_blank(panel);
}

// Returns how many it has laid out. `is_here` picks the rows of this scene, or else those of the others.
static int lay_out_found(Panel *panel, const char *typed, Found wanted, bool is_here) {
    const Document *document = player_state_document(panel->state);
    const Params *live = &document->live;
    char section[PARAM_KEY_SIZE] = "";
    int count = 0;
    for (int i = 0; i < live->count && (is_here || count < MOST_OF_OTHER_SCENES); i++) {
        const Param *param = &live->items[i];
        const bool is_listed = row_is_offered(live, i, document->layer) && params_group_matters(live, i);
        if (is_listed != is_here || (!is_here && param->layer != document->layer) ||
            param->row->type == PARAM_KEYFRAMES || find_in(param, typed) != wanted)
            continue;
        if (!count++ && (wanted == FOUND_IN_HELP || !is_here))
            ui_text(ui_line(ui_em(2.2f)), is_here ? "Mentioned in the help" : "Not in this look",
                    (TextStyle){INK_TEXT, .font = FONT_BOLD});
        const char *own = param->section[0] ? param->section : param->row->name;
        if (strcmp(own, section) != 0)
            lay_out_subheading(own);
        snprintf(section, sizeof section, "%s", own);
        lay_out_any_row(panel, i);
    }
    return count;
}

// Whether any typed word starts one of `words`, so that "make a video" is found too.
static bool mentions(const char *typed, const char *words) {
    while (*(typed += strspn(typed, "_"))) {
        char word[SEARCH_SIZE];
        typed += snprintf(word, sizeof word, "%.*s", (int)strcspn(typed, "_"), typed);
        if (strlen(word) >= SHORTEST_JOB_WORD && starts_a_word(words, word))
            return true;
    }
    return false;
}

static bool offer_render_page(Panel *panel, const char *typed) {
    const bool is_video = mentions(typed, "video_movie_loop_mp4_gif");
    if (!is_video && !mentions(typed, "render_export_webpage_website_html_wallpaper_screenshot"))
        return false;
    if (button(ui_line(ui_em(LINE_HEIGHT)), "Open the Render page", BUTTON_ACCENT)) {
        if (is_video)
            panel->state->render.settings.kind =
                mentions(typed, "music_song") ? RENDER_MUSIC_VIDEO : RENDER_LOOP;
        panel->shows_render = true;
        panel->search[0] = '\0';
    }
    lay_out_note("It makes pictures, videos, web pages and the wallpaper.", INK_FAINT, 0);
    return true;
}

static bool offer_kiosk(const char *typed) {
    if (!mentions(typed, "wall_kiosk_signage_slideshow"))
        return false;
    lay_out_note("For a wall that runs unattended, save your looks in a folder, and start:\n"
                 "noisescape FOLDER --kiosk --every 300",
                 INK_TEXT, INK_FIELD);
    return true;
}

void lay_out_search_results(Panel *panel) {
    char typed[SEARCH_SIZE];
    spell_plainly(span_of(panel->search), typed, sizeof typed);
    const bool has_page = offer_render_page(panel, typed);
    const bool has_kiosk = offer_kiosk(typed);
    const int named = lay_out_found(panel, typed, FOUND_IN_NAME, true);
    const int told = lay_out_found(panel, typed, FOUND_IN_HELP, true);
    if (!named && !lay_out_found(panel, typed, FOUND_IN_NAME, false) && !told &&
        !lay_out_found(panel, typed, FOUND_IN_SUMMARY, true) && !has_page && !has_kiosk)
        ui_text(ui_line(ui_em(3)), "No setting has these words.", (TextStyle){INK_FAINT, .align = 0.5f});
}
