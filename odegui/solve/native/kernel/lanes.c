// Evaluate the stages of several runs' steps together, two runs in each instruction.
//
// Each run keeps its own time, step and control, and gets the very numbers that it would get alone. A row here holds
// the couples of lanes one after the other. A couple has a pair for each state of its two runs.

#include "kernel.h"

enum { COUPLES = LANES / 2 };

static bool is_waiting(const Lane *lane) { return lane->run >= 0; }

static void bind_couple(Batch *batch, int couple) {
    Job *first = batch->lanes[2 * couple].job, *second = batch->lanes[2 * couple + 1].job;
    if (!first->is_rebound && !second->is_rebound) return;
    first->is_rebound = second->is_rebound = false;
    Pair *constants = (Pair *)batch->paired_constants + couple * batch->paired_room;
    for (int i = 0; i < batch->constant_count + first->mode_count; i++)
        constants[i] = (Pair){first->regime.constants[i], second->regime.constants[i]};
    batch->paired_bind((double *)constants);
}

// Part a row of `count` pairs into the rows of two runs.
static inline void part(const Pair *both, int count, double *first, double *second) {
    int i = 0;
    for (; i + 1 < count; i += 2) {
        *(Pair *)(first + i) = (Pair){both[i][0], both[i + 1][0]};
        *(Pair *)(second + i) = (Pair){both[i][1], both[i + 1][1]};
    }
    if (i < count) first[i] = both[i][0], second[i] = both[i][1];
}

typedef struct {
    Job *jobs[2];
    double *constants;
    int last;  // The last stage that either of them needs.
} Couple;

// The couples that wait. Those come first that need the stages of the polynomial too.
static int gather(Batch *batch, Couple *couples) {
    const Method *method = batch->lanes->job->method;
    int count = 0, dense_count = 0;
    for (int couple = 0; couple < COUPLES; couple++) {
        Lane *a = batch->lanes + 2 * couple, *b = a + 1;
        if (!is_waiting(a) && !is_waiting(b)) continue;
        bind_couple(batch, couple);
        bool is_dense = will_need_coefficients(a->job) || will_need_coefficients(b->job);
        int place = is_dense ? dense_count++ : count;
        if (place < count) couples[count] = couples[place];
        count++;
        double *constants = batch->paired_constants + 2 * couple * batch->paired_room;
        couples[place] = (Couple){{a->job, b->job}, constants, is_dense ? method->stage_count - 1 : method->last};
    }
    return count;
}

// Hand each run of a couple its stages and their errors. `stages` and `errors` begin at the couple's own states.
static void hand_back(const Couple *couple, const Pair *stages, const Pair *errors, int width) {
    Job *a = couple->jobs[0], *b = couple->jobs[1];
    int n = a->size, row = a->step.width, first = a->method->last;
    // The stages before the last are left behind unless something can read them, which may_need_stages must know.
    if (may_need_stages(a) || may_need_stages(b)) first = a->method->first_summed;
    for (int k = first; k <= couple->last; k++)
        part(stages + k * width, n, a->step.stages + k * row, b->step.stages + k * row);
    a->step.stages_known = b->step.stages_known = couple->last;
    double errors_of_a[2 * row], errors_of_b[2 * row];
    for (int k = 0; k < 2; k++) {
        if (n % 2) errors_of_a[k * row + n] = errors_of_b[k * row + n] = 0;  // The errors are read in pairs.
        part(errors + k * width, n, errors_of_a + k * row, errors_of_b + k * row);
    }
    judge_trial(a, errors_of_a), judge_trial(b, errors_of_b);
}

void evaluate_together(Batch *batch) {
    Couple couples[COUPLES];
    const Method *method = batch->lanes->job->method;
    int count = gather(batch, couples), n = batch->lanes->job->size, last = couples->last;
    int width = count * n + count * n % 2;  // In pairs.
    Pair stages[(last + 1) * width], start[width], lengths[width], x[width], errors[2 * width];
    for (int k = 0; k <= last; k++) stages[(k + 1) * width - 1] = (Pair){0, 0};
    start[width - 1] = lengths[width - 1] = (Pair){0, 0};
    Pair from[COUPLES] = {0}, spans[COUPLES] = {0}, to[COUPLES], times[COUPLES];
    double *blocks[COUPLES];
    for (int c = 0; c < count; c++) {
        const Step *a = &couples[c].jobs[0]->step, *b = &couples[c].jobs[1]->step;
        from[c] = (Pair){a->t, b->t}, to[c] = (Pair){a->end, b->end}, spans[c] = (Pair){a->h, b->h};
        blocks[c] = couples[c].constants;
        for (int i = 0; i < n; i++) {
            start[c * n + i] = (Pair){a->coefficients[i], b->coefficients[i]};
            stages[c * n + i] = (Pair){a->stages[i], b->stages[i]};
            lengths[c * n + i] = spans[c];
        }
    }
    Stages all = {(double *)stages, (double *)lengths, 2 * width, 0};
    for (int k = 1, used = count; k <= last; k++) {
        while (couples[used - 1].last < k) used--;
        all.used = 2 * used * n;
        mix_stages(method, k, &all, (double *)start, (double *)x);
        for (int c = 0; k == method->last && c < count; c++)
            part(x + c * n, n, couples[c].jobs[0]->step.trial, couples[c].jobs[1]->step.trial);
        for (int c = 0; c < COUPLES; c++) times[c] = from[c] + method->times[k] * spans[c];
        batch->paired_rates(used, (double *)(method->times[k] == 1 ? to : times), blocks, (double *)x,
                            (double *)(stages + k * width));
        batch->work_left -= used;
    }
    all.used = 2 * count * n;
    estimate_errors(method, &all, (double *)errors);
    for (int c = 0; c < count; c++) hand_back(couples + c, stages + c * n, errors + c * n, width);
}
