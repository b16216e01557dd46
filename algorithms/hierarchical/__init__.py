"""Hierarchical clustering, bottom-up with seven linkages and top-down (DIANA)."""

from algorithms.distance_source import DistanceSource, checked_matrix
from algorithms.hierarchical.algorithm import first_step, steps, tree_steps
from algorithms.hierarchical.events import MOST_WORKED, Cut, Merge, Round, Split, Working
from algorithms.hierarchical.linkage import BETWEEN_CENTRES, Linkage, new_row
from algorithms.hierarchical.parameters import MOST_POINTS, Parameters
from algorithms.hierarchical.tree import Tree
