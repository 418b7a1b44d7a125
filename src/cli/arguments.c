#include "cli/arguments.h"

#include "base/basics.h"
#include "base/typing.h"
#include "engine/clock.h"
#include "output/land/export_request.h"
#include "params/waves.h"
#include "player/player.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct Option Option;

struct Option {
    const char *name, *letter;
    const char *value; // how the help names its value; NULL for a switch
    bool (*read)(const Option *option, const char *text, void *field, Error *error);
    size_t field;
    ParamRange range;
    const char *help;
};

static bool read_switch(const Option *option, const char *text, void *field, Error *error) {
    (void)option;
    *(bool *)field = true;
    return !text || FAIL(error, "takes no value");
}

static bool read_text(const Option *option, const char *text, void *field, Error *error) {
    *(const char **)field = text;
    return text[0] || FAIL(error, "expected %s, but found nothing", option->value);
}

static bool read_level(const Option *option, const char *text, void *field, Error *error) {
    return read_text(option, text, field, error) && gpu_level_parse(text, &(GpuLevel){0}, error);
}

static bool read_repeated(const Option *option, const char *text, void *field, Error *error) {
    Words *words = field;
    return read_text(option, text, &words->items[words->count++], error);
}

static bool read_assignment(const Option *option, const char *text, void *field, Error *error) {
    Words *words = field;
    words->items[words->count++] = text;
    return *typing_find(span_of(text), "=:") ||
           FAIL(error, "expected %s, but found '%.60s'", option->value, text);
}

static bool read_row(const ParamRow *row, Span text, double *number, Error *error) {
    ParamValue value;
    const bool ok = value_parse(row, text, &value, error) && value_check(row, &value, error);
    *number = ok ? value.numbers[0] : 0;
    return ok;
}

static bool read_number(const Option *option, const char *text, void *field, Error *error) {
    return read_row(&(ParamRow){.hard = option->range}, span_of(text), field, error);
}

static bool read_period(const Option *option, const char *text, void *field, Error *error) {
    Period *period = field;
    return period_parse(&(ParamRow){.hard = option->range}, span_of(text), &period->length, &period->in_beats,
                        error);
}

static bool read_scale(const Option *option, const char *text, void *field, Error *error) {
    *(double *)field = PLAYER_SCALE_AUTO;
    return span_is(span_of(text), "auto") || read_number(option, text, field, error);
}

static bool read_whole(const Option *option, Span text, int *field, Error *error) {
    double number = 0;
    const bool ok = read_row(&(ParamRow){.type = PARAM_INTEGER, .hard = option->range}, text, &number, error);
    *field = (int)number;
    return ok;
}

static bool read_count(const Option *option, const char *text, void *field, Error *error) {
    return read_whole(option, span_of(text), field, error);
}

// Either end may be left out.
static bool read_range(const Option *option, const char *text, void *field, Error *error) {
    const char *colon = strchr(text, ':');
    if (!colon)
        return FAIL(error, "expected a range, like 0:100, but found '%.60s'", text);
    const ParamRow row = {.type = PARAM_INTEGER, .hard = option->range};
    double first = 0, end = 0;
    if ((colon > text && !read_row(&row, (Span){text, colon}, &first, error)) ||
        (colon[1] && !read_row(&row, span_of(colon + 1), &end, error)))
        return false;
    *(FrameRange *)field = (FrameRange){true, (long)first, colon[1] ? (long)end : LONG_MAX};
    return !colon[1] || first < end ||
           FAIL(error, "%.60s is empty: it runs up to its end, but without it, so %.0f:%.0f is one", text,
                first, first + 1);
}

static bool read_size(const Option *option, const char *text, void *field, Error *error) {
    const char *cross = strpbrk(text, "xX");
    int *size = field;
    if (!cross)
        return read_whole(option, span_of(text), &size[0], error) &&
               read_whole(option, span_of(text), &size[1], error);
    return read_whole(option, (Span){text, cross}, &size[0], error) &&
           read_whole(option, span_of(cross + 1), &size[1], error);
}

static bool read_tile(const Option *option, const char *text, void *field, Error *error) {
    const char *comma = strchr(text, ',');
    if (!comma)
        return FAIL(error, "expected a column and a row, like 0,2, but found '%.60s'", text);
    TilePlace *tile = field;
    tile->is_given = true;
    return read_whole(option, (Span){text, comma}, &tile->x, error) &&
           read_whole(option, span_of(comma + 1), &tile->y, error);
}

