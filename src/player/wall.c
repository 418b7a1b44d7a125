#include "player/wall.h"

#include "base/basics.h"

#include <math.h>
#include <time.h>

static int scaled(int pixels, double scale) {
    return (int)lround(pixels * scale);
}

Frame region_frame(Region region, double scale) {
    Frame frame = {.width = max_int(scaled(region.whole_width, scale), 1),
                   .height = max_int(scaled(region.whole_height, scale), 1)};
    const int bottom = region.whole_height - region.top - region.height;
    const int x = min_int(scaled(region.left, scale), frame.width - 1);
    const int y = min_int(scaled(bottom, scale), frame.height - 1);
    frame.piece = (Rectangle){x, y, max_int(scaled(region.left + region.width, scale) - x, 1),
                              max_int(scaled(bottom + region.height, scale) - y, 1)};
    return frame;
}

ClockReading system_clock_read(double offset, double fps) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    const double seconds = (double)now.tv_sec - WALL_EPOCH + offset + (double)now.tv_nsec * 1e-9;
    if (fps <= 0)
        return (ClockReading){.seconds = seconds};
    const double frame = floor(seconds * fps);
    return (ClockReading){frame / fps, (frame + 1) / fps - seconds};
}
