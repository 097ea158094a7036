// A run, from one stretch to the next, and what Python calls.

#include "kernel.h"

// Steps below this share of the run may be the sign of a division by zero that the motion cannot get past. The first
// steps of a stretch are short anyway.
static const double CRAWL = 1e-4;
enum { FIRST_STEPS = 16 };
// A stiff run is given up early only if it needs so many times the limit of steps that they are unlikely to lengthen
// enough. A check finds eigenvalues, and a short stiff passage should be over before the first.
static const double HOPELESS = 10;
enum { STEPS_BETWEEN_STIFFNESS_CHECKS = 4096 };
// Constrained steps that shrink to this share of the longest so far may be nearing a flat pose.
static const double COLLAPSED = 2e-3;

// Friction that divides by the speed has no value at rest. The steps hover there, and never fail outright.
static bool is_dividing_by_zero(Job *job) {
    job->divisor = -1;
    if (has_fixed_step(job) || job->mean_h > CRAWL * span_of(job)) return false;
    set_band_floors(job->tolerance);
    for (int i = 0; i < job->divisor_count && job->divisor < 0; i++) {
        Reading divisor = read_value(job, &(Probe){job->divisors[i], &job->regime, NOISE, 0}, job->t, job->x);
        if (fabs(divisor.value) <= divisor.band) job->divisor = i;
    }
    return job->divisor >= 0;
}

static Status stall(Job *job) {
    job->mean_h = 0;
    is_dividing_by_zero(job);
    return STALLED;
}

static Status begin_stretch(Job *job) {
    if (job->may_be_a_chain) {
        job->may_be_a_chain = false;
        if (has_long_chain(job)) return LONG_CHAIN;
    }
    for (; job->breaks_left && *job->breaks <= job->t; job->breaks_left--) job->breaks++;
    job->bound = job->breaks_left ? smaller(*job->breaks, job->tolerance->t_end) : job->tolerance->t_end;
    if (job->memory) job->bound = next_echo(job);
    job->until = INFINITY;
    job->interrupted_by = -1;
    job->steps_in_stretch = job->touched_edge = job->lost_branch = 0;
    job->phase = STEPPING;
    begin_scans(job);
    return begin_stepping(job) ? BUSY : stall(job);
}

static Status begin_scanning(Job *job) {
    job->steps_in_stretch++;
    job->tolerance->needs_second_look = job->tolerance->needs_second_look || may_need_second_look(job);
    take_in(job->tolerance, power(&job->step, 0));
    screen_step(job);
    job->phase = SCANNING;
    return BUSY;
}

static Status begin_step(Job *job) {
    bool is_given = job->next_given < job->given.count;
    if (job->steps_taken >= job->most_steps) return OUT_OF_STEPS;
    for (int i = 0; i < job->size && job->steps_in_stretch; i++)
        if (fabs(job->x[i]) > HUGE_STATE) return stall(job);
    if (is_given && take_given_step(job)) return begin_scanning(job);
    if (is_given) return job->h < SMALLEST_STEP * ulp(job->t) ? stall(job) : BUSY;
    if (!job->batch_left) begin_batch(job);
    if (job->method->scheme == GIVEN) return job->has_giver_stalled ? stall(job) : NEEDS_STEPS;
    aim(job);
    job->phase = TRYING;
    return BUSY;
}

static Status try_step(Job *job) {
    Attempt result = attempt(job);
    return result == TAKEN ? begin_scanning(job) : result == IMPOSSIBLE ? stall(job) : BUSY;
}

static void keep_step(Job *job) {
    const Step *step = &job->step;
    if (job->until <= step->t) return;
    job->steps_taken++;
    if (job->summary || job->samples) keep_measures(job, smaller(job->until, step->end));
    if (!job->keeps_steps) return;
    int n = job->size, powers = job->method->degree + 1;
    double *row = new_row(&job->steps, ROW_HEAD + powers * n);
    copy(row, (double[]){step->t, step->end, job->switchings.total}, ROW_HEAD);
    for (int p = 0; p < powers; p++) copy(row + ROW_HEAD + p * n, power(step, p), n);
}

