// Runge-Kutta steps, with SciPy's tableaus and step control, and the fixed steps that are for teaching.

#include "kernel.h"

// These are SciPy's: the share of the longest step that the error allows, and how far a step may shrink or grow at
// once.
static const double SAFETY = 0.9, MIN_FACTOR = 0.2, MAX_FACTOR = 10;
// The weight that Hairer, Norsett and Wanner give to DOP853's estimate of third order.
static const double SECOND_ESTIMATE = 0.01;
// A share of the run. While a state has never moved, nothing tells how quickly it will.
static const double FIRST_STEP_FROM_ZERO = 1e-5;
// A share of the time scale. At a loose tolerance, a longer step could outrun its own estimate of the error.
static const double LONGEST_FIRST_STEP = 0.2;
// Batches grow with the stretch, so that a stiff method takes at most a quarter more steps past its end. They stay
// short in a dip, since the rounding errors in the floors shrink as fast as the state.
enum { SMALLEST_BATCH = 3, STEPS_FOR_A_WASTED = 4, BATCH_IN_A_DIP = 6 };
// Far more than a step of Backward Euler needs whose equation has a solution. After so many, the step is halved.
enum { MOST_NEWTON_STEPS = 50 };
// The last correction may be the first share of each state, plus the second of the largest that any state has been.
static const double CONVERGED = 1e-10, NEWTON_ROUNDING = 1e-14;

static double *stage(const Step *step, int index) { return step->stages + index * step->width; }
static double smallest_step(const Job *job) { return SMALLEST_STEP * ulp(job->t); }

// The weighted sum of the stages before `count`, for so many pairs of their rows.
static inline __attribute__((always_inline)) void mix(const double (*weights)[2], int first_used, int count,
                                                      const double *stages, int width, int pairs, Pair *sums) {
    for (int i = 0; i < pairs; i++) sums[i] = *(Pair *)weights[0] * ((Pair *)stages)[i];
    stages += first_used * width;
    for (int j = first_used; j < count; j++, stages += width)
        for (int i = 0; i < pairs; i++) sums[i] += *(Pair *)weights[j] * ((Pair *)stages)[i];
}

static inline void move_by(const Pair *slopes, int pairs, const double *lengths, const double *start, double *x) {
    for (int p = 0; p < pairs; p++) ((Pair *)x)[p] = ((Pair *)start)[p] + ((Pair *)lengths)[p] * slopes[p];
}

// Add to `start` the step that these weights give.
static inline __attribute__((always_inline)) void add_step(const double (*weights)[2], int first_used, int count,
                                                           const Stages *stages, const double *start, double *x) {
    const double *rates = stages->rates, *lengths = stages->lengths;
    int i = 0, width = stages->width, used = stages->used;
    Pair sums[4];
    for (; i + 8 <= used; i += 8) {
        mix(weights, first_used, count, rates + i, width, 4, sums);
        move_by(sums, 4, lengths + i, start + i, x + i);
    }
    for (; i < used; i += 4) {
        mix(weights, first_used, count, rates + i, width, 2, sums);
        move_by(sums, 2, lengths + i, start + i, x + i);
    }
}

// The state `x` of stage k.
void mix_stages(const Method *method, int k, const Stages *stages, const double *start, double *x) {
    add_step(method->weights[k], method->first_used[k], k, stages, start, x);
}

// A row of `errors` for each of the method's two estimates. Each is a step from zero, with weights of its own.
void estimate_errors(const Method *method, const Stages *stages, double *errors) {
    for (int i = 0; i < 2 * stages->width; i += 2) *(Pair *)(errors + i) = (Pair){0, 0};
    for (int k = 0; k < 2; k++, errors += stages->width)
        add_step(method->estimates[k], method->first_summed, method->last + 1, stages, errors, errors);
}

// `lengths` is room for a row.
static Stages stages_of(const Step *step, double *lengths) {
    for (int i = 0; i < step->width; i++) lengths[i] = step->h;
    return (Stages){step->stages, lengths, step->width, step->width};
}

static inline void rates_at(Job *job, double t, const double *x, double *rates) {
    job->evaluations++;
    if (job->is_careful) careful_rates(job, t, x, rates);
    else evaluate(job, job->rates, t, x, rates);
}

