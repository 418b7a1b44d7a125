#include "player/panel/section_list.h"

#include "compose/finish_params.h"
#include "params/condition.h"
#include "player/edit/document_layers.h"
#include "scenes/walkers/walker_params.h"
#include "view/camera.h"

#include <stdlib.h>
#include <string.h>

#define LAYER "layer"
#define COMPOSITION "composition"

// What people reach for first. The layer's other sections follow in the table's order, and then the shared
// ones.
static const char *const LEADING[] = {"shader.input", "image", "pattern", "flow",
                                      "noise",        "color", "time",    NULL};
static const char *const LEADING_3D[] = {
    "band",  "terrain", "walker", "walker2", "walker3", "walker4", "walker5", "walker6", "walker7", "walker8",
    "route", "noise",   "camera", "sun",     "sky",     "water",   "color",   "time",    NULL};

static const char *const FINISHING[] = {"grade", "bloom", "halftone", "vignette", "grain", NULL};

static const char *const EFFECTS[] = {"effect",     "effect.input",     "effect2", "effect2.input",
                                      "effect3",    "effect3.input",    "effect4", "effect4.input",
                                      "transition", "transition.input", NULL};

static bool is_among(const char *name, const char *const *names) {
    while (*names && strcmp(*names, name) != 0)
        names++;
    return *names;
}

bool row_is_shared(const Params *params, int index) {
    return index < params_own_count(params)
               ? index >= params->layer_rows && index < params->layer_rows + params->shared_rows
               : is_among(params->items[index].section, EFFECTS);
}

// An effect's slot is offered once the one before it is taken.
static bool is_spare_effect(const Params *params, int index) {
    const Param *param = &params->items[index];
    const int slot = index - params_index(params, KEY(effect, file));
    return slot > 0 && slot < MOST_EFFECTS && !param->value.path[0] && !param[-1].value.path[0];
}

// So is a character, unless it walks already.
static bool is_spare_character(const Params *params, int index) {
    const char *section = params->items[index].section;
    const int character = starts_with(section, "walker") ? section[strlen("walker")] - '1' : 0;
    if (character < 2)
        return false;
    const Params view = params_layer(params, params->items[index].layer);
    return !character_count(&view, character) && !character_count(&view, character - 1);
}

bool row_is_offered(const Params *params, int index, int layer) {
    return (params->items[index].layer == layer || row_is_shared(params, index)) &&
           !is_spare_effect(params, index) && !is_spare_character(params, index);
}

// The heading that a row stands under, or NULL for one that does not show.
static const char *section_of(const SectionList *list, const Document *document, int index) {
    const Params *params = &document->live;
    const Param *param = &params->items[index];
    if (!params_group_matters(params, index) || !row_is_offered(params, index, document->layer) ||
        param->row->type == PARAM_KEYFRAMES)
        return NULL;
    if (index == params_index_at(params, KEY(layer1, visible), document->layer) && list->is_layered)
        return NULL; // the list of layers has it
    if (index == params_index(params, KEY(, background)) ||
        index == params_index(params, KEY(time, master)) ||
        (index == params_index(params, KEY(time, loop)) && list->is_layered))
        return COMPOSITION;
    return !param->section[0] || strcmp(param->section, "layer1") == 0 ? LAYER : param->section;
}

// Returns the section's place, which is the last if it is new.
static unsigned char add(SectionList *list, const char *name) {
    int place = 0;
    while (place < list->count && strcmp(list->names[place], name) != 0)
        place++;
    if (place == list->count && place < MOST_SECTIONS)
        list->names[list->count++] = name;
    return (unsigned char)place;
}

static void add_all(SectionList *list, const char *const *names) {
    for (; *names; names++)
        add(list, *names);
}

static bool comes_late(const Params *params, int index, const char *name) {
    return row_is_shared(params, index) || strcmp(name, LAYER) == 0;
}

static void place_rows(SectionList *list, const Document *document, bool late) {
    for (int i = 0; i < list->row_count; i++) {
        const char *name = list->places[i] == NO_SECTION ? section_of(list, document, i) : NULL;
        if (name && comes_late(&document->live, i, name) == late)
            list->places[i] = add(list, name);
    }
}

bool section_list_make(SectionList *list, const Document *document) {
    const Params view = document_view(document);
    *list = (SectionList){.places = malloc((size_t)view.count),
                          .row_count = view.count,
                          .is_layered = document_listed_layers(document) > 1};
    if (!list->places)
        return false;
    memset(list->places, NO_SECTION, (size_t)view.count);
    if (list->is_layered)
        add(list, LAYER);
    else if (!camera_applies(&view))
        add_all(list, PARAM_WORDS("shader.input", "effect.input"));
    add_all(list, camera_applies(&view) ? LEADING_3D : LEADING);
    place_rows(list, document, false);
    add_all(list, PARAM_WORDS(LAYER, COMPOSITION));
    add_all(list, FINISHING);
    add_all(list, EFFECTS);
    place_rows(list, document, true);
    return true;
}

void section_list_free(SectionList *list) {
    free(list->places);
}

// What a user's own file brings has no other place in the panel, and a new layer needs its blend at once.
bool section_starts_unfolded(const SectionList *list, const char *name) {
    return ends_with(name, ".input") || strcmp(name, "image") == 0 ||
           (list->is_layered && strcmp(name, LAYER) == 0);
}

bool section_is_finishing(const char *name) {
    return is_among(name, FINISHING);
}