// As X's geometry, and then the size of the whole: 1920x1080+1920+0/3840x1080.
static bool read_region(const Option *option, const char *text, void *field, Error *error) {
    Region *region = field;
    int *const numbers[] = {&region->width, &region->height,      &region->left,
                            &region->top,   &region->whole_width, &region->whole_height};
    const char *const separators[] = {"xX", "+", "+", "/", "xX", ""};
    const char *start = text;
    for (int i = 0; i < COUNT_OF(numbers); i++) {
        const char *end = start + strcspn(start, separators[i]);
        if (separators[i][0] && !*end)
            return FAIL(error,
                        "expected a rectangle and the size of the whole, like 1920x1080+1920+0/3840x1080, "
                        "but found '%.60s'",
                        text);
        if (!read_whole(option, (Span){start, end}, numbers[i], error))
            return false;
        start = end + 1;
    }
    if (region->width == 0 || region->height == 0)
        return FAIL(error, "the rectangle of %.60s is empty", text);
    const int right = region->left + region->width, bottom = region->top + region->height;
    return (right <= region->whole_width && bottom <= region->whole_height) ||
           FAIL(error, "the rectangle reaches to %dx%d, but the whole is only %dx%d", right, bottom,
                region->whole_width, region->whole_height);
}

bool arguments_read_window_id(const char *text, unsigned long *id, Error *error) {
    char *end = NULL;
    *id = strtoul(text, &end, strpbrk(text, "xX") ? 16 : 10);
    return (*id > 0 && *id <= UINT32_MAX && !end[strspn(end, " \t\r\n")]) ||
           FAIL(error, "expected a window's id, like 0x1a00007 or 27262983, but found '%.60s'", text);
}

static bool read_window_id(const Option *option, const char *text, void *field, Error *error) {
    (void)option;
    return arguments_read_window_id(text, field, error);
}

static bool read_path(const Option *option, const char *text, void *field, Error *error) {
    (void)option;
    const ParamRow row = {.type = PARAM_CHOICE, .choices = PARAM_WORDS("auto", "fragment", "compute")};
    double choice = 0;
    const bool ok = read_row(&row, span_of(text), &choice, error);
    *(RenderPath *)field = (RenderPath)choice;
    return ok;
}

#define INTO(name, reader) .read = (reader), .field = offsetof(Arguments, name)

