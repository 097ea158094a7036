// Follow each watched function from step to step, and note where it changes sides.
//
// A change of sign stays pending until the value leaves the band of noise, and is forgotten if it turns back.

#include "kernel.h"

// A share of the band of noise, and two tolerances. A crossing that gets no deeper is the solver's own error.
static const double GRAZING = 0.02;
// The place where a value left the band is needed only to within this factor of its distance from the zero.
static const double CLOSING_IN = 4;
// Most steps have far fewer crossings than this. It leaves room for more among those found.
enum { CROWD = 64 };

void begin_scans(Job *job) {
    set_band_floors(job->tolerance);
    for (Watch *watch = job->watches; watch < job->watches + job->watch_count; watch++) {
        watch->scanned_side = watch->lean = watch->side;
        watch->is_pending = watch->is_touched = watch->seen = watch->fired = 0;
        watch->lingers_from = watch->grazed_at = watch->pending_graze_at = INFINITY;
        watch->cleared_at = watch->lifted_at = watch->role == CLOCK ? -INFINITY : INFINITY;
        if (watch->role == CLOCK || watch->is_held) continue;
        Probe probe = probe_of(watch);
        double start = read_value(job, &probe, job->t, job->x).value;
        watch->offset = start * watch->side < 0 || (!watch->side && isfinite(start)) ? start : 0;
        watch->start_height = larger((start - watch->offset) * watch->side, 0);
    }
}

static void drop_pending(Watch *watch) {
    watch->grazed_at = smaller(watch->grazed_at, watch->pending_graze_at);
    watch->pending_graze_at = INFINITY;
    watch->is_pending = false;
}

// Make the watch's crossing one at the fraction `s`, with nothing else known of it.
static Crossing *begin_crossing(Job *job, Watch *watch, int side, Passage passage, double s) {
    double t = time_in(&job->step, s);
    *watch->pending = (Crossing){watch - job->watches, side, passage, 0, false, t, NAN, NAN, NAN};
    state_in(job, s, state_of(job, watch->pending, AT_CROSSING));
    return watch->pending;
}

static double add_place(Job *job, Crossing *crossing, Place place, double s) {
    state_in(job, s, state_of(job, crossing, place));
    return time_in(&job->step, s);
}

// An event is placed just before its zero, so that a ball is never below its floor. A switch is placed just after,
// where its new branch has a value.
static void begin_pending(Job *job, Watch *watch, const Probe *probe, double low, double high) {
    watch->is_pending = true;
    watch->pending_from = low;
    find_boundary(job, probe, watch->lean, &low, &high);
    Passage passage = !watch->scanned_side ? DEPARTURE : is_continuous(job, probe, low) ? ZERO : JUMP;
    Crossing *crossing =
        begin_crossing(job, watch, watch->lean, passage, watch->role != EVENTS || passage == JUMP ? high : low);
    crossing->step_end = add_place(job, crossing, AT_STEP_END, 1);
    if (passage == JUMP) crossing->jumped_at = add_place(job, crossing, BEFORE_JUMP, low);
}

// The value is beyond the band at `s`.
static void confirm(Job *job, Watch *watch, const Probe *probe, double s) {
    if (watch->cleared_at == INFINITY) {  // Go back to about where it left the band.
        double since = watch->pending_from, nearer;
        while (s > (nearer = since + (s - since) / CLOSING_IN) && nearer > since) {
            Reading reading = read_in_step(job, probe, nearer);
            if (!(reading.value * watch->lean > reading.band)) break;
            s = nearer;
        }
        watch->pending->under_way_at = add_place(job, watch->pending, UNDER_WAY, s);
    }
    watch->scanned_side = watch->lean;
    watch->is_pending = watch->fits = 0;
    watch->pending_graze_at = INFINITY;
    note(job, watch->pending);
}

// A stretch of exact zeros puts a comparison on the side that equality gives.
static bool reaches_plateau(Job *job, Watch *watch, const Outline *outline) {
    int side = watch->is_barrier ? 0 : watch->side_at_zero;
    const Reading *first = outline->readings, *last = first + outline->count - 1;
    if (!side || side == watch->scanned_side || !(first->s < last->s)) return false;
    for (const Reading *each = first; each <= last; each++)
        if (each->value != 0) return false;
    drop_pending(watch);
    watch->scanned_side = watch->lean = side;
    Crossing *crossing = begin_crossing(job, watch, side, JUMP, first->s);
    crossing->jumped_at = add_place(job, crossing, BEFORE_JUMP, watch->previous);
    note(job, crossing);
    return true;
}

static void walk(Job *job, Watch *watch, const Outline *outline) {
    Probe probe = probe_of(watch);
    for (const Reading *here = outline->readings; here < outline->readings + outline->count; here++) {
        double previous = watch->previous, size = fabs(here->value), t = time_in(&job->step, here->s);
        watch->previous = here->s;
        if (isnan(size)) continue;
        int lean = size ? sign_of(here->value) : watch->scanned_side;
        if (lean != watch->lean) {
            watch->lean = lean;
            drop_pending(watch);
            if (lean != watch->scanned_side) begin_pending(job, watch, &probe, previous, here->s);
        }
        if (!watch->is_pending) {
            if (size > here->band) watch->is_touched = false, watch->cleared_at = smaller(watch->cleared_at, t);
            if (size > watch->start_height + here->rounding) watch->lifted_at = smaller(watch->lifted_at, t);
        } else if (size > here->band) {
            confirm(job, watch, &probe, here->s);
            if (watch->pending->t > job->until || job->interrupted_by == watch - job->watches) {
                watch->reached = INFINITY;
                return;
            }
        } else if (size > here->rounding + GRAZING * here->band && watch->scanned_side) {
            watch->pending_graze_at = smaller(watch->pending_graze_at, t);
        }
    }
}

