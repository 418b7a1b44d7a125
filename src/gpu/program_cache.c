#include "gpu/program_cache.h"

#include "base/file.h"
#include "base/hash.h"
#include "base/path.h"
#include "gpu/gl.h"

#include <stdlib.h>
#include <string.h>

// More than a show of all the built-in presets needs.
enum { KEPT_PROGRAMS = 128, MAX_STAGES = 2, LOG_BYTES = 3000 };

typedef struct {
    uint64_t hash, last_use;
    Program program; // no name: the slot is free
    bool is_checked;
    Text failure;
    GLuint shaders[MAX_STAGES];
    ShaderSource sources[MAX_STAGES]; // without their text: only to name files in a log
} Slot;

struct ProgramCache {
    Slot slots[KEPT_PROGRAMS];
    uint64_t uses, uses_at_trim;
    int built;
    ProgramGate gate;
};

ProgramCache *program_cache_create(Error *error) {
    ProgramCache *cache = calloc(1, sizeof *cache);
    if (!cache)
        error_set(error, "out of memory");
    else if (gpu_capabilities()->compiles_in_background)
        glMaxShaderCompilerThreadsKHR(2);
    return cache;
}

// An attached shader is never freed, and holds the compiler's whole tree of its source.
static void drop_shaders(Slot *slot) {
    for (int i = 0; i < MAX_STAGES; i++) {
        if (slot->shaders[i]) {
            glDetachShader(slot->program.name, slot->shaders[i]);
            glDeleteShader(slot->shaders[i]);
        }
        slot->shaders[i] = 0;
        shader_source_free(&slot->sources[i]);
    }
}

static void clear_slot(Slot *slot) {
    drop_shaders(slot);
    if (slot->program.name)
        glDeleteProgram(slot->program.name);
    free(slot->program.uniforms);
    text_free(&slot->failure);
    *slot = (Slot){0};
}

void program_cache_destroy(ProgramCache *cache) {
    for (int i = 0; cache && i < KEPT_PROGRAMS; i++)
        clear_slot(&cache->slots[i]);
    free(cache);
}

static bool add_stage(Slot *slot, const ProgramDesc *desc, GLenum type, const char *path, Error *error) {
    const GpuCapabilities *gpu = gpu_capabilities();
    const int stage = slot->shaders[0] ? 1 : 0;
    ShaderSource *source = &slot->sources[stage];
    text_format(
        &source->text,
        "%s\n#define NS_CLIP_CONTROL %d\n#define NS_CLIP_DISTANCES %d\n#define NS_FILTERS_FLOATS %d\n%s%s%s",
        GPU_LEVELS[gpu->level].glsl_version, gpu->has_clip_control, gpu->has_clip_distances,
        gpu->filters_floats, gpu->is_llvmpipe ? "" : "#define NS_NOT_LLVMPIPE\n",
        gpu->converts_slowly ? "#define NS_SLOW_FLOAT_TO_INT\n" : "", desc->defines);
    if (desc->sources) {
        const ShaderSource *given = &desc->sources[stage];
        text_add(&source->text, text_string(&given->text));
        memcpy(source->last_lines, given->last_lines, sizeof source->last_lines);
        source->users_end = given->users_end;
        source->users_last = given->users_last;
        text_add_bytes(&source->files, text_string(&given->files), given->files.length);
        source->file_count = given->file_count;
    }
    const bool ok = desc->sources
                        ? text_ok(&source->text, error) && text_ok(&source->files, error)
                        : shader_source_add(source, "shaders/pass/precision.glsl", error) &&
                              (!desc->common || shader_source_add(source, desc->common, error)) &&
                              (!desc->epilogue || shader_source_add(source, desc->epilogue, error)) &&
                              shader_source_add(source, path, error);
    if (ok) {
        const char *text = text_string(&source->text);
        slot->shaders[stage] = glCreateShader(type);
        glShaderSource(slot->shaders[stage], 1, &text, NULL);
        glCompileShader(slot->shaders[stage]);
        glAttachShader(slot->program.name, slot->shaders[stage]);
    }
    text_free(&source->text);
    return ok;
}

// Asks for no status, since that would wait for the compiler.
static bool start_building(Slot *slot, const ProgramDesc *desc, Error *error) {
    slot->program = (Program){glCreateProgram(), .is_compute = desc->compute != NULL};
    const bool ok = desc->compute ? add_stage(slot, desc, GL_COMPUTE_SHADER, desc->compute, error)
                                  : add_stage(slot, desc, GL_VERTEX_SHADER, desc->vertex, error) &&
                                        add_stage(slot, desc, GL_FRAGMENT_SHADER, desc->fragment, error);
    if (ok)
        glLinkProgram(slot->program.name);
    return ok;
}

static GLint ask(PFNGLGETSHADERIVPROC get, GLuint object, GLenum question) {
    GLint answer = 0;
    get(object, question, &answer);
    return answer;
}

// An error has room for the first lines of a long log. A file gets all of it.
static void tell_log(Span log, Error *error) {
    char path[PATH_MAX];
    const char *cut = span_length(log) > LOG_BYTES ? memrchr(log.start, '\n', LOG_BYTES) : NULL;
    const bool is_kept = cut && path_in_user_folder(path, USER_CACHE, "compile.log", error) &&
                         path_make_folders(path, error) &&
                         file_write(path, log.start, span_length(log), error);
    error_set(error, "%.*s%s%s", (int)((is_kept ? cut : log.end) - log.start), log.start,
              is_kept ? "\nthe whole log is in " : "", is_kept ? path : "");
}

