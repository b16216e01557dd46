"""The k-means tab."""

from visualiser.lessons.kmeans.lesson import KMeansLesson

LESSON = KMeansLesson()
