#include "scenes/film.h"

#include "base/basics.h"
#include "scenes/binding.h"
#include "scenes/color.h"
#include "view/camera.h"

static bool make(Film *film, Error *error) {
    const GLenum formats[] = {film->format, GL_DEPTH_COMPONENT32F};
    const GLenum attachments[] = {GL_COLOR_ATTACHMENT0, GL_DEPTH_ATTACHMENT};
    glCreateFramebuffers(1, &film->framebuffer);
    glCreateTextures(film->samples > 1 ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D, 2, film->textures);
    for (int i = 0; i < 2; i++) {
        if (film->samples > 1)
            glTextureStorage2DMultisample(film->textures[i], film->samples, formats[i], film->width,
                                          film->height, GL_TRUE);
        else
            glTextureStorage2D(film->textures[i], 1, formats[i], film->width, film->height);
        glNamedFramebufferTexture(film->framebuffer, attachments[i], film->textures[i], 0);
    }
    if (gl_check("making room for a 3D picture", error))
        return true;
    film_free(film);
    return false;
}

Rectangle film_piece(const Shot *shot) {
    const Rectangle piece = shot->frame.piece;
    return (Rectangle){piece.x & ~1, piece.y & ~1, piece.width + (piece.x & 1), piece.height + (piece.y & 1)};
}

bool film_begin(Film *film, const Params *params, const Shot *shot, Error *error) {
    const Target *target = shot->target;
    const Rectangle piece = film_piece(shot);
    const Film wanted = {.format = target->format == GL_RGBA8 ? GL_RGB10_A2 : GL_RGBA16,
                         .width = max_int(target->width, piece.width),
                         .height = max_int(target->height, piece.height),
                         .samples = params_choice(params, "camera", "antialias") ? 4 : 1};
    if (film->format != wanted.format || film->width != wanted.width || film->height != wanted.height ||
        film->samples != wanted.samples) {
        film_free(film);
        *film = wanted;
        if (!make(film, error))
            return false;
    }
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, film->framebuffer);
    glViewport(0, 0, piece.width, piece.height);
    depth_begin(GL_GEQUAL, 0);
    return true;
}

void depth_begin(GLenum test, double cleared) {
    glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(test);
    glClearBufferfv(GL_DEPTH, 0, &(GLfloat){(GLfloat)cleared});
}

void depth_end(void) {
    glDisable(GL_DEPTH_TEST);
    glDepthFunc(GL_LESS);
    glClipControl(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
}

bool film_use(PassRunner *runner, const Params *params, GLenum format, bool *ready, Error *error) {
    Text defines = {0};
    binding_define(params, &CAMERA_PARAMS, &defines);
    text_format(&defines, "#define COLOR_DITHER %d\n#define TARGET_8_BIT %d\n",
                params_choice(params, "color", "dither"), format == GL_RGBA8);
    return pass_use(runner, "shaders/view/develop.glsl", &defines, ready, error);
}

bool film_develop(const Film *film, PassRunner *runner, const Params *params, const Shot *shot,
                  Error *error) {
    const Rectangle piece = film_piece(shot);
    if (!film_use(runner, params, shot->target->format, NULL, error))
        return false;
    color_upload_grade(params);
    pass_set("corner", GL_FLOAT_VEC2, 1, (double[]){piece.x, piece.y});
    glBindTextureUnit(0, film->textures[0]);
    return pass_run(runner, shot->frame.piece, 1, shot->target, error);
}

void film_free(Film *film) {
    glDeleteFramebuffers(1, &film->framebuffer);
    glDeleteTextures(2, film->textures);
    *film = (Film){0};
}
