// What the kernel and Python share. odegui/solve/header.py reads this file, so it keeps to plain declarations.

#pragma once

// A value within so many rounding errors of zero cannot be told from it.
#define ROUNDINGS 8.0
// Nor can a value within so many tolerances. That is its band of noise.
#define NOISE 100.0
// The band of a switch is narrower: to stay on the wrong branch is an error, where a needless restart is not.
#define SWITCH_NOISE 3.0
// An instant is so many roundings of t, plus a share of the time elapsed, over which the steps' roundings add up.
#define ULPS 16
#define ACCUMULATED 1e-12
// Times that are fewer instants apart than this may belong to one instant, so the full rules judge them together.
#define MOMENT 1000
// A floor of tolerance, as a share of the state's size.
#define USUAL_SHARE 1e-12
// A decaying state is followed down to this share of its peak, which takes a mole to its last atom.
#define DEEPEST_DECAY 1e-21
// A state that is exactly zero still needs a floor, and an error that is divided by it must not overflow.
#define LEAST_FLOOR 1e-200
// A state within so many floors of zero has fewer digits than are shown.
#define SUNK 1e5
// A state that only passes through zero is sunk for fewer steps.
#define FEWEST_STEPS_SUNK 4
// A state that rises less than this factor above where it was sunk stays too small to matter.
#define RETURNED 1e3
// A reset that makes a state so many times larger has lifted it out of any dip.
#define JUMP_UP 2
// A rougher run is meant to be inexact, and gets no second look for a rest that it has left.
#define ROUGHEST_RTOL 1e-7
// A state rests while it moves by fewer tolerances than the first, and has left once it is so many times further.
#define STILL 1e4
#define AWAY 300.0
// A run is looked at so many times for a rest. A state that is still at fewer of those is only turning round.
#define REST_LOOKS 200
#define FEWEST_LOOKS_STILL 3
// The golden section, whose multiples spread most evenly.
#define GOLDEN 0.6180339887498949
// A state that the motion reaches through at most this many others can be judged by a short look ahead.
#define SHORT_CHAIN 4
// Switches depend on each other if their matrix is this near to singular, which is within reach of its rounding.
#define DEPENDENT 1e-12
// A row of steps, and one of firings, begins with so many numbers that are not states.
#define ROW_HEAD 3
// A state this large leaves no room to compute with it.
#define HUGE_STATE 1e290
// In roundings of t, as in SciPy. The stages of a shorter step would fall on the same times.
#define SMALLEST_STEP 10
// The floors of the tolerances hold for a batch of steps.
#define LARGEST_BATCH 64
// These are the stages of DOP853 with its dense output, and the degree of LSODA's polynomials.
#define MOST_STAGES 16
#define MOST_DEGREE 12
// Each has a bit in one number: an event on a shared watch, and a case in the truth table of a joined condition.
#define MOST_SHARING 16
#define MOST_CLAUSES 5
// So many runs are stepped together: two in each instruction, and several such pairs to keep the processor busy.
#define LANES 8
// With more switches than this, only those in time that come next are watched.
#define MOST_SWITCHES 64

// So many kinks can be on their way back through a delay. The control of the error deals with any more.
#define MOST_ECHOES 512

// A model's own module supplies these. `constants` holds the parameters, the modes, and what follows from them.
typedef void (*Formula)(double t, const double *x, double *constants, double *results);
typedef void (*Binder)(double *constants);
// The rates of so many couples of runs. Each has a pair of times, a block of constants, and a row of pairs of states.
typedef void (*PairedRates)(int count, const double *times, double **blocks, const double *x, double *results);

// An angle in two runs, with its sines and cosines.
typedef struct {
    double angle[2], sin[2], cos[2];
} Wave;

// A signal: polynomials in the time since the start of each piece. The start of each piece follows it, and then the
// coefficients by piece, column and falling power.
typedef struct {
    int piece_count, column_count, power_count;
    int latest;  // The piece that was last asked for. The next time is usually in it too.
} Table;

// GIVEN stands for SciPy's stiff methods, whose steps Python takes and hands over. Those after it have a fixed step.
typedef enum { ADAPTIVE, GIVEN, EULER, BACKWARD_EULER, SYMPLECTIC_EULER, HEUN, RK4, VERLET } Scheme;