// Evaluate the stages from `first` to `last` that are not yet known. They count as evaluations either way.
static void run_stages(Job *job, int first, int last, double *x) {
    const Method *method = job->method;
    Step *step = &job->step;
    job->evaluations += last + 1 - first;
    if (step->stages_known >= last) return;
    double lengths[step->width];
    Stages stages = stages_of(step, lengths);
    for (int k = first; k <= last; k++) {
        double t = time_in(step, method->times[k]);
        mix_stages(method, k, &stages, power(step, 0), x);
        if (job->is_careful) careful_rates(job, t, x, stage(step, k));
        else evaluate(job, job->rates, t, x, stage(step, k));
    }
    step->stages_known = last;
}

// The square of the step's error, in tolerances.
static double squared_error(const Job *job, const double *errors) {
    const Step *step = &job->step;
    Pair first = {0, 0}, second = {0, 0};
    for (int i = 0; i < job->size; i += 2) {
        Pair end = *(Pair *)(step->trial + i), start = *(Pair *)(power(step, 0) + i);
        Pair floors = {job->tolerance->floors[i], i + 1 < job->size ? job->tolerance->floors[i + 1] : 1};
        Pair allowed = floors + job->tolerance->rtol * larger_of(sizes_of(start), sizes_of(end));
        Pair share = 1 / allowed + 0 * end;  // An end without a value spoils it.
        Pair one = *(Pair *)(errors + i) * share, other = *(Pair *)(errors + step->width + i) * share;
        first += one * one, second += other * other;
    }
    double squares = first[0] + first[1], others = second[0] + second[1];
    if (!isfinite(squares + others)) return INFINITY;
    // With one estimate this is its mean square. DOP853 damps that by its second one.
    return squares ? squares * (squares / ((squares + SECOND_ESTIMATE * others) * job->size)) : 0;
}

// An adaptive step's polynomial is worked out only if something needs it.
bool find_coefficients(Job *job) {
    Step *step = &job->step;
    if (step->has_coefficients) return true;
    const Method *method = job->method;
    double x[step->width];
    run_stages(job, method->last + 1, method->stage_count - 1, x);
    for (int i = 0; i < step->width; i += 4) {
        // The weights are large and cancel. Taken on differences, they are exact for a constant rate.
        Pair *first = (Pair *)(step->stages + i), differences[MOST_STAGES][2], sums[2];
        for (int j = 0; j < method->stage_count; j = j ? j + 1 : method->first_summed) {
            Pair *own = (Pair *)(stage(step, j) + i);
            differences[j][0] = own[0] - first[0], differences[j][1] = own[1] - first[1];
        }
        for (int p = 1; p <= method->degree; p++) {
            Pair *coefficients = (Pair *)(power(step, p) + i), *terms = p == 1 ? first : sums;
            if (p > 1)
                mix(method->dense[p - 1], method->first_summed, method->stage_count, (double *)differences, 4, 2, sums);
            coefficients[0] = step->h * terms[0], coefficients[1] = step->h * terms[1];
        }
    }
    return step->has_coefficients = all_finite(step->coefficients, (method->degree + 1) * step->width);
}

void state_in(const Job *job, double s, double *x) {
    const Step *step = &job->step;
    for (int i = 0; i < job->size; i += 2) {
        Pair value = {0, 0};
        for (int p = job->method->degree; p >= 0; p--) value = value * s + *(Pair *)(power(step, p) + i);
        x[i] = value[0];
        if (i + 1 < job->size) x[i + 1] = value[1];
    }
}

static bool always_needs_coefficients(const Job *job) {
    bool watches_a_function = job->watch_count && (job->watch_count > 1 || job->watches->role != CLOCK);
    return job->keeps_steps || job->is_careful || job->projection || job->distances || watches_a_function;
}

// Whether that is likely for the step that is being tried.
bool will_need_coefficients(const Job *job) {
    return always_needs_coefficients(job) || job->samples || is_checked_for_pulses(job);
}

// Whether anything at all can ask for that step's stages once it has been judged.
bool may_need_stages(const Job *job) { return job->watch_count || job->summary || will_need_coefficients(job); }

static double step_factor(const Method *method, double squared_error) {
    if (!squared_error) return MAX_FACTOR;
    if (method->error_order == 7) return SAFETY / sqrt(sqrt(sqrt(sqrt(squared_error))));
    return SAFETY * pow(squared_error, -0.5 / (method->error_order + 1));
}

