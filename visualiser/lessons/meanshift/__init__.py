"""The mean shift tab."""

from visualiser.lessons.meanshift.lesson import MeanShiftLesson

LESSON = MeanShiftLesson()
