// Looks for the preset in a PNG's chunks.
#include "fuzz.h"

#include "engine/picture_preset.h"
#include "params/preset_text.h"

#include <libdeflate.h>
#include <png.h>
#include <string.h>

enum { SIGNATURE = 8, WORD = 4 };

static void add_chunk(Text *file, const char *type, const Text *body) {
    png_byte length[WORD];
    png_save_uint_32(length, (png_uint_32)body->length);
    text_add_bytes(file, length, WORD);
    text_add(file, type);
    text_add_bytes(file, text_string(body), body->length);
    text_add(file, "sum?");
}

Text fuzz_seed(int index) {
    static const char *const TYPES[] = {"tEXt", "zTXt", "iTXt"};
    static const char PRESET[] = "format = 1\ncolor.hue = 30\n";
    Text file = fuzz_text("\x89PNG\r\n\x1a\n", SIGNATURE);
    Text body = fuzz_text(PICTURE_PRESET_KEYWORD, sizeof PICTURE_PRESET_KEYWORD);
    if (index % 2)
        add_chunk(&file, "IDAT", &body);
    const int kind = index / 2;
    const bool is_packed = kind == 1 || index == 5;
    text_add_bytes(&body, (char[]){(char)(index == 5), 0, 0, 0}, kind == 2 ? 4 : (size_t)kind);
    char packed[128];
    struct libdeflate_compressor *packer = libdeflate_alloc_compressor(6);
    const size_t size = libdeflate_zlib_compress(packer, PRESET, strlen(PRESET), packed, sizeof packed);
    libdeflate_free_compressor(packer);
    text_add_bytes(&body, is_packed ? packed : PRESET, is_packed ? size : strlen(PRESET));
    add_chunk(&file, TYPES[kind], &body);
    text_free(&body);
    return file;
}

// No mutation would get past a wrong checksum.
static void mend_sums(png_bytep file, size_t size) {
    for (size_t place = SIGNATURE; place + 2 * (size_t)WORD <= size;) {
        const size_t summed = WORD + (size_t)png_get_uint_32(file + place), sum = place + WORD + summed;
        if (sum + WORD <= size)
            png_save_uint_32(file + sum, libdeflate_crc32(0, file + place + WORD, summed));
        place = sum + WORD;
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Text file = fuzz_text(data, size), preset = {0};
    mend_sums((png_bytep)file.data, size);
    char path[PATH_MAX];
    fuzz_write(path, "a.png", text_string(&file), size);
    Error error = {""};
    const bool ok = picture_preset_read(path, &preset, &error);
    assert(ok ? preset.length <= (PRESET_LIMIT_MIB << 20) + 256 : error.message[0] != '\0');
    fuzz_remove("a.png");
    text_free(&file);
    text_free(&preset);
    return 0;
}
