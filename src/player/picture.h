// The picture in the window: the last good frame, drawn again only when it would differ.
#pragma once

#include "player/warm_up.h"

// Enough to step back through the last few looks without compiling. On llvmpipe each holds about 2 MB.
enum { PICTURE_KEPT_PROGRAMS = 32 };

typedef struct {
    Renderer *renderer;
    Precompiler *precompiler; // optional, and freed with the picture. Without it, compiling holds a frame
    Fader fader;
    Texture target;
    int width, height; // of the whole picture
    Rectangle piece;   // of it that the target holds
    Texture held;      // see picture_hold()
    int bank;
    bool is_mixed; // with the look before
    Params shown;  // behind what is wanted while its programs are being built, or when it was refused
    double seconds;
    uint64_t stamp;  // of the files that its scenes read
    bool is_still;   // every second of it looks the same
    bool is_waiting; // for programs; keep calling picture_update()

    bool is_kiosk;
    bool is_show;       // looks are warmed ahead and come round again, so what they have built is kept
    bool has_state;     // the renderer may hold a scene's or an effect's buffers
    int programs_built; // when freed memory was last given back

    // What could not be drawn, kept so as not to try again every frame.
    Params refused;
    int refused_width, refused_height;
    Error problem; // empty when there is none
} Picture;

typedef struct {
    const Params *params;
    double seconds;
    double elapsed; // since the last update; moves older parameters on while they stand in
    int width, height;
    int bank;
    FadeSource outgoing; // while it has parameters, it is being faded out
    double share;
    Rectangle piece; // the part to draw; zero means the whole
} PictureRequest;

typedef enum { PICTURE_SAME, PICTURE_NEW, PICTURE_FAILED } PictureChange;

// Draws the first frame, waiting for its programs. Free the picture even after a failure.
bool picture_start(Picture *picture, RenderPath path, const PictureRequest *request, Error *error);

// PICTURE_FAILED comes once for each failure, with `problem` set; the picture is still good to show.
PictureChange picture_update(Picture *picture, const PictureRequest *request);

// Whether the frame shows an earlier land, file or frame of a video, while the new one is made ready; keep
// calling picture_update().
bool picture_is_behind(const Picture *picture);

// Has the frame drawn again if a file that it reads has changed, though the clock may stand still.
void picture_watch(Picture *picture);

// Builds ahead what a look will need. False while that is not done; a failure is left for when it shows.
bool picture_warm(Picture *picture, WarmUp *warm_up, FadeSource look);

// A copy of the frame that is showing, good until the next call; NULL when there is no memory for it.
const Texture *picture_hold(Picture *picture);

// Stretches it over the window, whose framebuffer is left bound.
void picture_show(const Picture *picture, int width, int height);

// The same, but it keeps its shape, between black bars.
void picture_show_fitted(const Picture *picture, int width, int height);

void picture_free(Picture *picture);

// Saves what the picture shows as a PNG of this size, under a new name in the working folder. `path` receives
// that name, and has PATH_MAX bytes.
bool screenshot_save(const Picture *picture, const char *name, int width, int height, char *path,
                     Error *error);
