"""The hierarchical clustering tab."""

from visualiser.lessons.hierarchical.lesson import HierarchicalLesson

LESSON = HierarchicalLesson()