// This has no branch on the outcome, so the processor can judge several runs' steps at once.
void judge_trial(Job *job, const double *errors) {
    job->step.error = squared_error(job, errors);
    job->step.factor = step_factor(job->method, job->step.error);
}

static void judge_alone(Job *job) {
    double lengths[job->step.width], errors[2 * job->step.width];
    Stages stages = stages_of(&job->step, lengths);
    estimate_errors(job->method, &stages, errors);
    judge_trial(job, errors);
}

// Try the step that has been aimed at, and leave the length of the next try or step in the job's `h`.
static Attempt adaptive_step(Job *job) {
    Step *step = &job->step;
    bool is_judged = step->stages_known;
    run_stages(job, 1, job->method->last, step->trial);
    if (!is_judged) judge_alone(job);
    double error = step->error;
    if (error < 1 && always_needs_coefficients(job) && !find_coefficients(job)) error = INFINITY;
    if (error == INFINITY && !job->is_careful) {  // The same step is tried again, with a check on each rate.
        job->is_careful = true;
        return TURNED_DOWN;
    }
    double factor = error == INFINITY ? 0 : step->factor,
           shorter = error < 1 ? shorter_step_needed(job, step->trial) : 0;
    if (error < 1 && !shorter) {
        job->h = step->h * smaller(step->is_retried ? 1 : MAX_FACTOR, factor);
        return TAKEN;
    }
    step->is_retried = !shorter;
    job->h = shorter ? shorter : step->h * larger(factor, MIN_FACTOR);
    return job->h < smallest_step(job) ? IMPOSSIBLE : TURNED_DOWN;
}

// Newton's method finds the slopes that the end of the step has. Its steps are whole, as in the textbook.
static void find_backward_slopes(Job *job, double *slopes) {
    int n = job->size;
    double x[n], rates[n], change[n], h = job->step.h, largest = 0;
    memset(slopes, 0, n * sizeof(double));
    for (int round = 0; round < MOST_NEWTON_STEPS; round++) {
        for (int i = 0; i < n; i++) {
            x[i] = job->x[i] + h * slopes[i];
            largest = larger(larger(largest, job->tolerance->peaks[i]), fabs(x[i]));
        }
        rates_at(job, job->step.end, x, rates);
        for (int i = 0; i < n; i++) change[i] = rates[i] - slopes[i];
        if (!solve_implicitly(job, h, job->step.end, x, rates, change)) break;
        bool has_converged = true;
        for (int i = 0; i < n; i++) {
            slopes[i] += change[i];
            double size = larger(fabs(x[i]), fabs(job->x[i]));
            has_converged &= h * fabs(change[i]) <= CONVERGED * size + NEWTON_ROUNDING * largest;
        }
        if (has_converged) return;
    }
    slopes[0] = NAN;
}

// The methods with a fixed step differ in the mean slope that they take.
static void find_mean_slopes(Job *job, double *slopes) {
    Step *step = &job->step;
    int n = job->size;
    // Stage 1 is kept for the rates at the end of the step.
    double x[n], h = step->h, *k1 = stage(step, 0), *k2 = stage(step, 2), *k3 = stage(step, 3), *k4 = stage(step, 4);
    copy(slopes, k1, n);
    if (job->method->scheme == BACKWARD_EULER) {
        find_backward_slopes(job, slopes);
    } else if (job->method->scheme == SYMPLECTIC_EULER) {
        for (int i = 0; i < n; i++) x[i] = job->is_position[i] ? job->x[i] : job->x[i] + h * k1[i];
        rates_at(job, step->t, x, k2);
        for (int i = 0; i < n; i++)
            if (job->is_position[i]) slopes[i] = k2[i];
    } else if (job->method->scheme == VERLET) {
        for (int i = 0; i < n; i++) x[i] = job->is_position[i] ? job->x[i] : job->x[i] + h / 2 * k1[i];
        rates_at(job, step->t + h / 2, x, k2);
        // A force that depends on the speed gets Euler's guess of the new one, which keeps the second order.
        for (int i = 0; i < n; i++) x[i] = job->x[i] + h * (job->is_position[i] ? k2[i] : k1[i]);
        rates_at(job, step->end, x, k3);
        for (int i = 0; i < n; i++) slopes[i] = job->is_position[i] ? k2[i] : (k1[i] + k3[i]) / 2;
    } else if (job->method->scheme == HEUN) {
        for (int i = 0; i < n; i++) x[i] = job->x[i] + h * k1[i];
        rates_at(job, step->end, x, k2);
        for (int i = 0; i < n; i++) slopes[i] = (k1[i] + k2[i]) / 2;
    } else if (job->method->scheme == RK4) {
        for (int i = 0; i < n; i++) x[i] = job->x[i] + h / 2 * k1[i];
        rates_at(job, step->t + h / 2, x, k2);
        for (int i = 0; i < n; i++) x[i] = job->x[i] + h / 2 * k2[i];
        rates_at(job, step->t + h / 2, x, k3);
        for (int i = 0; i < n; i++) x[i] = job->x[i] + h * k3[i];
        rates_at(job, step->end, x, k4);
        for (int i = 0; i < n; i++) slopes[i] = (k1[i] + 2 * (k2[i] + k3[i]) + k4[i]) / 6;
    }
}

