#include "output/share/file_group.h"

#include "base/file.h"
#include "base/path.h"
#include "gpu/layered_file.h"
#include "model/model.h"
#include "scenes/shader/channel.h"
#include "scenes/walkers/walker_params.h"

#include <stdlib.h>
#include <string.h>

// Some readers give a path as the key spells it, and others with the links in its folder followed.
static bool place_of(char *place, const char *source, const char *named, Error *error) {
    const size_t folder = (size_t)(path_name(named) - named);
    char whole[PATH_MAX];
    const bool is_beside = strncmp(source, named, folder) == 0;
    const char *rest = is_beside ? source + folder : source;
    char relative[PATH_MAX];
    if (!path_format(relative, error, "%s%s", is_beside ? "./" : "", rest) ||
        !path_absolute(whole, relative, named, error))
        return false;
    path_normalize(place, whole);
    return true;
}

static bool add(FileGroup *group, const char *named, const char *source, bool is_code, Error *error) {
    char place[PATH_MAX];
    if (!file_stamp(source))
        return true;
    if (!place_of(place, source, named, error))
        return false;
    GroupFile **end = &group->first;
    for (; *end; end = &(*end)->next)
        if (strcmp((*end)->place, place) == 0)
            return true;
    if (!(*end = calloc(1, sizeof **end)))
        return FAIL_MEMORY(error);
    (*end)->is_code = is_code;
    group->hash = text_hash(place, group->hash);
    while (strncmp(place, group->place, group->root) != 0 || group->place[group->root - 1] != '/')
        group->root--;
    return path_format((*end)->source, error, "%s", source) && path_format((*end)->place, error, "%s", place);
}

// Frees the list.
static bool add_list(FileGroup *group, const char *named, Text *sources, bool is_code, Error *error) {
    bool ok = text_ok(sources, error);
    for (size_t at = 0; ok && at < sources->length; at += strlen(sources->data + at) + 1)
        ok = add(group, named, sources->data + at, is_code, error);
    text_free(sources);
    return ok;
}

// The pictures and videos of every shader's images: those that the key at `index` feeds, or if it names the
// shader, those that no key does.
static void list_media(const Params *params, int index, Text *files) {
    for (int owner = 0; owner < params->count; owner++) {
        const UserShader *shader = (const UserShader *)params->items[owner].dynamic_rows;
        if (!shader)
            continue;
        const Params view = params_layer(params, params->items[owner].layer);
        for (const ShaderImage *image = shader->images; image < shader->images + shader->image_count;
             image++) {
            Channel channel;
            channel_of(shader, image, &view, &channel);
            const bool is_keyed = channel.index >= 0 && params->items[channel.index].value.path[0];
            if ((is_keyed ? channel.index : owner) == index &&
                (channel.kind == SHOWS_PICTURE || channel.kind == SHOWS_VIDEO))
                layered_file_list(channel.path, image->shape, files);
        }
    }
}

static bool names_model(const Params *view, int index) {
    for (int i = 0; i < MOST_CHARACTERS; i++)
        if (index == character_index(view, i, KEY(walker, model)))
            return true;
    return false;
}

static void list_textures(const char *path, Text *files) {
    Model model = {0};
    Error unused; // a model that is in use has been checked
    if (model_load(&model, path, &unused))
        for (int i = 0; i < model.texture_count; i++)
            if (model.textures[i])
                text_add_bytes(files, model.textures[i], strlen(model.textures[i]) + 1);
    model_free(&model);
}

bool file_group_gather(FileGroup *group, const Params *params, int index, Error *error) {
    const Param *param = &params->items[index];
    const Params view = params_layer(params, param->layer);
    const char *named = param->value.path;
    const bool is_model = names_model(&view, index);
    Text code = {0}, others = {0};
    char folder[PATH_MAX];
    if (!path_folder(folder, named, error))
        return false;
    if (!file_exists(folder))
        return true;
    if (!place_of(group->place, named, named, error))
        return false;
    group->root = (size_t)(path_name(group->place) - group->place);
    group->hash = text_hash(group->place, 0);

    if (param->dynamic_rows)
        text_add_bytes(&code, text_string(&param->dynamic_rows->files), param->dynamic_rows->files.length);
    list_media(params, index, &others);
    if (is_model)
        list_textures(named, &others);
    if (index == params_index(&view, KEY(heightmap, file)))
        text_format(&others, "%s.json%c", named, '\0');
    bool ok = add(group, named, named, param->dynamic_rows != NULL, error);
    ok = add_list(group, named, &others, false, error) && ok;
    ok = add_list(group, named, &code, true, error) && ok;
    group->needs_folder = param->dynamic_rows || is_model || (group->first && group->first->next);
    return ok;
}

void file_group_free(FileGroup *group) {
    while (group->first) {
        GroupFile *file = group->first;
        group->first = file->next;
        free(file);
    }
}
