#include "scenes/shader/channel.h"

#include "base/file.h"
#include "base/path.h"
#include "gpu/layered_file.h"
#include "gpu/picture_file.h"
#include "gpu/video_file.h"
#include "scenes/shader/user_shader_load.h"

#include <string.h>

// A picture is known by its content, whatever its name says, and the other kinds by their names.
static void show_file(Channel *channel, const char *path) {
    channel->kind = is_video_name(path) && !picture_file_is_picture(path) ? SHOWS_VIDEO : SHOWS_PICTURE;
    snprintf(channel->path, sizeof channel->path, "%s", path);
}

static void show_value(Channel *channel, const char *value) {
    const bool is_named = starts_with(value, PRESET_PREFIX);
    show_file(channel, value + (is_named ? strlen(PRESET_PREFIX) : 0));
    if (is_named || ((ends_with(value, ".ini") || is_shader_name(value)) && !picture_file_is_picture(value)))
        channel->kind = SHOWS_PRESET;
    else if (strcmp(value, AUDIO_WORD) == 0)
        channel->kind = SHOWS_SOUND;
    else if (strcmp(value, KEYBOARD_WORD) == 0)
        channel->kind = SHOWS_KEYBOARD;
    else if (strcmp(value, BELOW_WORD) == 0)
        channel->kind = SHOWS_BELOW;
    else if (starts_with(value, LAYER_WORD))
        *channel = (Channel){SHOWS_LAYER, channel->index, .layer = value[strlen(LAYER_WORD)] - '1'};
}

// The last part of a path or a URL.
static Span medium_name(const char *path) {
    const char *end = path + (is_url(path) ? strcspn(path, "?#") : strlen(path)), *start = end;
    while (start > path && start[-1] != '/' && start[-1] != '\\')
        start--;
    return (Span){start, end};
}

// Where the path leads; or, as a site's paths start at its root, below the shader's folder; or in that
// folder.
static bool find_medium(const UserShader *shader, const ShaderImage *image, char found[PATH_MAX]) {
    const char *path = image->media.path;
    const int folder = (int)(path_name(shader->path) - shader->path);
    const Span name = medium_name(path);
    Error too_long;
    if (!is_url(path) &&
        ((path_absolute(found, path, shader->path, &too_long) && layered_file_stamp(found, image->shape)) ||
         (path_format(found, &too_long, "%.*s%s", folder, shader->path, path) &&
          layered_file_stamp(found, image->shape))))
        return true;
    return path_format(found, &too_long, "%.*s%.*s", folder, shader->path, (int)span_length(name),
                       name.start) &&
           layered_file_stamp(found, image->shape);
}

static void show_medium(Channel *channel, const UserShader *shader, const ShaderImage *image) {
    static const ChannelKind KINDS[] = {[MEDIUM_NONE] = SHOWS_CARD,      [MEDIUM_PICTURE] = SHOWS_STAND_IN,
                                        [MEDIUM_VIDEO] = SHOWS_STAND_IN, [MEDIUM_CAMERA] = SHOWS_STAND_IN,
                                        [MEDIUM_MUSIC] = SHOWS_SOUND,    [MEDIUM_KEYBOARD] = SHOWS_KEYBOARD};
    char found[PATH_MAX];
    channel->kind = KINDS[image->media.kind];
    if (channel->kind == SHOWS_STAND_IN && find_medium(shader, image, found))
        show_file(channel, found);
}

void channel_of(const UserShader *shader, const ShaderImage *image, const Params *params, Channel *channel) {
    const int index = image->row ? user_shader_index(shader, image->row, params) : -1;
    *channel = (Channel){.index = index};
    if (image->kind == IMAGE_FED)
        channel->kind = SHOWS_FED;
    else if (image->kind == IMAGE_WAVE || image->kind == IMAGE_SPECTRUM)
        channel->kind = SHOWS_SOUND;
    else if (index >= 0 && params->items[index].value.path[0])
        show_value(channel, params->items[index].value.path);
    else if (image->path)
        show_file(channel, image->path);
    else
        show_medium(channel, shader, image);
}

bool channel_of_key(const Params *params, int index, Channel *channel) {
    const Param *param = &params->items[index];
    if (!param->row->is_channel || !param->value.path[0] || !params_belongs(params, index))
        return false;
    *channel = (Channel){.index = index};
    show_value(channel, param->value.path);
    return true;
}

