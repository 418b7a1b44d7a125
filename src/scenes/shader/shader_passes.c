#include "scenes/shader/shader_passes.h"

#include "base/basics.h"
#include "base/stopwatch.h"
#include "scenes/color.h"

static bool is_replaced(const UserShader *shader, int pass, const Params *params) {
    const int target = shader->passes[pass].target;
    return target != SHADER_SCREEN && user_shader_replaces(shader, &shader->buffers[target], params);
}

static bool is_skipped(const UserShader *shader, int pass, const Params *params) {
    return pass < shader->pass_count - 1 && is_replaced(shader, pass, params);
}

// With a picture in place of the previous frame, nothing reads the last pass's buffer, which would round it.
static int target_of(const UserShader *shader, int pass, const Params *params) {
    return is_replaced(shader, pass, params) ? SHADER_SCREEN : shader->passes[pass].target;
}

// Then the color stage is part of the last pass's program, which draws straight into the target. An ISF file
// with passes has been rounded to 16 bits before that stage since its release.
static bool is_fused(const UserShader *shader, const Params *params, const PassOutput *output) {
    const ShaderPass *last = &shader->passes[shader->pass_count - 1];
    const bool stands_alone = shader->dialect != DIALECT_ISF &&
                              target_of(shader, shader->pass_count - 1, params) == SHADER_SCREEN &&
                              (last == shader->passes || last[-1].program != last->program);
    return (user_shader_is_simple(shader, params) || stands_alone) && !shader->is_effect &&
           !output->epilogue && !output->keeps_excess;
}

static void define_finish(const UserShader *shader, const Params *params, const PassOutput *output,
                          Text *defines) {
    text_format(
        defines,
        "#define NS_GIVES_ALPHA %d\n#define NS_KEEPS_ALPHA %d\n#define NS_DITHERS %d\n#define NS_GRADES %d\n",
        shader->dialect == DIALECT_ISF, output->has_alpha, output->dithers,
        !shader->is_effect && color_is_graded(params, &COLOR_PARAMS));
}

static bool use_user_program(PassRunner *runner, const UserShader *shader, int pass, const Params *params,
                             const PassOutput *output, Error *error) {
    const ShaderProgram *program = shader->passes[pass].program;
    const bool fuses = pass == shader->pass_count - 1 && is_fused(shader, params, output);
    while (pass > 0 && shader->passes[pass - 1].program == program)
        pass--;
    Text defines = {0};
    text_format(&defines, "// %016llx %d\n#define NS_FUSED %d\n",
                (unsigned long long)shader->dynamic_rows.hash, pass, fuses);
    if (fuses)
        define_finish(shader, params, output, &defines);
    const UniformScope scope = {shader, program};
    return pass_use_program(
        runner, (ProgramDesc){.sources = program->stages, .resolver = {&scope, user_uniforms_resolve}},
        &defines, error);
}

static bool use_finish(PassRunner *runner, const UserShader *shader, const Params *params,
                       const PassOutput *output, Error *error) {
    Text defines = {0};
    define_finish(shader, params, output, &defines);
    text_format(&defines, "#define IS_PIECE %d\n", user_shader_is_simple(shader, params));
    return pass_use(runner, (Pass){"shaders/shader/screen.glsl", params, .output = output}, &defines, error);
}

bool shader_passes_prepare(PassRunner *runner, const UserShader *shader, const Params *params,
                           const PassOutput *output, Error *error) {
    for (int pass = 0; pass < shader->pass_count; pass++)
        if (!is_skipped(shader, pass, params) &&
            !use_user_program(runner, shader, pass, params, output, error))
            return false;
    return is_fused(shader, params, output) || use_finish(runner, shader, params, output, error);
}

