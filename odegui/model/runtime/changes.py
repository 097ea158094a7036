"""Changes in mid-run. A state jumps to a value, and a parameter or an input keeps one from then on."""

import math
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from odegui.arrays import Array

Change = tuple[float, Mapping[str, float]]
"""A time, and the values that are set then."""


class _Line(NamedTuple):
    """The changes of one name, in order."""

    times: tuple[float, ...] = ()
    values: tuple[float, ...] = ()

    def part(self, some: slice) -> "_Line":
        return _Line(self.times[some], self.values[some])

    def differs_from(self, other: "_Line") -> float:
        """The first time at which the two are not the same."""
        shorter, longer = sorted((self, other), key=lambda line: len(line.times))
        count = len(shorter.times)
        common = slice(max(count - 1, 0))  # A hand mostly works at the end.
        first = common.stop if longer.part(common) == shorter.part(common) else 0
        for index in range(first, count):
            if (self.times[index], self.values[index]) != (other.times[index], other.values[index]):
                return min(self.times[index], other.times[index])
        return longer.times[count] if len(longer.times) > count else math.inf


@dataclass(frozen=True)
class Changes:
    """They are kept by name, so that one more costs little however many there are."""

    lines: Mapping[str, _Line] = field(default_factory=dict)

    @classmethod
    def of(cls, changes: Iterable[Change]) -> "Changes":
        """In any order. Of two values for one name and one time, the later one counts."""
        by_name: dict[str, dict[float, float]] = defaultdict(dict)
        for t, values in changes:
            for name, value in values.items():
                by_name[name][t] = value
        return cls({name: _Line(*zip(*sorted(own.items()), strict=True)) for name, own in by_name.items()})

    def __len__(self) -> int:
        return len(self.times)

    @cached_property
    def times(self) -> Array:
        return np.unique(np.concatenate([np.empty(0), *(times for times, _ in self.arrays.values())]))

    @cached_property
    def arrays(self) -> dict[str, tuple[Array, Array]]:
        """The times and the values of each name."""
        return {name: (np.array(line.times, float), np.array(line.values, float)) for name, line in self.lines.items()}

    @property
    def names(self) -> Collection[str]:
        return self.lines.keys()

    def listed(self) -> list[Change]:
        return [(t, self.at(t)) for t in self.times.tolist()]

    def at(self, t: float) -> dict[str, float]:
        """What is set at that very time."""
        places = ((name, line, bisect_left(line.times, t)) for name, line in self.lines.items())
        return {name: line.values[n] for name, line, n in places if line.times[n : n + 1] == (t,)}

    def before(self, t: float) -> dict[str, float]:
        """The last value that each name was given before that time."""
        counts = ((name, line, bisect_left(line.times, t)) for name, line in self.lines.items())
        return {name: line.values[count - 1] for name, line, count in counts if count}

    def only(self, names: Collection[str]) -> "Changes":
        return Changes({name: line for name, line in self.lines.items() if name in names})

    def other_than(self, names: Collection[str]) -> "Changes":
        return Changes({name: line for name, line in self.lines.items() if name not in names})

    def without(self, first: float, last: float = math.inf, names: Collection[str] | None = None) -> "Changes":
        """Those from the time `first` to `last` are taken out, for all names or for some."""
        lines = dict(self.lines)
        for name, (times, values) in (self if names is None else self.only(names)).lines.items():
            a, b = bisect_left(times, first), bisect_right(times, last)
            lines[name] = _Line(times[:a] + times[b:], values[:a] + values[b:])
        return Changes({name: line for name, line in lines.items() if line.times})

    def followed_by(self, t: float, values: Mapping[str, float]) -> "Changes":
        """This change takes the place of what was to become of its names from then on."""
        lines = dict(self.without(t, names=values).lines)
        for name, value in values.items():
            line = lines.get(name, _Line())
            lines[name] = _Line((*line.times, t), (*line.values, value))
        return Changes(lines)

    def differs_from(self, other: "Changes") -> float:
        """The first time at which the two are not the same."""
        pairs = (
            (self.lines.get(name, _Line()), other.lines.get(name, _Line())) for name in {*self.names, *other.names}
        )
        return min((own.differs_from(theirs) for own, theirs in pairs), default=math.inf)


NO_CHANGES = Changes()
