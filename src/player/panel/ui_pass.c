#include "player/panel/ui_pass.h"

#include "gpu/gpu.h"
#include "player/panel/fonts.h"
#include "player/panel/widget_map.h"

#include <GLFW/glfw3.h>

// Of GLSL ES, the back end knows only 3.00.
bool ui_pass_start(void) {
    widget_map_start();
    const GpuLevel level = gpu_capabilities()->level;
    return ui_create(level == GPU_ES_31 ? "#version 300 es" : GPU_LEVELS[level].glsl_version);
}

void ui_pass_stop(void) {
    widget_map_stop();
    ui_destroy();
}

// On X11, a modifier's own event still tells the state before it.
void ui_pass_feed(const Input *input) {
    Input mended = *input;
    if (input->code == GLFW_KEY_LEFT_CONTROL || input->code == GLFW_KEY_RIGHT_CONTROL)
        mended.control = input->is_down;
    if (input->code == GLFW_KEY_LEFT_SHIFT || input->code == GLFW_KEY_RIGHT_SHIFT)
        mended.shift = input->is_down;
    ui_feed(&mended);
}

void ui_pass_begin(int width, int height, float font_pixels) {
    fonts_update(font_pixels);
    const Point mouse = ui_begin(width, height);
    widget_map_begin_pass(mouse.x, mouse.y);
}

void ui_pass_draw(int first, int end, Box clip) {
    if (first == end)
        return;
    ui_draw_lists(first, end, clip);
    // A back end that was built for the desktop sets the polygon mode, which GLES refuses to no harm.
    Error ignored;
    if (gpu_capabilities()->level == GPU_ES_31)
        gpu_check("drawing the panel", &ignored);
}
