// Points along a step between which a function is monotonic, so that comparing signs finds every crossing.
//
// The function is fitted by a Chebyshev series, over ever shorter pieces of the step until the series' tail is
// negligible, and cut where the series turns. That is exact for polynomials. A piece is also halved while its nodes are
// too far apart for one of the function's thin features.

#include "kernel.h"

// At least. The nodes of a fit are then at most a two-hundredth of the run apart.
static const double FITS_IN_A_RUN = 20;
// In one step. A function that needs more, such as sin(1/x) near zero, would be halved almost without end.
enum { MOST_FITS_WITHOUT_CROSSING = 20000 };
// A series is resolved if its last terms are below a share of its largest, plus a share of the band of noise. Several
// are asked, since symmetry can make every other one zero.
enum { TAIL_TERMS = 3 };
static const double TAIL = 1e-9, TAIL_IN_BAND = 0.25;
// The last two terms of a short series may be this share of its distance from zero.
static const double SHORT_TAIL = 1e-6;
// The lesser of the bands at these counts, since one node may sit beside a pole.
enum { EARLY_NODE = 5, LATE_NODE = 11 };
// A series is not trusted for what is below this share of its largest term, which is a thousand times its tail.
static const double DETAIL = 1e-6;
// A piece below this share of a step is little more than rounding. One of so few resolutions has more nodes than
// distinct times, so halving it shows nothing new.
static const double NARROWEST = 1e-13, FEWEST_TIMES = 8;
// If a feature lies between the nodes, its distance changes by more than this factor from one node to the next.
static const double ABRUPT = 2;
// Halving ends at so many roundings, or so near to the start of the step, where roundings shrink without end.
static const double NEIGHBOURS = 4, AT_THE_START = 1e-18;
// The first bracket that a gap is compared with, as a share of the step and at least in gaps. Across a zero, the rise
// in a bracket that is NARROWING squared gaps wide is still NARROWING times that in the gap.
static const double WIDE = 1e-6, WIDE_IN_GAPS = 1e3, NARROWING = 4;
// A gap spans so many resolutions on each side of a change of sign, and so many roundings of the value explain it.
static const double SAFELY = 4;

Probe probe_of(const Watch *watch) {
    return (Probe){watch->gauge, watch->regime, watch->role == EVENTS ? NOISE : SWITCH_NOISE, watch->offset};
}

static Probe corner_of(const Probe *probe, int index) {
    return (Probe){probe->gauge->corners[index], probe->regime, NOISE, 0};
}

static void put_tolerances(const Job *job, double *arguments) {
    copy(arguments + job->size, job->tolerance->band_floors, job->size);
    arguments[2 * job->size] = job->tolerance->band_rtol;
}

// At the tip of a square root, the bounds on the error have no value, and count as 0.
static inline Reading read_with(Job *job, const Probe *probe, Formula formula, double t, const double *arguments) {
    double results[3];
    if (probe->regime->slide_count) blend(job, probe->regime, formula, 3, t, arguments, results);
    else job->work_left--, formula(t, arguments, probe->regime->constants, results);
    double error = fabs(results[1]), rounding = fabs(results[2]) < INFINITY ? ROUNDINGS * fabs(results[2]) : 0;
    return (Reading){0, results[0], (error < INFINITY ? probe->noise * error : 0) + rounding, rounding};
}

static Reading read_at(Job *job, const Probe *probe, Formula formula, double t, const double *x) {
    double arguments[2 * job->size + 1];
    copy(arguments, x, job->size);
    put_tolerances(job, arguments);
    return read_with(job, probe, formula, t, arguments);
}

// These two leave the probe's offset aside.
Reading read_value(Job *job, const Probe *probe, double t, const double *x) {
    return read_at(job, probe, probe->gauge->value, t, x);
}
Reading read_speed(Job *job, const Probe *probe, double t, const double *x) {
    return read_at(job, probe, probe->gauge->speed, t, x);
}