typedef struct {
    Scheme scheme;
    int degree;       // The degree of each step's polynomial.
    int stage_count;  // This includes the stages that serve only the polynomial.
    int last;         // The stage that is evaluated at the step's result.
    int error_order;
    int first_summed;             // The first stage after stage 0 that has a weight in the error or the polynomial.
    int first_used[MOST_STAGES];  // The same for each stage's own weights.
    double widest_gap;            // The largest share of a step between two stages that weigh in its error.
    double times[MOST_STAGES];
    double weights[MOST_STAGES][MOST_STAGES][2];  // Each weight is here twice, to make a pair.
    double estimates[2][MOST_STAGES][2];
    double dense[MOST_DEGREE][MOST_STAGES][2];
} Method;

// How far each state may be off. Each array has an entry for each state, and they lie one after the other.
// Those from `sizes` to `rests` are cleared for each run.
typedef struct {
    int size;
    int is_at_rounding;     // Whether some state's floor is set by rounding errors, and not by its size.
    int needs_second_look;  // Whether a state may have grown back from a dip, or away from a rest.
    int is_noise_passing;   // Whether a rate's rounding is over within the step. A shorter one needs new floors.
    double t_start, t_end;
    double rtol;
    double band_rtol;
    double atol;  // It is negative if each state's floor follows its own size.
    double share;
    double time_scale;          // A time within which the motion does not yet act back on itself much.
    double step_to_go_on_with;  // After a mere kink in the equations, it is a better guess than a new look ahead.
    double *before, *after;     // Python leaves a start or a reset here.
    double *peaks;              // The largest that each state has been.
    double *floors;             // Those of the present batch of steps.
    double *band_floors;        // Those of the present moment, which set the bands of noise.
    double *depths;             // Through how many states the motion reaches each one. Infinite if it never does.
    double *foreseen_peaks;     // Those of the states that only a rough run can tell about.
    double *is_deep;            // It is 1 for a state that grows back from a deep dip, so its size gives it no floor.
    double *sizes;              // Like the peaks, except that they shrink with a state that decays.
    double *is_young;           // It is 1 for a state that started at zero, and is far smaller than it is about to be.
    double *highest, *lowest, *is_decaying, *noise, *steps_sunk, *sunk_below, *anchors, *anchored_for, *rests;
} Tolerance;

// A function whose zeros matter. Its `value` and `speed` each give a number, how far the tolerance can move that, and
// how far rounding can. They read the state, then each state's floor, then rtol.
typedef struct Gauge {
    Formula value, speed;
    Formula distances;  // It is null for a function without thin features.
    int distance_count;
    int is_affine;
    int corner_count;
    struct Gauge **corners;  // Their zeros are this function's corners and jumps. The innermost comes first.
} Gauge;

// Motion along a switch that both sides push toward.
typedef struct {
    Formula speed;  // That of the switch's argument.
    double *below;  // The constants with this switch on its lower side.
} Slide;

typedef struct {
    double *constants;  // Each switch that the motion slides along is on its upper side here.
    int slide_count;
    Slide *slides;
} Regime;

typedef struct {
    int left;   // The firings until the event stops the run, or 0 if it never does.
    int noted;  // The crossings that have been found but not listed, and that may fire it.
} Tally;

// An event, or one comparison of a joined condition.
typedef struct {
    int number;
    int direction;
    int is_comparison;
    Formula only_if, reset;
    Tally *tally;
    int first_clause, clause_count;  // The watches of a joined condition lie side by side.
    unsigned truths;                 // Its truth table, in which the first clause is the lowest bit of a case.
} Event;

// The end of a LIMIT is always left to the full rules: a branch of `floor`, a slide's or a contact's support.
typedef enum { EVENTS, CLOCK, SWITCH, LIMIT } Role;

// A DEPARTURE is off a zero that the function had been resting on.
typedef enum { ZERO, JUMP, DEPARTURE } Passage;

typedef enum { AT_CROSSING, UNDER_WAY, AT_STEP_END, BEFORE_JUMP, PLACE_COUNT } Place;

// A state for each Place follows it: at `t`, and at each of the three other times. A time that does not apply is NaN.
typedef struct {
    int watch;
    int side;  // The side that the function passes to. For a clock, the number of the tick.
    Passage passage;
    int fires;  // A bit for each of the watch's events that surely fires.
    int is_in_doubt;
    double t;
    double under_way_at;  // A time at which it is clearly across, if it has come straight out of the noise.
    double step_end;
    double jumped_at;  // The time just before a jump.
} Crossing;

