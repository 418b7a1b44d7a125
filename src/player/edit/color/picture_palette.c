// Weighted k-means in Oklab, over a histogram of the picture.
#include "player/edit/color/palettes.h"

#include "base/basics.h"
#include "base/oklch.h"
#include "gpu/picture_file.h"

#include <stdlib.h>

enum { BINS = 16 * 16 * 16, ROUNDS = 12 };

#define CHROMA_WEIGHT 12.0  // a vivid pixel counts about three times a gray one: accents make a palette
#define LEAST_DISTANCE 0.03 // between two colors that are worth telling apart

typedef struct {
    double color[3], weight;
} Cluster;

static void add(Cluster *sum, const double color[3], double weight) {
    for (int i = 0; i < 3; i++)
        sum->color[i] += weight * color[i];
    sum->weight += weight;
}

// Returns how many bins have pixels. Those come first, each with their mean in Oklab.
static int fill_bins(const Pixels *pixels, Cluster *bins) {
    const unsigned char *end = pixels->rgba + 4 * (size_t)pixels->width * (size_t)pixels->height;
    for (const unsigned char *pixel = pixels->rgba; pixel < end; pixel += 4)
        add(&bins[pixel[0] >> 4 << 8 | pixel[1] >> 4 << 4 | pixel[2] >> 4],
            (double[]){pixel[0], pixel[1], pixel[2]}, pixel[3]);
    int count = 0;
    for (int i = 0; i < BINS; i++) {
        Cluster bin = bins[i];
        if (bin.weight == 0)
            continue;
        for (int channel = 0; channel < 3; channel++)
            bin.color[channel] /= 255 * bin.weight;
        srgb_to_oklab(bin.color);
        bin.weight *= 1 + CHROMA_WEIGHT * hypot(bin.color[1], bin.color[2]);
        bins[count++] = bin;
    }
    return count;
}

static int nearest(const Cluster *centers, int count, const Cluster *bin, double *distance) {
    int found = 0;
    *distance = 1;
    for (int i = 0; i < count; i++) {
        const double *a = centers[i].color, *b = bin->color;
        const double way = hypot(a[0] - b[0], hypot(a[1] - b[1], a[2] - b[2]));
        if (i == 0 || way < *distance) {
            *distance = way;
            found = i;
        }
    }
    return found;
}

// Each center starts at the bin that the earlier ones serve worst. Returns how many there are.
static int seed_centers(const Cluster *bins, int bin_count, Cluster *centers) {
    for (int count = 0; count < PICTURE_PALETTE_COLORS; count++) {
        double worst = 0, distance;
        for (const Cluster *bin = bins; bin < bins + bin_count; bin++) {
            nearest(centers, count, bin, &distance);
            if (distance > LEAST_DISTANCE && bin->weight * distance * distance > worst) {
                worst = bin->weight * distance * distance;
                centers[count] = *bin;
            }
        }
        if (worst == 0)
            return count;
    }
    return PICTURE_PALETTE_COLORS;
}

static void move_centers(const Cluster *bins, int bin_count, Cluster *centers, int count) {
    Cluster sums[PICTURE_PALETTE_COLORS] = {0};
    double distance;
    for (const Cluster *bin = bins; bin < bins + bin_count; bin++)
        add(&sums[nearest(centers, count, bin, &distance)], bin->color, bin->weight);
    for (int i = 0; i < count; i++)
        for (int channel = 0; sums[i].weight > 0 && channel < 3; channel++)
            centers[i].color[channel] = sums[i].color[channel] / sums[i].weight;
}

static Gradient main_colors(const Cluster *bins, int bin_count) {
    Cluster centers[PICTURE_PALETTE_COLORS] = {0};
    Gradient palette = {.count = seed_centers(bins, bin_count, centers), .is_oklab = true};
    for (int round = 0; round < ROUNDS; round++)
        move_centers(bins, bin_count, centers, palette.count);
    for (int i = 0; i < palette.count; i++) {
        double *color = centers[i].color;
        oklab_to_srgb(color);
        palette.stops[i] = stop_rounded((Stop){0, {color[0], color[1], color[2], 1}});
    }
    gradient_sort_by_lightness(&palette);
    gradient_spread(&palette);
    return palette;
}

bool palette_from_picture(const char *path, Gradient *palette, Error *error) {
    Pixels pixels = {0};
    Cluster *bins = calloc(BINS, sizeof *bins);
    const bool ok = bins ? picture_file_read(path, &pixels, error) : FAIL_MEMORY(error);
    if (ok)
        *palette = main_colors(bins, fill_bins(&pixels, bins));
    free(pixels.rgba);
    free(bins);
    return ok && (palette->count >= 2 ||
                  FAIL(error, "%s: it has fewer than two colors, so it gives no palette", path));
}