Reading read_in_step(Job *job, const Probe *probe, double s) {
    double arguments[2 * job->size + 2];
    state_in(job, s, arguments);
    put_tolerances(job, arguments);
    Reading reading = read_with(job, probe, probe->gauge->value, time_in(&job->step, s), arguments);
    return (Reading){s, reading.value - probe->offset, reading.band, reading.rounding};
}

static double node_in(double low, double high, int j) { return j == DEGREE ? high : low + (high - low) * nodes[j]; }

static int first_watched(const Job *job) { return job->regime.slide_count ? 0 : job->watched_from; }
static int end_of_watched(const Job *job) { return job->regime.slide_count ? job->size : job->watched_until; }

// `states` has a row of the step's width for each node. This fills in the states that are watched, for every other node
// from the `first`.
void states_at_nodes(const Job *job, double low, double high, int first, double *states) {
    const Step *step = &job->step;
    enum { COUNT = DEGREE / 2 + 1 };  // They go together, so that none has to wait for its own last product.
    for (int i = first_watched(job) & ~1; i < end_of_watched(job); i += 2) {
        Pair values[COUNT] = {0};
        double places[COUNT];
        for (int k = 0; k < COUNT; k++) places[k] = node_in(low, high, first + 2 * k > DEGREE ? DEGREE : first + 2 * k);
        for (int p = job->method->degree; p >= 0; p--)
            for (int k = 0; k < COUNT; k++) values[k] = values[k] * places[k] + *(Pair *)(power(step, p) + i);
        for (int k = 0; k < COUNT - first; k++) *(Pair *)(states + (first + 2 * k) * step->width + i) = values[k];
    }
}

static bool may_hide_a_feature(Job *job, const Probe *probe, double low, double high, const double *states) {
    int count = probe->gauge->distance_count;
    if (!count) return false;
    double before[count], here[count];
    for (int j = 0; j <= DEGREE; j++) {
        job->work_left--;
        double t = time_in(&job->step, node_in(low, high, j));
        probe->gauge->distances(t, states + j * job->step.width, probe->regime->constants, here);
        for (int k = 0; j && k < count; k++)
            if (here[k] > ABRUPT * before[k] || before[k] > ABRUPT * here[k]) return true;
        copy(before, here, count);
    }
    return false;
}

typedef struct {
    double series[NODE_COUNT + 1];
    double total, largest;  // Of the sizes of its terms.
    double band;            // The widest.
    bool is_resolved;
} Fit;

static void fit(Job *job, const Probe *probe, double low, double high, const double *states, Reading *readings,
                Fit *it) {
    double arguments[2 * job->size + 1], values[NODE_COUNT], tail = 0;
    int from = first_watched(job), until = end_of_watched(job);
    put_tolerances(job, arguments);
    it->total = it->largest = it->band = 0;
    for (int j = 0; j <= DEGREE; j++) {
        double s = node_in(low, high, j);
        for (int i = from; i < until; i++) arguments[i] = states[j * job->step.width + i];
        Reading reading = read_with(job, probe, probe->gauge->value, time_in(&job->step, s), arguments);
        values[j] = reading.value - probe->offset;
        readings[j] = (Reading){s, values[j], reading.band, reading.rounding};
        it->band = larger(it->band, reading.band);
    }
    to_series(values, it->series);
    for (int k = 0; k <= DEGREE; k++) {
        double size = fabs(it->series[k]);
        it->total += size;
        it->largest = larger(it->largest, size);
        if (k > DEGREE - TAIL_TERMS) tail = larger(tail, size);
    }
    double noise = smaller(readings[EARLY_NODE].band, readings[LATE_NODE].band);
    it->is_resolved = isfinite(it->total) && tail <= TAIL * it->largest + TAIL_IN_BAND * noise;
}

// As a fraction of the step. Over a longer piece, a hill could hide between the nodes.
static double longest_fit(const Job *job, const Probe *probe) {
    return probe->gauge->is_affine ? INFINITY : span_of(job) / FITS_IN_A_RUN / job->step.h;
}

