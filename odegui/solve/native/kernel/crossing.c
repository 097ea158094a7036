// Judge each crossing that the scan has found: whether it fires its events, and whether it ends the stretch.
//
// Where that is not plain, the crossing is in doubt. If it could interrupt, the stretch ends there for the full rules.

#include "kernel.h"

// An event with a direction crosses twice for each firing, and some crossings fire nothing.
enum { CROSSINGS_FOR_A_FIRING = 3 };

typedef enum { SILENT, FIRES, IN_DOUBT } Verdict;

void end_stretch_at(Job *job, double t, const double *x, int watch, Status ending) {
    if (!(t < job->until || (t == job->until && job->interrupted_by < 0))) return;
    job->until = t;
    copy(job->until_x, x, job->size);
    job->interrupted_by = watch;
    job->ending = ending;
}

// Whether the time alone takes a function off this side of zero within a moment of `t`.
static bool turns_nearby(Job *job, const Probe *probe, double t, const double *x, int side) {
    for (int way = -1; way <= 1; way += 2)
        if (sign_of(read_value(job, probe, t + way * moment(job, t), x).value) != side) return true;
    return false;
}

// Whether a clause that turns true makes its whole condition true. The other clauses have to be well clear of zero.
static Verdict judge_clause(Job *job, const Event *event, const Crossing *crossing) {
    if (crossing->passage == DEPARTURE || event->clause_count > MOST_CLAUSES) return IN_DOUBT;
    int others = 0, own = 1 << (crossing->watch - event->first_clause);
    for (int k = 0; k < event->clause_count; k++) {
        const Watch *clause = job->watches + event->first_clause + k;
        if (1 << k == own) continue;
        Probe probe = probe_of(clause);
        const double *x = state_of(job, crossing, AT_CROSSING);
        Reading reading = read_value(job, &probe, crossing->t, x);
        if (!is_clear(reading) || turns_nearby(job, &probe, crossing->t, x, sign_of(reading.value))) return IN_DOUBT;
        others |= (sign_of(reading.value) == clause->events->direction) << k;
    }
    return !(event->truths >> others & 1) && event->truths >> (others | own) & 1 ? FIRES : SILENT;
}

// Motion that presses into a barrier crosses at no speed, and a rough method's velocity lags behind its motion. The
// full rules then ask a reset's conditions again just afterwards.
static bool may_be_asked_again(Job *job, const Watch *watch, const Event *event, const Crossing *crossing) {
    if (!event->reset || watch->role == CLOCK || crossing->passage == JUMP) return false;
    Probe probe = probe_of(watch);
    Reading speed = read_speed(job, &probe, crossing->t, state_of(job, crossing, AT_CROSSING));
    return !isnan(crossing->under_way_at) || speed.value * crossing->side < -speed.band;
}

static Verdict judge(Job *job, const Watch *watch, const Event *event, const Crossing *crossing) {
    if (watch->role == EVENTS) {
        if (event->direction == -crossing->side) return SILENT;
        if (crossing->passage == DEPARTURE) return event->reset && event->direction ? IN_DOUBT : SILENT;
        if (crossing->passage == JUMP && !event->is_comparison) return SILENT;
        double elapsed = crossing->t - job->tolerance->t_start;
        if (crossing->passage == JUMP && elapsed > 0 && elapsed <= instant(job, crossing->t)) return IN_DOUBT;
    }
    Verdict verdict = event->clause_count ? judge_clause(job, event, crossing) : FIRES;
    if (verdict == FIRES && event->only_if) {
        double truth;
        blend(job, &job->regime, event->only_if, 1, crossing->t, state_of(job, crossing, AT_CROSSING), &truth);
        verdict = truth > 0 ? FIRES : SILENT;
    }
    return verdict == SILENT && may_be_asked_again(job, watch, event, crossing) ? IN_DOUBT : verdict;
}

