// Keep the motion for Python, as whole steps or as straight lines between points.

#include "kernel.h"

static const double LEAST_POINTS_IN_A_RUN = 600;

// Returns null if there is no more room.
double *new_row(Rows *rows, int width) {
    return rows->count < rows->room ? rows->numbers + width * rows->count++ : NULL;
}

bool keep_step(Job *job, Step *step) {
    int n = job->size, powers = job->method->degree + 1;
    double *row = new_row(&job->steps, 2 + powers * n);
    if (!row) return false;
    copy(row, (double[]){step->t, step->end}, 2);
    for (int p = 0; p < powers; p++) copy(row + 2 + p * n, step->coefficients + p * step->width, n);
    return true;
}

// Keep enough points between two fractions of the step to draw a smooth curve. A row is a step of degree 1.
bool keep_points(Job *job, Step *step, double from, double to) {
    int n = job->size;
    double in_whole_step = larger((job->method->degree + 1) / 2, LEAST_POINTS_IN_A_RUN * step->h / span_of(job));
    double count = ceil((to - from) * in_whole_step), start[n], end[n], t = time_in(step, from);
    state_in(job, step, from, start);
    for (int k = 1; k <= count; k++) {
        double s = k == count ? to : from + (to - from) * k / count, t_end = time_in(step, s);
        if (t_end <= t) continue;
        double *row = new_row(&job->steps, 2 + 2 * n);
        if (!row) return false;
        state_in(job, step, s, end);
        copy(row, (double[]){t, t_end}, 2);
        copy(row + 2, start, n);
        for (int i = 0; i < n; i++) row[2 + n + i] = end[i] - start[i];
        copy(start, end, n);
        t = t_end;
    }
    return true;
}
