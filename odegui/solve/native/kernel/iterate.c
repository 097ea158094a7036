// Runs of a map.

#include "kernel.h"

EXPORT("iterate") void iterate(void) {
    const Iteration *it = argument;
    double next[it->size], *kept = it->kept;
    for (int run = 0; run < it->count; run++) {
        double *constants = it->inputs + run * (it->constant_count + it->size), *x = constants + it->constant_count;
        copy(it->constants, constants, it->constant_count);
        it->bind(it->constants);
        for (int step = 0; step < it->steps; step++) {
            // A run that has lost its value stays without one.
            if (all_finite(x, it->size)) it->following(it->t + step, x, it->constants, next), copy(x, next, it->size);
            if (kept) copy(kept, x, it->size), kept += it->size;
        }
    }
}
