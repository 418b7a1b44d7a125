// For scripts/sanitize. What an unloaded driver's globals still pointed to would count as a leak with no
// name.
#include <dlfcn.h> // gives it C linkage also where the C++ compiler links

int dlclose(void *handle) {
    (void)handle;
    return 0;
}