// clang-format off
static const Option OPTIONS[] = {
    {"--output", "-o", "FILE", INTO(output, read_text), .help = "where to write; the extension picks the format, and - is raw frames on standard output"},
    {"--size", NULL, "WxH", INTO(size, read_size), {1, PICTURE_MAX_SIDE}, "in pixels or samples; one number for a square"},
    {"--window", NULL, "WxH", INTO(window, read_size), {1, 16384}, "play in a window, not full screen"},
    {"--monitor", NULL, "N|NAME|all", INTO(monitor, read_text), .help = "one of those that 'noisescape info' lists, or one picture over all"},
    {"--region", NULL, "WxH+X+Y/WxH", INTO(region, read_region), {0, PICTURE_MAX_SIDE}, "show this rectangle of a whole picture of that size"},
    {"--system-clock", NULL, NULL, INTO(system_clock, read_switch), .help = "take the time from the system's clock, so that machines agree"},
    {"--wallpaper", NULL, NULL, INTO(wallpaper, read_switch), .help = "play as the desktop's background, on X11; 15 frames a second unless given"},
    {"--window-id", NULL, "ID", INTO(window_id, read_window_id), .help = "draw in another program's X window, as a screen saver does"},
    {"--midi", NULL, "NAME|all", INTO(midi, read_text), .help = "listen to a controller that 'noisescape info' lists"},
    {"--osc", NULL, "[HOST:]PORT", INTO(osc, read_text), .help = "listen for OSC; on 127.0.0.1 unless a host is given"},
    {"--audio", NULL, "FILE|DEVICE", INTO(sound_device, read_text),
     .help = "move to a sound file; the player also listens to default, monitor, or a device from 'noisescape info'"},
    {"--fps", NULL, "F", INTO(fps, read_number), PIPELINE_FPS_RANGE, "frames a second"},
    {"--scale", NULL, "F|auto", INTO(scale, read_scale), {0.05, 4},
     "draw at this multiple of the window's size; auto holds the frame rate"},
    {"--time", NULL, "S", INTO(seconds, read_number), {-CLOCK_LIMIT_SECONDS, CLOCK_LIMIT_SECONDS},
     "the moment, in seconds"},
    {"--duration", NULL, "S", INTO(duration, read_number), {0.001, CLOCK_LIMIT_SECONDS},
     "of a video or sequence; the sound, one loop, or 10 seconds, unless given"},
    {"--frames", NULL, "A:B", INTO(frames, read_range), {0, 1e12}, "only the frames from A up to, but without, B"},
    {"--resume", NULL, NULL, INTO(resume, read_switch), .help = "skip the finished pictures of a sequence"},
    {"--depth", NULL, "BITS", INTO(depth, read_count), {8, 32}, "PNG and raw: 8 or 16; EXR: 32 or 16"},
    {"--samples", NULL, "N", INTO(samples, read_count), {1, MEDIA_MAX_SAMPLES}, "for each pixel, for smooth edges"},
    {"--codec", NULL, "NAME", INTO(codec, read_text), .help = "h264, h265, vp9, prores, hap or lossless"},
    {"--quality", NULL, "N", INTO(quality, read_count), {1, 100}, "from 1 to 100; 70 for video and 95 for JPEG, unless given"},
    {"--no-audio", NULL, NULL, INTO(no_audio, read_switch), .help = "leave the sound out of a video, which still moves to it"},
    {"--sheet", NULL, NULL, INTO(sheet, read_switch), .help = "a labeled contact sheet of the presets, or of all"},
    {"--seeds", NULL, "A:B", INTO(seeds, read_range), {0, 0x1p32}, "on a sheet, the seeds from A up to B"},
    {"--layer", NULL, "NAME", INTO(layer, read_text),
     .help = "height, normals, slope, color, water, splat, flow, wetness, sediment, snow, lakes, palm, camphor, "
             "pine, ceiling, roughness, occlusion or metal"},
    {"--tiles", NULL, "CxR", INTO(tiles, read_size), {1, 32768}, "cut into tiles that share their borders"},
    {"--tile", NULL, "X,Y", INTO(tile, read_tile), {0, 32767}, "make only this one of the tiles"},
    {"--triangles", NULL, "N", INTO(triangles, read_count), {1, EXPORT_MAX_TRIANGLES},
     "the most in each .glb, .obj or .stl, with its trees and water"},
    {"--for", NULL, "ENGINE", INTO(engine, read_text), .help = "a folder for unity, unreal or godot"},
    {"--progress", NULL, "FILE", INTO(progress, read_text), .help = "add a line to it for each percent done"},
    {"--tag", NULL, "NAME", INTO(tags, read_repeated), .help = "the presets with this tag, or with both of A+B; may be repeated, for more"},
    {"--list-tags", NULL, NULL, INTO(list_tags, read_switch), .help = "the tags instead, and how many presets have each"},
    {"--every", NULL, "S", INTO(every, read_period), {0.001, CLOCK_LIMIT_SECONDS}, "move on to the next preset after this many seconds, or 8b beats"},
    {"--fade", NULL, "S", INTO(fade, read_period), {0, CLOCK_LIMIT_SECONDS}, "from one preset to the next, in seconds or 2b beats; 2 with --every"},
    {"--shuffle", NULL, NULL, INTO(shuffle, read_switch), .help = "with --every, in a mixed order"},
    {"--kiosk", NULL, NULL, INTO(kiosk, read_switch), .help = "answer only the panel's chord, and Ctrl+Shift+Q to quit"},
    {"--panel-window", NULL, NULL, INTO(panel_window, read_switch), .help = "keep the panel in a window of its own"},
    {"--over", NULL, "PRESET", INTO(overlays, read_repeated), .help = "add it, or a picture, as the next layer; may be repeated"},
    {"--set", NULL, "KEY=VALUE", INTO(assignments, read_assignment), .help = "change a key; may be repeated"},
    {"--path", NULL, "PATH", INTO(path, read_path), .help = "fragment or compute; the faster unless given"},
    {"--gpu", NULL, "N|NAME", INTO(gpu, read_text), .help = "one of those that 'noisescape info' lists, or 'software'"},
    {"--gl", NULL, "4.5|es|3.3", INTO(gl, read_level), .help = "the level of OpenGL; the best there is, unless given"},
    {"--test", NULL, NULL, INTO(test, read_switch), .help = "check that this GPU draws correctly, and time it"},
    {"--markdown", NULL, NULL, INTO(markdown, read_switch), .help = "as the manual's reference page"},
    {"--quiet", "-q", NULL, INTO(quiet, read_switch), .help = "nothing but errors on standard error"},
    {"--help", "-h", NULL, INTO(help, read_switch), .help = "this text"},
};
// clang-format on

static bool is_accepted(const Option *option, const char *accepted) {
    char word[32];
    snprintf(word, sizeof word, "%s ", option->name);
    return strstr(accepted, word) || strstr("--quiet --help ", word);
}

