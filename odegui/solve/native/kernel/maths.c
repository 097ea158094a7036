// What a model's module may call besides the functions of the C library.

#include "kernel.h"

static const double *numbers_of(const Table *table) { return (const double *)(table + 1); }

static int piece_at(Table *table, double t) {
    const double *starts = numbers_of(table);
    int low = table->latest, high = table->piece_count;
    if (starts[low] <= t && (low + 1 == high || t < starts[low + 1])) return low;
    for (low = 0; high - low > 1;) {
        int middle = (low + high) / 2;
        if (starts[middle] <= t) low = middle;
        else high = middle;
    }
    return table->latest = low;
}

// One column of a table at the time `t`, or its derivative of that order.
EXPORT("signal") double read_signal(Table *table, int column, double t, int order) {
    int piece = piece_at(table, t);
    const double *coefficient =
        numbers_of(table) + table->piece_count + (piece * table->column_count + column) * table->power_count;
    double since = t - numbers_of(table)[piece], value = 0;
    for (int power = table->power_count - 1; power >= order; power--) {
        double term = *coefficient++;
        for (int k = 0; k < order; k++) term *= power - k;
        value = value * since + term;
    }
    return value;
}

static void swap(double *a, double *b) {
    double kept = *a;
    *a = *b;
    *b = kept;
}

// Gaussian elimination with pivoting. The right side follows the matrix, and becomes the solution, or NaN if none.
EXPORT("solve") void solve(double *numbers, int n) {
    double (*matrix)[n] = (double (*)[n])numbers, *right = numbers + n * n;
    for (int column = 0; column < n; column++) {
        int pivot = column;
        for (int row = column + 1; row < n; row++)
            if (fabs(matrix[row][column]) > fabs(matrix[pivot][column])) pivot = row;
        if (matrix[pivot][column] == 0) {
            for (int i = 0; i < n; i++) right[i] = NAN;
            return;
        }
        for (int j = column; j < n; j++) swap(&matrix[column][j], &matrix[pivot][j]);
        swap(right + column, right + pivot);
        for (int row = column + 1; row < n; row++) {
            double factor = matrix[row][column] / matrix[column][column];
            if (factor == 0) continue;
            for (int j = column + 1; j < n; j++) matrix[row][j] -= factor * matrix[column][j];
            right[row] -= factor * right[column];
        }
    }
    for (int row = n - 1; row >= 0; row--) {
        for (int j = row + 1; j < n; j++) right[row] -= matrix[row][j] * right[j];
        right[row] /= matrix[row][row];
    }
}
