"""The perceptron's tab."""

from visualiser.lessons.perceptron.lesson import PerceptronLesson

LESSON = PerceptronLesson()