// Whether Python has to look at a step that has ended nothing.
static Status look_at_progress(Job *job) {
    if (job->touched_edge) job->batch_left = 0;
    if (!job->batch_left) {
        job->mean_h = (job->t - job->batch_from) / job->batch_size;
        if (job->steps_in_stretch > FIRST_STEPS && is_dividing_by_zero(job)) return DIVIDING;
    }
    if (job->touched_edge) return AT_EDGE;
    if (!job->batch_left && job->steps_taken >= job->next_stiffness_check) {
        job->next_stiffness_check = job->steps_taken + STEPS_BETWEEN_STIFFNESS_CHECKS;
        bool is_first = job->steps_taken < STEPS_BETWEEN_STIFFNESS_CHECKS;
        if (is_first) job->next_stiffness_check = STEPS_BETWEEN_STIFFNESS_CHECKS;
        else if (job->bound - job->t > HOPELESS * job->most_steps * job->mean_h) return CRAWLING;
    }
    bool is_constrained = job->projection && job->method->scheme == ADAPTIVE;
    return is_constrained && job->h < COLLAPSED * job->longest_taken ? COLLAPSING : BUSY;
}

static Status finish_step(Job *job) {
    job->phase = STEPPING;
    if (job->t == job->bound && job->until == INFINITY) end_stretch_at(job, job->t, job->x, -1, AT_INSTANT);
    keep_step(job);
    if (job->memory && job->until > job->step.t && !remember_step(job)) return FORGETTING;
    list_markers(job, job->t);
    if (job->until == INFINITY) return look_at_progress(job);
    if (job->method->scheme == GIVEN || !go_through_instant(job)) return job->ending;
    job->phase = BEGINNING;
    return job->stopped_by >= 0 ? STOPPED : job->t >= job->tolerance->t_end ? FINISHED : BUSY;
}

// Whether it has returned to wait for its stages.
bool run_for_a_while(Job *job) {
    job->status = BUSY;
    while (job->status == BUSY && job->work_left > 0) {
        if (job->phase == TRYING) {
            if (job->has_company && !job->is_careful && !job->step.stages_known) return true;
            job->status = try_step(job);
        } else if (job->phase == SCANNING) {
            if (!scan_step(job)) break;
            job->status = finish_step(job);
        } else if (is_filling_up(&job->steps) || is_filling_up(&job->firings) || is_filling_up(&job->switchings)) {
            break;
        } else {
            job->status = job->phase == BEGINNING ? begin_stretch(job) : begin_step(job);
        }
    }
    return false;
}

// Python leaves what is to be worked on here, because a call without arguments is the quickest.
void *argument;

EXPORT("mailbox") void **mailbox(void) { return &argument; }

EXPORT("run") void run(void) {
    Job *job = argument;
    if ((memory = job->memory)) memory->job = job;
    for (int k = 0; job->phase == BEGINNING && k < job->block_count; k++)
        job->bind(job->regime.constants + k * job->block_size);
    run_for_a_while(job);
    set_band_floors(job->tolerance);
}

EXPORT("begin_tolerance") void begin_given_tolerance(void) {
    Tolerance *tolerance = argument;
    begin_tolerance(tolerance, tolerance->before);
}

// The motion has reached the state `before`, and a reset may have changed that.
EXPORT("reach") void reach(void) {
    Tolerance *tolerance = argument;
    take_in(tolerance, tolerance->before);
    forget_after_reset(tolerance, tolerance->before, tolerance->after);
    set_band_floors(tolerance);
}

EXPORT("evaluate") void evaluate_at_points(void) {
    const Sampling *it = argument;
    it->bind(it->constants);
    for (int i = 0; i < it->count; i++) {
        const double *point = it->points + i * (1 + it->size);
        it->formula(point[0], point + 1, it->constants, it->results + i * it->length);
    }
}
