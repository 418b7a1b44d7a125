// The keys that a script can set in an exported look: those that a page's waves could move.
#pragma once

#include "output/web/movers.h"

// Zero is empty.
typedef struct {
    Text rows, off_keys;     // JavaScript, for web/keys.js
    Text types, color_types; // members of TypeScript interfaces
    // Names of features that are off in a layer, each between spaces. A page holds their code, and compiles
    // it once a script sets a key whose SECTION_NAME starts with the name.
    Text optional[MOST_LAYERS];
} KeyList;

// Also keeps the optional features in both tables' graph and programs. Call it after movers_gather().
bool key_list_gather(KeyList *list, Movers *movers, Params *still, Error *error);
void key_list_free(KeyList *list);

// Turns the #define of each of the layer's optional features into IS_SET_name, which web/runner.js replaces.
void key_list_defer_defines(const KeyList *list, int layer, Text *defines);