typedef struct {
    Role role;
    Gauge *gauge;
    Regime *regime;
    int event_count;
    Event *events;
    int is_held;       // Whether its barrier holds the motion.
    int side;          // The side of zero as of the last crossing that was listed, or 0 while it rests at zero.
    int side_at_zero;  // The side that a comparison is on when both its sides are equal.
    int is_barrier;    // Whether the last reset turned the motion back, and it has not yet got clear.
    int starts_at_zero;
    double period;
    double hit_at, hit_before;  // The last two interruptions at which the kernel went on by itself.

    // The scan of the present stretch. A change of sign is pending until the value leaves the band of noise.
    int scanned_side, lean;
    int is_pending, is_touched;
    int fits, seen, fired;
    Crossing *pending;
    double pending_from;  // The fraction of the present step from which it has been pending.
    double offset;        // What rounding or drift left on the wrong side when the stretch began.
    double start_height;
    double cleared_at;        // When the value was first beyond the band of noise.
    double lifted_at;         // When it had first moved away from zero by more than rounding.
    double lingers_from;      // When it had come back into that band, to stay there for a whole step.
    double grazed_at;         // When it was first across zero, but came back without leaving the band.
    double pending_graze_at;  // The same for the pending change of sign.

    // The scan of the present step, in fractions of it.
    double reached, width, previous, smooth_until, next_smooth;
} Watch;

// Rows of numbers for Python to collect or to give.
typedef struct {
    double *numbers;
    int count;
    int room;
    int total;  // This includes those that have been collected.
} Rows;

// The latest step. Every row in its arrays has `width` entries.
typedef struct {
    int width;         // The number of states, rounded up so that they can be handled two pairs at a time.
    int stages_known;  // The last stage that has been evaluated.
    int is_retried;    // Whether a longer one has been turned down.
    int has_coefficients;
    double t, end, h;
    double error, factor;  // The square of its error in tolerances, and how much longer that would let it be.
    double *stages;
    double *coefficients;  // They are indexed by the power of the fraction s of the step. Row 0 is the start.
    double *trial;         // The state at the step's end.
    double *rates;         // The rates at the job's present time and state.
    double *matrix;        // Room for a linear system with a row for each state.
} Step;

typedef enum { BEGINNING, STEPPING, TRYING, SCANNING } Phase;

// Why the kernel has returned. Those from FINISHED on are the good ends of a run.
typedef enum {
    BUSY,          // It has done its share of work, or filled its rows.
    NEEDS_STEPS,   // The method is GIVEN, and up to `batch_left` steps are due.
    LONG_CHAIN,    // The states that start at zero need `foreseen_peaks`.
    AT_EDGE,       // The last step has asked for rates outside their domain.
    DIVIDING,      // The steps crawl, and `divisor` has come to zero.
    COLLAPSING,    // Constrained steps have shrunk, as they do near a flat pose.
    CRAWLING,      // The steps are hopelessly short, so the equations may be stiff.
    STALLED,       // No further step can be taken.
    OUT_OF_STEPS,  // It has taken `most_steps`.
    FORGETTING,    // A delay reaches back over more steps than the memory holds.
    AT_INSTANT,    // The stretch ends at `until`, in an instant that is left to the full rules.
    UNRESOLVABLE,  // A function varies too wildly to be followed past `until`.
    TOO_MANY,      // A function has crossed too often by then.
    DROPPED,       // A run of many needs a second look.
    FINISHED,
    STOPPED
} Status;

// What is kept of one state in a run of many.
typedef struct {
    int state;
    int wants_integral;
    double since;
    double largest, smallest, integral;
} Summary;

// A formula's values at set times, in a run of many.
typedef struct {
    Formula formula;
    int length;
    int count, done;
    double *times, *results;
} Samples;

// What delayed terms read: the latest steps of a run, and the times at which its kinks will come back.
typedef struct {
    int size, powers;
    int room;         // The rows are a ring, in which the newest takes the place of the oldest.
    int first, next;  // The numbers of the oldest row, and of the one to come.
    int latest;       // The row that was last asked for. The next time is usually in it too.
    double *rows;     // A row has the start of a step, its length, and its coefficients.
    int lag_count;
    double *lags;  // They are above zero, and in order.
    int generations;  // A kink is followed so many delays on. By then it is smoother than any method can notice.
    int echo_count;
    double *echoes;  // Each is a time and a generation.
    double t_start;
    void *job;
} Memory;

// Python asks a memory for a delayed value with this.
typedef struct {
    Memory *memory;
    int state, order;
    double t, lag;
    double value, is_early;
} Question;

