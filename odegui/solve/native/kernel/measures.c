// What is kept of a run of many in place of its motion.

#include "kernel.h"

static double height_at(const Job *job, int state, double s) {
    double value = 0;
    for (int p = job->method->degree; p >= 0; p--) value = value * s + power(&job->step, p)[state];
    return value;
}

static double area_to(const Job *job, int state, double s) {
    double area = 0;
    for (int p = job->method->degree; p >= 0; p--) area = area * s + power(&job->step, p)[state] / (p + 1);
    return area * s * job->step.h;
}

// Alone, the run would have turned down a step whose polynomial has no value.
static void need_coefficients(Job *job) {
    if (!find_coefficients(job)) job->tolerance->needs_second_look = true;
}

static void include(Summary *summary, double height) {
    summary->largest = larger(summary->largest, height);
    summary->smallest = smaller(summary->smallest, height);
}

// Whether the rates at all the stages are further from zero than half their spread, so that the state cannot turn.
static bool keeps_its_way(const Job *job, int state) {
    double least = INFINITY, most = -INFINITY;
    for (int k = 0; k <= job->method->last; k = k ? k + 1 : job->method->first_summed) {
        least = smaller(least, job->step.stages[k * job->step.width + state]);
        most = larger(most, job->step.stages[k * job->step.width + state]);
    }
    return larger(least, -most) > (most - least) / 2;
}

static void include_turns(const Job *job, Summary *summary, double low, double high) {
    double reach = 0, start = power(&job->step, 0)[summary->state];
    for (int p = 1; p <= job->method->degree; p++) reach += fabs(power(&job->step, p)[summary->state]);
    if (start + reach <= summary->largest && start - reach >= summary->smallest) return;
    double heights[NODE_COUNT], series[NODE_COUNT + 1], turns[DEGREE];
    for (int j = 0; j <= DEGREE; j++) heights[j] = height_at(job, summary->state, low + (high - low) * nodes[j]);
    to_series(heights, series);
    for (int i = 0, count = turns_of(series, turns); i < count; i++)
        include(summary, height_at(job, summary->state, low + (high - low) * turns[i]));
}

static void summarise(Job *job, Summary *summary, double until) {
    const Step *step = &job->step;
    int state = summary->state;
    if (until < summary->since) return;
    double low = larger((summary->since - step->t) / step->h, 0), high = (until - step->t) / step->h;
    if (!step->has_coefficients && !low && high == 1 && !summary->wants_integral && keeps_its_way(job, state)) {
        include(summary, power(step, 0)[state]);
        include(summary, job->x[state]);
        return;
    }
    need_coefficients(job);
    include(summary, height_at(job, state, low));
    include(summary, height_at(job, state, high));
    include_turns(job, summary, low, high);
    summary->integral += area_to(job, state, high) - area_to(job, state, low);
}

// Those up to the time `last`. Past `until` they all have the value there.
void take_samples(Job *job, double until, double last) {
    Samples *samples = job->samples;
    const Step *step = &job->step;
    double x[job->size];
    for (; samples->done < samples->count && samples->times[samples->done] <= last; samples->done++) {
        double t = smaller(samples->times[samples->done], until);
        need_coefficients(job);
        state_in(job, (t - step->t) / step->h, x);
        evaluate(job, samples->formula, t, x, samples->results + samples->done * samples->length);
    }
}

// The latest step is used as far as the time `until`.
void keep_measures(Job *job, double until) {
    if (job->summary) summarise(job, job->summary, until);
    if (job->samples) take_samples(job, until, until + instant(job, until));
}