// Whether a fit at every other node of the whole step shows, with much to spare, that a smooth function stays clear on
// this side. That is so for most steps.
bool is_far_from_zero(Job *job, const Probe *probe, int side, const double *states) {
    enum { HALF = DEGREE / 2 };
    if (probe->gauge->distance_count || probe->gauge->corner_count || longest_fit(job, probe) < 2) return false;
    double arguments[2 * job->size + 1], values[HALF + 1], series[HALF + 2], band = 0, rest = 0;
    put_tolerances(job, arguments);
    for (int j = 0, from = first_watched(job), until = end_of_watched(job); j <= HALF; j++) {
        for (int i = from; i < until; i++) arguments[i] = states[2 * j * job->step.width + i];
        Reading reading =
            read_with(job, probe, probe->gauge->value, time_in(&job->step, node_in(0, 1, 2 * j)), arguments);
        values[j] = reading.value - probe->offset;
        band = larger(band, reading.band);
    }
    to_short_series(values, series);
    for (int k = 1; k <= HALF; k++) rest += fabs(series[k]);
    double tail = fabs(series[HALF]) + fabs(series[HALF - 1]);
    return isfinite(series[0]) && side * series[0] - rest > band + tail / SHORT_TAIL;
}

// `states` are those at the nodes of the whole step.
Screening screen(Job *job, const Probe *probe, const double *states) {
    Reading readings[NODE_COUNT];
    Fit whole;
    fit(job, probe, 0, 1, states, readings, &whole);
    double least = 2 * fabs(whole.series[0]) - whole.total;
    bool is_one_sided = whole.is_resolved && least > 0 && longest_fit(job, probe) >= 1;
    is_one_sided = is_one_sided && !may_hide_a_feature(job, probe, 0, 1, states);
    for (int i = 0; is_one_sided && i < probe->gauge->corner_count; i++) {
        Probe corner = corner_of(probe, i);
        is_one_sided = screen(job, &corner, states).side;
    }
    return (Screening){is_one_sided ? sign_of(whole.series[0]) : 0, least > whole.band, whole.total <= whole.band};
}

// Whether the outline can be trusted.
static bool draw(Job *job, const Probe *probe, double low, double high, Outline *outline) {
    double states[NODE_COUNT * job->step.width], turns[DEGREE];
    Reading *readings = outline->readings;
    Fit piece;
    states_at_nodes(job, low, high, 0, states);
    states_at_nodes(job, low, high, 1, states);
    fit(job, probe, low, high, states, readings, &piece);
    outline->count = NODE_COUNT;
    if (may_hide_a_feature(job, probe, low, high, states)) return false;
    if (!piece.is_resolved) {  // No halving resolves what is all noise.
        for (int j = 0; j <= DEGREE; j++)
            if (is_clear(readings[j])) return false;
        return true;
    }
    if (2 * fabs(piece.series[0]) > piece.total + DETAIL * piece.largest) return true;
    bool is_trusted = true;
    for (int i = 0, count = turns_of(piece.series, turns); i < count; i++) {
        Reading turn = read_in_step(job, probe, low + (high - low) * turns[i]);
        is_trusted &= larger(turn.band, fabs(turn.value)) >= DETAIL * piece.largest;
        int place = outline->count++;
        for (; place && readings[place - 1].s > turn.s; place--) readings[place] = readings[place - 1];
        readings[place] = turn;
    }
    return is_trusted;
}

// The least fraction of the step that tells two times apart.
static double resolution(const Step *step) {
    return 2 * ulp(larger(fabs(step->t), fabs(step->end))) / step->h + 2 * DBL_EPSILON;
}

