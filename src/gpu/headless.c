#include "gpu/headless.h"

#include "gpu/current_context.h"

#include <EGL/eglext.h>
#include <stdlib.h>
#include <string.h>

struct Headless {
    EGLDisplay display;
    EGLContext context;
    bool is_entered;
    CurrentContext before;
};

bool headless_enter(Headless *headless, Error *error) {
    headless->before = current_context_release();
    headless->is_entered = eglBindAPI(EGL_OPENGL_API) && eglMakeCurrent(headless->display, EGL_NO_SURFACE,
                                                                        EGL_NO_SURFACE, headless->context);
    if (headless->is_entered)
        return true;
    error_set(error, "EGL error 0x%04x: the context is lost, as after eglTerminate(): create a new renderer",
              (unsigned)eglGetError());
    current_context_restore(&headless->before);
    return false;
}

void headless_leave(Headless *headless) {
    eglMakeCurrent(headless->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    current_context_restore(&headless->before);
    headless->is_entered = false;
}

// The display is never terminated: EGL gives the whole process the same one, and keeps no count of its users.
static void close_context(Headless *headless) {
    if (headless->is_entered)
        headless_leave(headless);
    if (headless->context)
        eglDestroyContext(headless->display, headless->context);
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
    const EGLenum api = eglQueryAPI();
    if (eglBindAPI(EGL_OPENGL_API))
        headless->context = eglCreateContext(headless->display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, WANTED);
    eglBindAPI(api);
    Error ignored; // the next device is tried
    if (headless->context && headless_enter(headless, &ignored))
        return true;
    close_context(headless);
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

// Mesa warns on standard error of every device that it tries and cannot use. Only this variable stops that,
// and it is read once, with the first display.
static bool open_quietly(Headless *headless) {
    const bool hushes = !getenv("EGL_LOG_LEVEL") && setenv("EGL_LOG_LEVEL", "fatal", 0) == 0;
    const bool ok = open_hardware(headless) || open_display(headless, EGL_PLATFORM_SURFACELESS_MESA, NULL);
    if (hushes)
        unsetenv("EGL_LOG_LEVEL");
    return ok;
}

GLADapiproc headless_find_function(const char *name) {
    return eglGetProcAddress(name);
}

Headless *headless_create(Error *error) {
    Headless *headless = calloc(1, sizeof *headless);
    if (!headless)
        error_set(error, "out of memory");
    else if (!open_quietly(headless))
        error_set(error, "no driver offers OpenGL 4.5 through EGL: update the graphics driver, or install "
                         "Mesa's software renderer (libegl-mesa0 and libgl1-mesa-dri)");
    else if (gl_load(headless_find_function, error))
        return headless;
    headless_destroy(headless);
    return NULL;
}

void headless_destroy(Headless *headless) {
    if (headless)
        close_context(headless);
    free(headless);
}
