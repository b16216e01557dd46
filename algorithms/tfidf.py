"""Documents as vectors: term frequency times inverse document frequency."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from algorithms.numeric import Floats


def tf_idf(documents: Sequence[Mapping[str, int]], most_words: int) -> tuple[list[str], Floats]:
    """The words in alphabetical order, and a row of length 1 for each document's word counts.

    A word weighs its count × ln(documents / documents that have it). Past `most_words`, those
    found in the most documents are kept. A document with no weight at all stays at 0.
    """
    spread = Counter(word for counts in documents for word in counts)
    words = sorted(sorted(spread, key=lambda word: (-spread[word], word))[:most_words])
    counts = np.array([[document.get(word, 0) for word in words] for document in documents])
    weights = counts * np.log(len(documents) / np.array([spread[word] for word in words]))
    lengths = np.linalg.norm(weights, axis=1, keepdims=True)
    return words, weights / np.where(lengths > 0, lengths, 1.0)
