// Notice cheaply, step by step, that a run may need a second look with finer tolerances.

#include "kernel.h"

// A state leaves a rest gently if it first moves by less than so many times its stillness. A rest lasts this share of
// the run at least.
static const double GENTLY = 100, SHORTEST_REST = (FEWEST_LOOKS_STILL + 1.0) / REST_LOOKS;

// Whether the step from `before` has taken a state well above a floor that it had sunk to, or a deep state as low as
// numbers go. dips.py then judges.
static bool may_be_lost_in_a_dip(Job *job, const double *before) {
    Tolerance *tolerance = job->tolerance;
    for (int i = 0; i < job->size; i++) {
        double level = larger(fabs(before[i]), fabs(job->x[i]));
        if (level >= SUNK * (tolerance->share * tolerance->peaks[i] + LEAST_FLOOR) && !tolerance->sunk_below[i]) {
            tolerance->steps_sunk[i] = 0;  // This is by far the commonest case.
            continue;
        }
        if (tolerance->peaks[i]) job->first_doubt = smaller(job->first_doubt, job->step.t);
        double sunk = SUNK * (floor_by_size(tolerance, i) + LEAST_FLOOR);
        tolerance->steps_sunk[i] = level < sunk && sunk < tolerance->peaks[i] ? tolerance->steps_sunk[i] + 1 : 0;
        if (tolerance->steps_sunk[i] >= FEWEST_STEPS_SUNK) tolerance->sunk_below[i] = sunk;
        if (tolerance->sunk_below[i] && (tolerance->is_deep[i] || level > RETURNED * tolerance->sunk_below[i]))
            return true;
    }
    return false;
}

// Whether a state has gone far from a value at which it had come to rest, having set off gently. rests.py then judges.
// A state is anchored anew whenever it has moved. Its first anchor is 0, and what it does from the start is no rest.
static bool has_left_a_rest(Job *job, double h) {
    Tolerance *tolerance = job->tolerance;
    if (tolerance->rtol > ROUGHEST_RTOL) return false;
    for (int i = 0; i < job->size; i++) {
        double x = job->x[i], anchor = tolerance->anchors[i], still = STILL * tolerance->rtol * fabs(anchor);
        if (fabs(x - anchor) <= still) {
            tolerance->anchored_for[i] += h;
            continue;
        }
        tolerance->anchors[i] = x;
        if (!tolerance->anchored_for[i] && !tolerance->rests[i]) continue;  // This is by far the commonest case.
        bool has_moved = tolerance->highest[i] - tolerance->lowest[i] > 2 * GENTLY * still;
        bool has_rested = has_moved && tolerance->anchored_for[i] + h > SHORTEST_REST * span_of(job);
        bool was_still = tolerance->anchored_for[i] > 0, is_gentle = fabs(x - anchor) < GENTLY * still;
        if (was_still && !is_gentle) tolerance->rests[i] = 0;
        if (was_still && is_gentle && has_rested) {
            tolerance->rests[i] = anchor;
            job->first_doubt = smaller(job->first_doubt, job->step.t - tolerance->anchored_for[i]);
        }
        double rest = tolerance->rests[i];
        if (rest && fabs(x - rest) > AWAY * STILL * tolerance->rtol * fabs(rest)) return true;
        tolerance->anchored_for[i] = 0;
    }
    return false;
}

// Whoever has set atol or a fixed step wants to see what that gives.
bool may_need_second_look(Job *job) {
    if (job->tolerance->atol >= 0 || has_fixed_step(job)) return false;
    return may_be_lost_in_a_dip(job, power(&job->step, 0)) || has_left_a_rest(job, job->step.h);
}
