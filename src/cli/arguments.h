// The command line, read into plain values. Each option is declared once, in arguments.c.
#pragma once

#include "output/media.h"
#include "player/wall.h"

typedef struct {
    const char **items;
    int count;
} Words;

typedef struct {
    bool is_given;
    int x, y;
} TilePlace;

typedef struct {
    double length;
    bool in_beats; // or else in seconds
} Period;

// Strings point into argv. Zero means that the option was not given.
typedef struct {
    Words presets, overlays, assignments, tags;
    const char *output, *monitor, *codec, *layer, *engine, *progress;
    const char *midi, *osc, *gpu, *gl;
    const char *sound_device; // from --audio; a file becomes the last assignment instead
    Text sound_assignment;
    int size[2], window[2], tiles[2], triangles, depth, samples, quality;
    unsigned long window_id;
    bool wallpaper;
    TilePlace tile;
    Region region;
    bool system_clock;
    Period every, fade; // the fade is negative unless given
    double seconds, duration, fps, scale;
    FrameRange frames, seeds;
    RenderPath path;
    bool help, quiet, markdown, resume, no_audio, sheet, shuffle, kiosk, panel_window, test, list_tags;
} Arguments;

// `accepted` names the command's own options, each followed by a space: "--size --time ".
// The arguments need freeing after a failure too.
bool arguments_parse(Arguments *arguments, Words words, const char *accepted, Error *error);
void arguments_free(Arguments *arguments);

// Of an X window: hexadecimal after 0x, as xwininfo prints it, or decimal, as xdotool does.
bool arguments_read_window_id(const char *text, unsigned long *id, Error *error);

// With no count yet.
Schedule arguments_schedule(const Arguments *arguments);

// Prints a line of help for each accepted option.
void arguments_print_help(const char *accepted);
