"""Hierarchical clustering, bottom-up with seven linkages and top-down (DIANA)."""

from algorithms.hierarchical.source import checked_matrix

__all__ = ["checked_matrix"]
