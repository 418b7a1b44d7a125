#include "engine/clock.h"

#include "base/basics.h"

static const ParamRow ROWS[] = {
    {.name = "speed",
     .initial = "1",
     .hard = {-1000, 1000},
     .slider = {0, 2},
     .rate = {.phase = "start", .per_second = true},
     .help = "How much scene time passes in a second. Below zero, time runs backwards."},
    {.name = "start",
     .initial = "0",
     .hard = PARAM_PHASE_RANGE,
     .slider = {0, 100},
     .is_phase = true,
     .help = "The scene time at second 0. Saving from the player stores the moment here."},
};

const ParamGroup CLOCK_PARAMS = {"time", ROWS, COUNT_OF(ROWS)};

double clock_scene_time(const Params *params, double seconds) {
    return params_number(params, "time", "start") + params_number(params, "time", "speed") * seconds;
}

bool clock_steer(Params *params, int index, const ParamValue *value, double seconds, Error *error) {
    const Param *param = &params->items[index];
    const ParamRate *rate = &param->row->rate;
    const ParamValue before = param->value;
    const double elapsed = rate->per_second ? seconds : clock_scene_time(params, seconds);
    if (!params_set(params, index, value, error))
        return false;
    if (!rate->phase)
        return true;

    const int phase_index = params_index(params, param->section, rate->phase);
    ParamValue phase = params->items[phase_index].value;
    for (int i = rate->first; i < before.count; i++)
        phase.numbers[rate->phase_first + i - rate->first] +=
            (before.numbers[i] - param->value.numbers[i]) * elapsed;
    if (params_set(params, phase_index, &phase, error))
        return true;
    params_set(params, index, &before, error);
    return false;
}

bool clock_rebase(Params *params, double seconds, Error *error) {
    const ParamValue start = {1, {clock_scene_time(params, seconds)}};
    return params_set(params, params_index(params, "time", "start"), &start, error);
}
