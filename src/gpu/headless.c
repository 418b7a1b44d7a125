#include "gpu/headless.h"

#include "gpu/gl.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <stdlib.h>
#include <string.h>

struct Headless {
    EGLDisplay display;
    EGLContext context;
};

static void close_display(Headless *headless) {
    eglMakeCurrent(headless->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    if (headless->context)
        eglDestroyContext(headless->display, headless->context);
    eglTerminate(headless->display);
    *headless = (Headless){0};
}

static bool open_display(Headless *headless, EGLenum platform, void *device) {
    // clang-format off
    static const EGLint WANTED[] = {
        EGL_CONTEXT_MAJOR_VERSION, 4,
        EGL_CONTEXT_MINOR_VERSION, 5,
        EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
        EGL_NONE,
    };
    // clang-format on
    headless->display = eglGetPlatformDisplay(platform, device, NULL);
    if (!headless->display || !eglInitialize(headless->display, NULL, NULL))
        return false;
    if (eglBindAPI(EGL_OPENGL_API))
        headless->context = eglCreateContext(headless->display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, WANTED);
    if (headless->context &&
        eglMakeCurrent(headless->display, EGL_NO_SURFACE, EGL_NO_SURFACE, headless->context))
        return true;
    close_display(headless);
    return false;
}

// The device platform is the only way to a GPU on a server without a display.
static bool open_hardware(Headless *headless) {
    const PFNEGLQUERYDEVICESEXTPROC list = (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    const PFNEGLQUERYDEVICESTRINGEXTPROC describe =
        (PFNEGLQUERYDEVICESTRINGEXTPROC)eglGetProcAddress("eglQueryDeviceStringEXT");
    EGLDeviceEXT devices[16];
    EGLint count = 0;
    if (!list || !describe || !list(16, devices, &count))
        return false;
    for (int i = 0; i < count; i++) {
        const char *extensions = describe(devices[i], EGL_EXTENSIONS);
        const bool is_software = extensions && strstr(extensions, "EGL_MESA_device_software");
        if (!is_software && open_display(headless, EGL_PLATFORM_DEVICE_EXT, devices[i]))
            return true;
    }
    return false;
}

Headless *headless_create(Error *error) {
    Headless *headless = calloc(1, sizeof *headless);
    if (!headless)
        error_set(error, "out of memory");
    else if (!open_hardware(headless) && !open_display(headless, EGL_PLATFORM_SURFACELESS_MESA, NULL))
        error_set(error, "no driver offers OpenGL 4.5 through EGL: update the graphics driver, or install "
                         "Mesa's software renderer (libegl-mesa0 and libgl1-mesa-dri)");
    else if (gl_load(eglGetProcAddress, error))
        return headless;
    headless_destroy(headless);
    return NULL;
}

void headless_destroy(Headless *headless) {
    if (headless && headless->context)
        close_display(headless);
    free(headless);
}
