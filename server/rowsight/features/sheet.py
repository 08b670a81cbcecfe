"""Collects named feature rows, one value a node."""

from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from rowsight.model.graph import Floats

Source = Literal["text", "tag", "class", "box", "markup", "address", "global", "shape"]
"""What a feature is made from. Training hides one source or another at random, so that the model stands without it."""

_ROOM = 576


class Sheet:
    def __init__(self, size: int) -> None:
        self._rows = np.empty((_ROOM, size), np.float32)
        self.names: list[str] = []
        """`source.name`"""

    def add(self, source: Source, **rows: ArrayLike) -> Floats:
        """Add rows whose values are near 0 to 1. Returns them as stored."""
        first = len(self.names)
        for place, row in enumerate(rows.values(), first):
            self._rows[place] = row
        self.names += [f"{source}.{name}" for name in rows]
        return self._rows[first : len(self.names)]

    def add_counts(self, source: Source, **rows: ArrayLike) -> None:
        """Add rows of any size and sign, on a logarithmic scale."""
        _compress(self.add(source, **rows))

    def add_block(
        self, source: Source, prefix: str, names: tuple[str, ...], block: ArrayLike, counts: bool = False
    ) -> None:
        stored = self._rows[len(self.names) : len(self.names) + len(names)]
        stored[:] = block
        if counts:
            _compress(stored)
        self.names += [f"{source}.{prefix}{name}" for name in names]

    @property
    def values(self) -> Floats:
        """(nodes, features)"""
        return self._rows[: len(self.names)].T


def _compress(rows: Floats) -> None:
    np.copysign(np.log(np.abs(rows) + 1) * 0.5, rows, out=rows)