static bool check_key(const UserShader *shader, const ShaderImage *image, const Params *params,
                      const Channel *channel, Error *error) {
    if (image->shape != TEXTURE_FLAT && channel->kind > SHOWS_PICTURE)
        return FAIL(error, "this channel is a %s",
                    image->shape == TEXTURE_CUBE ? "cube map: give the first of its six pictures"
                                                 : "volume: give a .bin file");
    if (!shader->is_effect && channel->kind == SHOWS_BELOW && params->layer == 0)
        return FAIL(error, "nothing lies below layer1: put the shader in a higher layer");
    if (!shader->is_effect && channel->kind == SHOWS_LAYER && channel->layer >= params->layer)
        return FAIL(error, "a shader in layer%d can read only lower layers, not layer%d", params->layer + 1,
                    channel->layer + 1);
    return channel->kind != SHOWS_LAYER || channel->layer < params_layer_count(params) ||
           FAIL(error, "the look has no layer%d", channel->layer + 1);
}

bool channels_check_keys(const UserShader *shader, const Params *params, int *culprit, Error *error) {
    Channel channel;
    for (const ShaderImage *image = shader->images; image < shader->images + shader->image_count; image++) {
        const int index = image->row ? user_shader_index(shader, image->row, params) : -1;
        if (index >= 0 && channel_of_key(params, index, &channel) &&
            !check_key(shader, image, params, &channel, error)) {
            *culprit = index;
            return FAIL_WITHIN(error, "%s: ", params->items[index].key);
        }
    }
    return true;
}

static bool check_file(const ShaderImage *image, const Channel *channel, Error *error) {
    if (channel->kind == SHOWS_VIDEO)
        return video_file_check(channel->path, error);
    if (channel->kind != SHOWS_PICTURE)
        return true;
    if (image->shape != TEXTURE_FLAT)
        return layered_file_check(channel->path, image->shape, error);
    if (picture_file_check(channel->path, error))
        return true;
    const char *name = path_name(channel->path);
    if (channel->index >= 0 && !strchr(name, '.') && !file_exists(channel->path)) {
        const Error cause = *error;
        error_set(error, "%s; for a preset, write " PRESET_PREFIX "%s", cause.message, name);
    }
    return false;
}

// A shader's author chose these bytes, and they go to a terminal.
static void add_printable(Text *text, Span span) {
    enum { MOST_BYTES = 100 };
    for (const char *at = span.start; at < span.end && at < span.start + MOST_BYTES; at++)
        text_add_bytes(text, *at >= ' ' && *at <= '~' ? at : "?", 1);
}

static void add_missing(Text *list, const ShaderImage *image) {
    text_format(list, "%s%s (", list->length ? ", " : "", image->name);
    add_printable(list,
                  image->media.kind == MEDIUM_CAMERA ? span_of("a camera") : medium_name(image->media.path));
    text_add(list, is_url(image->media.path) ? ": a URL is never fetched)" : ")");
}

static void warn_of_music(const ShaderImage *image, const Params *params, Text *warnings) {
    if (is_url(image->media.path))
        text_format(warnings,
                    "%s names a URL, which is never fetched; it hears audio.file or the live sound\n",
                    image->name);
    else if (!params->sound_file)
        text_format(warnings, "%s hears audio.file or the live sound, and silence without them\n",
                    image->name);
}

bool channels_check(const UserShader *shader, const Params *params, int *culprit, Text *warnings,
                    Error *error) {
    bool ok = channels_check_keys(shader, params, culprit, error), has_music = false;
    Text missing = {0};
    for (const ShaderImage *image = shader->images; ok && image < shader->images + shader->image_count;
         image++) {
        if (user_shader_skips(shader, image, params))
            continue;
        Channel channel;
        channel_of(shader, image, params, &channel);
        *culprit = channel.index;
        ok = check_file(image, &channel, error);
        if (channel.kind == SHOWS_CARD && channel.index >= 0)
            text_format(warnings, "%s has no picture, and shows a test card; set %s\n", image->name,
                        params->items[channel.index].key);
        if (channel.kind == SHOWS_STAND_IN)
            add_missing(&missing, image);
        if (channel.kind == SHOWS_SOUND && image->media.kind == MEDIUM_MUSIC && !has_music) {
            warn_of_music(image, params, warnings);
            has_music = true;
        }
    }
    if (ok && missing.length)
        text_format(warnings, "a stand-in shows in %s; put each file beside %s, or set its key in %s\n",
                    missing.data, path_name(shader->path), shader->dynamic_rows.group.section);
    text_free(&missing);
    return ok;
}

void channels_list_files(const UserShader *shader, const Params *params, Text *files) {
    for (const ShaderImage *image = shader->images; image < shader->images + shader->image_count; image++) {
        Channel channel;
        channel_of(shader, image, params, &channel);
        if (channel.kind == SHOWS_PICTURE || channel.kind == SHOWS_VIDEO)
            layered_file_list(channel.path, image->shape, files);
    }
}

bool channels_read_keyboard(const UserShader *shader, const Params *params) {
    Channel channel = {0};
    for (int i = 0; i < shader->image_count && channel.kind != SHOWS_KEYBOARD; i++)
        channel_of(shader, &shader->images[i], params, &channel);
    return channel.kind == SHOWS_KEYBOARD;
}
