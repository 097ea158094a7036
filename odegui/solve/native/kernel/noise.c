// White noise, as the slope of a Brownian path that depends on nothing but the seed and the source.
//
// The path's rise over a span is shared between its two halves by a draw of their own (Levy's construction). Spans are
// powers of two, so a finer cell adds detail to the same path. The noise is the mean slope in each cell, with straight
// lines between the middles of the cells. Such smooth noise tends to Stratonovich's integral (Wong and Zakai).

#include <stdint.h>

#include "kernel.h"

// A span so many halvings above a cell has no share in it that could be seen.
enum { DEPTH = 64 };
// So many paths are kept, each with the spans around the time that was last asked for.
enum { PATHS = 512, STRIDE_OF_SEEDS = 37 };

typedef struct {
    double seed, source, cell;
    uint64_t key;
    int64_t spans[DEPTH], corner;
    double rises[DEPTH], slopes[2];
} Path;

static Path paths[PATHS];

// The finisher of Steele, Lea and Flood's SplitMix64.
static uint64_t stirred(uint64_t bits) {
    bits += 0x9e3779b97f4a7c15u;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebu;
    return bits ^ bits >> 31;
}

// A normal deviate, by Marsaglia's polar method.
static double deviate(uint64_t bits) {
    for (;;) {
        bits = stirred(bits);
        double u = ((int32_t)bits + 0.5) * 0x1p-31, v = ((int32_t)(bits >> 32) + 0.5) * 0x1p-31, square = u * u + v * v;
        if (square < 1) return u * sqrt(-2 * log(square) / square);
    }
}

// That of the path over one of the spans that are 2^level cells long.
static double rise(Path *path, int level, int64_t span) {
    if (path->spans[level] == span) return path->rises[level];
    int exponent = ilogb(path->cell) + level;
    double own = deviate(stirred(path->key + exponent) ^ (span >> 1)) * sqrt(ldexp(0.5, exponent));
    double whole = level + 1 < DEPTH ? rise(path, level + 1, span >> 1) : 0;
    path->spans[level] = span;
    return path->rises[level] = whole / 2 + (span & 1 ? -own : own);
}

EXPORT("noise") double noise(double seed, double source, double cell, double elapsed) {
    double place = larger(elapsed / cell - 0.5, 0);
    if (!(place < 0x1p52)) return NAN;
    Path *path = paths + ((uint64_t)(int64_t)seed * STRIDE_OF_SEEDS + (uint64_t)source) % PATHS;
    if (path->seed != seed || path->source != source || path->cell != cell) {
        *path = (Path){seed, source, cell, stirred(stirred((int64_t)seed) + (uint64_t)source), .corner = -2};
        memset(path->spans, -1, sizeof path->spans);
    }
    // A time on a corner counts to the cell that was last used.
    int64_t corner = place == path->corner + 1 && path->corner >= 0 ? path->corner : (int64_t)place;
    if (corner != path->corner) {
        path->slopes[0] = rise(path, 0, corner) / cell;
        path->slopes[1] = rise(path, 0, corner + 1) / cell;
        path->corner = corner;
    }
    double share = place - corner;
    return (1 - share) * path->slopes[0] + share * path->slopes[1];
}

EXPORT("draw") void draw(void) {
    const Drawing *it = argument;
    for (int i = 0; i < it->count; i++) {
        const double *point = it->points + 4 * i;
        it->results[i] = noise(point[0], point[1], point[2], point[3]);
    }
}

// The first corner of the noise that lies clearly after the job's time.
double next_corner(const Job *job) {
    double origin = job->tolerance->t_start + job->cell / 2;
    return origin + job->cell * (floor((job->t + smaller(instant(job, job->t), job->cell / 2) - origin) / job->cell) + 1);
}
