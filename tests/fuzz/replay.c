// Stands in for libFuzzer: feeds a target its seeds, with the same mutations in every run.
// Given a folder, it writes the seeds there instead.
#include "fuzz.h"

#include "base/basics.h"
#include "base/file.h"
#include "base/path.h"

#include <stdlib.h>
#include <string.h>

enum { MUTANTS = 500 }; // of each seed

// Marsaglia's xorshift.
static uint32_t next(uint32_t *state) {
    *state ^= *state << 13;
    *state ^= *state >> 17;
    return *state ^= *state << 5;
}

static void mutate(Text *file, uint32_t *state) {
    // The edges of counts and indices; then NaN, infinity, the largest float and its negative.
    static const uint32_t WORDS[] = {0,          1,          2,          0x7F,       0x80,       0xFFFFFFFF,
                                     0x7FFFFFFF, 0x80000000, 0x7FC00000, 0x7F800000, 0x7F7FFFFF, 0xFF7FFFFF};
    char *place = file->data + next(state) % (file->length - 4);
    const uint32_t choice = next(state) % 4,
                   word = choice ? WORDS[next(state) % COUNT_OF(WORDS)] : next(state);
    memcpy(place, &word, choice < 2 ? 1 : 4);
}

static void replay(int seed) {
    uint32_t state = 2463534242U + (uint32_t)seed;
    for (int i = 0; i < MUTANTS; i++) {
        Text file = fuzz_seed(seed);
        for (int changes = i % 4; i > 0 && changes >= 0; changes--)
            mutate(&file, &state);
        LLVMFuzzerTestOneInput((const uint8_t *)file.data, file.length);
        text_free(&file);
    }
}

static bool save(int seed, const char *folder) {
    char path[PATH_MAX];
    Error error;
    Text file = fuzz_seed(seed);
    const bool ok = path_format(path, &error, "%s/seed-%d", folder, seed) &&
                    file_write(path, file.data, file.length, &error);
    if (!ok)
        fprintf(stderr, "%s\n", error.message);
    text_free(&file);
    return ok;
}

int main(int count, char **arguments) {
    for (int seed = 0; seed < FUZZ_SEEDS; seed++) {
        if (count < 2)
            replay(seed);
        else if (!save(seed, arguments[1]))
            return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
