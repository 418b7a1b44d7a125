// Reads shaders that were written for other hosts. Form feeds part a.glsl, b.glsl and c.glsl. Whatever is
// accepted must make valid rows, and bind only images and buffers that it has.
#include "shader_checks.h"

#include "scenes/shader/user_shader_load.h"

#include <string.h>

Text fuzz_seed(int index) {
    static const char *const SEEDS[] = {
        ("#iChannel0 \"file://b.glsl\"\n#iChannel0::WrapMode \"Mirror\"\n#iChannel7 'c.glsl'\n#iKeyboard\n"
         "void main() {}\f#iChannel1 \"self\"\n#iChannel2 c.glsl\nvoid mainImage() {}\f"
         "#iChannel5 \"file://x_{}.png\"\n#iChannel5::Type \"CubeMap\"\n#StrictCompatibility\nvoid main() "
         "{}"),
        ("#iUniform float a = 1.5 in {0., 5.} step 2 // help\n#iUniform color3 c = color3(0, 1, 0)\n"
         "#include \"b.glsl\"\n#iChannel3::MinFilter \"LinearMipMapLinear\"\n#iChannel3 \"s.mp3\"\n"
         "void mainImage() {}\f#iUniform ivec2 n in {ivec2(1, 2), 9};\n#iUniform v = vec4(1) in [0, 1]\n"),
        ("uniform sampler2D u_buffer0; // 0.5\nuniform sampler2D u_doubleBuffer1; // 8x4\nvoid main() {\n"
         "#if defined(BUFFER_0)\n#elif DOUBLE_BUFFER_1\n#define BUFFER_2\n#endif\n}"),
        ("uniform float fGlobalTime; uniform sampler1D texFFT, texFFTSmoothed; in vec2 out_texcoord;\n"
         "uniform sampler2D texPreviousFrame, texNoise; layout(r32ui) uniform uimage2D[3] computeTex;\n"
         "void main() { texture(texFFT, 0.); texPreviousFrame; texNoise; }"),
        ("uniform vec3 spectrum; uniform sampler2D prevFrame; in VertexData { vec2 v_texcoord; } inData;\n"
         "#define UV inData.v_texcoord\nvoid main() { texture(prevFrame, inData.v_texcoord * spectrum.x); }"),
        ("varying vec2 surfacePosition; uniform sampler2D backbuffer; uniform vec2 surfaceSize;\n"
         "void main() { texture2D(backbuffer, surfacePosition); }"),
    };
    return fuzz_seed_among(SEEDS, index);
}

// A channel may name its file without quotes, so a slash may start no name but in "file://".
static bool leaves_folder(const uint8_t *data, size_t size) {
    for (const char *const *way = PARAM_WORDS("\"/", "'/", "</", "///", "..", "~", "\\"); *way; way++)
        if (memmem(data, size, *way, strlen(*way)))
            return true;
    for (size_t i = 1; i + 1 < size; i++)
        if (data[i] == '/' && data[i + 1] > ' ' && data[i + 1] != '/' && data[i + 1] != '*' &&
            (i < 2 || memcmp(data + i - 2, ":/", 2) != 0))
            return true;
    return false;
}

static void check(const UserShader *shader) {
    check_rows(shader);
    for (const ShaderPass *pass = shader->passes; pass < shader->passes + shader->pass_count; pass++) {
        assert(pass->target < shader->buffer_count);
        for (int i = 0; i < pass->program->binding_count; i++) {
            const ShaderBinding *binding = &pass->program->bindings[i];
            assert(binding->number >= 0 &&
                   binding->number <
                       (binding->kind == READS_IMAGE ? shader->image_count : shader->buffer_count));
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const NAMES[] = {"a.glsl", "b.glsl", "c.glsl"};
    enum { FILES = 3 };
    if (size == 0 || leaves_folder(data, size))
        return 0;
    char paths[FILES][PATH_MAX];
    const uint8_t *const end = data + size;
    for (int i = 0; i < FILES; i++) {
        const uint8_t *feed = memchr(data, '\f', (size_t)(end - data));
        fuzz_write(paths[i], NAMES[i], data, (size_t)((feed ? feed : end) - data));
        data = feed ? feed + 1 : end;
    }
    Error error;
    UserShader *shader = user_shader_load(paths[0], "shader.input", &error);
    if (shader) {
        check(shader);
        shader->dynamic_rows.destroy(&shader->dynamic_rows);
    }
    for (int i = 0; i < FILES; i++)
        fuzz_remove(NAMES[i]);
    return 0;
}
