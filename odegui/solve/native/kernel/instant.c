// Go through an instant that is clean: a plain start, or the end of a stretch.
//
// A clean crossing is alone in its instant, and goes through at speed while every other function is well clear of
// zero. It sets nothing else off. A plain marker may share the zero of a switch.
// Any other instant is left as it was found, for instants.py.

#include "kernel.h"

static Reading read_watch(Job *job, const Watch *watch, double t, const double *x) {
    Probe probe = probe_of(watch);
    return read_value(job, &probe, t, x);
}

// The way that a function is clearly moving, or 0.
static int way_of(Job *job, const Watch *watch, double t, const double *x) {
    Probe probe = probe_of(watch);
    Reading speed = read_speed(job, &probe, t, x);
    return is_clear(speed) ? sign_of(speed.value) : 0;
}

static void set_mode(Job *job, Watch *watch, int side) {
    job->modes[watch - job->watches] = watch->side = side;
    job->bind(job->regime.constants);
    job->is_rebound = true;
}

static void list_modes(Job *job) {
    job->listings_left--;
    if (job->keeps_steps) copy(new_row(&job->switchings, job->mode_count), job->modes, job->mode_count);
}

// Put the switches on their sides, each after those inside it. One may be at zero, and is then put on `side`.
static bool put_switches(Job *job, int side, Watch **at_zero) {
    *at_zero = NULL;
    for (Watch *watch = job->watches; watch < job->watches + job->mode_count; watch++) {
        if (watch->role != SWITCH) return false;
        Reading start = read_watch(job, watch, job->t, job->x);
        if (!is_clear(start) && (*at_zero || !(fabs(start.value) <= start.rounding))) return false;
        if (!is_clear(start)) *at_zero = watch;
        set_mode(job, watch, is_clear(start) ? sign_of(start.value) : side);
    }
    return true;
}

static bool start_switches(Job *job) {
    Watch *at_zero;
    if (!put_switches(job, 1, &at_zero)) return false;
    if (!at_zero) return true;
    int way = way_of(job, at_zero, job->t, job->x);
    if (!way || !put_switches(job, -1, &at_zero) || !at_zero || way_of(job, at_zero, job->t, job->x) != way)
        return false;
    return put_switches(job, way, &at_zero);
}

// A zero is no event, but a body that starts on a barrier has to be leaving it.
static bool start_events(Job *job, Watch *watch) {
    Probe probe = probe_of(watch);
    Reading start = read_value(job, &probe, job->t, job->x), speed = read_speed(job, &probe, job->t, job->x);
    watch->side = sign_of(start.value);
    watch->starts_at_zero = !(fabs(start.value) > start.band + fabs(speed.value) * instant(job, job->t));
    if (!watch->starts_at_zero) return true;
    if (!(fabs(start.value) <= start.rounding)) return false;
    if (fabs(speed.value) <= speed.rounding) {  // It rests there, and has no side until it departs.
        watch->side = 0;
        return !watch->events->reset && !watch->events->is_comparison;
    }
    if (!is_clear(speed)) return false;
    watch->side = sign_of(speed.value);
    return !watch->events->reset || watch->events->direction == -watch->side;
}

// Put every function on its side at the start of a run. False if that needs the full rules.
bool start_plainly(Job *job) {
    set_band_floors(job->tolerance);
    if (!start_switches(job)) return false;
    for (Watch *watch = job->watches + job->mode_count; watch < job->watches + job->watch_count; watch++)
        if (watch->role == EVENTS && !start_events(job, watch)) return false;
    if (job->mode_count) list_modes(job);
    return true;
}

// Whether the stretch has left nothing open for a function that has not ended it.
static bool is_aside(Job *job, const Watch *watch, double t, const double *x) {
    if (watch->role == CLOCK) {
        double last = tick_of(job, watch, watch->side), next = tick_of(job, watch, watch->side + 1);
        return next - t > moment(job, t) && (!watch->side || t - last > moment(job, t));
    }
    if (watch->is_pending && watch->pending->t <= t + moment(job, t)) return false;
    Reading reading = read_watch(job, watch, t, x);
    return is_clear(reading) && sign_of(reading.value) == watch->side;
}

static bool has_been_faint(const Watch *watch) {
    return watch->role == EVENTS && smaller(watch->lingers_from, watch->grazed_at) < INFINITY;
}

// A jump is no zero, but it flips a switch, and a comparison that it makes true would fire in a second round.
static bool follow_jump(Job *job, Watch *watch, Reading now) {
    int side = sign_of(now.value);
    if (!is_clear(now) || (side != watch->side && watch->role == LIMIT)) return false;
    if (side == watch->side) return true;
    for (Event *event = watch->events; event < watch->events + watch->event_count; event++)
        if (event->is_comparison && event->direction == side) return false;
    if (watch->role == SWITCH) set_mode(job, watch, side);
    watch->side = side;
    return true;
}

// Put every function on its side after an interruption. The switches come first, each after those inside it.
static bool settle(Job *job, Watch *crossed, const Crossing *marker, double was, double t, const double *after,
                   bool *stays) {
    for (Watch *watch = job->watches; watch < job->watches + job->watch_count; watch++) {
        if (watch->role == CLOCK) continue;
        if (marker && watch == job->watches + marker->watch) {
            Reading now = read_watch(job, watch, t, after);
            if (is_clear(now) || way_of(job, watch, t, after) != marker->side) return false;
            watch->side = marker->side;
            continue;
        }
        Reading now = read_watch(job, watch, t, after);
        if (watch != crossed || fabs(now.value) > fabs(was) + now.rounding) {
            if (!follow_jump(job, watch, now)) return false;
            continue;
        }
        // After a reset it may go on or bounce back. A switch that pushed the motion back would make it slide.
        int way = way_of(job, watch, t, after);
        if (!way || (watch->role == SWITCH && way != watch->side)) return false;
        watch->side = way;
        *stays = true;
    }
    return true;
}

