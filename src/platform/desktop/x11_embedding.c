#include "platform/desktop/x11_embedding.h"

#include <X11/Xatom.h>
#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <X11/extensions/shape.h>
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_WORDS = 1024, DEPTH_WITH_ALPHA = 32 };

#define ALL_DESKTOPS 0xFFFFFFFFUL
#define FULL_OPACITY 0xFFFFFFFFUL

struct X11Embedding {
    Display *display;
    Window root, host, window;
    X11Area area; // as last placed
    XErrorHandler previous_handler;
};

static X11Embedding *current; // for the error handler, which is given no pointer

static bool is_destroyed(const X11Embedding *embedding) {
    return embedding->window &&
           !XGetWindowAttributes(embedding->display, embedding->window, &(XWindowAttributes){0});
}

// Others' windows can go between any two requests, and a host takes ours with it, even in the middle of a
// swap. Xlib's own handler would end the process.
static int on_error(Display *display, XErrorEvent *event) {
    return display == current->display || is_destroyed(current) ? 0
                                                                : current->previous_handler(display, event);
}

static Atom atom(const X11Embedding *embedding, const char *name) {
    return XInternAtom(embedding->display, name, False);
}

typedef struct {
    unsigned long items[MOST_WORDS], count;
} Property;

// One of 32-bit words; empty if the window lacks it.
static Property property_of(const X11Embedding *embedding, Window window, const char *name) {
    Property property = {0};
    Atom type = None;
    int format = 0;
    unsigned long count = 0, left = 0;
    unsigned char *data = NULL;
    XGetWindowProperty(embedding->display, window, atom(embedding, name), 0, MOST_WORDS, False,
                       AnyPropertyType, &type, &format, &count, &left, &data);
    if (data && format == 32) {
        property.count = count;
        memcpy(property.items, data, count * sizeof *property.items);
    }
    XFree(data);
    return property;
}

static void add_word(const X11Embedding *embedding, const char *name, Atom type, unsigned long word) {
    XChangeProperty(embedding->display, embedding->window, atom(embedding, name), type, 32, PropModeAppend,
                    (const unsigned char *)&word, 1);
}

X11Embedding *x11_embedding_open(unsigned long host) {
    Display *display = XOpenDisplay(NULL);
    X11Embedding *embedding = display ? malloc(sizeof *embedding) : NULL;
    if (!embedding) {
        if (display)
            XCloseDisplay(display);
        return NULL;
    }
    *embedding = (X11Embedding){display, DefaultRootWindow(display), .host = host};
    current = embedding;
    embedding->previous_handler = XSetErrorHandler(on_error);
    if (host)
        XSelectInput(display, host, StructureNotifyMask);
    else
        XSelectInput(display, embedding->root,
                     StructureNotifyMask | SubstructureNotifyMask | PropertyChangeMask);
    return embedding;
}

void x11_embedding_close(X11Embedding *embedding) {
    if (!embedding)
        return;
    XCloseDisplay(embedding->display);
    XSetErrorHandler(embedding->previous_handler);
    current = NULL;
    free(embedding);
}

bool x11_embedding_area(const X11Embedding *embedding, X11Area *area) {
    XWindowAttributes host;
    if (!XGetWindowAttributes(embedding->display, embedding->host ? embedding->host : embedding->root, &host))
        return false;
    *area = (X11Area){0, 0, host.width, host.height};
    return host.class == InputOutput && host.root == embedding->root && !is_destroyed(embedding);
}

// One that has ended leaves its properties on the root, but not its own window.
static bool manager_has_desktop_layer(const X11Embedding *embedding) {
    const char *check = "_NET_SUPPORTING_WM_CHECK";
    const Window manager = property_of(embedding, embedding->root, check).items[0];
    const Property supported = property_of(embedding, embedding->root, "_NET_SUPPORTED");
    const Atom desktop = atom(embedding, "_NET_WM_WINDOW_TYPE_DESKTOP");
    for (unsigned long i = 0; i < supported.count; i++)
        if (supported.items[i] == desktop)
            return manager && property_of(embedding, manager, check).count;
    return false;
}

static void mark_as_desktop(const X11Embedding *embedding) {
    static const char *const STATES[] = {"_NET_WM_STATE_BELOW", "_NET_WM_STATE_STICKY",
                                         "_NET_WM_STATE_SKIP_TASKBAR", "_NET_WM_STATE_SKIP_PAGER", NULL};
    XDeleteProperty(embedding->display, embedding->window, atom(embedding, "_NET_WM_WINDOW_TYPE"));
    add_word(embedding, "_NET_WM_WINDOW_TYPE", XA_ATOM, atom(embedding, "_NET_WM_WINDOW_TYPE_DESKTOP"));
    add_word(embedding, "_NET_WM_DESKTOP", XA_CARDINAL, ALL_DESKTOPS);
    for (const char *const *state = STATES; *state; state++)
        add_word(embedding, "_NET_WM_STATE", XA_ATOM, atom(embedding, *state));
    XSetWMHints(embedding->display, embedding->window, &(XWMHints){.flags = InputHint, .input = False});
}

// With an empty input shape, the pointer and keys reach what lies behind.
static void refuse_input(const X11Embedding *embedding) {
    XShapeCombineRectangles(embedding->display, embedding->window, ShapeInput, 0, 0, NULL, 0, ShapeSet,
                            Unsorted);
}

unsigned long x11_window_id(struct GLFWwindow *window) {
    Window (*get_window)(struct GLFWwindow *) = NULL;
    *(void **)&get_window = dlsym(RTLD_DEFAULT, "glfwGetX11Window"); // a GLFW without X11 lacks it
    return get_window ? get_window(window) : 0;
}

