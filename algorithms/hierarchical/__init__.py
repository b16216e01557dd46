"""Hierarchical clustering, bottom-up with seven linkages and top-down (DIANA)."""

from algorithms.hierarchical.events import MOST_WORKED, Cut, Merge, Round, Split, Working
from algorithms.hierarchical.linkage import BETWEEN_CENTRES, Linkage, new_row
from algorithms.hierarchical.parameters import MOST_POINTS, Parameters
from algorithms.hierarchical.run import steps, tree_steps
from algorithms.hierarchical.source import Source, checked_matrix
from algorithms.hierarchical.tree import Tree

__all__ = [
    "BETWEEN_CENTRES",
    "MOST_POINTS",
    "MOST_WORKED",
    "Cut",
    "Linkage",
    "Merge",
    "Parameters",
    "Round",
    "Source",
    "Split",
    "Tree",
    "Working",
    "checked_matrix",
    "new_row",
    "steps",
    "tree_steps",
]
