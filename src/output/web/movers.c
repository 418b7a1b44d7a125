#include "output/web/movers.h"

#include "base/basics.h"
#include "engine/modulation.h"
#include "engine/timeline.h"
#include "output/web/template.h"
#include "params/layers.h"
#include "params/tracks.h"
#include "scenes/pattern/pattern.h"

#include <string.h>

static bool is_in(const Param *param, const char *const *sections) {
    while (*sections && strcmp(*sections, param->section) != 0)
        sections++;
    return *sections != NULL;
}

static bool is_shared(const Params *params, int index) {
    return index >= params->layer_rows && index < params->layer_rows + params->shared_rows;
}

// The page shifts the lattices that export has placed, and cannot give them another frequency or period.
static bool shapes_lattice(const Params *view, int index, int part) {
    const Param *param = &view->items[index];
    if (strcmp(param->section, "noise") == 0)
        return index != params_index(view, KEY(noise, warp)) && index != params_index(view, KEY(noise, gain));
    if (param->phase == params_index(view, KEY(pattern, phase)) && param->row->rate.phase)
        return part < param->row->rate.first && pattern_joins(view, max_int(part, 0));
    return index == params_index(view, KEY(pattern, stars)) ||
           (index == params_index(view, KEY(pattern, zoom)) && pattern_tiles(view)) ||
           (index == params_index(view, KEY(pattern, shear_scale)) && pattern_joins(view, 0));
}

bool movers_can_move(const Params *params, int index, int part) {
    const Param *param = &params->items[index];
    const Params view = params_layer(params, param->layer);
    return index < params_own_count(params) &&
           is_in(param, PARAM_WORDS("", "layer1", "time", "noise", "pattern", "image", "color", "grade",
                                    "bloom", "halftone", "vignette", "grain")) &&
           !shapes_lattice(&view, index, part);
}

bool movers_need_sound(const Params *params, Wave wave) {
    return wave_is_sound(wave) ||
           (wave.in_beats && params->sound_file && params_number(params, KEY(tempo, bpm)) == 0);
}

bool movers_are_hidden(const Params *params, int index) {
    return index < params_own_count(params) && !is_shared(params, index) &&
           !layer_is_shown(params, params->items[index].layer);
}

static bool follows(const Params *params, int index, int part) {
    return movers_can_move(params, index, part) && !movers_are_hidden(params, index);
}

// Whether something that the page does not follow has a share in the row's value at the first second.
static bool has_held_share(const Params *params, int index) {
    const Param *param = &params->items[index];
    bool has = param->row->phase_kind || (params_react(params) && strcmp(param->section, "grade") == 0);
    for (const Wave *wave = params->waves; wave < params->waves + params->wave_count; wave++)
        has |= wave->index == index && movers_need_sound(params, *wave);
    return has || !movers_can_move(params, index, -1);
}

static void add_property(Text *list, const char *name, double number) {
    text_format(list, "%s: ", name);
    template_add_numbers(list, &number, 1);
    text_add(list, ", ");
}

// With its period in seconds. A loop does not round one in beats.
static void add_wave(Text *list, const Params *params, Wave wave) {
    const Beat beat = wave.in_beats ? timeline_beat(params, 0) : (Beat){.tempo = 60};
    text_format(list, "{shape: \"%s\", ", WAVE_PARTS[0].choices[wave.shape]);
    add_property(list, "period", wave.period * (60 / beat.tempo));
    add_property(list, "depth", wave.depth);
    add_property(list, "phase", wave.phase + beat.count / wave.period);
    add_property(list, "loop", wave.in_beats ? 0 : params_number(params, KEY(time, loop)));
    text_add(list, "}, ");
}

static void add_keyframes(Text *list, Track track, int number, double first_second) {
    for (int i = 0; i < keyframes_count(track.keyframes); i++) {
        const Keyframe keyframe = keyframes_get(track.keyframes, i);
        const double numbers[] = {keyframe.seconds - first_second,
                                  keyframe.numbers[track.part < 0 ? number : 0], keyframe.curve};
        template_add_numbers(list, numbers, COUNT_OF(numbers));
        text_add(list, ", ");
    }
}

void movers_add_row(Text *list, const Params *params, int index) {
    const Param *param = &params->items[index];
    text_format(list, "name: \"%s_%s\", ", param->section, param->row->name);
    if (!is_shared(params, index))
        add_property(list, "layer", param->layer);
    add_property(list, "low", row_limits(param->row).low);
    add_property(list, "high", row_limits(param->row).high);
}

static void add_mover(Movers *movers, int index, int number, double seconds, bool is_relative) {
    const Params *params = &movers->params;
    const Param *param = &params->items[index];
    const Sources both[] = {sources_find(params, index, -1), sources_find(params, index, number)};
    const Track track = tracks_of_number(params, index, number);
    if (!both[0].count && !both[1].count && !track.keyframes)
        return;
    Text *list = &movers->list;
    text_add(list, "\n{");
    movers_add_row(list, params, index);
    add_property(list, "part", number);
    add_property(list, "value", param->value.numbers[number]);
    add_property(list, "isRate", param->row->rate.phase && number >= param->row->rate.first);
    add_property(list, "isRelative", is_relative);
    text_add(list, "waves: [");
    for (int i = 0; i < COUNT_OF(both); i++)
        for (int n = 0; n < both[i].count; n++)
            add_wave(list, params, both[i].waves[n]);
    text_add(list, "], keyframes: [");
    add_keyframes(list, track, number, timeline_second(params, seconds));
    text_add(list, "]},");
}

bool movers_gather(Movers *movers, const Params *params, double seconds, Params *still, Error *error) {
    Params *own = &movers->params;
    bool ok = params_copy(own, still, error);
    for (const Wave *wave = params->waves; ok && wave < params->waves + params->wave_count; wave++)
        if (wave->depth != 0 && follows(params, wave->index, wave->part) && !movers_need_sound(params, *wave))
            own->waves[own->wave_count++] = *wave;
    for (Track track = {0}; ok && tracks_next(params, &track);)
        if (follows(params, track.index, track.part))
            tracks_put(own, track);
    for (int i = 0; ok && i < params_own_count(params); i++) {
        if (!waves_move(own, i))
            continue;
        ok = params_set(own, i, &params->items[i].value, error);
        for (int number = 0; number < params->items[i].value.count; number++)
            add_mover(movers, i, number, seconds, has_held_share(params, i));
    }
    if (ok)
        modulation_keep_compiled(own, still);
    return ok && text_ok(&movers->list, error);
}

void movers_free(Movers *movers) {
    params_free(&movers->params);
    text_free(&movers->list);
}
