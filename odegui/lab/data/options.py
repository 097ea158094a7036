"""Which part of the measurements is used, and where in time it lies."""

from dataclasses import dataclass


@dataclass(frozen=True)
class DataOptions:
    shift: float = 0.0
    """It is added to the table's times, which makes them the model's."""
    first: float | None = None
    last: float | None = None
    """In the model's time. None leaves that end as it is."""
