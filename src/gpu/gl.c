#include "gpu/gl.h"

#include <string.h>

bool gl_load(GLADloadfunc find_function, Error *error) {
    const int version = gladLoadGL(find_function);
    if (!version)
        return FAIL(error, "no OpenGL context is current, or its functions cannot be loaded");
    return GLAD_GL_VERSION_4_5 ||
           FAIL(error, "OpenGL 4.5 is needed, but the driver offers %d.%d: update the graphics driver",
                GLAD_VERSION_MAJOR(version), GLAD_VERSION_MINOR(version));
}

bool gl_check(const char *doing, Error *error) {
    const GLenum code = glGetError();
    if (code == GL_NO_ERROR)
        return true;
    // A lost context reports errors for ever, so the draining is bounded.
    for (int i = 0; i < 16 && glGetError() != GL_NO_ERROR; i++)
        continue;
    if (code == GL_OUT_OF_MEMORY)
        return FAIL(error, "the GPU ran out of memory while %s: try a smaller size", doing);
    return FAIL(error, "OpenGL error 0x%04x while %s", code, doing);
}

const char *gl_string(GLenum name) {
    const GLubyte *string = glGetString(name);
    return string ? (const char *)string : "unknown";
}

int gl_integer(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

bool gl_is_llvmpipe(void) {
    return strstr(gl_string(GL_RENDERER), "llvmpipe") != NULL;
}

const void *gl_index_offset(int index) {
    return (const void *)(sizeof(GLuint) * (size_t)index); // NOLINT(performance-no-int-to-ptr)
}
