/* $title: its discrete linear time-varying model, by Tustin's rule, with its gains. Written by odegui.
 *
 * States x: $states
 * Inputs u: $inputs
 * There are $samples samples, $sample_time apart, from t = $t_start on. Each table has a row for each.
 *
 * odegui_inputs is the controller alone, for the real machine. odegui_step runs the model under it.
 * To print the response: cc -DODEGUI_MAIN this_file.c && ./a.out
 */

#define STATES $state_count
#define INPUTS $input_count
#define SAMPLES $samples
#define T_START $t_start
#define SAMPLE_TIME $sample_time

typedef struct {
    int k;               /* The number of the next sample. */
    double z[STATES];    /* The state, half a sample earlier. */
    double held[INPUTS]; /* The feedback of the last sample. */
} odegui_state;

/* u = PLAN + F0 - K x
 * x = Y0 + C (z - X0) + D (u - U0)
 * The next z is DX0 + A (z - X0) + B (u - U0), in which H is the share of B that acts after the sample.
 */
$tables

void odegui_start(odegui_state *s) {
    int i;
    s->k = 0;
    for (i = 0; i < STATES; i++) s->z[i] = Z0[i];
    for (i = 0; i < INPUTS; i++) s->held[i] = 0;
}

/* The inputs to apply at sample k, if the state is x. */
void odegui_inputs(int k, const double x[STATES], double u[INPUTS]) {
    int i, j;
    for (j = 0; j < INPUTS; j++) {
        u[j] = PLAN[k][j] + F0[k][j];
        for (i = 0; i < STATES; i++) u[j] -= K[k][j][i] * x[i];
    }
}

/* Gives x and u at the next sample, and moves on. Returns 0, and gives nothing, after the last one. */
int odegui_step(odegui_state *s, double x[STATES], double u[INPUTS]) {
    double away[STATES], given[INPUTS];
    int i, j, k = s->k;
    if (k >= SAMPLES) return 0;
    for (i = 0; i < STATES; i++) away[i] = s->z[i] - X0[k][i];
    for (j = 0; j < INPUTS; j++) given[j] = PLAN[k][j] + s->held[j] - U0[k][j];
    for (i = 0; i < STATES; i++) {
        x[i] = Y0[k][i];
        s->z[i] = DX0[k][i];
        for (j = 0; j < STATES; j++) {
            x[i] += C[k][i][j] * away[j];
            s->z[i] += A[k][i][j] * away[j];
        }
        for (j = 0; j < INPUTS; j++) {
            x[i] += D[k][i][j] * given[j];
            s->z[i] += B[k][i][j] * given[j];
        }
    }
    odegui_inputs(k, x, u);
    for (j = 0; j < INPUTS; j++) {
        double feedback = u[j] - PLAN[k][j];
        for (i = 0; i < STATES; i++) s->z[i] += H[k][i][j] * (feedback - s->held[j]);
        s->held[j] = feedback;
    }
    s->k++;
    return 1;
}

#ifdef ODEGUI_MAIN
#include <stdio.h>

int main(void) {
    odegui_state s;
    double x[STATES], u[INPUTS];
    int i;
    odegui_start(&s);
    while (odegui_step(&s, x, u)) {
        printf("%.17g", T_START + (s.k - 1) * SAMPLE_TIME);
        for (i = 0; i < STATES; i++) printf(",%.17g", x[i]);
        printf("\n");
    }
    return 0;
}
#endif