// Whether the one fit has shown all that the function does in this step.
static bool is_settled_by(Screening seen, Watch *watch, double t) {
    if (seen.side && seen.side == watch->scanned_side && seen.is_clear) {
        drop_pending(watch);
        watch->lean = seen.side;
        watch->is_touched = false;
        watch->cleared_at = smaller(watch->cleared_at, t);
        watch->lifted_at = smaller(watch->lifted_at, t);
        return true;
    }
    if (seen.is_faint && watch->cleared_at < INFINITY) watch->lingers_from = smaller(watch->lingers_from, t);
    return seen.side && seen.side == watch->lean && seen.is_faint && watch->lifted_at < INFINITY;
}

// Find the functions that need a closer look in the step that has just been taken.
void screen_step(Job *job) {
    double states[NODE_COUNT * job->step.width];
    bool has_even_nodes = false, has_odd_nodes = false;
    for (Watch *watch = job->watches; watch < job->watches + job->watch_count; watch++) {
        watch->reached = watch->is_held ? INFINITY : 0;
        if (watch->role == CLOCK || watch->is_held) continue;
        if (!has_even_nodes) {
            set_band_floors(job->tolerance);
            states_at_nodes(job, 0, 1, 0, states);
            has_even_nodes = true;
        }
        Probe probe = probe_of(watch);
        Screening seen = {watch->scanned_side, true, false};
        if (!is_far_from_zero(job, &probe, watch->scanned_side, states)) {
            if (!has_odd_nodes) states_at_nodes(job, 0, 1, 1, states);
            has_odd_nodes = true;
            seen = screen(job, &probe, states);
        }
        if (is_settled_by(seen, watch, job->step.t)) watch->reached = INFINITY;
        watch->previous = watch->pending_from = watch->smooth_until = watch->next_smooth = 0;
        watch->fits = 0;
    }
}

// A tick that falls on the end of the stretch, to rounding, is put there.
static void next_tick(Job *job, Watch *clock) {
    const Step *step = &job->step;
    double due = tick_of(job, clock, clock->scanned_side + 1);
    if (step->end == job->bound && fabs(due - step->end) <= instant(job, due)) due = step->end;
    if (due > smaller(step->end, job->until) || !find_coefficients(job)) {
        clock->reached = INFINITY;
        return;
    }
    job->work_left--;
    clock->scanned_side++;
    begin_crossing(job, clock, clock->scanned_side, ZERO, (due - step->t) / step->h);
    clock->pending->t = due;
    note(job, clock->pending);
    if (job->interrupted_by == clock - job->watches) clock->reached = INFINITY;
}

static void scan_piece(Job *job, Watch *watch) {
    Outline outline;
    if (!watch->is_pending && time_in(&job->step, watch->previous) > job->until) {
        watch->reached = INFINITY;
    } else if (!next_outline(job, watch, &outline)) {
        double x[job->step.width], s = watch->seen ? larger((watch->pending->t - job->step.t) / job->step.h, 0) : 0;
        state_in(job, s, x);
        end_stretch_at(job, time_in(&job->step, s), x, -1, UNRESOLVABLE);
        watch->reached = INFINITY;
    } else if (reaches_plateau(job, watch, &outline)) {
        watch->previous = outline.readings[outline.count - 1].s;
    } else {
        walk(job, watch, &outline);
    }
}

// The time before which a watch's scan of the step can find nothing more.
static double scanned_until(const Job *job, const Watch *watch) {
    if (watch->reached == INFINITY) return INFINITY;
    return watch->seen ? larger(watch->pending->t, job->step.t) : job->step.t;
}

static Watch *hindmost_watch(Job *job) {
    Watch *hindmost = job->watches;
    for (Watch *watch = job->watches; watch < job->watches + job->watch_count; watch++)
        if (scanned_until(job, watch) < scanned_until(job, hindmost)) hindmost = watch;
    return hindmost;
}

// Go on with the scan of the step. False if the kernel has to return first. The watches that can interrupt come
// first, so that markers are not followed far past an interruption. In a crowded step the scans keep abreast, so that
// their crossings can be listed on the way.
bool scan_step(Job *job) {
    for (Watch *watch = job->watches; watch < job->watches + job->watch_count; watch++) {
        while (watch->reached < INFINITY) {
            if (job->work_left <= 0 || is_choked(job) || is_filling_up(&job->firings)) return false;
            bool is_crowded = job->found.count > CROWD;
            Watch *next = is_crowded ? hindmost_watch(job) : watch;
            if (is_crowded) list_markers(job, scanned_until(job, next));
            if (next->role == CLOCK) next_tick(job, next);
            else scan_piece(job, next);
        }
    }
    return true;
}
