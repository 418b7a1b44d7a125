// Draws a preset, and writes it as a PPM picture:
//   cc picture.c $(pkg-config --cflags --libs noisescape) -o picture
//   ./picture lava > lava.ppm
#include <noisescape/noisescape.h>
#include <stdio.h>

enum { WIDTH = 320, HEIGHT = 180 };

int main(int argc, char **argv) {
    static unsigned char pixels[WIDTH * HEIGHT][4];
    static ns_frame frame; // all zero, in C and in C++
    frame.width = WIDTH;
    frame.height = HEIGHT;
    frame.seconds = 2.5;

    ns_error error;
    ns_preset *preset = ns_preset_open(argc > 1 ? argv[1] : "aurora", &error);
    ns_renderer *renderer = preset ? ns_renderer_create(NULL, &error) : NULL;
    const bool ok = renderer && ns_preset_set(preset, "noise.seed", "7", &error) &&
                    ns_render_pixels(renderer, preset, &frame, pixels, sizeof pixels, &error);
    ns_renderer_destroy(renderer);
    ns_preset_destroy(preset);
    if (!ok) {
        fprintf(stderr, "picture: %s\n", error.message);
        return 1;
    }
    printf("P6\n%d %d\n255\n", WIDTH, HEIGHT);
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        fwrite(pixels[i], 1, 3, stdout);
    return fflush(stdout) != 0 || ferror(stdout);
}
