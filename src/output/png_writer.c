#include "output/image.h"

#include <png.h>
#include <stdlib.h>

typedef struct {
    png_structp png;
    png_infop header;
    NewFile *file;
    const ImageInfo *info;
    int rows_written;
    Error *error; // of the call in progress
} Writer;

static void on_error(png_structp png, png_const_charp message) {
    const Writer *writer = png_get_error_ptr(png);
    error_set(writer->error, "%s: cannot encode: %s", writer->file->name, message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message) {
    (void)png, (void)message;
}

static void on_bytes(png_structp png, png_bytep bytes, size_t length) {
    const Writer *writer = png_get_io_ptr(png);
    if (!new_file_write(writer->file, bytes, length, writer->error))
        png_longjmp(png, 1);
}

static void on_flush(png_structp png) {
    (void)png;
}

static void destroy(void *opaque) {
    Writer *writer = opaque;
    if (writer)
        png_destroy_write_struct(&writer->png, &writer->header);
    free(writer);
}

static bool write_header(Writer *writer) {
    png_structp png = writer->png;
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_set_write_fn(png, writer, on_bytes, on_flush);
    png_set_IHDR(png, writer->header, (png_uint_32)writer->info->width, (png_uint_32)writer->info->height, 8,
                 PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_BASE, PNG_FILTER_TYPE_BASE);
    png_set_sRGB_gAMA_and_cHRM(png, writer->header, PNG_sRGB_INTENT_PERCEPTUAL);
    // Dither leaves little for a harder search to find.
    png_set_compression_level(png, 1);
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_SUB);
    png_write_info(png, writer->header);
    png_set_filler(png, 0, PNG_FILLER_AFTER);
    return true;
}

static void *begin(NewFile *file, const ImageInfo *info, Error *error) {
    Writer *writer = malloc(sizeof *writer);
    if (writer) {
        *writer = (Writer){.file = file, .info = info, .error = error};
        writer->png = png_create_write_struct(PNG_LIBPNG_VER_STRING, writer, on_error, on_warning);
        writer->header = png_create_info_struct(writer->png);
    }
    if (!writer || !writer->header)
        error_set(error, "out of memory");
    else if (write_header(writer))
        return writer;
    destroy(writer);
    return NULL;
}

static bool write_rows(void *opaque, const Rows *rows, Error *error) {
    Writer *writer = opaque;
    writer->error = error;
    if (setjmp(png_jmpbuf(writer->png)))
        return false;
    for (int i = 0; i < rows->count; i++)
        png_write_row(writer->png, rows->top + i * rows->stride);
    writer->rows_written += rows->count;
    if (writer->rows_written == writer->info->height)
        png_write_end(writer->png, NULL);
    return true;
}

const ImageFormat PNG_FORMAT = {begin, write_rows, destroy};
