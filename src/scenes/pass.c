#include "scenes/pass.h"

#include "base/basics.h"
#include "base/stopwatch.h"

typedef struct {
    int group_width;
    int pixels; // that one invocation should draw
} Shape;

// A GPU wants many invocations. llvmpipe starts each one as a coroutine and reads its uniforms one by one, so
// it wants few, in groups of one SIMD vector that run along the rows as the prefetcher expects. It also
// stops a shader's loops silently after 65,535 rounds in all.
static Shape compute_shape(void) {
    return gpu_capabilities()->is_llvmpipe ? (Shape){8, 512} : (Shape){64, 1};
}

bool pass_runner_init(PassRunner *runner, RenderPath path, Error *error) {
    const GpuCapabilities *gpu = gpu_capabilities();
    if (path == PATH_COMPUTE && !gpu->has_compute)
        return FAIL(error, "the compute path needs OpenGL 4.5, and this is %s: take the fragment path",
                    GPU_LEVELS[gpu->level].name);
    *runner = (PassRunner){.programs = program_cache_create(error), .path = path};
    runner->no_vertices = vertex_array_make(&(VertexLayout){0});
    return runner->programs != NULL;
}

void pass_runner_free(PassRunner *runner) {
    text_free(&runner->warnings);
    vertex_array_free(&runner->no_vertices);
    program_cache_destroy(runner->programs);
    texture_pool_free(&runner->pool);
    if (runner->land_maps)
        runner->release_land_maps(runner->land_maps);
    *runner = (PassRunner){0};
}

bool pass_checkpoint(PassRunner *runner, Error *error) {
    if (runner->deadline == 0)
        return true;
    gpu_finish();
    runner->is_past_deadline = stopwatch_now() > runner->deadline;
    return !runner->is_past_deadline || FAIL(error, "interrupted");
}

bool pass_use_program(PassRunner *runner, ProgramDesc desc, Text *defines, Error *error) {
    desc.defines = text_string(defines);
    desc.waits = !runner->ready;
    const bool ok =
        text_ok(defines, error) && program_cache_get(runner->programs, &desc, &runner->program, error);
    text_free(defines);
    if (ok && runner->ready && !runner->program)
        *runner->ready = false;
    runner->program = runner->ready ? &runner->no_program : runner->program;
    if (ok)
        runner->program->is_dry_run = runner->is_dry_run;
    return ok;
}

// See shaders/pass/relay.glsl. The linker says whether the settings fit, and GLES has no such varyings.
static bool use_fragment_path(PassRunner *runner, ProgramDesc desc, Text *defines, Error *error) {
    desc.vertex = "shaders/pass/pass.vert";
    desc.fragment = "shaders/pass/pass.frag";
    if (gpu_capabilities()->is_llvmpipe && !gpu_is_es() && !defines->failed) {
        Text relaying = {0};
        text_format(&relaying, "%s#define RELAY\n", text_string(defines));
        if (pass_use_program(runner, desc, &relaying, error)) {
            text_free(defines);
            return true;
        }
    }
    return pass_use_program(runner, desc, defines, error);
}

void pass_output_define(const PassOutput *output, Text *defines) {
    text_format(defines, "#define DITHERS %d\n#define HAS_ALPHA %d\n#define KEEPS_EXCESS %d\n",
                output->dithers, output->has_alpha, output->keeps_excess);
    if (output->epilogue)
        output->epilogue->define(output->epilogue, defines);
}

bool pass_use(PassRunner *runner, Pass pass, Text *defines, Error *error) {
    const GpuCapabilities *gpu = gpu_capabilities();
    Text none = {0};
    defines = defines ? defines : &none;
    const Epilogue *epilogue = pass.output ? pass.output->epilogue : NULL;
    if (pass.output)
        pass_output_define(pass.output, defines);
    ProgramDesc desc = {.common = pass.file,
                        .epilogue = epilogue ? epilogue->file : NULL,
                        .vertex = pass.vertex,
                        .fragment = pass.fragment,
                        .resolver = {pass.params, uniforms_resolve}};
    if (!pass.vertex && (pass.is_geometry ? gpu->has_compute : runner->path == PATH_COMPUTE)) {
        desc.compute = "shaders/pass/pass.comp";
        text_format(defines, "#define LLVMPIPE %d\n#define GROUP_WIDTH %d\n", gpu->is_llvmpipe,
                    compute_shape().group_width);
        text_format(defines, "#define PACKS_BYTES %d\n",
                    gpu->is_llvmpipe && pass.output && pass.output->is_rgba8);
    }
    if (!(desc.vertex || desc.compute ? pass_use_program : use_fragment_path)(runner, desc, defines, error))
        return false;
    runner->program->is_dry_run &= !pass.is_geometry;
    uniforms_set_rows(runner->program, pass.params);
    if (epilogue)
        epilogue->upload(epilogue, runner->program);
    return true;
}

void pass_cover(const PassRunner *runner, Draw draw) {
    draw.vertices = &runner->no_vertices;
    draw.count = 3;
    gpu_draw(runner->program, &draw);
}

static void dispatch(const Program *program, Rectangle piece, int side, const Texture *target) {
    const int columns = divide_up(piece.x % side + piece.width, side);
    const int rows = divide_up(piece.y % side + piece.height, side);
    const Shape shape = compute_shape();
    const int steps = divide_up(columns, shape.group_width);
    const int groups = divide_up(steps, divide_up(shape.pixels, side * side));
    const int blocks = divide_up(steps, groups);
    program_set(program, UNIFORM(u_side), NUMBERS(side));
    program_set(program, UNIFORM(u_blocks), NUMBERS(blocks));
    program_set(program, UNIFORM(u_right), NUMBERS(piece.x + piece.width));
    gpu_dispatch(program, target, groups, rows);
}

bool pass_run(const PassRunner *runner, Rectangle piece, int side, const Texture *target, Error *error) {
    if (runner->ready)
        return true;
    program_set(runner->program, UNIFORM(u_piece), NUMBERS(piece.x, piece.y));
    if (runner->program->is_compute)
        dispatch(runner->program, piece, side, target);
    else
        pass_cover(runner, (Draw){target, piece.width, .height = piece.height});
    return gpu_check("drawing", error);
}
