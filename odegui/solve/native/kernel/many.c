// Many runs that differ only in their numbers. Each lane begins one, follows it to its end, and takes the next.
//
// A run that needs Python for anything is dropped, and is solved on its own afterwards.

#include <limits.h>

#include "kernel.h"

static Result *result_of(const Batch *batch, const Lane *lane) {
    int width = sizeof(Result) / sizeof(double) + 2 * lane->job->size + lane->job->watch_count;
    return (Result *)(batch->results + lane->run * width);
}

// The rows of earlier runs are still to be collected.
static void renew(Job *job, const Job *fresh) {
    int steps = job->steps.count, firings = job->firings.count, switchings = job->switchings.count;
    *job = *fresh;
    job->steps.count = steps;
    job->firings.count = firings;
    job->switchings.count = switchings;
    job->is_rebound = true;
    job->first_doubt = INFINITY;
}

static void begin_next(Batch *batch, Lane *lane) {
    Job *job = lane->job;
    renew(job, lane->fresh_job);
    lane->run = batch->begun++;
    int n = job->size, width = batch->constant_count + n + job->watch_count + batch->event_count;
    const double *constants = batch->inputs + lane->run * width, *start = constants + batch->constant_count;
    copy(job->regime.constants, constants, batch->constant_count);
    memset(job->modes, 0, job->mode_count * sizeof(double));
    job->bind(job->regime.constants);
    copy(job->x, start, n);
    begin_tolerance(job->tolerance, start);
    for (int i = 0; i < job->watch_count; i++) {
        job->watches[i] = lane->fresh_watches[i];
        job->watches[i].period = start[n + i];
    }
    for (int i = 0; i < batch->event_count; i++)
        lane->tallies[i] = (Tally){smaller(start[n + job->watch_count + i], INT_MAX), 0};
    Summary *summary = job->summary;
    if (summary) summary->largest = -INFINITY, summary->smallest = INFINITY, summary->integral = 0;
    Samples *samples = job->samples;
    if (samples) samples->done = 0, samples->results = batch->samples + lane->run * samples->count * samples->length;

    job->status = start_plainly(job) ? BUSY : AT_INSTANT;
    double *sides = (double *)(result_of(batch, lane) + 1) + 2 * n;
    for (int i = 0; i < job->watch_count; i++) sides[i] = job->watches[i].starts_at_zero ? 0 : job->watches[i].side;
}

static bool needs_python(const Job *job) {
    return job->leaves_list || is_choked(job) || job->tolerance->needs_second_look;
}

// How far a run that is dropped is right. Its last step may have gone past a crossing that was left to the full rules.
static double sure_until(const Job *job) {
    if (!job->steps_taken) return job->tolerance->t_start;
    double t = smaller(job->phase == SCANNING ? job->step.t : job->t, job->until);
    if (job->tolerance->needs_second_look) t = smaller(t, job->first_doubt);
    if (job->found.count) t = smaller(t, found_at(job, 0)->t);
    for (const Watch *watch = job->watches; watch < job->watches + job->watch_count; watch++)
        if (watch->is_pending) t = smaller(t, watch->pending->t);
    return larger(t, job->tolerance->t_start);
}

static void finish(Batch *batch, Lane *lane) {
    Job *job = lane->job;
    Result *result = result_of(batch, lane);
    Summary summary = job->summary ? *job->summary : (Summary){0};
    if (job->samples && job->status >= FINISHED) take_samples(job, job->t, INFINITY);  // It stays where it has stopped.
    Status status = job->tolerance->needs_second_look ? DROPPED : job->status;
    *result = (Result){
        .status = status,
        .t = status >= FINISHED ? job->t : sure_until(job),
        .stopped_by = job->stopped_by,
        .evaluations = job->evaluations,
        .lane = lane - batch->lanes,
        .steps = job->steps.total,
        .firings = job->firings.total,
        .switchings = job->switchings.total,
        .largest = summary.largest,
        .smallest = summary.smallest,
        .integral = summary.integral,
    };
    copy((double *)(result + 1), job->x, job->size);
    copy((double *)(result + 1) + job->size, job->tolerance->peaks, job->size);
    lane->run = -1;
    batch->done++;
}

// Go on until the lane waits for its stages, or no run is left. False if the kernel has to return first.
static bool advance(Batch *batch, Lane *lane) {
    Job *job = lane->job;
    while (lane->run >= 0 || batch->begun < batch->count) {
        if (lane->run < 0 && (batch->work_left <= 0 || is_filling_up(&job->switchings))) return false;
        if (lane->run < 0) begin_next(batch, lane);
        job->work_left = batch->work_left;
        bool is_waiting = job->status == BUSY && run_for_a_while(job);
        batch->work_left = job->work_left - 1;
        if (job->status == BUSY && !needs_python(job)) return is_waiting;
        finish(batch, lane);
    }
    return true;
}

EXPORT("run_many") void run_many(void) {
    Batch *batch = argument;
    Lane *end = batch->lanes + batch->lane_count;
    for (Lane *lane = batch->lanes; lane < end; lane++)
        lane->job->steps.count = lane->job->firings.count = lane->job->switchings.count = 0;
    while (batch->done < batch->count) {
        for (Lane *lane = batch->lanes; lane < end; lane++)
            if (!advance(batch, lane)) return;
        if (batch->done < batch->count) evaluate_together(batch);
    }
}
