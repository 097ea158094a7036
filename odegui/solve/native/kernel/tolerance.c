// How far each state may be off: a share rtol of its value, plus a floor.
//
// A set atol is the floor of every state. Otherwise each state has its own floor, which follows the state's size, so
// that a model's units make no difference. The same floors steer the steps and set the band of noise around an event.

#include "kernel.h"

// A reset that takes a state below this share of its value starts it afresh, at its new size.
static const double FRESH_START = 1e-3;
// A decay may be this much faster than its own damping explains.
static const double NEARLY_PROPORTIONAL = 1.5;
// How far to look ahead, as a share of the run. A round number could match the period of a drive.
static const double HORIZON = 0.097;
// Where the rates are sampled, so that a drive is seen both before it sets in and before it dies away.
enum { TIME_COUNT = 4 };
static const double SHARES_OF_HORIZON[TIME_COUNT] = {1.0, 0.3, 1e-2, 1e-4};
// The rounding error of a rate that is worked out without cancellation, as a share of it, and the factor by which
// such errors may differ from one time to another.
static const double USUAL_ROUNDING = 1e-14, UNEVEN = 1e3;
// A state whose move is revised more often than this acts back on itself within that time.
enum { MOST_REVISIONS = 3 };
// The trials reach a time scale of 1e-72 of the horizon. They start from so many times the last one found.
enum { MOST_TRIALS = 120, SHORTENING = 4, LENGTHENING = 8 };

double horizon_of(const Job *job) { return HORIZON * span_of(job); }

// The rates, the rounding error of each, and the slope of each by its own state. What has no value reads as 0.
static void read_details(Job *job, double t, const double *x, double *details) {
    blend(job, &job->regime, job->rates_in_detail, 3 * job->size, t, x, details);
    for (int i = 0; i < 3 * job->size; i++)
        if (!isfinite(details[i])) details[i] = 0;
}

// One of the samples may have hit a short kick, whose large errors are over with it.
static double lasting(double rounding, double least_rounding, double rate) {
    double usual = larger(USUAL_ROUNDING * rate, UNEVEN * least_rounding);
    return ROUNDINGS * rounding < rate ? smaller(rounding, usual) : rounding;
}

// Whether iterating a backward Euler step of this length settles. If so, `roundings` holds the errors of its moves.
// Each round carries the motion one state further along a chain.
static bool settles(Job *job, double horizon, double length, double *roundings) {
    int n = job->size, time_count = job->depends_on_time ? TIME_COUNT : 1;
    double moves[n], ahead[n], revisions[n], details[time_count][3 * n], *depths = job->tolerance->depths;
    for (int i = 0; i < n; i++) moves[i] = revisions[i] = depths[i] = 0;
    for (;;) {
        for (int i = 0; i < n; i++) depths[i] += (ahead[i] = job->x[i] + moves[i]) == 0;
        for (int k = 0; k < time_count; k++)
            read_details(job, job->t + (job->depends_on_time ? SHARES_OF_HORIZON[k] * horizon : 0), ahead, details[k]);
        bool is_revised = false;
        for (int i = 0; i < n; i++) {
            double move = 0, rounding = 0, slope = 0, least = INFINITY;
            for (int k = 0; k < time_count; k++) least = smaller(least, fabs(details[k][n + i]));
            for (int k = 0; k < time_count; k++) {
                if (fabs(length * details[k][i]) > fabs(move)) move = length * details[k][i];
                rounding = larger(rounding, length * lasting(fabs(details[k][n + i]), least, fabs(details[k][i])));
                slope = larger(slope, length * fabs(details[k][2 * n + i]));
            }
            // A state's own feedback is read from its slope, since an equilibrium would not show it in the moves.
            if (move != 0 && slope > 1) return false;
            roundings[i] = larger(rounding, DBL_EPSILON * fabs(move));
            double size = larger(job->tolerance->sizes[i], fabs(job->x[i]));
            if (fabs(move - moves[i]) > larger(size, fabs(move)) / 2 + roundings[i]) {
                is_revised = true;
                if (++revisions[i] > MOST_REVISIONS) return false;
            }
            moves[i] = move;
        }
        if (is_revised) continue;
        for (int i = 0; i < n; i++)
            if (job->x[i] + moves[i] == 0) depths[i] = INFINITY;
        return true;
    }
}

