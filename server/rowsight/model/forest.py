"""A sum of decision trees, held as plain arrays."""

from dataclasses import dataclass, replace

import numpy as np

from rowsight.model.graph import Floats, Ints

_FAR = np.finfo(np.float32).max


@dataclass(frozen=True)
class Forest:
    """Full binary trees of one depth. A tree's fork k leads to 2k + 2 if its test holds, and else to 2k + 1.

    A case is a few rows of features, its views: a node and its parent, say.
    """

    view: Ints
    feature: Ints
    threshold: Floats
    """With `view` and `feature`: (trees, forks). The test is whether that value lies above this."""
    value: Floats
    """(trees, leaves)"""

    def score(self, cases: Floats) -> Floats:
        """From (cases, views, features) to one number for each case."""
        count, views, features = cases.shape
        trees, forks = self.feature.shape
        places = self.view * features + self.feature
        first_value, first_fork = np.arange(count)[:, None] * views * features, np.arange(trees) * forks
        reached = np.zeros((count, trees), np.int64)
        for _ in range(forks.bit_length()):
            fork = first_fork + reached
            reached = 2 * reached + 1 + (cases.take(first_value + places.take(fork)) > self.threshold.take(fork))
        return self.value[np.arange(trees), reached - forks].sum(axis=1)

    def renumbered(self, places: Ints) -> Forest:
        """For features that have moved to these places. One that is gone, at -1, counts as zero."""
        feature = places[self.feature]
        settled = np.where(self.threshold < 0, -_FAR, _FAR)
        return replace(self, feature=feature.clip(0), threshold=np.where(feature < 0, settled, self.threshold))

    def fits(self, views: int, features: int) -> bool:
        """Whether the arrays agree with each other, and with cases of this shape."""
        trees, forks = self.feature.shape
        return (
            self.view.shape == self.threshold.shape == (trees, forks)
            and self.value.shape == (trees, 2 ** forks.bit_length()) == (trees, forks + 1)
            and self.view.dtype == self.feature.dtype == np.int64
            and self.threshold.dtype == self.value.dtype == np.float32
            and bool(np.isfinite(self.value).all() and np.isfinite(self.threshold).all())
            and bool(((self.view >= 0) & (self.view < views) & (self.feature >= 0) & (self.feature < features)).all())
        )