// The log of the first stage that did not compile, or else the linker's.
static void explain_failure(const Slot *slot, Error *error) {
    int stage = 0;
    while (stage < MAX_STAGES &&
           (!slot->shaders[stage] || ask(glGetShaderiv, slot->shaders[stage], GL_COMPILE_STATUS)))
        stage++;
    const bool has_compiled = stage == MAX_STAGES;
    const GLuint object = has_compiled ? slot->program.name : slot->shaders[stage];
    const GLint size = 1 + ask(has_compiled ? glGetProgramiv : glGetShaderiv, object, GL_INFO_LOG_LENGTH);
    char *log = calloc(1, (size_t)size);
    Text message = {0};
    if (log) {
        (has_compiled ? glGetProgramInfoLog : glGetShaderInfoLog)(object, size, NULL, log);
        if (!has_compiled)
            shader_source_explain(&slot->sources[stage], log, &message);
    }
    tell_log(span_trim(span_of(message.length ? message.data : log ? log : "out of memory")), error);
    for (int i = MAX_STAGES; !message.length && error->message[0] != '/' && i-- > 0;)
        if (shader_source_users_file(&slot->sources[i]))
            error_prefix(error, "%s: ", shader_source_users_file(&slot->sources[i]));
    if (error->message[0] != '/') // as a user's file does
        error_prefix(error, "%s could not build a shader: ", gpu_capabilities()->renderer);
    text_free(&message);
    free(log);
}

static void check_built(Slot *slot, const ProgramDesc *desc) {
    Error cause;
    const bool has_linked = ask(glGetProgramiv, slot->program.name, GL_LINK_STATUS);
    if (!has_linked)
        explain_failure(slot, &cause);
    if (!has_linked || !program_reflect(&slot->program, &desc->resolver, &cause))
        text_add(&slot->failure, cause.message);
    drop_shaders(slot);
    slot->is_checked = true;
}

static uint64_t hash_of(const ProgramDesc *desc) {
    const char *const parts[] = {desc->defines, desc->common,   desc->epilogue,
                                 desc->vertex,  desc->fragment, desc->compute};
    uint64_t hash = 0;
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        hash = text_hash(parts[i] ? parts[i] : "", hash);
    return hash;
}

// The slot with this hash, or else the one that has gone unused the longest.
static Slot *find_slot(ProgramCache *cache, uint64_t hash) {
    Slot *oldest = cache->slots;
    for (Slot *slot = cache->slots; slot < cache->slots + KEPT_PROGRAMS; slot++) {
        if (slot->program.name && slot->hash == hash)
            return slot;
        if (slot->last_use < oldest->last_use)
            oldest = slot;
    }
    return oldest;
}

// llvmpipe files machine code in its cache under a hash of the shader, which Mesa 22 rewrites as it compiles.
// Code for a second use, as with other textures, would get a hash that no other context asks for.
static bool is_spent(const Slot *slot) {
    return slot->program.is_dry_run && gpu_capabilities()->is_llvmpipe;
}

bool program_cache_get(ProgramCache *cache, const ProgramDesc *desc, Program **program, Error *error) {
    *program = NULL;
    const uint64_t hash = hash_of(desc);
    Slot *slot = find_slot(cache, hash);
    const bool is_built = slot->program.name && slot->hash == hash;
    if (cache->gate.admits && !cache->gate.admits(cache->gate.context, hash, is_built))
        return !desc->waits || FAIL(error, "interrupted");
    if (!is_built || is_spent(slot)) {
        clear_slot(slot);
        slot->hash = hash;
        cache->built++;
        if (!start_building(slot, desc, error)) {
            clear_slot(slot);
            return false;
        }
    }
    slot->last_use = ++cache->uses;
    if (!slot->is_checked) {
        if (!desc->waits && gpu_capabilities()->compiles_in_background &&
            !ask(glGetProgramiv, slot->program.name, GL_COMPLETION_STATUS_KHR))
            return true;
        check_built(slot, desc);
    }
    if (!text_ok(&slot->failure, error))
        return false;
    if (slot->failure.length)
        return FAIL(error, "%s", slot->failure.data);
    for (int i = 0; i < slot->program.count; i++)
        slot->program.uniforms[i].texture = 0;
    *program = &slot->program;
    return true;
}

void program_cache_set_gate(ProgramCache *cache, ProgramGate gate) {
    cache->gate = gate;
}

void program_cache_trim(ProgramCache *cache, int kept) {
    for (Slot *slot = cache->slots; slot < cache->slots + KEPT_PROGRAMS; slot++) {
        int newer = 0;
        for (int i = 0; slot->program.name && slot->last_use <= cache->uses_at_trim && i < KEPT_PROGRAMS; i++)
            newer += cache->slots[i].last_use > slot->last_use;
        if (newer >= kept)
            clear_slot(slot);
    }
    cache->uses_at_trim = cache->uses;
}

int program_cache_built(const ProgramCache *cache) {
    return cache->built;
}