void x11_embedding_attach(X11Embedding *embedding, struct GLFWwindow *window) {
    embedding->window = x11_window_id(window);
    if (!embedding->window)
        return;
    Display *display = embedding->display;
    refuse_input(embedding);
    XDeleteProperty(display, embedding->window, atom(embedding, "XdndAware"));
    // A manager with no desktop layer would tile or frame the window, so it is not told of it.
    if (embedding->host || !manager_has_desktop_layer(embedding))
        XChangeWindowAttributes(display, embedding->window, CWOverrideRedirect,
                                &(XSetWindowAttributes){.override_redirect = True});
    if (embedding->host)
        XReparentWindow(display, embedding->window, embedding->host, 0, 0);
    else
        mark_as_desktop(embedding);
    XSync(display, False);
}

// Lowered again once it is mapped, since a manager puts a new window at the top of its layer.
void x11_embedding_show(X11Embedding *embedding) {
    const bool is_on_root = !embedding->host || embedding->host == embedding->root;
    if (is_on_root)
        XLowerWindow(embedding->display, embedding->window);
    XMapWindow(embedding->display, embedding->window);
    if (is_on_root)
        XLowerWindow(embedding->display, embedding->window);
    XSync(embedding->display, False);
}

void x11_embedding_place(X11Embedding *embedding, X11Area area) {
    if (memcmp(&area, &embedding->area, sizeof area) == 0)
        return;
    embedding->area = area;
    XMoveResizeWindow(embedding->display, embedding->window, area.x, area.y, (unsigned)area.width,
                      (unsigned)area.height);
    XSync(embedding->display, False);
}

// The child of the root that holds the window: itself, or the manager's frame.
static Window top_level_of(const X11Embedding *embedding, Window window) {
    Window root = None, parent = None, *children = NULL;
    unsigned count = 0;
    XQueryTree(embedding->display, window, &root, &parent, &children, &count);
    XFree(children);
    return parent == root ? window : top_level_of(embedding, parent);
}

// Openbox gives its frame the input shape only when that changes.
bool x11_embedding_has_changed(X11Embedding *embedding) {
    bool has_changed = false;
    for (XEvent event; XPending(embedding->display); has_changed = true) {
        XNextEvent(embedding->display, &event);
        if (event.type == MapNotify && event.xmap.window == top_level_of(embedding, embedding->window))
            refuse_input(embedding);
    }
    return has_changed;
}

// Such as XSubtractRegion().
typedef int (*RegionOperation)(Region first, Region second, Region result);

static void combine(Region region, RegionOperation operation, X11Area area) {
    XRectangle rectangle = {(short)area.x, (short)area.y, (unsigned short)area.width,
                            (unsigned short)area.height};
    Region other = XCreateRegion();
    if (!other)
        return;
    XUnionRectWithRegion(&rectangle, other, other);
    operation(region, other, region);
    XDestroyRegion(other);
}

static X11Area area_of_words(const unsigned long *words, int x, int y) {
    return (X11Area){x + (int)words[0], y + (int)words[1], (int)words[2], (int)words[3]};
}

static void subtract_opaque_part(const X11Embedding *embedding, Window window, Region region) {
    XWindowAttributes its;
    if (!XGetWindowAttributes(embedding->display, window, &its) || its.map_state != IsViewable ||
        its.class != InputOutput)
        return;
    const Property opacity = property_of(embedding, window, "_NET_WM_WINDOW_OPACITY");
    if (opacity.count && (opacity.items[0] & FULL_OPACITY) != FULL_OPACITY)
        return;
    const int x = its.x + its.border_width, y = its.y + its.border_width;
    if (its.depth == DEPTH_WITH_ALPHA) {
        const Property opaque = property_of(embedding, window, "_NET_WM_OPAQUE_REGION");
        for (unsigned long i = 0; i + 4 <= opaque.count; i += 4)
            combine(region, XSubtractRegion, area_of_words(&opaque.items[i], x, y));
        return;
    }
    int count = 0, ordering = 0;
    XRectangle *parts = XShapeGetRectangles(embedding->display, window, ShapeBounding, &count, &ordering);
    for (int i = 0; parts && i < count; i++)
        combine(region, XSubtractRegion,
                (X11Area){x + parts[i].x, y + parts[i].y, parts[i].width, parts[i].height});
    XFree(parts);
}

// By geometry, since under a compositor the server calls every window unobscured. Only the work area counts,
// or a translucent panel would keep the wallpaper running behind a maximized window.
bool x11_embedding_is_covered(const X11Embedding *embedding, X11Area monitor) {
    Region seen = XCreateRegion();
    if (!seen)
        return false;
    combine(seen, XUnionRegion, monitor);
    combine(seen, XIntersectRegion, embedding->area);
    const Property work_area = property_of(embedding, embedding->root, "_NET_WORKAREA");
    const X11Area work = area_of_words(work_area.items, 0, 0);
    if (XRectInRegion(seen, work.x, work.y, (unsigned)work.width, (unsigned)work.height) && work.width)
        combine(seen, XIntersectRegion, work);

    const Window own = top_level_of(embedding, embedding->window);
    Window root = None, parent = None, *stack = NULL; // from the bottom
    unsigned count = 0;
    XQueryTree(embedding->display, embedding->root, &root, &parent, &stack, &count);
    for (unsigned i = count; i > 0 && stack[i - 1] != own && !XEmptyRegion(seen); i--)
        subtract_opaque_part(embedding, stack[i - 1], seen);
    XFree(stack);
    const bool is_covered = XEmptyRegion(seen);
    XDestroyRegion(seen);
    return is_covered;
}
