#include "player/live_output.h"

#include "base/stopwatch.h"

#include <math.h>

// Of a period: a frame that comes this much early still counts for the turn.
#define EARLY_SHARE 0.25

bool live_output_open(LiveOutput *output, int descriptor, Error *error) {
    output->is_stale = true;
    output->sender = frame_sender_create(descriptor, output->width, output->height, output->fps, error);
    return output->sender != NULL;
}

static bool collect(LiveOutput *output, Error *error) {
    output->is_reading = false;
    if (!readback_end(&output->readback, output->width, frame_sender_buffer(output->sender), error))
        return false;
    frame_sender_submit(output->sender);
    return true;
}

static bool read_picture(LiveOutput *output, const Texture *picture, Error *error) {
    const Rectangle area = {0, 0, output->width, output->height};
    if (picture->width != area.width || picture->height != area.height) {
        if (!texture_reserve(&output->resized, (TextureDesc){area.width, area.height, .format = FORMAT_RGBA8},
                             error))
            return false;
        texture_blit(picture, texture_whole(picture), &output->resized, area);
        picture = &output->resized;
    }
    output->is_reading = output->overlaps;
    if (output->overlaps)
        return readback_begin(&output->readback, picture, area, error);
    if (!texture_read(picture, area, area.width, frame_sender_buffer(output->sender), error))
        return false;
    frame_sender_submit(output->sender);
    return true;
}

bool live_output_step(LiveOutput *output, const Texture *picture, bool is_new, Error *error) {
    if (!frame_sender_check(output->sender, error) || (output->is_reading && !collect(output, error)))
        return false;
    const double now = stopwatch_now(), period = 1 / output->fps;
    output->is_stale |= is_new;
    if (!output->is_stale || now < output->next_read - EARLY_SHARE * period)
        return true;
    output->is_stale = false;
    output->next_read = fmax(output->next_read + period, now);
    return read_picture(output, picture, error);
}

bool live_output_is_behind(const LiveOutput *output) {
    return output->is_stale || output->is_reading;
}

void live_output_close(LiveOutput *output) {
    frame_sender_destroy(output->sender);
    texture_free(&output->resized);
    readback_free(&output->readback);
    *output = (LiveOutput){0};
}
