// The sine and the cosine, without the branches that make the C library's slow on the angles of a swinging pendulum.
//
// The angle is reduced by whole quarter turns, as Cody and Waite do it. The Taylor series of both functions are then
// summed side by side, and one is chosen. The result is within two units of its last place.

#include "kernel.h"

// They add up to a quarter turn. The first two have 33 bits, so that their products with a count of turns are exact.
static const double QUARTER_TURN[] = {0x1.921fb54400000p+0, 0x1.0b4611a600000p-34, 0x1.3198a2e037073p-69};
static const double LARGEST_ANGLE = 1e6;

// With z as the square of the angle r, these are the terms of (sin(r)/r - 1)/z and (cos(r) - 1)/z.
static const Pair TERMS[] = {
    {-1 / 6.0, -1 / 2.0},
    {1 / 120.0, 1 / 24.0},
    {-1 / 5040.0, -1 / 720.0},
    {1 / 362880.0, 1 / 40320.0},
    {-1 / 39916800.0, -1 / 3628800.0},
    {1 / 6227020800.0, 1 / 479001600.0},
    {-1 / 1307674368000.0, -1 / 87178291200.0},
    {1 / 355687428096000.0, 1 / 20922789888000.0},
};

// The sine of the angle plus so many quarter turns.
static inline double turned_sine(double angle, int quarters) {
    // Adding this rounds to a whole number, and leaves that number in the lowest bits.
    const double rounder = 0x1.8p52;
    union {
        double value;
        long long bits;
    } rounded = {angle * M_2_PI + rounder};
    double count = rounded.value - rounder;
    double r = angle - count * QUARTER_TURN[0] - count * QUARTER_TURN[1] - count * QUARTER_TURN[2];
    double z = r * r, z2 = z * z;
    Pair low = TERMS[0] + z * TERMS[1] + z2 * (TERMS[2] + z * TERMS[3]);
    Pair high = TERMS[4] + z * TERMS[5] + z2 * (TERMS[6] + z * TERMS[7]);
    Pair leading = {r, 1}, both = leading + leading * z * (low + z2 * z2 * high);
    double in_each_quarter[] = {both[0], both[1], -both[0], -both[1]};
    return in_each_quarter[(rounded.bits + quarters) & 3];
}

EXPORT("sin") double quick_sin(double angle) {
    return fabs(angle) < LARGEST_ANGLE ? turned_sine(angle, 0) : sin(angle);
}
EXPORT("cos") double quick_cos(double angle) {
    return fabs(angle) < LARGEST_ANGLE ? turned_sine(angle, 1) : cos(angle);
}
