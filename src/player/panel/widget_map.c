#include "player/panel/widget_map.h"

#include "base/file.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_SCOPES = 16, SCOPE_NAME_SIZE = 96 };

// One in a process, like Dear ImGui's context.
static struct {
    const char *path;
    Text lines, written;
    char scopes[MOST_SCOPES][SCOPE_NAME_SIZE];
    int depth;
} map;

void widget_map_start(void) {
    map.path = getenv("NOISESCAPE_WIDGETS");
}

void widget_map_stop(void) {
    text_free(&map.lines);
    text_free(&map.written);
}

void widget_map_begin_pass(float mouse_x, float mouse_y) {
    text_free(&map.lines);
    widget_map_add("mouse", "", (Box){mouse_x, mouse_y, 0, 0}, (Box){0});
}

void widget_map_write(void) {
    if (!map.path || strcmp(text_string(&map.lines), text_string(&map.written)) == 0)
        return;
    Error ignored; // the script that waits for the file will tell
    file_write(map.path, text_string(&map.lines), map.lines.length, &ignored);
    text_free(&map.written);
    text_add(&map.written, text_string(&map.lines));
}

void widget_map_enter_scope(void) {
    map.depth++;
    widget_map_name_scope("");
}

void widget_map_name_scope(const char *name) {
    if (map.path && map.depth > 0 && map.depth <= MOST_SCOPES)
        snprintf(map.scopes[map.depth - 1], SCOPE_NAME_SIZE, "%s", name);
}

void widget_map_leave_scope(void) {
    map.depth--;
}

void widget_map_add(const char *kind, const char *name, Box box, Box view) {
    if (!map.path)
        return;
    text_format(&map.lines, "%s\t%.0f\t%.0f\t%.0f\t%.0f\t%.0f\t%.0f\t", kind, box.x, box.y, box.width,
                box.height, view.y, view.y + view.height);
    for (int i = 0; i < map.depth && i < MOST_SCOPES; i++)
        if (map.scopes[i][0])
            text_format(&map.lines, "%s/", map.scopes[i]);
    for (const char *c = name; *c; c++)
        text_add_bytes(&map.lines, is_space(*c) ? " " : c, 1);
    text_add(&map.lines, "\n");
}
