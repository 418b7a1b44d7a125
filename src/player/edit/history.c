#include "player/edit/history.h"

#include "params/waves.h"

#include <stdlib.h>
#include <string.h>

static int step_length(const History *history, int start) {
    int end = start + 1;
    while (end < history->count && !history->changes[end].starts_step)
        end++;
    return end - start;
}

static void free_changes(History *history, int first, int end) {
    for (int i = first; i < end; i++) {
        keyframes_release(history->changes[i].track.from);
        keyframes_release(history->changes[i].track.to);
        keyframes_release(history->changes[i].track.chosen);
        if (history->changes[i].layers)
            layer_change_free(history->changes[i].layers);
        free(history->changes[i].layers);
    }
}

static int count_layer_changes(const History *history) {
    int count = 0;
    for (int i = 0; i < history->count; i++)
        count += history->changes[i].layers != NULL;
    return count;
}

static void forget_oldest_step(History *history) {
    const int length = step_length(history, 0);
    free_changes(history, 0, length);
    history->count -= length;
    memmove(history->changes, history->changes + length, (size_t)history->count * sizeof(Change));
}

static bool is_same_key(const Change *a, const Change *b) {
    if (a->is_track && b->is_track)
        return a->track.index == b->track.index && a->track.part == b->track.part;
    if (a->index != b->index || !a->is_wave)
        return a->index == b->index;
    const Sources first = sources_of(&a->to), second = sources_of(&b->to);
    return first.index == second.index && first.part == second.part;
}

static Change *find_in_open_step(History *history, const Change *change) {
    for (int i = history->count; history->is_open && i-- > 0;) {
        if (is_same_key(&history->changes[i], change))
            return &history->changes[i];
        if (history->changes[i].starts_step)
            break;
    }
    return NULL;
}

bool history_record(History *history, const Change *change, Error *error) {
    Change *earlier = find_in_open_step(history, change);
    if (earlier) {
        earlier->to = change->to;
        keyframes_retain(change->track.to);
        keyframes_release(earlier->track.to);
        earlier->track.to = change->track.to;
        return true;
    }
    free_changes(history, history->done, history->count);
    history->count = history->done;
    while (history->count == HISTORY_MOST_CHANGES ||
           (change->layers && count_layer_changes(history) == HISTORY_MOST_LAYER_CHANGES))
        forget_oldest_step(history);
    history->done = history->count;

    Change *changes = realloc(history->changes, (size_t)(history->count + 1) * sizeof *changes);
    if (!changes)
        return FAIL_MEMORY(error);
    changes[history->count] = *change;
    keyframes_retain(change->track.from);
    keyframes_retain(change->track.to);
    keyframes_retain(change->track.chosen);
    changes[history->count].starts_step = !history->is_open || history->count == 0;
    *history = (History){changes, history->count + 1, history->count + 1,
                         history->steps + changes[history->count].starts_step, true};
    return true;
}

void history_end_step(History *history) {
    history->is_open = false;
}

void history_reopen_step(History *history, long steps) {
    history->is_open = history->steps == steps && history->done == history->count;
}

void history_join(History *history, long steps) {
    for (int i = history->done - 1; i > 0 && history->steps > steps + 1; i--) {
        history->steps -= history->changes[i].starts_step;
        history->changes[i].starts_step = false;
    }
}

bool history_record_layers(History *history, LayerChange *layers, Error *error) {
    const Change change = {.layers = malloc(sizeof *layers)};
    history_end_step(history);
    const bool ok = change.layers ? history_record(history, &change, error) : FAIL_MEMORY(error);
    history_end_step(history);
    if (ok) {
        *change.layers = *layers;
    } else {
        layer_change_free(layers);
        free(change.layers);
    }
    return ok;
}

int history_step_back(History *history, Change **first) {
    history_end_step(history);
    const int end = history->done;
    while (history->done > 0) {
        *first = &history->changes[--history->done];
        if ((*first)->starts_step)
            break;
    }
    return end - history->done;
}

int history_step_forward(History *history, Change **first) {
    if (history->done == history->count)
        return 0;
    const int length = step_length(history, history->done);
    *first = &history->changes[history->done];
    history->done += length;
    return length;
}

void history_shift(History *history, int first, int added) {
    for (int i = 0; i < history->count; i++) {
        Change *change = &history->changes[i];
        change->index += change->index >= first ? added : 0;
        change->track.index += change->track.index >= first ? added : 0;
        ParamValue *const values[] = {&change->from, &change->to, &change->chosen};
        for (int side = 0; change->is_wave && side < 3; side++) {
            Sources sources = sources_of(values[side]);
            sources.index += sources.index >= first ? added : 0;
            *values[side] = sources_value(&sources);
        }
    }
}

void history_free(History *history) {
    free_changes(history, 0, history->count);
    free(history->changes);
    *history = (History){0};
}
