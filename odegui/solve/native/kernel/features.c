// Notice a feature of the equations that fell between the stages of a step, where the error estimate cannot see it.
//
// The system's distances are least at such features. Where one varies much within a step, its minimum is located, and
// the equations are asked on both sides of that, ever nearer. For any other pulse they are asked at even times inside
// each long step. Their rates are compared with the slope of the step's polynomial.

#include "kernel.h"

// Fractions of a step. They are uneven, so that a train of kicks cannot keep time with them.
enum { PLACES = 9 };
static const double NODES[PLACES] = {0, 0.087, 0.211, 0.373, 0.509, 0.661, 0.769, 0.917, 1};
// A feature inside a step makes its distance vary by at least this factor among the nodes, or is no thin one.
static const double VARYING = 2;
// Within this factor of its least value, a distance is at the middle of its feature.
static const double FLAT = 1.05;
// The stages of a step see what is wider than the first offset. The last is at the rounding of a fraction.
static const double FIRST_OFFSET = 1.0 / 16, CLOSING_IN = 4, LEAST_OFFSET = 1e-15;
// In tolerances: how much what is passed over may change a state. A long step is less exact inside than at its ends.
static const double FEATURE_ALLOWED = 10, PULSE_ALLOWED = 100;
// A pulse that is thin enough to fall between so many even times is found only by its distance.
static const double CHECKS_IN_A_RUN = 200;

// Whether the equations, asked at the fraction `s` of the step, disagree with the slope of its polynomial by so much
// that over the time `width` a state would be off by more than `tolerances`.
static bool disagrees(Job *job, const double *end, double s, double width, double tolerances) {
    const Step *step = &job->step;
    int n = job->size;
    double t = time_in(step, s), x[n], rates[n], missed[n], allowed[n], details[3 * n];
    state_in(job, s, x);
    blend(job, &job->regime, job->rates, n, t, x, rates);
    bool is_off = false;
    for (int i = 0; i < n; i++) {
        double slope = 0;
        for (int p = job->method->degree; p > 0; p--) slope = slope * s + p * power(step, p)[i];
        missed[i] = width * (rates[i] - slope / step->h);
        // A stage that serves only the polynomial can land on a pulse and swell its coefficients, so they are no
        // measure.
        double size = larger(larger(fabs(power(step, 0)[i]), fabs(end[i])), fabs(x[i]));
        allowed[i] = tolerances * (job->tolerance->floors[i] + job->tolerance->rtol * size);
        is_off |= fabs(missed[i]) > allowed[i];
    }
    if (!is_off) return false;
    // Stiff equations magnify the polynomial's own small error, and damp it again just as fast.
    blend(job, &job->regime, job->rates_in_detail, 3 * n, t, x, details);
    is_off = false;
    for (int i = 0; i < n; i++) is_off |= fabs(missed[i]) > allowed[i] * (1 + width * larger(-details[2 * n + i], 0));
    if (!is_off || job->method->scheme != GIVEN || !solve_implicitly(job, width, t, x, rates, missed)) return is_off;
    for (int i = 0; i < n; i++)
        if (fabs(missed[i]) > allowed[i]) return true;
    return false;
}

// Mild equations make no pulse with a sharp edge, so the stages of a step serve as its checks.
bool is_checked_for_pulses(const Job *job) {
    double unseen = (job->is_mild ? job->method->widest_gap : 1) * smaller(job->step.h, job->longest);
    return !job->is_affine && unseen > span_of(job) / CHECKS_IN_A_RUN;
}

static bool may_have_missed_a_pulse(Job *job, const double *end, double gap) {
    const Step *step = &job->step;
    double origin = job->tolerance->t_start;
    if (!is_checked_for_pulses(job)) return false;
    if (!find_coefficients(job)) return true;
    for (double check = floor((step->t - origin) / gap) + 1; origin + check * gap < step->end; check++)
        if (disagrees(job, end, (origin + check * gap - step->t) / step->h, gap, PULSE_ALLOWED)) return true;
    return false;
}

static void read_distances(Job *job, double s, double *distances) {
    double x[job->size];
    state_in(job, s, x);
    evaluate(job, job->distances, time_in(&job->step, s), x, distances);
}

static double distance_at(Job *job, int which, double s) {
    double distances[job->distance_count];
    read_distances(job, s, distances);
    return distances[which];
}

static double least_between(Job *job, int which, double low, double high) {
    double at_low = distance_at(job, which, low), at_high = distance_at(job, which, high);
    while (high - low > LEAST_OFFSET) {
        double left = high - GOLDEN * (high - low), right = low + GOLDEN * (high - low);
        double at_left = distance_at(job, which, left), at_right = distance_at(job, which, right);
        if (larger(at_low, at_high) <= FLAT * smaller(smaller(at_low, at_left), smaller(at_right, at_high))) break;
        if (at_left < at_right) high = right, at_high = at_right;
        else low = left, at_low = at_left;
    }
    return (low + high) / 2;
}

// The length of a shorter step if the feature around `middle` was missed, and otherwise 0.
static double look_around(Job *job, const double *end, int which, double middle) {
    double least = distance_at(job, which, middle);
    for (double offset = FIRST_OFFSET; offset > LEAST_OFFSET; offset /= CLOSING_IN) {
        double places[2];
        int count = 0;
        if (middle - offset > 0) places[count++] = middle - offset;
        if (middle + offset < 1) places[count++] = middle + offset;
        bool is_flat = true;
        for (int k = 0; k < count; k++) is_flat &= !(distance_at(job, which, places[k]) > FLAT * least);
        if (is_flat && offset == FIRST_OFFSET) break;
        for (int k = 0; k < count; k++)
            if (disagrees(job, end, places[k], offset * job->step.h, FEATURE_ALLOWED))
                return job->step.h * larger(middle / 2, offset);
        if (is_flat) break;
    }
    return 0;
}

// The length of a step that does not pass over a thin feature, or 0 if this one has passed over none.
static double step_short_of_a_feature(Job *job, const double *end) {
    double distances[PLACES][job->distance_count];
    for (int j = 0; j < PLACES; j++) read_distances(job, NODES[j], distances[j]);
    for (int which = 0; which < job->distance_count; which++) {
        double least = INFINITY, most = 0;
        for (int j = 0; j < PLACES; j++) {
            least = smaller(least, distances[j][which]);
            most = larger(most, distances[j][which]);
        }
        for (int j = 0; j < PLACES && most > VARYING * least; j++) {
            int before = j ? j - 1 : j, after = j + 1 < PLACES ? j + 1 : j;
            double here = distances[j][which];
            if (!(here <= distances[before][which] && here <= distances[after][which] && here < most)) continue;
            double middle = least_between(job, which, NODES[before], NODES[after]);
            double shorter = look_around(job, end, which, middle);
            if (shorter) return shorter;
        }
    }
    return 0;
}

// 0 if the step to the state `end` has missed nothing. After a pulse, all steps of the stretch are kept short.
double shorter_step_needed(Job *job, const double *end) {
    double shorter = job->distances ? step_short_of_a_feature(job, end) : 0, gap = span_of(job) / CHECKS_IN_A_RUN;
    if (shorter || !may_have_missed_a_pulse(job, end, gap)) return shorter;
    return job->longest = gap;
}