// One run. It holds all that has to last from one call of the kernel to the next.
typedef struct {
    // The equations. A formula that a system lacks is null.
    int size;
    int is_affine, is_mild;
    int depends_on_time;
    int may_be_a_chain;
    Binder bind;
    Formula rates, rates_in_detail, guarded_rates, live_rates, projection, distances;
    int distance_count, divisor_count, mode_count, breaks_left;
    Gauge **divisors;
    double *breaks;
    double *is_position;
    double *modes;
    Regime regime;
    int block_count, block_size;  // The constants of each side of a slide follow those of the regime.

    // The method.
    const Method *method;
    Tolerance *tolerance;
    double longest_step;  // For a fixed-step method, the step.
    Memory *memory;       // It is null without delays.
    double cell;          // The time between the corners of the noise, or 0 without noise.

    // The present stretch of smooth motion.
    Phase phase;
    Status status;
    double t;
    double *x;
    double bound;
    double h;
    double longest;
    double longest_taken;
    Step step;
    int steps_in_stretch, batch_size, batch_left;
    double batch_from, batch_until;
    double mean_h;  // That of the last batch.

    // The edge of the equations' domain.
    int is_careful;    // Whether each rate is checked for a value as it is worked out.
    int touched_edge;  // Whether the last step has asked for one that has none.
    int lost_branch;   // Whether a frozen branch has had none, even with its guard.
    double gap_at;     // The latest time at which a rate had none, and the state there.
    double *gap_x;
    int divisor;

    // Steps that Python has taken. A row has the end, the state there, and the coefficients.
    Rows given;
    int next_given;
    int is_hop;             // Whether they pass over a flat pose, where the equations must not be asked.
    int given_edge;         // Whether the last of them has touched the edge.
    int has_giver_stalled;  // Whether Python can take no more.
    int is_set_back;        // Whether one of them has missed something, so that Python must start afresh.

    // What is watched, and what ends the stretch.
    int watch_count;
    Watch *watches;  // If the kernel may settle, the first are the switches, in the order of their modes.
    int watched_from, watched_until;  // The functions read no state outside this range, unless the motion slides.
    int may_settle;                   // Whether the kernel may go through a clean interruption by itself.
    int leaves_list;  // Whether Python has crossings of this stretch to list, so that all later ones are its too.
    double until;
    double *until_x;
    int interrupted_by;
    Status ending;
    double last_listed;
    int stopped_by;
    double first_doubt;  // When a state first got very low or came to rest, from where it may grow wrongly.

    // The limits and the counts.
    int evaluations;
    int work_left;  // Each formula that is evaluated uses up one.
    int steps_taken, most_steps, next_stiffness_check;
    int listings_left;  // Firings and switchings together.
    int most_firings;

    // What is kept.
    Rows steps;       // A row has the start, the end, the count of switchings so far, and the coefficients.
    Rows firings;     // A row has the time, the event, the direction, and the states before and after.
    Rows switchings;  // A row has the new modes.
    Rows found;       // A row is a crossing that has not been listed.
    int keeps_steps, keeps_firings;
    int has_company;  // Whether its stages are evaluated together with those of other runs.
    int is_rebound;   // Whether its constants or modes have changed since that was last done.
    Summary *summary;
    Samples *samples;
} Job;

// How one run of many has ended, or up to which `t` it is right if it was dropped.
// The final state follows it, then the peaks, then each watch's side at the start.
typedef struct {
    double status, t, stopped_by, evaluations, lane;
    double steps, firings, switchings;  // How many rows of each it has written.
    double largest, smallest, integral;
} Result;

// A job that takes one run after the other.
typedef struct {
    Job *job;
    Job *fresh_job;
    Watch *fresh_watches;
    Tally *tallies;
    int run;  // It is -1 while it has none.
} Lane;

// Runs that differ only in their numbers. A row of `inputs` has the constants, the start, the period of each watch,
// and the count at which each event stops the run.
typedef struct {
    int lane_count;  // It is 1 or LANES.
    Lane *lanes;
    int constant_count, event_count;
    int count, begun, done;
    int work_left;
    double *inputs, *results, *samples;
    // The rates of two lanes at once.
    Binder paired_bind;
    PairedRates paired_rates;
    int paired_room;
    double *paired_constants;
} Batch;

// One formula at many points. A point is a time and a state.
typedef struct {
    Binder bind;
    Formula formula;
    int size, length, count;
    double *constants, *points, *results;
} Sampling;

// Noise at many points. A point is a seed, a source, a cell and the time since the start.
typedef struct {
    int count;
    double *points, *results;
} Drawing;

// Runs of a map. A row of `inputs` has the constants and then the state, which is moved on by `steps`.
typedef struct {
    Binder bind;
    Formula following;
    int size, constant_count, count, steps;
    double t;
    double *constants, *inputs;
    double *kept;  // The states after each step, run after run. It is null if they are not wanted.
} Iteration;
