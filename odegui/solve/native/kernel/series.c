// Chebyshev series over a piece of a step, and where they turn.

#include "kernel.h"

// A term below this share of the largest is little more than rounding.
static const double LOST = 1e-13;
// A series keeps its sign if its constant term outweighs the others. The margin is for rounding.
static const double OUTWEIGHS = 1.001;
// A function is level at a turn, so its height there has all its digits once the place has half of them.
enum { HALVINGS = 36 };

// Fractions of the piece, from 0 to 1.
double nodes[NODE_COUNT];
static double weights[DEGREE / 2 + 1][NODE_COUNT + 1];

__attribute__((constructor)) static void make_tables(void) {
    for (int j = 0; j <= DEGREE; j++) nodes[j] = (1 - cos(M_PI * j / DEGREE)) / 2;
    for (int j = 0; j <= DEGREE / 2; j++) {
        for (int k = 0; k <= DEGREE; k++) {
            double halving = (j % (DEGREE / 2) ? 1 : 0.5) * (k % DEGREE ? 1 : 0.5);
            weights[j][k] = halving * 4 / DEGREE * cos(M_PI * k * (DEGREE - j) / DEGREE);
        }
    }
}

// `series` has room for one more term. The even terms need only the means of mirrored values, and the odd ones half
// their differences. Neither can overflow.
void to_series(const double *values, double *series) {
    Pair mirrored[DEGREE / 2 + 1];
    for (int j = 0; j <= DEGREE / 2; j++) mirrored[j] = values[j] / 2 + (Pair){0.5, -0.5} * values[DEGREE - j];
    for (int k = 0; k <= DEGREE; k += 2) {
        Pair sum = {0, 0};
        for (int j = 0; j <= DEGREE / 2; j++) sum += *(Pair *)(weights[j] + k) * mirrored[j];
        *(Pair *)(series + k) = sum;
    }
}

// The same for values at every other node, which give a series of half the degree.
void to_short_series(const double *values, double *series) {
    enum { HALF = DEGREE / 2 };
    for (int k = 0; k <= HALF; k += 2) {
        Pair sum = {0, 0};
        for (int j = 0; j <= HALF / 2; j++)
            sum += *(Pair *)(weights[2 * j] + k) * (values[j] + (Pair){1, -1} * values[HALF - j]);
        *(Pair *)(series + k) = k == HALF ? sum / 2 : sum;
    }
}

static double value_at(const double *series, int degree, double place) {
    double next = 0, further = 0;
    for (int k = degree; k > 0; k--) {
        double here = series[k] + 2 * place * next - further;
        further = next, next = here;
    }
    return series[0] + place * next - further;
}

// Where in (-1, 1) a series turns, in order. Between the turns of its slope, that has one zero at most.
static int find_turns(const double *series, int degree, double *turns) {
    if (degree < 2) return 0;
    double slope[degree + 2], bounds[degree + 1], total = 0;
    slope[degree] = slope[degree + 1] = 0;
    for (int k = degree; k > 0; k--) slope[k - 1] = slope[k + 1] + 2 * k * series[k];
    slope[0] /= 2;
    for (int k = 0; k < degree; k++) total += fabs(slope[k]);
    if (2 * fabs(slope[0]) > OUTWEIGHS * total) return 0;
    int inner = find_turns(slope, degree - 1, bounds + 1), count = 0;
    bounds[0] = -1, bounds[inner + 1] = 1;
    for (int i = 0; i <= inner; i++) {
        double low = bounds[i], high = bounds[i + 1];
        bool is_falling = value_at(slope, degree - 1, low) < 0;
        if (is_falling == (value_at(slope, degree - 1, high) < 0)) continue;
        for (int halving = 0; halving < HALVINGS; halving++) {
            double middle = (low + high) / 2;
            if ((value_at(slope, degree - 1, middle) < 0) == is_falling) low = middle;
            else high = middle;
        }
        turns[count++] = (low + high) / 2;
    }
    return count;
}

// The fractions of the piece at which the series turns, in order. Returns their number, which is below DEGREE.
int turns_of(const double *series, double *turns) {
    double largest = 0, scaled[NODE_COUNT];
    for (int k = 0; k <= DEGREE; k++) largest = larger(largest, fabs(series[k]));
    int degree = DEGREE;
    while (degree && !(fabs(series[degree]) > LOST * largest)) degree--;
    for (int k = 0; k <= degree; k++) scaled[k] = series[k] / largest;  // Its higher slopes could overflow.
    int count = find_turns(scaled, degree, turns);
    for (int i = 0; i < count; i++) turns[i] = (turns[i] + 1) / 2;
    return count;
}