// Feedback outlives an edit of the code, but not a change of file or a jump in a render.
static void advance(ShaderPasses *passes, const ShaderFrame *shader_frame) {
    const UserShader *shader = shader_frame->shader;
    const Frame *frame = &shader_frame->scene_frame->frame, *last = &passes->frame;
    uint64_t hash = text_hash(shader->path, number_hash(shader_frame->scene_frame->lap_start, 0));
    for (int i = 0; i < shader->buffer_count; i++)
        hash = text_hash(shader->buffers[i].name, hash);
    const bool is_live = frame->interval == 0;
    const long steps = is_live ? frame->seconds != last->seconds : frame->number - last->number;
    const double speed = scene_speed(shader_frame->params);
    if (hash != passes->hash || steps < 0 || steps > 1) {
        shader_buffers_empty(&passes->buffers);
        passes->clock = (ShaderClock){0};
    } else if (steps == 1) {
        passes->clock =
            (ShaderClock){passes->clock.index + 1, speed * fmax(frame->seconds - last->seconds, 0)};
        shader_buffers_keep(&passes->buffers);
    }
    if (!is_live && !user_shader_feeds_back(shader, shader_frame->params))
        passes->clock = (ShaderClock){frame->number, frame->number ? speed * frame->interval : 0};
    passes->hash = hash;
    passes->frame = *frame;
}

// Sets up the piece of a picture of `width` by `height`, with its samples moved by `shift`.
static Draw place_quad(const PassRunner *runner, const Texture *target, double width, double height,
                       Rectangle piece, const double shift[2]) {
    const double x = piece.x + shift[0], y = piece.y + shift[1];
    program_set(runner->program, UNIFORM(RENDERSIZE), NUMBERS(width, height));
    program_set(runner->program, UNIFORM(ns_offset), NUMBERS(x, y));
    program_set(runner->program, UNIFORM(ns_piece),
                NUMBERS(x / width, y / height, piece.width / width, piece.height / height));
    return (Draw){target,     piece.width,     piece.height, .vertices = &runner->no_vertices,
                  .count = 4, .is_strip = true};
}

// A user's shader may take any time. For a listener it draws in bands, sized by how long the last one took.
// The scissor cuts them from one quad, so no pixel depends on their size.
static bool draw_quad(const Program *program, Draw draw, double *band_pixels, const Progress *progress,
                      Error *error) {
    const double least_pixels = 4096, band_seconds = 0.2, most_growth = 4;
    const int width = draw.width, height = draw.height;
    if (!progress->report)
        gpu_draw(program, &draw);
    bool ok = true;
    for (int y = 0, rows = 0; ok && progress->report && y < height; y += rows) {
        const double pixels = fmax(*band_pixels, least_pixels), start = stopwatch_now();
        rows = (int)fmin(ceil(pixels / width), height - y);
        draw.scissor = (Rectangle){0, y, width, rows};
        gpu_draw(program, &draw);
        gpu_finish();
        *band_pixels = fmin(band_seconds * width * rows / (stopwatch_now() - start),
                            most_growth * fmin(pixels, (double)width * height));
        ok = progress_report(progress, (double)(y + rows) / height, error);
    }
    return ok && gpu_check("drawing a shader", error);
}

// What a pass that has no buffer draws of the picture.
static Rectangle screen_area(const ShaderFrame *shader_frame) {
    const Frame *frame = &shader_frame->scene_frame->frame;
    return user_shader_is_simple(shader_frame->shader, shader_frame->params)
               ? frame->piece
               : (Rectangle){0, 0, frame->width, frame->height};
}

static const Texture *take_screen(PassRunner *runner, const ShaderFrame *shader_frame, Error *error) {
    const Rectangle area = screen_area(shader_frame);
    const bool is_simple = user_shader_is_simple(shader_frame->shader, shader_frame->params);
    const TextureDesc desc = {area.width, area.height,
                              shader_frame->scene_frame->output.keeps_excess ? FORMAT_RGBA32F : FORMAT_RGBA16,
                              .filter = is_simple ? FILTER_NEAREST : FILTER_LINEAR};
    const Texture *screen = texture_pool_take(&runner->pool, desc, !is_simple, error);
    if (!screen)
        return NULL;
    texture_pool_give(&runner->pool, screen); // nothing takes another before the last is read
    if (user_shader_leaves_gaps(shader_frame->shader))
        texture_clear(screen, (double[4]){0}, 0);
    return screen;
}

