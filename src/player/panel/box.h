// Layout by cutting rectangles. Pixels count from the top left.
#pragma once

#include <math.h>

typedef struct {
    float x, y, width, height;
} Box;

// Each takes a strip off `box`, and a gap after it, and returns the strip.
static inline Box box_cut_left(Box *box, float width, float gap) {
    const Box strip = {box->x, box->y, width, box->height};
    box->x += width + gap;
    box->width -= width + gap;
    return strip;
}

static inline Box box_cut_right(Box *box, float width, float gap) {
    const Box strip = {box->x + box->width - width, box->y, width, box->height};
    box->width -= width + gap;
    return strip;
}

static inline Box box_cut_top(Box *box, float height, float gap) {
    const Box strip = {box->x, box->y, box->width, height};
    box->y += height + gap;
    box->height -= height + gap;
    return strip;
}

// One of `count` equal columns.
static inline Box box_column(Box box, int index, int count, float gap) {
    const float pitch = (box.width + gap) / (float)count;
    const Box column = {box.x + pitch * (float)index, box.y, pitch - gap, box.height};
    return column;
}

static inline Box box_inset(Box box, float across, float down) {
    const Box inner = {box.x + across, box.y + down, box.width - 2 * across, box.height - 2 * down};
    return inner;
}

// All zero where they do not meet.
static inline Box box_intersect(Box a, Box b) {
    const float x = fmaxf(a.x, b.x), y = fmaxf(a.y, b.y);
    const Box both = {x, y, fminf(a.x + a.width, b.x + b.width) - x,
                      fminf(a.y + a.height, b.y + b.height) - y},
              none = {0, 0, 0, 0};
    return both.width > 0 && both.height > 0 ? both : none;
}
