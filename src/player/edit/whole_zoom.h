// One zoom for a look whose layers each have a key of their own for it: one row leads, and the others follow.
#pragma once

#include "player/edit/document.h"

// From the most fit to lead. A hidden layer comes after them all.
typedef enum { ZOOM_BY_SIZE, ZOOM_BY_ANGLE, ZOOM_BY_FREQUENCY, ZOOM_KIND_COUNT } ZoomKind;

typedef struct {
    int index; // -1 for none, as in a user's shader
    ZoomKind kind;
} ZoomRow;

ZoomRow whole_zoom_leader(const Params *params);

// Enlarges the other layers as much as the leader's has grown since it had the number `before`. It joins the
// open undo step.
bool whole_zoom_follow(Document *document, ZoomRow leader, double before, Error *error);