// The columns of ns_face, from the table of cube map faces in OpenGL's specification.
static void select_face(const Program *program, const Texture *cube, int face) {
    static const double AXES[CUBE_FACES][9] = {{0, 0, -1, 0, -1, 0, 1, 0, 0}, {0, 0, 1, 0, -1, 0, -1, 0, 0},
                                               {1, 0, 0, 0, 0, 1, 0, 1, 0},   {1, 0, 0, 0, 0, -1, 0, -1, 0},
                                               {1, 0, 0, 0, -1, 0, 0, 0, 1},  {-1, 0, 0, 0, -1, 0, 0, 0, -1}};
    texture_select_layer(cube, face);
    program_set(program, UNIFORM(ns_face), COUNT_OF(AXES[face]), AXES[face]);
    user_uniforms_set_resolution(program, cube->width, cube->height);
}

// Returns what it has drawn into, or NULL.
static const Texture *draw_pass(ShaderPasses *passes, PassRunner *runner, const ShaderFrame *shader_frame,
                                int pass, Error *error) {
    const UserShader *shader = shader_frame->shader;
    const SceneFrame *scene_frame = shader_frame->scene_frame;
    const int buffer = target_of(shader, pass, shader_frame->params);
    const Texture *target = buffer < 0 ? take_screen(runner, shader_frame, error)
                                       : shader_buffers_next(&passes->buffers, shader, buffer, error);
    if (!target)
        return NULL;
    program_set(runner->program, UNIFORM(PASSINDEX), NUMBERS(pass));
    const Draw quad = buffer < 0
                          ? place_quad(runner, target, scene_frame->frame.width, scene_frame->frame.height,
                                       screen_area(shader_frame), scene_frame->shift)
                          : place_quad(runner, target, target->width, target->height, texture_whole(target),
                                       (double[2]){0});
    const int layers = texture_layer_count(target);
    const double share = 1.0 / (max_int(shader->pass_count, 1) * layers);
    for (int layer = 0; layer < layers; layer++) {
        const double done = (pass * layers + layer) * share;
        const Progress part = progress_part(&scene_frame->frame.progress, done, done + share);
        if (target->desc.shape == TEXTURE_CUBE)
            select_face(runner->program, target, layer);
        if (!draw_quad(runner->program, quad, &passes->band_pixels[pass], &part, error))
            return NULL;
    }
    if (target->desc.filter == FILTER_MIPMAPS)
        texture_make_mipmaps(target);
    return target;
}

// Makes the pass's program the runner's, with its uniforms and textures.
static bool use_pass(const ShaderPasses *passes, PassRunner *runner, const ShaderFrame *shader_frame,
                     int pass, const Texture *const *images, Error *error) {
    const UserShader *shader = shader_frame->shader;
    const ShaderProgram *program = shader->passes[pass].program;
    if (pass == 0 || shader->passes[pass - 1].program != program) {
        if (!use_user_program(runner, shader, pass, shader_frame->params, &shader_frame->scene_frame->output,
                              error))
            return false;
        user_uniforms_set_frame(runner->program, shader_frame, passes->clock);
        user_uniforms_set_fed(runner->program, shader_frame, passes->clock,
                              host_spectra_bands(passes->spectra));
    }
    const Texture *textures[MOST_TEXTURES];
    for (int i = 0; i < program->binding_count; i++) {
        const ShaderBinding *binding = &program->bindings[i];
        textures[i] = binding->kind == READS_IMAGE ? images[binding->number]
                      : binding->kind == READS_BUFFER
                          ? shader_buffers_latest(&passes->buffers, binding->number)
                          : NULL;
        const ShaderImage *input =
            binding->kind == READS_BUFFER ? shader->buffers[binding->number].input : NULL;
        if (input && images[input - shader->images])
            textures[i] = images[input - shader->images];
    }
    user_uniforms_set_textures(runner->program, program, textures);
    return true;
}