// Keep a crossing among those found, which are in the order of their times.
static void keep(Job *job, const Crossing *crossing) {
    int width = crossing_width(job), place = job->found.count++;
    for (; place && found_at(job, place - 1)->t > crossing->t; place--)
        copy((double *)found_at(job, place), (double *)found_at(job, place - 1), width);
    memcpy(found_at(job, place), crossing, width * sizeof(double));
}

void note(Job *job, Crossing *crossing) {
    Watch *watch = job->watches + crossing->watch;
    bool interrupts = !watch->event_count, may_fire = false;
    for (int k = 0; k < watch->event_count; k++) {
        Event *event = watch->events + k;
        Verdict verdict = judge(job, watch, event, crossing);
        crossing->fires |= (verdict == FIRES) << k;
        crossing->is_in_doubt |= verdict == IN_DOUBT;
        if (verdict == SILENT) continue;
        may_fire = true;
        interrupts |= event->reset || (event->tally->left && ++event->tally->noted >= event->tally->left);
    }
    keep(job, crossing);
    watch->seen++;
    watch->fired += may_fire;
    const double *x = state_of(job, crossing, AT_CROSSING);
    if (interrupts) {
        end_stretch_at(job, crossing->t, x, crossing->watch, AT_INSTANT);
    } else if (watch->fired > job->most_firings || watch->seen > CROSSINGS_FOR_A_FIRING * job->most_firings) {
        end_stretch_at(job, crossing->t, x, crossing->watch, TOO_MANY);
    }
}

// List the events that a crossing fires. `after` is the state that they leave.
void list(Job *job, const Crossing *crossing, const double *after) {
    Watch *watch = job->watches + crossing->watch;
    for (int k = 0; k < watch->event_count; k++) {
        if (!(crossing->fires >> k & 1)) continue;
        Event *event = watch->events + k;
        job->listings_left--;
        job->last_listed = crossing->t;
        if (event->tally->noted) event->tally->noted--;
        if (event->tally->left && !--event->tally->left && job->stopped_by < 0) job->stopped_by = event->number;
        if (!job->keeps_firings) continue;
        double *row = new_row(&job->firings, ROW_HEAD + 2 * job->size);
        row[0] = crossing->t;
        row[1] = event->number;
        row[2] = watch->role == CLOCK ? 0 : event->clause_count ? 1 : crossing->side;
        copy(row + ROW_HEAD, state_of(job, crossing, AT_CROSSING), job->size);
        copy(row + ROW_HEAD + job->size, after, job->size);
    }
}

// List the crossings that interrupt nothing, as far as no other can still come before them or share their instant.
void list_markers(Job *job, double scanned_until) {
    if (!job->found.count) return;
    double limit = smaller(job->until, scanned_until);
    for (Watch *watch = job->watches; watch < job->watches + job->watch_count; watch++)
        if (watch->is_pending) limit = smaller(limit, watch->pending->t);
    limit -= moment(job, limit);
    int done = 0;
    for (; !job->leaves_list && done < job->found.count && found_at(job, done)->t < limit; done++) {
        Crossing *crossing = found_at(job, done);
        double near = moment(job, crossing->t);
        bool is_alone = crossing->t - job->last_listed > near;
        for (int next = done + 1; next < job->found.count && found_at(job, next)->t - crossing->t <= near; next++)
            is_alone &= !found_at(job, next)->fires && !found_at(job, next)->is_in_doubt;
        bool has_room = job->listings_left > MOST_SHARING && job->firings.count + 2 * MOST_SHARING < job->firings.room;
        job->leaves_list = crossing->is_in_doubt || (crossing->fires && !(is_alone && has_room));
        if (job->leaves_list) break;
        list(job, crossing, state_of(job, crossing, AT_CROSSING));
        job->watches[crossing->watch].side = crossing->side;
        job->watches[crossing->watch].is_barrier = false;
    }
    job->found.count -= done;
    if (done) memmove(found_at(job, 0), found_at(job, done), job->found.count * crossing_width(job) * sizeof(double));
}