static const Option *find_option(Span typed, const char *accepted, Error *error) {
    char name[64];
    snprintf(name, sizeof name, "%.*s", SPAN_QUOTED(typed));
    const Option *nearest = NULL;
    for (const Option *option = OPTIONS; option < OPTIONS + COUNT_OF(OPTIONS); option++) {
        const bool matches = !strcmp(name, option->name) || (option->letter && !strcmp(name, option->letter));
        if (!is_accepted(option, accepted)) {
            if (!matches)
                continue;
            error_set(error, "%s is not an option of this command", name);
            return NULL;
        }
        if (matches)
            return option;
        if (is_near_word(name + strspn(name, "-"), option->name + strlen("--")) &&
            (!nearest || edit_distance(name, option->name) < edit_distance(name, nearest->name)))
            nearest = option;
    }
    if (nearest)
        error_set(error, "unknown option %s; the nearest is %s", name, nearest->name);
    else
        error_set(error, "unknown option %s; --help lists all", name);
    return NULL;
}

// Reads the option at `*next`, and its value, which follows an equals sign or is the next word.
static bool take_option(Arguments *arguments, Words words, int *next, const char *accepted, Error *error) {
    const char *word = words.items[(*next)++];
    const Span name = {word, word + strcspn(word, "=")};
    const Option *option = find_option(name, accepted, error);
    if (!option)
        return false;
    const char *value = *name.end ? name.end + 1 : NULL;
    if (option->value && !value) {
        if (*next == words.count)
            return FAIL(error, "%s needs a value: %s", word, option->value);
        value = words.items[(*next)++];
    }
    return option->read(option, value, (char *)arguments + option->field, error) ||
           FAIL_WITHIN(error, "%s: ", option->name);
}

// A file that is called "default" or "monitor" is ./default or ./monitor.
static bool take_sound_file(Arguments *arguments, Error *error) {
    const char *name = arguments->sound_device;
    struct stat status;
    if (!name || !strcmp(name, "default") || !strcmp(name, "monitor") || stat(name, &status) != 0 ||
        S_ISDIR(status.st_mode))
        return true;
    text_format(&arguments->sound_assignment, "audio.file=%s", name);
    arguments->assignments.items[arguments->assignments.count++] = text_string(&arguments->sound_assignment);
    arguments->sound_device = NULL;
    return text_ok(&arguments->sound_assignment, error);
}

bool arguments_parse(Arguments *arguments, Words words, const char *accepted, Error *error) {
    *arguments = (Arguments){
        .fade.length = -1,
        .presets.items = calloc((size_t)words.count + 1, sizeof(char *)),
        .overlays.items = calloc((size_t)words.count + 1, sizeof(char *)),
        .assignments.items = calloc((size_t)words.count + 1, sizeof(char *)),
        .tags.items = calloc((size_t)words.count + 1, sizeof(char *)),
    };
    if (!arguments->tags.items || !arguments->presets.items || !arguments->overlays.items ||
        !arguments->assignments.items)
        return FAIL_MEMORY(error);
    bool options_ended = false;
    for (int next = 0; next < words.count;) {
        const char *word = words.items[next];
        if (options_ended || word[0] != '-') {
            arguments->presets.items[arguments->presets.count++] = words.items[next++];
        } else if (strcmp(word, "--") == 0) {
            options_ended = true;
            next++;
        } else if (!take_option(arguments, words, &next, accepted, error)) {
            return false;
        }
    }
    return take_sound_file(arguments, error);
}

void arguments_free(Arguments *arguments) {
    text_free(&arguments->sound_assignment);
    free(arguments->presets.items);
    free(arguments->overlays.items);
    free(arguments->tags.items);
    free(arguments->assignments.items);
    *arguments = (Arguments){0};
}

Schedule arguments_schedule(const Arguments *arguments) {
    const Period every = arguments->every, usual = {fmin(USUAL_FADE, every.length / 2), every.in_beats};
    Period fade = arguments->fade.length < 0 ? usual : arguments->fade;
    if (every.length > 0 && fade.in_beats == every.in_beats)
        fade.length = fmin(fade.length, every.length);
    return (Schedule){.every = every.length,
                      .fade = fade.length,
                      .shuffles = arguments->shuffle,
                      .every_in_beats = every.in_beats,
                      .fade_in_beats = fade.in_beats};
}

void arguments_print_help(const char *accepted) {
    for (const Option *option = OPTIONS; option < OPTIONS + COUNT_OF(OPTIONS); option++) {
        if (!is_accepted(option, accepted))
            continue;
        char usage[48];
        snprintf(usage, sizeof usage, "%s%s%s %s", option->letter ? option->letter : "  ",
                 option->letter ? ", " : "  ", option->name, option->value ? option->value : "");
        printf("  %-22s %s\n", usage, option->help);
    }
}
