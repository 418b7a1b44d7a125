// A look as a web page or a module: the graph of compose/stack.h as JavaScript, with the GLSL of each of its
// passes and the element that shows it.
#pragma once

#include "output/web/key_list.h"
#include "output/web/template.h"
#include "scenes/scene.h"

enum { PAGE_PICTURES_LIMIT_MIB = 16 }; // of all its pictures together

bool page_carries(const Scene *scene);

typedef struct {
    const Movers *movers;
    const KeyList *keys;
    double seconds;
    Span module_name; // by which an element picks it; empty for a page
} PageLook;

// `values` has the look of the first second. It has no waves and no effects, and shows only scenes that a
// page carries.
bool page_write(const char *template, TemplateValues values, PageLook look, Text *text, Error *error);