// The last pass's program is in use.
static bool draw_fused(ShaderPasses *passes, const PassRunner *runner, const ShaderFrame *shader_frame,
                       Error *error) {
    const UserShader *shader = shader_frame->shader;
    const SceneFrame *scene_frame = shader_frame->scene_frame;
    const Frame *frame = &scene_frame->frame;
    const int pass = shader->pass_count - 1;
    color_upload_grade(runner->program, shader_frame->params);
    program_set(runner->program, UNIFORM(ns_piece_corner), NUMBERS(frame->piece.x, frame->piece.y));
    if (shader->discards)
        texture_clear(scene_frame->target, (double[]){0, 0, 0, !scene_frame->output.has_alpha}, 0);
    const Draw quad = place_quad(runner, scene_frame->target, frame->width, frame->height, frame->piece,
                                 scene_frame->shift);
    const Progress part = progress_part(&frame->progress, (double)pass / shader->pass_count, 1);
    return draw_quad(runner->program, quad, &passes->band_pixels[pass], &part, error);
}

static bool draw_finish(PassRunner *runner, const ShaderFrame *shader_frame, const Texture *last,
                        Error *error) {
    const UserShader *shader = shader_frame->shader;
    const SceneFrame *scene_frame = shader_frame->scene_frame;
    if (!use_finish(runner, shader, shader_frame->params, &scene_frame->output, error))
        return false;
    color_upload_grade(runner->program, shader_frame->params);
    program_set(runner->program, UNIFORM(pixel),
                NUMBERS(1.0 / scene_frame->frame.width, 1.0 / scene_frame->frame.height));
    program_set(runner->program, UNIFORM(corner),
                NUMBERS(scene_frame->frame.piece.x, scene_frame->frame.piece.y));
    program_set_texture(runner->program, UNIFORM(u_picture), last);
    return pass_run(runner, scene_frame->frame.piece, 1, scene_frame->target, error);
}

// Leaves NULL for an image that is skipped.
static bool get_images(ShaderPasses *passes, PassRunner *runner, const ShaderFrame *shader_frame,
                       const Texture **images, Error *error) {
    const UserShader *shader = shader_frame->shader;
    bool ok = !shader->has_bands || host_spectra_update(&passes->spectra, shader_frame, passes->clock, error);
    for (int i = 0; ok && i < shader->image_count; i++) {
        if (shader->images[i].kind == IMAGE_HOST_SPECTRA) {
            ok = host_spectra_update(&passes->spectra, shader_frame, passes->clock, error);
            images[i] = ok ? host_spectra_texture(passes->spectra) : NULL;
        } else if (!user_shader_skips(shader, &shader->images[i], shader_frame->params)) {
            images[i] = shader_textures_get(&passes->textures, runner, shader_frame, passes->clock, i, error);
            ok = images[i] != NULL;
        }
    }
    return ok;
}

bool shader_passes_draw(ShaderPasses *passes, PassRunner *runner, const ShaderFrame *shader_frame,
                        Error *error) {
    const UserShader *shader = shader_frame->shader;
    advance(passes, shader_frame);
    const Texture *images[SHADER_MAX_IMAGES] = {0};
    if (!get_images(passes, runner, shader_frame, images, error) ||
        !shader_buffers_refill(&passes->buffers, shader_frame, error))
        return false;
    const Texture *last = NULL;
    for (int pass = 0; pass < shader->pass_count; pass++) {
        if (is_skipped(shader, pass, shader_frame->params))
            continue;
        if (!use_pass(passes, runner, shader_frame, pass, images, error))
            return false;
        if (pass == shader->pass_count - 1 &&
            is_fused(shader, shader_frame->params, &shader_frame->scene_frame->output))
            return draw_fused(passes, runner, shader_frame, error);
        if (!(last = draw_pass(passes, runner, shader_frame, pass, error)))
            return false;
    }
    return draw_finish(runner, shader_frame, last, error);
}

void shader_passes_free(ShaderPasses *passes) {
    shader_buffers_empty(&passes->buffers);
    shader_textures_free(&passes->textures);
    host_spectra_destroy(passes->spectra);
    *passes = (ShaderPasses){0};
}