// Fire the crossing's events or flip its switch, and leave the state that results in `after`.
static bool pass(Job *job, const Crossing *crossing, const Crossing *marker, double *after) {
    Watch *crossed = job->watches + crossing->watch;
    const double *x = state_of(job, crossing, AT_CROSSING);
    double t = crossing->t, was = crossed->role == CLOCK ? 0 : read_watch(job, crossed, t, x).value;
    if (crossing->fires && crossed->events->reset) evaluate(job, crossed->events->reset, t, x, after);
    int sides[job->watch_count];
    for (int i = 0; i < job->watch_count; i++) sides[i] = job->watches[i].side;
    crossed->side = crossing->side;
    if (crossed->role == SWITCH) set_mode(job, crossed, crossing->side);
    bool stays = false;
    bool is_settled = all_finite(after, job->size) && settle(job, crossed, marker, was, t, after, &stays);
    bool has_switched = false;
    for (int i = 0; i < job->watch_count; i++) {
        Watch *watch = job->watches + i;
        if (watch->role == SWITCH && watch->side != sides[i]) {
            has_switched = true;
            if (!is_settled) set_mode(job, watch, sides[i]);
        }
        if (!is_settled) watch->side = sides[i];
        else watch->is_barrier = watch == crossed && stays && watch->side != crossing->side;
    }
    if (is_settled && has_switched) list_modes(job);
    return is_settled;
}

static bool can_pass(Job *job, const Crossing *crossing) {
    const Watch *watch = job->watches + crossing->watch;
    double t = crossing->t;
    if (crossing->is_in_doubt || crossing->passage != ZERO || watch->role == LIMIT) return false;
    if (t - larger(job->last_listed, watch->hit_at) <= moment(job, t) || job->listings_left <= MOST_SHARING)
        return false;
    bool changes_the_motion = watch->role == SWITCH || (crossing->fires && watch->events->reset);
    if (changes_the_motion && !job->may_settle) return false;
    // A function that has not been clear since its last hit may be piling up.
    if (watch->role == CLOCK) return true;
    return watch->cleared_at <= t && way_of(job, watch, t, state_of(job, crossing, AT_CROSSING)) == crossing->side;
}

// Whether a plain marker only marks the zero of the switch that has ended the stretch, as where a cord gets taut.
static bool marks_a_switch(Job *job, const Crossing *marker, const Crossing *crossing) {
    const Watch *watch = job->watches + marker->watch;
    if (job->watches[crossing->watch].role != SWITCH || watch->role != EVENTS || !can_pass(job, marker)) return false;
    for (const Event *event = watch->events; event < watch->events + watch->event_count; event++)
        if (event->reset || event->only_if || event->clause_count || event->tally->left) return false;
    return fabs(marker->t - crossing->t) <= instant(job, crossing->t);
}

// The stretch ends at the job's `until`. If that is clean, go on from there, and return true.
bool go_through_instant(Job *job) {
    double t = job->until, after[job->size], *x = job->until_x;
    if (job->ending != AT_INSTANT || job->leaves_list || job->touched_edge || t < job->step.t) return false;
    int count = 0;
    while (count < job->found.count && found_at(job, count)->t <= t + moment(job, t)) count++;
    int own = count == 2 && found_at(job, 1)->watch == job->interrupted_by;
    Crossing *crossing = count ? found_at(job, own) : NULL, *marker = count == 2 ? found_at(job, 1 - own) : NULL;
    Watch *marked = marker ? job->watches + marker->watch : NULL;
    Watch *crossed = crossing ? job->watches + crossing->watch : NULL;
    if (count > 2 || (crossing && crossing->t != t) || (!crossing && job->interrupted_by >= 0)) return false;
    if (job->watch_count) set_band_floors(job->tolerance);
    if (marker && !marks_a_switch(job, marker, crossing)) return false;
    for (Watch *watch = job->watches; watch < job->watches + job->watch_count; watch++) {
        if (watch->is_held || has_been_faint(watch)) return false;
        if (watch != crossed && watch != marked && !is_aside(job, watch, t, x)) return false;
    }
    copy(after, x, job->size);
    if (crossing && !(can_pass(job, crossing) && pass(job, crossing, marker, after))) return false;

    for (Watch *watch = job->watches; watch < job->watches + job->watch_count; watch++) {
        for (int k = 0; k < watch->event_count; k++) watch->events[k].tally->noted = 0;
        watch->is_barrier &= watch == crossed;
    }
    if (crossing) list(job, crossing, after);
    if (marker) {
        marker->t = t;
        copy(state_of(job, marker, AT_CROSSING), x, job->size);
        list(job, marker, after);
    }
    if (job->interrupted_by >= 0) crossed->hit_before = crossed->hit_at, crossed->hit_at = t;
    take_in(job->tolerance, x);
    forget_after_reset(job->tolerance, x, after);
    job->tolerance->step_to_go_on_with = job->interrupted_by < 0 ? job->h : 0;
    job->found.count = 0;
    job->t = t;
    copy(job->x, after, job->size);
    return true;
}
