// What feeds a shader's image: what its key says, or else the file's own medium. Needs no GL context.
#pragma once

#include "scenes/shader/user_shader.h"

#include <limits.h>

typedef enum {
    SHOWS_CARD,     // nothing is named
    SHOWS_STAND_IN, // the medium is not to be found
    SHOWS_PICTURE,  // or the files of a cube or a volume
    SHOWS_VIDEO,
    SHOWS_SOUND,
    SHOWS_KEYBOARD,
    SHOWS_FED, // what an effect or a transition is given
    SHOWS_BELOW,
    SHOWS_LAYER,
    SHOWS_PRESET,
} ChannelKind;

typedef struct {
    ChannelKind kind;
    int index;           // of its key, or -1
    int layer;           // that it shows, from 0
    char path[PATH_MAX]; // of its file; for a preset, what preset_open() takes
} Channel;

void channel_of(const UserShader *shader, const ShaderImage *image, const Params *params, Channel *channel);

// Without the shader. False if that is no channel's key, is empty, or is of a scene that is not in use.
bool channel_of_key(const Params *params, int index, Channel *channel);

// Whether the compositor draws it.
static inline bool channel_is_drawn(const Channel *channel) {
    return channel->kind >= SHOWS_BELOW;
}

// Refuses a layer that the shader cannot read, and what does not fit a channel's shape. Decodes no file.
bool channels_check_keys(const UserShader *shader, const Params *params, int *culprit, Error *error);

// The same, and reads the pictures and videos. Warns of what shows in place of those that are missing.
bool channels_check(const UserShader *shader, const Params *params, int *culprit, Text *warnings,
                    Error *error);

// Adds the files that its channels read, each path ended by a zero byte.
void channels_list_files(const UserShader *shader, const Params *params, Text *files);

bool channels_read_keyboard(const UserShader *shader, const Params *params);
