#include "model/vmd_names.h"

#include "model/morph.h"

#include <iconv.h>
#include <stdlib.h>
#include <string.h>

typedef struct VmdName {
    char bytes[IK_NAME_WIDTH + 2]; // with room to finish a character
    int index;
} VmdName;

static int by_bytes(const void *a, const void *b) {
    return strcmp(((const VmdName *)a)->bytes, ((const VmdName *)b)->bytes);
}

// False if the part that would fill the field has no spelling in the code page.
static bool encode(iconv_t encoder, char *name, size_t width, VmdName *entry) {
    char *out = entry->bytes;
    size_t left = strlen(name), room = width + 1;
    iconv(encoder, &name, &left, &out, &room);
    entry->bytes[width] = '\0';
    return left == 0 || room <= 1;
}

static void sort_and_keep_firsts(VmdNames *names) {
    qsort(names->entries, (size_t)names->count, sizeof(VmdName), by_bytes);
    int kept = 0;
    for (int i = 0; i < names->count; i++) {
        const VmdName *entry = &names->entries[i];
        if (kept == 0 || by_bytes(entry, &names->entries[kept - 1]) != 0)
            names->entries[kept++] = *entry;
        else if (entry->index < names->entries[kept - 1].index)
            names->entries[kept - 1] = *entry;
    }
    names->count = kept;
}

bool vmd_names_list(VmdNames *names, const Model *model, NameKind kind, Error *error) {
    const int count = kind == NAMES_OF_MORPHS ? model->morph_count : model->bone_count;
    free(names->entries);
    *names = (VmdNames){.entries = calloc((size_t)count + 1, sizeof(VmdName))};
    if (!names->entries)
        return FAIL_MEMORY(error);
    iconv_t encoder = iconv_open("CP932", "UTF-8");
    if ((intptr_t)encoder == -1)
        return FAIL(error, "cannot read Shift-JIS names; install the C library's iconv modules");
    for (int i = 0; i < count; i++) {
        char *name = kind == NAMES_OF_MORPHS ? model->morphs[i].name : model->bones[i].name;
        VmdName entry = {.index = i};
        if (name && (kind != NAMES_OF_GOALS || model->bones[i].link_count > 0) &&
            encode(encoder, name, kind == NAMES_OF_GOALS ? IK_NAME_WIDTH : NAME_WIDTH, &entry))
            names->entries[names->count++] = entry;
    }
    iconv_close(encoder);
    sort_and_keep_firsts(names);
    return true;
}

int vmd_names_find(const VmdNames *names, Span field) {
    VmdName sought = {0};
    memcpy(sought.bytes, field.start, span_length(field));
    const VmdName *found = bsearch(&sought, names->entries, (size_t)names->count, sizeof sought, by_bytes);
    return found ? found->index : -1;
}
