// The equations as a stepper sees them: along switches, and at the edge of their domain.

#include "kernel.h"

static double dot(const double *a, const double *b, int count) {
    double sum = 0;
    for (int i = 0; i < count; i++) sum += a[i] * b[i];
    return sum;
}

// How much of its lower side each slide takes, so that the motion stays on all their switches. The rows are made
// orthogonal one by one, so that switches which depend on each other share the load.
static void find_shares(Job *job, const Regime *regime, double t, const double *x, double *shares) {
    int count = regime->slide_count, rank = 0;
    double arguments[2 * job->size + 1], rows[count][count], lengths[count], up[3], down[3];
    memset(arguments, 0, sizeof arguments);
    copy(arguments, x, job->size);
    memset(shares, 0, count * sizeof(double));
    for (const Slide *slide = regime->slides; slide < regime->slides + count; slide++) {
        double *row = rows[rank], size = 0;
        slide->speed(t, arguments, regime->constants, up);
        for (int j = 0; j < count; j++) {
            slide->speed(t, arguments, regime->slides[j].below, down);
            size = larger(fabs(row[j] = up[0] - down[0]), size);
        }
        job->work_left -= count + 1;
        if (count == 1) {
            shares[0] = row[0] != 0 ? up[0] / row[0] : 0.5;
            return;
        }
        for (int j = 0; j < count; j++) row[j] /= size;  // So units make no difference.
        double missing = up[0] / size - dot(row, shares, count);
        for (int k = 0; k < rank; k++) {
            double along = dot(row, rows[k], count) / lengths[k];
            for (int j = 0; j < count; j++) row[j] -= along * rows[k][j];
        }
        lengths[rank] = dot(row, row, count);
        if (!(lengths[rank] > DEPENDENT * DEPENDENT)) continue;
        for (int j = 0; j < count; j++) shares[j] += missing / lengths[rank] * row[j];
        rank++;
    }
}

// A formula of `length` numbers in a regime. Along a switch, that is Filippov's blend of its two sides.
void blend(Job *job, const Regime *regime, Formula formula, int length, double t, const double *x, double *results) {
    job->work_left -= 1 + regime->slide_count;
    formula(t, x, regime->constants, results);
    if (!regime->slide_count) return;
    double shares[regime->slide_count], above[length], below[length];
    find_shares(job, regime, t, x, shares);
    copy(above, results, length);
    for (int k = 0; k < regime->slide_count; k++) {
        formula(t, x, regime->slides[k].below, below);
        for (int i = 0; i < length; i++) results[i] += shares[k] * (below[i] - above[i]);
    }
}

void careful_rates(Job *job, double t, const double *x, double *rates) {
    int n = job->size;
    blend(job, &job->regime, job->rates, n, t, x, rates);
    if (all_finite(rates, n)) return;
    job->touched_edge = true;
    if (all_finite(x, n)) {
        job->gap_at = t;
        copy(job->gap_x, x, n);
    }
    if (job->guarded_rates) blend(job, &job->regime, job->guarded_rates, n, t, x, rates);
    if (all_finite(rates, n)) return;
    job->lost_branch = true;
    // A frozen branch may end at its switch, as sqrt(max(x, 0)) does. The true branch then leads the solver across.
    if (job->live_rates) evaluate(job, job->live_rates, t, x, rates);
}

// Replace `right` by the solution of (1 - h J) y = right, or return false if there is none. J is estimated at `x`.
bool solve_implicitly(Job *job, double h, double t, const double *x, const double *rates, double *right) {
    int n = job->size;
    double *matrix = job->step.matrix, nudged[n], others[n], largest = 0;
    copy(nudged, x, n);
    for (int j = 0; j < n; j++) largest = larger(largest, fabs(x[j]));
    for (int j = 0; j < n; j++) {
        double size = larger(larger(fabs(x[j]), job->tolerance->sizes[j]), smaller(fabs(h * rates[j]), largest));
        nudged[j] += sqrt(DBL_EPSILON) * (size ? size : largest ? largest : 1);
        blend(job, &job->regime, job->rates, n, t, nudged, others);
        for (int i = 0; i < n; i++) {
            double slope = (others[i] - rates[i]) / (nudged[j] - x[j]);
            matrix[i * n + j] = (i == j) - (isfinite(slope) ? h * slope : 0);
        }
        nudged[j] = x[j];
    }
    copy(matrix + n * n, right, n);
    solve(matrix, n);
    job->work_left -= n * n / 16;  // The elimination, roughly, in evaluations of the rates.
    copy(right, matrix + n * n, n);
    return all_finite(right, n);
}
