#include "model/stride.h"

#include <stdlib.h>

enum { SAMPLES = 97, SOLE_POINTS = 4 }; // a prime, so as not to keep time with the steps of a long motion

#define MOMENT (1 / 60.0) // seconds over which a speed is taken
#define SLOWEST 0.05      // legs a second; anything slower is standing
#define TOUCHING 0.01     // legs above the usual height of the lowest point

typedef struct {
    double height, speed;
} Contact;

static void find_soles(Gait *gait, const Humanoid *body, double phase, vec3s points[SOLE_POINTS]) {
    const mat4s *skins = gait_pose(gait, phase).skins;
    for (int i = 0; i < SOLE_POINTS; i++) {
        const HumanoidSide *side = &body->sides[i / 2];
        points[i] = glms_mat4_mulv3(skins[side->ankle], i % 2 ? side->toe : side->heel, 1);
    }
}

// Of the lowest heel or toe.
static Contact contact_at(Gait *gait, const Humanoid *body, double phase) {
    vec3s before[SOLE_POINTS], after[SOLE_POINTS];
    find_soles(gait, body, phase, before);
    find_soles(gait, body, phase + MOMENT / gait_seconds(gait), after);
    int lowest = 0;
    for (int i = 1; i < SOLE_POINTS; i++)
        if (before[i].y + after[i].y < before[lowest].y + after[lowest].y)
            lowest = i;
    return (Contact){(before[lowest].y + after[lowest].y) / 2, (before[lowest].z - after[lowest].z) / MOMENT};
}

static int by_height(const void *first, const void *second) {
    const Contact *a = first, *b = second;
    return (a->height > b->height) - (a->height < b->height);
}

static int by_speed(const void *first, const void *second) {
    const Contact *a = first, *b = second;
    return (a->speed > b->speed) - (a->speed < b->speed);
}

// Leaves out the moments when both feet are in the air, as in a run, and then averages the middle half of the
// speeds, since a foot that skims the ground on its way forward can be the lowest.
double stride_measure(Gait *gait, const Humanoid *body) {
    Contact contacts[SAMPLES];
    for (int i = 0; i < SAMPLES; i++)
        contacts[i] = contact_at(gait, body, (double)i / SAMPLES);
    qsort(contacts, SAMPLES, sizeof *contacts, by_height);
    int count = SAMPLES / 2;
    while (count < SAMPLES &&
           contacts[count].height < contacts[SAMPLES / 2].height + TOUCHING * body->leg_length)
        count++;
    qsort(contacts, (size_t)count, sizeof *contacts, by_speed);
    const int first = count / 4, end = count - first;
    double speed = 0;
    for (int i = first; i < end; i++)
        speed += contacts[i].speed / (end - first);
    return speed > SLOWEST * body->leg_length ? speed * gait_seconds(gait) : 0;
}
