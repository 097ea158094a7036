// What the parts of the kernel share among themselves.
//
// The kernel owns every smooth stretch of a run: its steps, their tolerances, and the search for crossings. It also
// goes through an instant that it can prove clean. At any other it yields, and the full rules in Python decide.

#pragma once

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <string.h>

#include "shared.h"

#define EXPORT(name) __attribute__((export_name(name)))

// Two numbers side by side, which the processor's vector instructions handle at once.
typedef double Pair __attribute__((vector_size(16), aligned(8)));
typedef long long Bits __attribute__((vector_size(16)));

// The students' page has a kernel without those instructions, which older phones lack. It gives the same numbers.
#ifdef __wasm_simd128__
#include <wasm_simd128.h>
static inline Pair sizes_of(Pair values) { return (Pair)wasm_f64x2_abs((v128_t)values); }
static inline Pair larger_of(Pair a, Pair b) { return (Pair)wasm_f64x2_pmax((v128_t)a, (v128_t)b); }
#else
static inline Pair sizes_of(Pair values) { return (Pair){fabs(values[0]), fabs(values[1])}; }
static inline Pair larger_of(Pair a, Pair b) { return (Pair){a[0] < b[0] ? b[0] : a[0], a[1] < b[1] ? b[1] : a[1]}; }
#endif

// A function's value, and the width of the band around zero within which it cannot be told from zero.
typedef struct {
    double s;  // The fraction of the step, where that applies.
    double value, band, rounding;
} Reading;

// A gauge as one watch reads it.
typedef struct {
    const Gauge *gauge;
    const Regime *regime;
    double noise, offset;
} Probe;

// The stages of one run's step, or of several side by side. So each entry of a row has its own step's length.
typedef struct {
    const double *rates, *lengths;
    int width, used;
} Stages;

// A fit is exact for the square of a step's polynomial of degree 7, as in a distance or an energy.
enum { DEGREE = 16, NODE_COUNT = DEGREE + 1 };

// Readings along a piece of a step, between which the function is monotonic.
typedef struct {
    int count;
    Reading readings[2 * NODE_COUNT];
} Outline;

// What one fit of a whole step shows. Most steps need no more than this.
typedef struct {
    int side;                 // The side of zero on which the function surely stays, or 0.
    bool is_clear, is_faint;  // Whether it stays beyond the band of noise, or within it.
} Screening;

// Written with `>`, it would be compiled to a branch, which the processor cannot foresee.
static inline double larger(double a, double b) { return larger_of((Pair){b, b}, (Pair){a, a})[0]; }
static inline double smaller(double a, double b) { return a < b ? a : b; }
static inline int sign_of(double value) { return (value > 0) - (value < 0); }
static inline double span_of(const Job *job) { return job->tolerance->t_end - job->tolerance->t_start; }
static inline bool has_fixed_step(const Job *job) { return job->method->scheme > GIVEN; }
static inline double *power(const Step *step, int index) { return step->coefficients + index * step->width; }
static inline double time_in(const Step *step, double s) { return s == 1 ? step->end : step->t + s * step->h; }
static inline bool is_clear(Reading reading) { return fabs(reading.value) > reading.band; }

static inline double ulp(double value) {
    union {
        double value;
        long long bits;
    } next = {fabs(value)};
    next.bits++;
    return next.value - fabs(value);
}

// How far apart two times near `t` can be by rounding alone.
static inline double instant(const Job *job, double t) {
    return ULPS * ulp(t) + ACCUMULATED * fabs(t - job->tolerance->t_start);
}
static inline double moment(const Job *job, double t) { return MOMENT * instant(job, t); }

static inline double floor_by_size(const Tolerance *tolerance, int state) {
    if (tolerance->is_deep[state]) return 0;
    double size = tolerance->is_decaying[state] ? DEEPEST_DECAY * tolerance->peaks[state] : tolerance->sizes[state];
    return tolerance->share * size;
}

static inline double tick_of(const Job *job, const Watch *clock, int number) {
    return job->tolerance->t_start + number * clock->period;
}

static inline void copy(double *to, const double *from, int count) {
    for (int i = 0; i < count; i++) to[i] = from[i];
}

static inline bool all_finite(const double *values, int count) {
    double zero = 0;
    for (int i = 0; i < count; i++) zero += 0 * values[i];
    return zero == 0;
}

