// Which rows the body of the panel has, under which headings, and in what order.
#pragma once

#include "player/edit/document.h"

enum { MOST_SECTIONS = 64, NO_SECTION = MOST_SECTIONS };

typedef struct {
    const char *names[MOST_SECTIONS + 1]; // in the order of the panel; ended by NULL
    int count;
    unsigned char *places; // among those, of each row's section, or NO_SECTION
    int row_count;
    bool is_layered;
} SectionList;

// For the selected layer. False when memory runs out.
bool section_list_make(SectionList *list, const Document *document);
void section_list_free(SectionList *list);

bool section_starts_unfolded(const SectionList *list, const char *name);
bool section_is_finishing(const char *name);

bool row_is_shared(const Params *params, int index); // by all layers

// False for a row of another layer, and for an effect or a character that is not next in turn.
bool row_is_offered(const Params *params, int index, int layer);
