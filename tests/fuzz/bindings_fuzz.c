// Reads a file of MIDI bindings. What is accepted must come back the same from a new file.
#include "fuzz.h"

#include "control/bindings.h"

Text fuzz_seed(int index) {
    static const char *const SEEDS[] = {
        "[cc 74 channel 1]\nkey = color.hue\nmode = absolute\nrange = -90 90\ntakeover = off\n",
        "; mine\r\n[note 36 channel 10]\r\npress = next\r\n",
        "[program 0 channel 16]\npreset = \"my look\"\n",
        "[bend channel 2]\nkey = color.matrix/4 ; green\nsmoothing = 0,25\n",
        "[cc 1 channel 1]\nkey = time.speed\n[cc 2 channel 1]\nkey = shader.input.Level\n",
        "\xff\xfe;",
    };
    Text seed = fuzz_seed_among(SEEDS, index);
    if (index == FUZZ_SEEDS - 1) // UTF-16
        text_add_bytes(&seed, "\0a\0\n", 5);
    return seed;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static Bindings read, again;
    char path[PATH_MAX];
    Error error;
    fuzz_write(path, "midi.ini", data, size);
    if (bindings_load(&read, path, &error)) {
        fuzz_write(path, "midi.ini", "", 0);
        const bool ok = bindings_save(&read, path, &error) && bindings_load(&again, path, &error);
        assert(ok && again.count == read.count);
        for (int i = 0; i < read.count; i++)
            assert(binding_equal(&read.items[i], &again.items[i]));
    }
    fuzz_remove("midi.ini");
    return 0;
}
