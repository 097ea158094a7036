"""The gain of a finite-horizon LQR, from the Riccati equation of the LTV model.

-P' = PA + AᵀP + Q - PBBᵀP / R is solved backward from the end of the run. The solver's time is therefore -t.
"""

from functools import lru_cache
from itertools import combinations_with_replacement, pairwise

import numpy as np

from odegui.arrays import Array
from odegui.control.lqr import steady_gain
from odegui.control.plant import OperatingPoint
from odegui.linear.options import LinearOptions
from odegui.linear.snapshots import TABLE, Snapshots, snapshot_terms
from odegui.model.runtime.compiled import Compiled
from odegui.model.runtime.smooth import SmoothEquations
from odegui.model.runtime.track import Run
from odegui.model.symbolic.expr import TIME, ZERO, Expr, Kind, total, variable
from odegui.problem import Place, Problem, tr
from odegui.progress import Report
from odegui.solve.driver import solve
from odegui.solve.motion import Motion
from odegui.solve.options import SolverOptions
from odegui.solve.outcome import Outcome
from odegui.solve.task import SolverTask

MOST_STATES = 20
_FEW_STATES = 4
_FINAL_SHARE = 0.01
"""The weight on the final state, as a share of the running one."""
_RTOLS = 1e-4, 1e-6, 1e-8, 1e-10
"""The equation is solved with one after the other, until two in a row agree."""
_AGREES, _CANCELS = 1e-2, 1e-6
"""By these shares the rougher of the two may be off. The finer one is then a hundred times nearer."""
_LARGEST = 1e100
_STIFF = 5000
"""Time constants of the optimal loop in one run, past which an explicit method would crawl."""
_STIFFNESS_SAMPLES = 20
_PLACE = Place(field="feedback")
_EFFORT = variable(Kind.SETTING, "effort")


@lru_cache(maxsize=8)
def _equations(compiled: Compiled) -> SmoothEquations:
    """The states are the entries of P on and above its diagonal, row by row."""
    terms, indices = snapshot_terms(compiled, -TIME), range(len(compiled.states))
    P = [[variable(Kind.MOVING, f"P {min(i, j)} {max(i, j)}") for j in indices] for i in indices]

    def P_times(matrix: list[list[Expr]]) -> list[list[Expr]]:
        columns = list(zip(*matrix, strict=True))
        return [[total(map(Expr.__mul__, row, column)) for column in columns] for row in P]

    PA, PB = P_times(terms.A), P_times(terms.B)

    weights = [variable(Kind.SETTING, f"weight {i}") for i in indices]

    def rate(i: int, j: int) -> Expr:
        return PA[i][j] + PA[j][i] + (weights[i] if i == j else ZERO) - total(map(Expr.__mul__, PB[i], PB[j])) / _EFFORT

    entries = list(combinations_with_replacement(indices, 2))
    constants = [TABLE, *(each.key for each in weights), _EFFORT.key]
    return SmoothEquations([P[i][j].key for i, j in entries], [rate(i, j) for i, j in entries], constants)


def _is_stiff(snapshots: Snapshots, Q: Array, effort: float) -> bool:
    """The poles of the optimal loop are eigenvalues of the Hamiltonian matrix."""
    every = 1 + len(snapshots.t) // _STIFFNESS_SAMPLES
    A, B = snapshots.A[::every], snapshots.B[::every]
    hamiltonian = np.block([[A, -B @ B.mT / effort], [np.broadcast_to(-Q, A.shape), -A.mT]])
    return bool(np.abs(np.linalg.eigvals(hamiltonian)).max() * np.ptp(snapshots.t) > _STIFF)


def _gain_at_the_start(run: Run, snapshots: Snapshots, weights: Array, effort: float) -> Array:
    """Only the states that any constraints leave free get a gain, as in the plant."""
    kept, moves = OperatingPoint(run.bound, run.t_start, snapshots.x0[0]).freedom
    A, B = snapshots.A[0], snapshots.B[0]
    K = np.zeros(B.T.shape)
    K[:, kept] = steady_gain(A[kept] @ moves, B[kept], weights[kept], effort)
    return K


def gain(run: Run, snapshots: Snapshots, options: LinearOptions, report: Report) -> tuple[Array, Array]:
    """Times, and K indexed by time first."""
    compiled = run.bound.compiled
    n, effort, model = len(compiled.states), options.effort_weight, snapshots.between(options.interpolation)
    if n > MOST_STATES:
        raise Problem(tr("Feedback is designed for at most {limit} states.", limit=MOST_STATES), _PLACE)
    Q = np.diag([options.weight_of(name) for name in run.model.states])
    first, last = snapshots.t[[0, -1]].tolist()
    if options.steady_gain:
        return snapshots.t[[0, -1]], np.array([_gain_at_the_start(run, snapshots, Q.diagonal(), effort)] * 2)
    system = _equations(compiled).system([model.signal, *Q.diagonal().tolist(), effort])
    method, upper = "LSODA" if _is_stiff(snapshots, Q, effort) else "RK45", np.triu_indices(n)

    def solved(rtol: float) -> Motion:
        # Once P has settled, a longer step could miss a change in A.
        solver = SolverOptions(method=method, rtol=rtol, max_step=(last - first) / len(snapshots.t))
        final = (_FINAL_SHARE * Q[upper]).tolist()
        found = solve(SolverTask(system, -last, final, -first, solver, may_be_a_chain=n > _FEW_STATES), report)
        if found.ending.outcome is not Outcome.FINISHED or not np.abs(found.motion.coefficients).max() < _LARGEST:
            raise Problem(tr("No gain can be found for these weights: the inputs cannot steer the motion."), _PLACE)
        return found.motion

    def P_of(motion: Motion, times: Array) -> Array:
        P = np.empty((len(times), n, n))
        P[:, *upper] = P[:, *upper[::-1]] = motion.states(-times).T
        return P

    for rough, fine in pairwise(map(solved, _RTOLS)):
        if _agree(model.over(snapshots.t)[1], P_of(rough, snapshots.t), P_of(fine, snapshots.t)):
            times = -fine.ends[::-1]
            return times, model.over(times)[1].mT @ P_of(fine, times) / effort
    raise Problem(tr("The gain cannot be found reliably: the model's scales lie too far apart."), _PLACE)


def _agree(B: Array, rough: Array, fine: Array) -> bool:
    """Whether they give the same gains. Each is measured by its largest size, or by its terms if those cancel."""
    roots = np.sqrt(np.abs(fine.diagonal(axis1=1, axis2=2)))
    terms = np.abs(B.mT) @ (roots[:, :, None] * roots[:, None, :])
    allowed = _AGREES * np.abs(B.mT @ fine).max(axis=0) + _CANCELS * terms
    return bool((np.abs(B.mT @ (rough - fine)) <= allowed).all())
