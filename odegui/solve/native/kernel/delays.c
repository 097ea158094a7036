// Delayed values. No step is longer than the shortest lag, so all that a step looks back at is known.
//
// The start, and each event or switch, leaves a kink that comes back one lag later. Stretches end at those echoes.

#include "kernel.h"

// That of the run which is being worked on.
Memory *memory;

static double *row_at(int number) { return memory->rows + number % memory->room * (2 + memory->powers * memory->size); }

// The time that tells on which side of a jump t - lag lies. The last stage of a stretch looks at the earlier side.
static double leaning(double t, double lag) {
    const Job *job = memory->job;
    double slack = ULPS * (ulp(t) + ulp(lag)) + ACCUMULATED * fabs(t - memory->t_start);
    bool is_in_a_step = job && (job->phase == TRYING || job->status == NEEDS_STEPS);
    return t - lag + (is_in_a_step && t > job->t && t >= job->bound - slack ? -2 : 2) * slack;
}

static const double *row_holding(double t) {
    int low = memory->latest, high = memory->next;
    if (low >= memory->first && low < high && *row_at(low) <= t) {
        if (low + 1 == high || t < *row_at(low + 1)) return row_at(low);
    } else {
        low = memory->first;
    }
    while (high - low > 1) {
        int middle = (low + high) / 2;
        if (*row_at(middle) <= t) low = middle;
        else high = middle;
    }
    return row_at(memory->latest = low);
}

EXPORT("is_early") double is_early(double t, double lag) { return leaning(t, lag) < memory->t_start; }

// A state at t - lag, or its derivative of that order.
EXPORT("recall") double recall(double state, double t, double lag, int order) {
    const double *row = row_holding(leaning(t, lag)), *coefficients = row + 2 + (int)state;
    double s = smaller(larger((t - lag - row[0]) / row[1], 0), 1), value = 0;
    for (int p = memory->powers - 1; p >= order; p--) {
        double term = coefficients[p * memory->size];
        for (int k = 0; k < order; k++) term *= (p - k) / row[1];
        value = value * s + term;
    }
    return value;
}

EXPORT("answer") void answer(void) {
    Question *question = argument;
    memory = question->memory;
    question->value = recall(question->state, question->t, question->lag, question->order);
    question->is_early = is_early(question->t, question->lag);
}

// Keep the job's latest step. False if that has pushed out a step which is still needed.
bool remember_step(Job *job) {
    const Step *step = &job->step;
    while (memory->next > memory->first && *row_at(memory->next - 1) >= step->t) memory->next--;
    bool is_full = memory->next - memory->first == memory->room;
    memory->first += is_full;
    double *row = row_at(memory->next++);
    row[0] = step->t, row[1] = step->h;
    memset(row + 2, 0, memory->powers * memory->size * sizeof(double));
    for (int p = 0; p <= job->method->degree; p++) copy(row + 2 + p * memory->size, power(step, p), memory->size);
    return !is_full || !memory->lag_count || *row_at(memory->first) < step->t - memory->lags[memory->lag_count - 1];
}

static void expect_echo(const Job *job, double t, double generation) {
    for (double *echo = memory->echoes; echo < memory->echoes + 2 * memory->echo_count; echo += 2) {
        if (fabs(echo[0] - t) > instant(job, t)) continue;
        echo[1] = smaller(echo[1], generation);
        return;
    }
    if (memory->echo_count < MOST_ECHOES) copy(memory->echoes + 2 * memory->echo_count++, (double[]){t, generation}, 2);
}

// A stretch begins. Send its kink on its way, and return the time of the next echo.
double next_echo(Job *job) {
    // An event may have been found only after further steps.
    while (memory->next - memory->first > 1 && *row_at(memory->next - 1) >= job->t) memory->next--;
    double generation = INFINITY, next = INFINITY, now = job->t + instant(job, job->t);
    for (int i = memory->echo_count - 1; i >= 0; i--) {
        double *echo = memory->echoes + 2 * i;
        if (echo[0] > now) continue;
        generation = smaller(generation, echo[1]);
        copy(echo, memory->echoes + 2 * --memory->echo_count, 2);
    }
    if (generation == INFINITY || job->interrupted_by >= 0) generation = 0;
    for (int i = 0; i < memory->lag_count && generation < memory->generations; i++)
        expect_echo(job, job->t + memory->lags[i], generation + 1);
    for (int i = 0; i < memory->echo_count; i++) next = smaller(next, memory->echoes[2 * i]);
    return next > job->bound - instant(job, job->bound) ? job->bound : next;
}