// Whether the step to its `end` has a value.
static bool try_fixed_step(Job *job, double *x) {
    Step *step = &job->step;
    double slopes[job->size], *first = stage(step, 0), *last = stage(step, job->method->last);
    step->h = step->end - job->t;
    find_mean_slopes(job, slopes);
    if (!all_finite(slopes, job->size)) return false;
    for (int i = 0; i < job->size; i++) x[i] = job->x[i] + step->h * slopes[i];
    rates_at(job, step->end, x, last);
    for (int i = 0; i < job->size; i++) {
        if (job->method->scheme == RK4) {  // This is Hermite's cubic through both ends.
            double cubic = first[i] + last[i] - 2 * slopes[i];
            power(step, 3)[i] = step->h * cubic;
            power(step, 2)[i] = step->h * (slopes[i] - first[i] - cubic);
        } else if (job->method->degree == 2) {
            power(step, 2)[i] = step->h * (slopes[i] - first[i]);
        }
        power(step, 1)[i] = step->h * (job->method->degree > 1 ? first[i] : slopes[i]);
    }
    return all_finite(x, job->size) && all_finite(step->coefficients, (job->method->degree + 1) * step->width);
}

// Steps end on the grid of the run's start, also after an event has cut one short.
static Attempt fixed_step(Job *job) {
    Step *step = &job->step;
    double h = job->h, slack = smaller(instant(job, job->t + h), h / 2), origin = job->tolerance->t_start;
    if (h < smallest_step(job) || !all_finite(step->stages, job->size)) return IMPOSSIBLE;
    step->end = origin + h * (floor((job->t + slack - origin) / h) + 1);
    if (step->end > job->bound - slack) step->end = job->bound;
    job->is_careful = step->has_coefficients = true;
    // A step is shortened only at the edge of the equations' domain, or if its own equation has no solution.
    while (!try_fixed_step(job, step->trial)) {
        double half = job->t + step->h / 2;
        if (half - job->t < smallest_step(job)) return IMPOSSIBLE;
        step->end = half;
    }
    return TAKEN;
}

// Take the step's drift from the constraints back. That is spread over the step, so that the motion has no jump.
static void keep_to_constraints(Job *job, double *x) {
    Step *step = &job->step;
    double projected[job->size];
    evaluate(job, job->projection, step->end, x, projected);
    if (!all_finite(projected, job->size)) return;
    for (int i = 0; i < job->size; i++) power(step, 1)[i] += projected[i] - x[i];
    copy(x, projected, job->size);
    job->evaluations++;
    careful_rates(job, step->end, x, stage(step, job->method->last));
}

static void move_on(Job *job, const double *x) {
    job->longest_taken = larger(job->longest_taken, job->step.h);
    job->t = job->step.end;
    copy(job->x, x, job->size);
    job->batch_size++;
    job->batch_left = job->t > job->batch_until || !job->batch_left ? 0 : job->batch_left - 1;
}

static void aim_again(Job *job) {
    Step *step = &job->step;
    step->end = smaller(job->t + larger(smaller(job->h, job->longest), smallest_step(job)), job->bound);
    if (job->cell) step->end = smaller(step->end, next_corner(job));
    step->h = step->end - job->t;
    step->has_coefficients = step->stages_known = 0;
}

