// Act on a clean crossing: fire its events or flip its switch.
//
// A crossing must be alone in its instant. If it interrupts the motion, it must also go through at speed while every
// other function is well clear of zero, and it must set nothing else off. All else is left to instants.py.

#include "kernel.h"

static const double MOMENT = 1000;  // Crossings that are fewer instants apart than this count as simultaneous.

static bool is_clear(Reading reading) { return fabs(reading.value) > reading.band; }

// The way that a function is clearly moving, or 0.
static int way_of(Job *job, const Watch *watch, double t, const double *x) {
    Reading speed = read_watch(job, watch, watch->speed, t, x);
    return is_clear(speed) ? sign_of(speed.value) : 0;
}

static bool accepts(const Event *event, const Watch *watch) {
    return watch->period || event->direction == 0 || event->direction == watch->side;
}

static bool is_allowed(Job *job, const Event *event, double t, const double *x) {
    double truth = 1;
    if (event->only_if) evaluate(job, event->only_if, t, x, &truth);
    return truth > 0;
}

static bool claim_instant(Job *job, double t) {
    bool is_alone = t - job->last_instant > MOMENT * instant(job, t);
    job->last_instant = t;
    return is_alone;
}

static bool list_firing(Job *job, int event, int direction, double t, const double *before, const double *after) {
    double *row = new_row(&job->firings, 3 + 2 * job->size);
    if (!row || --job->crossings_left == 0) return false;
    copy(row, (double[]){t, event, direction}, 3);
    copy(row + 3, before, job->size);
    copy(row + 3 + job->size, after, job->size);
    return true;
}

static bool set_mode(Job *job, const Watch *watch, double t) {
    double *row = new_row(&job->switchings, 3);
    if (!row || --job->crossings_left == 0) return false;
    copy(row, (double[]){t, watch->mode, watch->side}, 3);
    job->modes[watch->mode] = watch->side;
    job->bind(job->constants);
    return true;
}

// Each function sets off on its side. One that starts within its band of noise has to leave that without turning.
bool begin_watching(Job *job) {
    for (Watch *watch = job->watches; watch < job->watches + job->watch_count; watch++) {
        if (watch->period) continue;
        Reading start = read_watch(job, watch, watch->value, job->t, job->x);
        watch->offset = start.value * watch->side < 0 ? start.value : 0;
        watch->heading = is_clear(start) ? 0 : watch->side;
        if (fabs(watch->offset) > start.band) return false;
    }
    return true;
}

// The search may have followed the other functions past an interruption, so their sides are read afresh.
static bool read_sides_if_clear(Job *job, const Watch *crossed, double t, const double *x) {
    for (Watch *watch = job->watches; watch < job->watches + job->watch_count; watch++) {
        if (watch == crossed) continue;
        if (watch->period) {
            double last_tick = next_tick(job, watch) - watch->period;
            if (smaller(next_tick(job, watch) - t, t - last_tick) <= MOMENT * instant(job, t)) return false;
            continue;
        }
        Reading reading = read_watch(job, watch, watch->value, t, x);
        if (!is_clear(reading)) return false;
        watch->side = sign_of(reading.value);
    }
    return true;
}

// A jump is no zero, but it flips a switch, and a comparison that it makes true would fire in a second round.
static bool follow_jump(Job *job, Watch *watch, Reading now) {
    if (!is_clear(now)) return false;
    if (sign_of(now.value) == watch->side) return true;
    watch->side = -watch->side;
    for (Event *event = job->events; event < job->events + job->event_count; event++)
        if (job->watches + event->watch == watch && event->is_comparison && accepts(event, watch)) return false;
    return watch->mode < 0 || set_mode(job, watch, job->t);
}

// Put every function on its side after an interruption. The switches come first, each after those inside it.
static bool settle(Job *job, Watch *crossed, double was) {
    for (Watch *watch = job->watches; watch < job->watches + job->watch_count; watch++) {
        if (watch->period) continue;
        Reading now = read_watch(job, watch, watch->value, job->t, job->x);
        if (watch != crossed || fabs(now.value) > fabs(was) + now.rounding) {
            if (!follow_jump(job, watch, now)) return false;
            continue;
        }
        // After a reset it may go on or bounce back. A switch that pushed the motion back would make it slide.
        int way = way_of(job, watch, job->t, job->x);
        if (!way || (watch->mode >= 0 && way != watch->side)) return false;
        watch->side = way;
    }
    return true;
}

// End the stretch at a crossing, and go on from `after`.
static Effect interrupt(Job *job, Watch *crossed, double t, const double *x, const double *after) {
    double was = crossed->period ? 0 : read_watch(job, crossed, crossed->value, t, x).value;
    take_in(job, x);
    forget_after_reset(job, x, after);
    job->t = t;
    copy(job->x, after, job->size);
    if (crossed->mode >= 0 && !set_mode(job, crossed, t)) return IN_DOUBT;
    return settle(job, crossed, was) ? INTERRUPTS : IN_DOUBT;
}

static bool can_interrupt(Job *job, const Watch *watch, bool is_through, double t, const double *x) {
    if (!watch->period && !(is_through && way_of(job, watch, t, x) == watch->side)) return false;
    return read_sides_if_clear(job, watch, t, x);
}

// The watch with this index has just passed to its present side, at the time `t` and the state `x`.
Effect cross(Job *job, int index, bool is_through, double t, const double *x) {
    Watch *watch = job->watches + index;
    if (watch->period) watch->side++;
    if (!claim_instant(job, t)) return IN_DOUBT;
    if (watch->mode >= 0)
        return can_interrupt(job, watch, is_through, t, x) ? interrupt(job, watch, t, x, x) : IN_DOUBT;

    double after[job->size];
    copy(after, x, job->size);
    int event_count = 0;
    bool is_reset = false;
    for (Event *event = job->events; event < job->events + job->event_count; event++) {
        if (event->watch != index) continue;
        event_count++;
        if (!accepts(event, watch)) continue;
        // A rough method's velocity lags behind its motion, and the condition of a reset is then asked again later.
        if (event->reset && !watch->period && way_of(job, watch, t, x) != watch->side) return IN_DOUBT;
        if (!is_allowed(job, event, t, x)) continue;
        if (event->reset) evaluate(job, event->reset, t, x, after);
        is_reset |= event->reset != NULL;
        if (!list_firing(job, event - job->events, watch->period ? 0 : watch->side, t, x, after)) return IN_DOUBT;
        if (event->firings_to_stop && --event->firings_to_stop == 0 && job->stopped_by < 0)
            job->stopped_by = event - job->events;
    }
    if (!is_reset && job->stopped_by < 0) return GOES_ON;
    if ((is_reset && event_count > 1) || !all_finite(after, job->size)) return IN_DOUBT;
    return can_interrupt(job, watch, is_through, t, x) ? interrupt(job, watch, t, x, after) : IN_DOUBT;
}

// At the end of the time span no function may be near zero, but a clock may tick.
bool finish_watching(Job *job) {
    double x[job->size];
    for (int index = 0; index < job->watch_count; index++) {
        Watch *watch = job->watches + index;
        if (watch->period && next_tick(job, watch) <= job->t + instant(job, job->t)) {
            copy(x, job->x, job->size);
            if (cross(job, index, true, job->t, x) == IN_DOUBT) return false;
        } else if (!watch->period && !is_clear(read_watch(job, watch, watch->value, job->t, job->x))) {
            return false;
        }
    }
    return true;
}
