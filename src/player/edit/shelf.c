#include "player/edit/shelf.h"

#include "base/file.h"
#include "params/preset_text.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

Document *shelf_current(const Shelf *shelf) {
    return shelf->documents[shelf->current];
}

static bool same_file(const char *a, const char *b) {
    struct stat first, second;
    if (stat(a, &first) != 0 || stat(b, &second) != 0)
        return a[0] && strcmp(a, b) == 0;
    return first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

int shelf_find(const Shelf *shelf, const char *path) {
    for (int i = 0; i < shelf->count; i++)
        if (same_file(shelf->documents[i]->path, path))
            return i;
    return -1;
}

// Takes the document over, also when it fails.
static bool insert(Shelf *shelf, int place, Document *document, Error *error) {
    Document **documents = realloc(shelf->documents, (size_t)(shelf->count + 1) * sizeof(Document *));
    if (!documents) {
        document_close(document);
        return FAIL_MEMORY(error);
    }
    memmove(documents + place + 1, documents + place, (size_t)(shelf->count - place) * sizeof(Document *));
    documents[place] = document;
    shelf->documents = documents;
    shelf->count++;
    return true;
}

static void remove_other(Shelf *shelf, int place) {
    document_close(shelf->documents[place]);
    shelf->count--;
    memmove(shelf->documents + place, shelf->documents + place + 1,
            (size_t)(shelf->count - place) * sizeof(Document *));
    shelf->current -= place < shelf->current;
}

bool shelf_open(Shelf *shelf, const char *source, Error *error) {
    Document *document = document_open(source, &shelf->opening, error);
    if (!document)
        return false;
    const int place = shelf_find(shelf, document->path);
    if (place >= 0)
        document_close(document);
    else if (!insert(shelf, shelf->count, document, error))
        return false;
    shelf->current = place >= 0 ? place : shelf->count - 1;
    return true;
}

int shelf_place(const Shelf *shelf, int distance) {
    return (shelf->current + distance % shelf->count + shelf->count) % shelf->count;
}

bool shelf_would_replace(const Shelf *shelf, const char *path) {
    const int place = shelf_find(shelf, path);
    return file_exists(path) ||
           (place >= 0 && place != shelf->current && document_is_edited(shelf->documents[place]));
}

// NULL when the source has gone or is broken, and then there is nothing to return to.
static Document *open_again(const Shelf *shelf, const Document *document) {
    const Preset *preset = &document->preset;
    struct stat status;
    if (preset->path[0] && (stat(preset->path, &status) != 0 || !S_ISREG(status.st_mode)))
        return NULL;
    Error ignored;
    return document_open(preset->path[0] ? preset->path : preset->name, &shelf->opening, &ignored);
}

bool shelf_save_as(Shelf *shelf, const char *path, Error *error) {
    Document *document = shelf_current(shelf);
    const int replaced = shelf_find(shelf, path);
    if (replaced == shelf->current)
        return document_save_as(document, path, error);

    Document *original = open_again(shelf, document);
    if (!document_save_as(document, path, error)) {
        document_close(original);
        return false;
    }
    if (replaced >= 0)
        remove_other(shelf, replaced);
    if (original && !insert(shelf, shelf->current, original, error))
        return false;
    shelf->current += original != NULL;
    return true;
}

// `taken` holds the names that this run has used, each between slashes.
static void choose_last_name(char *name, const Document *document, Text *taken) {
    char fenced[PRESET_NAME_SIZE] = "/last/";
    for (int attempt = 1; strstr(text_string(taken), fenced); attempt++) {
        if (attempt == 1)
            snprintf(fenced, sizeof fenced, "/last-%.200s/", document->preset.name);
        else
            snprintf(fenced, sizeof fenced, "/last-%.200s-%d/", document->preset.name, attempt);
    }
    text_add(taken, fenced);
    snprintf(name, PRESET_NAME_SIZE, "%.*s", (int)strlen(fenced) - 2, fenced + 1);
}

// Somebody may have saved real work under this name, so it is copied first. If that fails, the edits matter
// more.
static void keep_previous(const char *name, const char *path) {
    char other_name[PRESET_NAME_SIZE + 16], other[PATH_MAX];
    Text text = {0};
    Error ignored;
    snprintf(other_name, sizeof other_name, "%s-previous", name);
    if (preset_user_path(other, other_name, &ignored) && file_read(path, PRESET_LIMIT_MIB, &text, &ignored))
        file_write(other, text_string(&text), text.length, &ignored);
    text_free(&text);
}

static bool keep_edits(Document *document, Text *taken, Text *report, Error *error) {
    char origin[PRESET_NAME_SIZE], name[PRESET_NAME_SIZE], path[PATH_MAX];
    memcpy(origin, document->preset.name, sizeof origin);
    choose_last_name(name, document, taken);
    const bool has_path = preset_user_path(path, name, error);
    if (has_path)
        keep_previous(name, path);
    if (has_path && document_save_as(document, path, error)) {
        text_format(report, "Unsaved edits of %s are kept as the preset %s\n", origin, name);
        return true;
    }
    text_format(report, "; Unsaved edits of %s\n", origin);
    preset_text_write(&document->live, report);
    error_prefix(error, "the unsaved edits above could not be kept: ");
    return false;
}

bool shelf_keep_edits(Shelf *shelf, Text *report, Error *error) {
    Text taken = {0};
    Error cause;
    bool ok = true;
    for (int back = 0; back < shelf->count; back++) {
        Document *document = shelf->documents[shelf_place(shelf, -back)];
        if (document_is_edited(document) && !keep_edits(document, &taken, report, &cause))
            ok = FAIL(error, "%s", cause.message);
    }
    text_free(&taken);
    return ok;
}

void shelf_free(Shelf *shelf) {
    for (int i = 0; i < shelf->count; i++)
        document_close(shelf->documents[i]);
    free(shelf->documents);
    *shelf = (Shelf){0};
}