// A rough view of the motion to come, which does not depend on the units of the states or of time. It gives the first
// step its time scale, and a state that starts at zero something to measure its errors against.
double look_ahead(Job *job, double *roundings) {
    double horizon = smaller(horizon_of(job), job->tolerance->t_end - job->t);
    double length = smaller(horizon, LENGTHENING * job->tolerance->time_scale);
    int trial = 0;
    for (; trial < MOST_TRIALS && !settles(job, horizon, length, roundings); trial++) length /= SHORTENING;
    for (int i = 0; trial == MOST_TRIALS && i < job->size; i++) roundings[i] = job->tolerance->depths[i] = 0;
    return job->tolerance->time_scale = length;
}

// The far end of a chain at rest rises through hundreds of powers of ten, and only a rough run can tell how far.
bool has_long_chain(Job *job) {
    double roundings[job->size], *depths = job->tolerance->depths;
    int at_zero = 0;
    for (int i = 0; i < job->size; i++) at_zero += job->x[i] == 0;
    if (at_zero <= SHORT_CHAIN) return false;
    look_ahead(job, roundings);
    for (int i = 0; i < job->size; i++)
        if (depths[i] > SHORT_CHAIN && depths[i] < INFINITY) return true;
    return false;
}

void set_band_floors(Tolerance *tolerance) {
    for (int i = 0; i < tolerance->size; i++) {
        double own = tolerance->atol >= 0 ? tolerance->atol : floor_by_size(tolerance, i) + tolerance->noise[i];
        tolerance->band_floors[i] = own + LEAST_FLOOR;
    }
}

// What Python has set stays: the numbers, and which states are deep.
void begin_tolerance(Tolerance *tolerance, const double *x) {
    int n = tolerance->size;
    memset(tolerance->sizes, 0, (tolerance->rests + n - tolerance->sizes) * sizeof(double));
    for (int i = 0; i < n; i++) {
        tolerance->peaks[i] = tolerance->sizes[i] = fabs(x[i]);
        tolerance->highest[i] = tolerance->lowest[i] = x[i];
        tolerance->is_young[i] = x[i] == 0;
    }
    tolerance->time_scale = tolerance->t_end - tolerance->t_start;
    tolerance->step_to_go_on_with = tolerance->is_at_rounding = tolerance->needs_second_look = 0;
    set_band_floors(tolerance);
    copy(tolerance->floors, tolerance->band_floors, n);
}

// Note that the motion has passed through `x`.
void take_in(Tolerance *tolerance, const double *x) {
    for (int i = 0; i < tolerance->size; i++) {
        tolerance->highest[i] = larger(tolerance->highest[i], x[i]);
        tolerance->lowest[i] = smaller(tolerance->lowest[i], x[i]);
        tolerance->sizes[i] = larger(tolerance->sizes[i], fabs(x[i]));
        tolerance->peaks[i] = larger(tolerance->peaks[i], tolerance->sizes[i]);
    }
}

// A state that shrinks in proportion to itself forgets its old errors as fast as its old size.
static void follow_decay(Tolerance *tolerance, int i, double x, double rate, double damping) {
    bool keeps_sign = tolerance->lowest[i] >= 0 || tolerance->highest[i] <= 0;
    bool is_proportional = fabs(rate) <= NEARLY_PROPORTIONAL * damping * fabs(x);
    tolerance->is_decaying[i] = keeps_sign && sign_of(x) * rate < 0 && is_proportional;
    if (tolerance->is_decaying[i]) tolerance->sizes[i] = larger(fabs(x), DEEPEST_DECAY * tolerance->peaks[i]);
}

// A young state need not be more exact than the rounding of the size that it is about to have.
static void allow_for_growth(Job *job, const double *foreseen_roundings) {
    Tolerance *tolerance = job->tolerance;
    double roundings[job->size];
    for (int i = 0; i < job->size; i++) {
        if (!tolerance->is_young[i]) continue;
        if (!foreseen_roundings) {
            look_ahead(job, roundings);
            foreseen_roundings = roundings;
        }
        double expected = ROUNDINGS * larger(foreseen_roundings[i], DBL_EPSILON * tolerance->foreseen_peaks[i]);
        tolerance->is_young[i] = USUAL_SHARE * tolerance->sizes[i] <= expected;
        if (tolerance->is_young[i]) tolerance->noise[i] = larger(tolerance->noise[i], expected);
    }
}

