// The morphs of a PMX file.
#include "model/pmx.h"

#include "model/morph.h"

#include <stdlib.h>

// `shifts` is a growing array of VertexShift.
static void read_shifts(Pmx *pmx, int morph, Text *shifts) {
    Reader *reader = pmx->reader;
    const MorphKind kind = pmx->model->morphs[morph].kind;
    const int room = SHIFT_LIMIT - (int)(shifts->length / sizeof(VertexShift));
    for (int count = read_count(reader, 13, room); count > 0; count--) {
        VertexShift shift = {.vertex = pmx_index(pmx, OF_VERTEX, pmx->model->vertex_count), .morph = morph};
        if (kind == MORPH_VERTEX) {
            glm_vec3_copy(read_point(reader).raw, shift.position);
        } else {
            read_floats(reader, shift.uv, 2);
            read_bytes(reader, 8);
        }
        if (kind == MORPH_VERTEX || kind == MORPH_UV)
            text_add_bytes(shifts, &shift, sizeof shift);
    }
}

// False for an entry that has nothing to act on.
static bool read_entry(Pmx *pmx, MorphKind kind, MorphEntry *entry) {
    Reader *reader = pmx->reader;
    switch (kind) {
    case MORPH_BONE:
        entry->target = pmx_index(pmx, OF_BONE, pmx->model->bone_count);
        entry->move.shift = read_point(reader);
        entry->move.turn = read_turn(reader);
        return entry->target >= 0;
    case MORPH_MATERIAL:
        entry->target = pmx_index(pmx, OF_MATERIAL, pmx->model->material_count);
        entry->adds = read_choice(reader, 2, "operation on a material");
        read_floats(reader, entry->paint, PAINT_NUMBERS);
        return true;
    case MORPH_IMPULSE:
        read_bytes(reader, (size_t)pmx->widths[OF_BODY] + 25);
        return false;
    default:
        entry->target = pmx_index(pmx, OF_MORPH, pmx->model->morph_count);
        entry->share = read_float(reader);
        return entry->target >= 0;
    }
}

// Returns how many the file holds.
static int read_entries(Pmx *pmx, Morph *morph, int room) {
    int count = read_count(pmx->reader, 5, room);
    morph->entries = reader_allocate(pmx->reader, &count, sizeof *morph->entries);
    for (int i = 0; i < count; i++)
        morph->entry_count += read_entry(pmx, morph->kind, &morph->entries[morph->entry_count]);
    return count;
}

// Leaves a vertex one shift for each morph at most, which bounds the loop that draws it.
static void merge_repeats(Model *model) {
    int kept = 0;
    for (int i = 0; i < model->shift_count; i++) {
        VertexShift *shift = &model->shifts[i], *last = kept > 0 ? &model->shifts[kept - 1] : NULL;
        if (last && last->vertex == shift->vertex && last->morph == shift->morph) {
            glm_vec3_add(last->position, shift->position, last->position);
            glm_vec2_add(last->uv, shift->uv, last->uv);
        } else {
            model->shifts[kept++] = *shift;
        }
    }
    model->shift_count = kept;
}

// A counting sort, which keeps the morphs of one vertex in order.
static void sort_shifts(Pmx *pmx, const VertexShift *shifts, int count) {
    Model *model = pmx->model;
    int vertices = model->vertex_count, *starts = reader_allocate(pmx->reader, &vertices, sizeof *starts);
    model->shifts = reader_allocate(pmx->reader, &count, sizeof *shifts);
    if (shifts && !pmx->reader->failed) {
        for (int i = 0; i < count; i++)
            starts[shifts[i].vertex + 1]++;
        for (int i = 0; i < vertices; i++)
            starts[i + 1] += starts[i];
        for (int i = 0; i < count; i++)
            model->shifts[starts[shifts[i].vertex]++] = shifts[i];
        model->shift_count = count;
        merge_repeats(model);
    }
    free(starts);
}

void pmx_read_morphs(Pmx *pmx) {
    Reader *reader = pmx->reader;
    Model *model = pmx->model;
    Text shifts = {0};
    model->morph_count = pmx_section(pmx, "morphs", 14, MORPH_LIMIT);
    model->morphs = reader_allocate(reader, &model->morph_count, sizeof *model->morphs);
    for (int i = 0, room = MORPH_ENTRY_LIMIT; i < model->morph_count && !reader->failed; i++) {
        Morph *morph = &model->morphs[i];
        morph->name = pmx_text(pmx);
        pmx_skip_texts(pmx, 1);
        read_bytes(reader, 1);
        morph->kind = (MorphKind)read_choice(reader, MORPH_KINDS, "kind of morph");
        if (morph->kind == MORPH_VERTEX || (morph->kind >= MORPH_UV && morph->kind < MORPH_MATERIAL))
            read_shifts(pmx, i, &shifts);
        else
            room -= read_entries(pmx, morph, room);
    }
    Error flaw = {""};
    int *order = !reader->failed && text_ok(&shifts, &flaw) ? morph_order(model, &flaw) : NULL;
    if (order)
        sort_shifts(pmx, (const VertexShift *)shifts.data, (int)(shifts.length / sizeof(VertexShift)));
    else
        reader_fail(reader, "%s", flaw.message);
    free(order);
    text_free(&shifts);
}