// Get ready for the first try of a step from the job's time and state.
void aim(Job *job) {
    Step *step = &job->step;
    step->t = job->t;
    step->is_retried = job->touched_edge = false;
    job->is_careful = job->regime.slide_count;
    for (int i = 0; i < job->size; i++) power(step, 0)[i] = job->x[i], step->stages[i] = step->rates[i];
    aim_again(job);
}

// If the step is taken, the job's time and state move on.
Attempt attempt(Job *job) {
    Step *step = &job->step;
    Attempt result = has_fixed_step(job) ? fixed_step(job) : adaptive_step(job);
    if (result == TURNED_DOWN) {
        if (job->tolerance->is_noise_passing) prepare_floors(job, NULL);
        aim_again(job);
    }
    if (result != TAKEN) return result;
    if (job->projection) keep_to_constraints(job, step->trial);
    copy(step->rates, stage(step, job->method->last), job->size);
    move_on(job, step->trial);
    return TAKEN;
}

// Move on by the next step that Python has taken. False if that has missed something, and is to be taken again.
bool take_given_step(Job *job) {
    Step *step = &job->step;
    int n = job->size;
    const double *row = job->given.numbers + job->next_given++ * (1 + (job->method->degree + 2) * n), *x = row + 1;
    bool is_last = job->next_given == job->given.count;
    step->t = job->t;
    step->end = row[0];
    job->h = step->h = step->end - step->t;
    step->has_coefficients = true;
    for (int p = 0; p <= job->method->degree; p++) copy(power(step, p), x + (p + 1) * n, n);
    double shorter = job->is_hop ? 0 : shorter_step_needed(job, x);
    if (shorter) {
        job->next_given = job->given.count;
        job->is_set_back = true;
        job->tolerance->step_to_go_on_with = 0;
        begin_stepping(job);
        job->h = smaller(job->h, shorter);
        return false;
    }
    move_on(job, x);
    if (job->is_hop) careful_rates(job, job->t, job->x, step->rates);
    job->touched_edge = is_last && job->given_edge;
    job->batch_left = job->given.count - job->next_given;
    return true;
}

// The floors hold for a batch of steps. Those of young states rest on a look ahead, which has to be renewed in time.
static void set_batch(Job *job) {
    const Tolerance *tolerance = job->tolerance;
    job->batch_left = smaller(larger(SMALLEST_BATCH, job->steps_in_stretch / STEPS_FOR_A_WASTED), LARGEST_BATCH);
    if (job->memory && job->method->scheme == GIVEN) job->batch_left = 1;  // The next step may look back at this one.
    job->batch_size = 0;
    job->batch_from = job->t;
    job->batch_until = INFINITY;
    for (int i = 0; i < job->size && tolerance->atol < 0; i++) {
        if (tolerance->is_young[i]) job->batch_until = job->t + horizon_of(job) / 2;
        if (tolerance->is_deep[i]) job->batch_left = smaller(job->batch_left, BATCH_IN_A_DIP);
    }
}

void begin_batch(Job *job) {
    prepare_floors(job, NULL);
    set_batch(job);
}

// The choice does not depend on the model's units.
static double first_step(Job *job, double *roundings) {
    const Tolerance *tolerance = job->tolerance;
    double share = smaller(pow(tolerance->rtol, 1.0 / (job->method->error_order + 1)), LONGEST_FIRST_STEP);
    double h = look_ahead(job, roundings) * share;
    for (int i = 0; i < job->size; i++)
        if (tolerance->peaks[i] == 0 && job->x[i] == 0) h = smaller(h, FIRST_STEP_FROM_ZERO * span_of(job));
    return h ? h : smallest_step(job);
}

// Get ready to step from the job's time and state to its bound. False if the rates have no value there.
bool begin_stepping(Job *job) {
    job->evaluations++;
    careful_rates(job, job->t, job->x, job->step.rates);
    job->touched_edge = false;
    if (!all_finite(job->step.rates, job->size)) return false;
    double roundings[job->size], known_step = job->tolerance->step_to_go_on_with;
    bool looks_ahead = !has_fixed_step(job) && !known_step;
    if (!job->is_set_back) job->longest = job->longest_step, job->longest_taken = 0;
    job->h = job->longest;
    if (!has_fixed_step(job))
        job->h = smaller(smaller(looks_ahead ? first_step(job, roundings) : known_step, job->h), job->bound - job->t);
    prepare_floors(job, looks_ahead ? roundings : NULL);
    set_batch(job);
    return true;
}