// Outline the next piece from `low`, and leave in `width` how long a piece to try after it. False if there have been
// too many.
static bool next_piece(Job *job, const Probe *probe, double low, double until, double *width, int *fits,
                       Outline *outline) {
    double narrowest = larger(FEWEST_TIMES * resolution(&job->step), NARROWEST);
    double trial = smaller(*width, larger(longest_fit(job, probe), narrowest));
    for (bool is_first = true; ++*fits <= MOST_FITS_WITHOUT_CROSSING; is_first = false) {
        double high = smaller(low + trial, until);
        if (draw(job, probe, low, high, outline) || trial <= narrowest) {
            *width = is_first ? 2 * trial : trial;
            return true;
        }
        trial = (high - low) / 2;
    }
    return false;
}

// Narrow the bracket down to neighbours: the last fraction that is not yet on the side `lean`, and the first that is.
void find_boundary(Job *job, const Probe *probe, int lean, double *low, double *high) {
    if (lean * read_in_step(job, probe, *low).value > 0) *high = *low;
    else if (!(lean * read_in_step(job, probe, *high).value > 0)) *low = *high;
    while (*high - *low > NEIGHBOURS * DBL_EPSILON * *high && *high > AT_THE_START) {
        double middle = (*low + *high) / 2;
        if (lean * read_in_step(job, probe, middle).value > 0) *high = middle;
        else *low = middle;
    }
}

// End the watch's smooth span just short of this corner's first zero in it, if it has one.
static bool stop_at_corner(Job *job, Watch *watch, const Probe *corner) {
    double margin = 2 * resolution(&job->step), width = 1;
    Outline outline;
    for (double low = watch->reached; low < watch->smooth_until; low = outline.readings[outline.count - 1].s) {
        if (!next_piece(job, corner, low, watch->smooth_until, &width, &watch->fits, &outline)) return false;
        for (Reading *a = outline.readings, *b = a + 1; b < outline.readings + outline.count; a++, b++) {
            if (isnan(a->value) || isnan(b->value) || sign_of(a->value) == sign_of(b->value)) continue;
            double near = a->s, far = b->s;
            find_boundary(job, corner, b->value > a->value ? 1 : -1, &near, &far);
            watch->smooth_until = near - margin;
            watch->next_smooth = smaller(far + margin, 1);
            return true;
        }
    }
    return true;
}

// The next smooth piece of the watch's function. Its `reached` is infinite after the last. False if the function varies
// too wildly to be followed.
bool next_outline(Job *job, Watch *watch, Outline *outline) {
    Probe probe = probe_of(watch);
    while (watch->smooth_until <= watch->reached && watch->next_smooth < INFINITY) {
        watch->reached = watch->next_smooth;
        watch->smooth_until = watch->width = 1;
        watch->next_smooth = INFINITY;
        for (int i = 0; i < probe.gauge->corner_count; i++) {
            Probe corner = corner_of(&probe, i);
            if (!stop_at_corner(job, watch, &corner)) return false;
        }
    }
    if (!next_piece(job, &probe, watch->reached, watch->smooth_until, &watch->width, &watch->fits, outline))
        return false;
    watch->reached = outline->readings[outline->count - 1].s;
    if (watch->reached == 1) watch->reached = INFINITY;
    return true;
}

static double rise_across(Job *job, const Probe *probe, double s, double reach) {
    return fabs(read_in_step(job, probe, s + reach).value - read_in_step(job, probe, s - reach).value);
}

// Whether a change of sign is a zero. At a pole or a jump, the gap does not shrink with the bracket.
bool is_continuous(Job *job, const Probe *probe, double s) {
    double narrow = SAFELY * resolution(&job->step), gap = rise_across(job, probe, s, narrow);
    double wide = larger(WIDE, WIDE_IN_GAPS * narrow);
    // The function's domain may end close by, or a thin hill be over already.
    for (double nearer = wide; nearer > NARROWING * NARROWING * narrow;) {
        double rise = rise_across(job, probe, s, nearer);
        if (gap <= rise / NARROWING) return true;
        nearer /= NARROWING;
        if (isnan(rise)) wide = nearer;
    }
    return gap <=
           SAFELY * smaller(read_in_step(job, probe, s - wide).rounding, read_in_step(job, probe, s + wide).rounding);
}
