// Reads Shadertoy's JSON. Whatever is accepted must make valid rows, bindings in range and printable
// captions.
#include "shader_checks.h"

#include "base/typing.h"
#include "scenes/shader/user_shader_load.h"

#include <string.h>

#define PASS(type, inputs, id)                                                                               \
    "{\"type\": \"" type "\", \"inputs\": [" inputs "], \"outputs\": [{\"id\": " id                          \
    "}], \"code\": \"mainImage mainCubemap\"}"
#define INPUT(type, channel, id) "{\"type\": \"" type "\", \"channel\": " #channel ", \"id\": " id "}"

Text fuzz_seed(int index) {
    // clang-format off
    static const char *const SEEDS[] = {
        ("{\"info\": {\"name\": \"a\\u001b\\u009b \\u00e9\", \"username\": \"b\"}, \"renderpass\": ["
         PASS("image", INPUT("keyboard", 0, "1") "," INPUT("music", 3, "2"), "37") "]}"),
        ("{\"Shader\": {\"renderpass\": [" PASS("image", INPUT("buffer", 1, "258"), "37") ","
         PASS("buffer", INPUT("buffer", 0, "257"), "257") "," PASS("buffer", INPUT("buffer", 2, "260"), "258") "]}}"),
        ("[{\"renderpass\": [" PASS("cubemap", INPUT("cubemap", 0, "\"4dX3Rr\""), "\"4dX3Rr\"") ","
         PASS("image", INPUT("cubemap", 1, "\"x\"") "," INPUT("volume", 2, "\"y\""), "0") "]}, {}]"),
        ("{\"shaders\": [{\"renderpass\": [{\"type\": \"common\", \"code\": \"uniform float a; // 0..1\\r\\n\"},"
         "{\"type\": \"buffer\", \"name\": \"Buf C\", \"code\": \"void mainImage() { float x[2]; discard; }\"},"
         PASS("sound", "", "1") "," PASS("image", "", "2") "]}]}"),
        ("\xef\xbb\xbf{\"renderpass\": [{\"type\": \"image\", \"code\": \"mainImage mainCubemap\", \"inputs\": [{\"ctype\": \"texture\","
         "\"channel\": \"2\", \"src\": \"a.png\", \"sampler\": {\"filter\": \"mipmap\", \"wrap\": \"repeat\","
         "\"vflip\": false, \"srgb\": \"true\"}}, {\"ctype\": \"buffer\", \"channel\": 0, \"src\": \"buffer01.png\"}]}]}"),
        "{\"Error\": \"Shader not found\"}",
    };
    // clang-format on
    return fuzz_seed_among(SEEDS, index);
}

static void check_caption(const char *caption) {
    assert(!caption || typing_is_utf8(span_of(caption)));
    for (const char *c = caption; c && *c; c++)
        assert((unsigned char)*c >= ' ');
}

static void check(const UserShader *shader) {
    check_caption(shader->title);
    check_caption(shader->author);
    assert(shader->passes[shader->pass_count - 1].target == SHADER_SCREEN);
    for (const ShaderPass *pass = shader->passes; pass < shader->passes + shader->pass_count; pass++) {
        assert(pass->target < shader->buffer_count);
        for (const ShaderBinding *each = pass->bindings; each < pass->bindings + pass->binding_count; each++)
            assert(each->kind == READS_NOTHING ||
                   each->number < (each->kind == READS_IMAGE ? shader->image_count : shader->buffer_count));
    }
    check_rows(shader);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0 || memmem(data, size, "include", strlen("include"))) // it could leave the folder
        return 0;
    char path[PATH_MAX];
    fuzz_write(path, "a.json", data, size);
    Error error;
    UserShader *shader = user_shader_load(path, "shader.input", &error);
    if (shader) {
        check(shader);
        shader->dynamic_rows.destroy(&shader->dynamic_rows);
    }
    fuzz_remove("a.json");
    return 0;
}
