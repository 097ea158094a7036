// The sine and the cosine, without the branches that make the C library's slow on the angles of a swinging pendulum.
//
// The angle is reduced by whole quarter turns, as Cody and Waite do it. The Taylor series of the sine or of the
// cosine is then summed. The result is within two units of its last place.

#include "kernel.h"

// They add up to a quarter turn. The first two have 33 bits, so that their products with a count of turns are exact.
static const double QUARTER_TURN[] = {0x1.921fb54400000p+0, 0x1.0b4611a600000p-34, 0x1.3198a2e037073p-69};
static const double LARGEST_ANGLE = 1e6;

// With z as the square of the angle r, these are the terms of (sin(r)/r - 1)/z and (cos(r) - 1)/z. There is a row for
// each way in which two angles can need the one or the other.
enum { TERM_COUNT = 8 };
static Pair terms[4][TERM_COUNT];

__attribute__((constructor)) static void make_terms(void) {
    for (int row = 0; row < 4; row++) {
        for (int side = 0; side < 2; side++) {
            double divisor = 1;
            for (int k = 0, power = row >> side & 1 ? 2 : 3; k < TERM_COUNT; k++, power += 2)
                terms[row][k][side] = 1 / (divisor *= -power * (power - 1));
        }
    }
}

// The sines of the angles plus so many quarter turns.
static inline Pair turned_sines(Pair angles, int quarters) {
    // Adding this rounds to a whole number, and leaves that number in the lowest bits.
    const double rounder = 0x1.8p52;
    Pair rounded = angles * M_2_PI + rounder, counts = rounded - rounder;
    Pair r = angles - counts * QUARTER_TURN[0] - counts * QUARTER_TURN[1] - counts * QUARTER_TURN[2], z = r * r;
    Bits turns = (Bits)rounded + quarters, are_odd = turns << 63 >> 63;
    const Pair *own = terms[bits_of(are_odd)];
    Pair z2 = z * z, low = own[0] + z * own[1] + z2 * (own[2] + z * own[3]);
    Pair high = own[4] + z * own[5] + z2 * (own[6] + z * own[7]);
    Pair leading = (Pair)((((Bits)(Pair){1, 1} & are_odd) | ((Bits)r & ~are_odd)) ^ (turns & 2) << 62);
    return leading + leading * z * (low + z2 * z2 * high);
}

static inline bool is_small(double angle) { return fabs(angle) < LARGEST_ANGLE; }
static inline bool are_small(Pair angles) { return are_both((Bits)(sizes_of(angles) < LARGEST_ANGLE)); }

EXPORT("sin") double quick_sin(double angle) {
    return is_small(angle) ? turned_sines((Pair){angle, angle}, 0)[0] : sin(angle);
}
EXPORT("cos") double quick_cos(double angle) {
    return is_small(angle) ? turned_sines((Pair){angle, angle}, 1)[0] : cos(angle);
}

// These give the very same numbers for two runs at once.
EXPORT("sines") Pair sines(Pair angles) {
    if (are_small(angles)) return turned_sines(angles, 0);
    return (Pair){quick_sin(angles[0]), quick_sin(angles[1])};
}
EXPORT("cosines") Pair cosines(Pair angles) {
    if (are_small(angles)) return turned_sines(angles, 1);
    return (Pair){quick_cos(angles[0]), quick_cos(angles[1])};
}