// Noise that sets a state's floor also passes on to the states that it drives.
static void pass_noise_on(Job *job, const double *rates, const double *memory) {
    Tolerance *tolerance = job->tolerance;
    double shaken[job->size], shaken_rates[job->size];
    for (int i = 0; i < job->size; i++) shaken[i] = job->x[i] + tolerance->noise[i];
    blend(job, &job->regime, job->rates, job->size, job->t, shaken, shaken_rates);
    for (int i = 0; i < job->size; i++)
        if (isfinite(shaken_rates[i]))
            tolerance->noise[i] += fabs(shaken_rates[i] - rates[i]) * smaller(memory[i], tolerance->time_scale);
}

static bool is_any_at_rounding(const Tolerance *tolerance) {
    for (int i = 0; i < tolerance->size; i++)
        if (tolerance->noise[i] > tolerance->share * tolerance->sizes[i]) return true;
    return false;
}

// Beside a pole, as just after t = 1 in log|t - 1|, the rounding of a rate is huge, but is over long before the step.
// It must not excuse the error of all that step.
static void limit_passing_noise(Job *job, const double *details, const double *memory) {
    int n = job->size;
    double ahead[n], later[3 * n], *noise = job->tolerance->noise;
    for (int i = 0; i < n; i++) ahead[i] = job->x[i] + memory[i] * details[i];
    read_details(job, job->t + job->h, ahead, later);
    for (int i = 0; i < n; i++) {
        double most = UNEVEN * ROUNDINGS * fabs(later[n + i]) * memory[i];
        if (most > 0 && most < noise[i]) noise[i] = most, job->tolerance->is_noise_passing = true;
    }
}

// Set the floors for steps of about the job's `h`. `foreseen_roundings` is from a look ahead just made, or null.
void prepare_floors(Job *job, const double *foreseen_roundings) {
    Tolerance *tolerance = job->tolerance;
    int n = job->size;
    take_in(tolerance, job->x);
    if (tolerance->atol >= 0) return;
    double details[3 * n], memory[n];
    read_details(job, job->t, job->x, details);
    for (int i = 0; i < n; i++) {
        double damping = larger(-details[2 * n + i], 0);
        follow_decay(tolerance, i, job->x[i], details[i], damping);
        // No step can be more exact than the rounding of its rates, for as long as the state remembers that.
        memory[i] = job->h / (1 + job->h * damping);
        tolerance->noise[i] = ROUNDINGS * fabs(details[n + i]) * memory[i];
    }
    tolerance->is_noise_passing = false;
    if (is_any_at_rounding(tolerance)) limit_passing_noise(job, details, memory);
    allow_for_growth(job, foreseen_roundings);
    tolerance->is_at_rounding = is_any_at_rounding(tolerance);
    if (tolerance->is_at_rounding) pass_noise_on(job, details, memory);
    set_band_floors(tolerance);
    copy(tolerance->floors, tolerance->band_floors, n);
}

// Forget the past sizes of the states that a reset has started afresh on a far smaller scale.
void forget_after_reset(Tolerance *tolerance, const double *before, const double *after) {
    bool has_dropped = false;
    for (int i = 0; i < tolerance->size; i++) {
        double was = fabs(before[i]);
        if (fabs(after[i]) > JUMP_UP * was) tolerance->steps_sunk[i] = tolerance->sunk_below[i] = 0;
        has_dropped |= was > FRESH_START * tolerance->sizes[i] && fabs(after[i]) < FRESH_START * was;
    }
    for (int i = 0; has_dropped && i < tolerance->size; i++) {
        double now = fabs(after[i]);
        if (fabs(before[i]) == now || now >= FRESH_START * tolerance->sizes[i]) continue;
        tolerance->sizes[i] = tolerance->peaks[i] = now;
        tolerance->highest[i] = tolerance->lowest[i] = after[i];
        tolerance->is_young[i] = tolerance->is_young[i] || now == 0;
        tolerance->noise[i] = 0;
    }
}
