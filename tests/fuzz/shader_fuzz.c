// Reads a user's shader: its includes, its JSON and its declarations. A form feed starts a second file,
// b.glsl. Whatever is accepted must make valid rows.
#include "shader_checks.h"

#include "scenes/shader/user_shader_load.h"

#include <string.h>

Text fuzz_seed(int index) {
    static const char *const SEEDS[] = {
        ("/*{\"INPUTS\": [{\"NAME\": \"a\", \"TYPE\": \"float\", \"MIN\": 0, \"MAX\": 2, \"DEFAULT\": 1},"
         "{\"NAME\": \"m\", \"TYPE\": \"long\", \"VALUES\": [3, 4], \"LABELS\": [\"x y\", \"z\"]},],"
         "\"PASSES\": [{\"TARGET\": \"t\", \"PERSISTENT\": true, \"WIDTH\": \"$WIDTH*$a\"}, {}]}*/"
         "void main() {}"),
        ("/*{\"INPUTS\": [{\"NAME\": \"c\", \"TYPE\": \"color\", \"DEFAULT\": [1, 0, 0, 0.5]},"
         "{\"NAME\": \"i\", \"TYPE\": \"image\"}, {\"NAME\": \"s\", \"TYPE\": \"audio\"}],"
         "\"PERSISTENT_BUFFERS\": [\"p\"], \"IMPORTED\": {\"k\": {\"PATH\": \"b.glsl\"}}}*/ void main() {}"),
        ("#version 330\n#extension GL_X : require\n#include \"b.glsl\" /* open\n*/"
         "layout(location = 0) out vec4 o;\nvoid main() {}\f"
         "#if 0\n#include <noisescape/color.glsl>\n#endif\nuniform highp int n; // 1..9 = 3\n"),
        ("uniform vec3 color = vec3(1, .5, 0), other[2]; uniform float f; /* range: -1 1 */\r\n"
         "uniform sampler2D t; uniform vec2 tResolution; uniform B { int x; }; varying vec2 v_texcoord;"
         "void main() {}"),
        ("uniform float iTime; uniform bool on = true;\nstruct S { int a; };"
         "void mainImage(out vec4 c, vec2 p) { for (float i, j = 1.; i < j;) c += texture(iChannel1, p); }"),
        ("#define V vec2\n#define texture2D texture\nstruct S { V a[2];\n#ifdef GL_ES\nint b;\n#endif\n} s;"
         "float round(out S t[2]) { V[3] layout, b[]; }\nvoid main() {\n#include \"b.glsl\"\n"
         "#if N > 1 || !defined(V)\n#include \"c\"\n#elif __VERSION__\n#include \"b.glsl\"\n#endif\n}"
         "\f#undef N\n#define N (2 * 3)\ngl_FragData[0] += 1.; // \x95\\\n"),
        "#include \"b.glsl\"\nvoid main() {}\f # include \"a.fs\"\n",
    };
    return fuzz_seed_among(SEEDS, index);
}

static bool leaves_folder(const uint8_t *data, size_t size) {
    for (const char *const *way = PARAM_WORDS("\"/", "</", "../", "~", "\\u", "\\/"); *way; way++)
        if (memmem(data, size, *way, strlen(*way)))
            return true;
    return false;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0 || leaves_folder(data, size))
        return 0;
    const uint8_t *feed = memchr(data, '\f', size), *second = feed ? feed + 1 : data + size;
    char path[PATH_MAX];
    fuzz_write(path, "b.glsl", second, (size_t)(data + size - second));
    fuzz_write(path, "a.fs", data, feed ? (size_t)(feed - data) : size);
    Error error;
    UserShader *shader = user_shader_load(path, "shader.input", &error);
    if (shader) {
        check_rows(shader);
        shader->dynamic_rows.destroy(&shader->dynamic_rows);
    }
    fuzz_remove("a.fs");
    fuzz_remove("b.glsl");
    return 0;
}
