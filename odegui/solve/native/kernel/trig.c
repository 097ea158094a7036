// The sine and the cosine, without the branches that make the C library's slow on the angles of a swinging pendulum.
//
// The angle is reduced by whole steps of a table, as Cody and Waite do it. What is left is so small that three terms
// of each Taylor series turn the table's entry by it. The result is within two units of its last place.

#include "kernel.h"

enum { STEPS = 1024, QUARTER = STEPS / 4 };
// They add up to a step. The first three have 25 bits, so that their products with a count of steps are exact.
static const double STEP[] = {0x1.921fb5p-8, 0x1.110b46p-34, 0x1.1a6263p-62, 0x1.8a2e03707344ap-89};
static const double LARGEST_ANGLE = 1e6;

// The sine and the cosine of each whole step.
static Pair table[STEPS];

// The terms of a Taylor series after its first, as a share of that. It is a sine's if that has the power 1, and a
// cosine's if 0.
static double later_terms(double angle, int first_power) {
    double sum = 0, z = angle * angle;
    for (int power = 18 + first_power; power > first_power; power -= 2) sum = -z / (power * (power - 1)) * (1 + sum);
    return sum;
}

// Each angle is kept in two parts, since its rounding would show in the last place of its sine.
__attribute__((constructor)) static void make_table(void) {
    for (int k = 0; k <= QUARTER / 2; k++) {
        double rough = k * STEP[0], rest = k * (STEP[1] + STEP[2]), angle = rough + rest;
        double sine = rough + (rest + angle * later_terms(angle, 1)), cosine = 1 + later_terms(angle, 0);
        table[k] = (Pair){sine, cosine};
        table[QUARTER - k] = (Pair){cosine, sine};
    }
    for (int k = QUARTER + 1; k < STEPS; k++) table[k] = (Pair){table[k - QUARTER][1], -table[k - QUARTER][0]};
}

typedef struct {
    Pair sines, cosines;
} Turn;

static inline __attribute__((always_inline)) Turn turn_of(Pair angles) {
    // Adding this rounds to a whole number, and leaves that number in the lowest bits.
    const double rounder = 0x1.8p52;
    Pair rounded = angles * (QUARTER * M_2_PI) + rounder, counts = rounded - rounder;
    Pair r = angles - counts * STEP[0] - counts * STEP[1] - counts * STEP[2] - counts * STEP[3], z = r * r;
    Pair first = table[((Bits)rounded)[0] & (STEPS - 1)], second = table[((Bits)rounded)[1] & (STEPS - 1)];
    Pair sine = {first[0], second[0]}, cosine = {first[1], second[1]};
    Pair across = r + r * z * (z * (1.0 / 120) - 1.0 / 6), back = z * (z * (1.0 / 24) - 0.5);
    return (Turn){sine + (cosine * across + sine * back), cosine + (cosine * back - sine * across)};
}

static inline bool is_small(double angle) { return fabs(angle) < LARGEST_ANGLE; }

EXPORT("sin") double quick_sin(double angle) {
    return is_small(angle) ? turn_of((Pair){angle, angle}).sines[0] : sin(angle);
}
EXPORT("cos") double quick_cos(double angle) {
    return is_small(angle) ? turn_of((Pair){angle, angle}).cosines[0] : cos(angle);
}

// Fill in each wave from its angles. It gets the very numbers that the two functions above give.
EXPORT("waves") void fill_waves(Wave *waves, int count) {
    Pair largest = {0, 0};
    for (Wave *each = waves; each < waves + count; each++) {
        largest = larger_of(largest, sizes_of(*(Pair *)each->angle));
        Turn turn = turn_of(*(Pair *)each->angle);
        *(Pair *)each->sin = turn.sines, *(Pair *)each->cos = turn.cosines;
    }
    if (is_small(largest[0]) && is_small(largest[1])) return;
    for (Wave *each = waves; each < waves + count; each++)
        for (int i = 0; i < 2; i++) each->sin[i] = quick_sin(each->angle[i]), each->cos[i] = quick_cos(each->angle[i]);
}