static inline double *new_row(Rows *rows, int width) {
    rows->total++;
    return rows->numbers + width * rows->count++;
}

// One listing can fill many rows, so the second half of the room is kept for that.
static inline bool is_filling_up(const Rows *rows) { return 2 * rows->count > rows->room; }

// Whether the crossings of one more piece of a step might find no room.
static inline bool is_choked(const Job *job) {
    return job->found.count && job->found.count + 2 * NODE_COUNT > job->found.room;
}

typedef enum { TAKEN, TURNED_DOWN, IMPOSSIBLE } Attempt;

static inline double *state_of(const Job *job, const Crossing *crossing, Place place) {
    return (double *)(crossing + 1) + place * job->size;
}
static inline int crossing_width(const Job *job) { return sizeof(Crossing) / sizeof(double) + PLACE_COUNT * job->size; }
static inline Crossing *found_at(const Job *job, int index) {
    return (Crossing *)(job->found.numbers + index * crossing_width(job));
}

// A formula with every switch on its frozen side, whatever slides.
static inline void evaluate(Job *job, Formula formula, double t, const double *x, double *results) {
    job->work_left--;
    formula(t, x, job->regime.constants, results);
}

// field.c
void blend(Job *job, const Regime *regime, Formula formula, int length, double t, const double *x, double *results);
void careful_rates(Job *job, double t, const double *x, double *rates);
bool solve_implicitly(Job *job, double h, double t, const double *x, const double *rates, double *right);

// maths.c
void solve(double *numbers, int n);

// delays.c
extern Memory *memory;
bool remember_step(Job *job);
double next_echo(Job *job);

// noise.c
double next_corner(const Job *job);

// tolerance.c
void begin_tolerance(Tolerance *tolerance, const double *x);
void take_in(Tolerance *tolerance, const double *x);
void forget_after_reset(Tolerance *tolerance, const double *before, const double *after);
void set_band_floors(Tolerance *tolerance);
void prepare_floors(Job *job, const double *foreseen_roundings);
double horizon_of(const Job *job);
double look_ahead(Job *job, double *roundings);
bool has_long_chain(Job *job);

// doubts.c
bool may_need_second_look(Job *job);

// step.c
bool begin_stepping(Job *job);
void begin_batch(Job *job);
void mix_stages(const Method *method, int k, const Stages *stages, const double *start, double *x);
void estimate_errors(const Method *method, const Stages *stages, double *errors);
void judge_trial(Job *job, const double *errors);
bool may_need_stages(const Job *job);
bool will_need_coefficients(const Job *job);
void aim(Job *job);
Attempt attempt(Job *job);
bool take_given_step(Job *job);
bool find_coefficients(Job *job);
void state_in(const Job *job, double s, double *x);

// features.c
bool is_checked_for_pulses(const Job *job);
double shorter_step_needed(Job *job, const double *end);

// series.c
extern double nodes[NODE_COUNT];
void to_series(const double *values, double *series);
void to_short_series(const double *values, double *series);
int turns_of(const double *series, double *turns);

// outline.c
Probe probe_of(const Watch *watch);
Reading read_value(Job *job, const Probe *probe, double t, const double *x);
Reading read_speed(Job *job, const Probe *probe, double t, const double *x);
Reading read_in_step(Job *job, const Probe *probe, double s);
void states_at_nodes(const Job *job, double low, double high, int first, double *states);
bool is_far_from_zero(Job *job, const Probe *probe, int side, const double *states);
Screening screen(Job *job, const Probe *probe, const double *states);
bool next_outline(Job *job, Watch *watch, Outline *outline);
void find_boundary(Job *job, const Probe *probe, int lean, double *low, double *high);
bool is_continuous(Job *job, const Probe *probe, double s);

// scan.c
void begin_scans(Job *job);
void screen_step(Job *job);
bool scan_step(Job *job);

// crossing.c
void end_stretch_at(Job *job, double t, const double *x, int watch, Status ending);
void note(Job *job, Crossing *crossing);
void list(Job *job, const Crossing *crossing, const double *after);
void list_markers(Job *job, double scanned_until);

// instant.c
bool start_plainly(Job *job);
bool go_through_instant(Job *job);

// run.c
extern void *argument;
bool run_for_a_while(Job *job);

// lanes.c
void evaluate_together(Batch *batch);

// measures.c
void keep_measures(Job *job, double until);
void take_samples(Job *job, double until, double last);
