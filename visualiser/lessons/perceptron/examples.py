"""Ready-made runs, each showing one thing."""

from visualiser.lessons.api.lesson import Example
from visualiser.lessons.kit.classifying import centred
from visualiser.lessons.perceptron.truth_table import boolean
from visualiser.model.dataset import Dataset
from visualiser.model.language import Message

_COURSE_START = (0.0, 1.0, -1.0)


EXAMPLES = (
    Example(
        "or",
        Message("OR, step by step"),
        Message("Each mistake moves the line, until (0, 0) alone is classed as false."),
        lambda: boolean("OR"),
        {"weights": _COURSE_START},
    ),
    Example(
        "and",
        Message("AND, as a neuron with a threshold"),
        Message("The threshold θ rises until only both inputs together exceed it."),
        lambda: boolean("AND"),
        {"neuron": True, "threshold": True},
    ),
    Example(
        "nand",
        Message("NAND, at a small rate"),
        Message("The errors rise before they fall. From zero weights, the rate only scales w."),
        lambda: boolean("NAND"),
        {"rate": 0.1, "errors": True},
    ),
    Example(
        "xor",
        Message("XOR, which no line separates"),
        Message("The weights go round in a cycle, and four inequalities show why they must."),
        lambda: boolean("XOR"),
        {"weights": _COURSE_START, "proof": True},
    ),
    Example(
        "majority",
        Message("Majority of three inputs"),
        Message("The plane ends up cutting off the corners where at least two inputs are 1."),
        lambda: boolean("Majority", 3),
        {"neuron": True},
    ),
    Example(
        "truth-table",
        Message("Your own Boolean function"),
        Message("Click the classes in the table, and see which functions a perceptron can learn."),
        lambda: boolean("AND", 3),
        {"truth_table": True, "neuron": True, "table": False},
    ),
    Example(
        "weight-vector",
        Message("The update as geometry"),
        Message("Each mistake adds the example to w or subtracts it; the line stays normal to w."),
        lambda: Dataset.of(
            [[-2, 3], [-2, -1], [3, 2], [-2, 1], [3, 1], [-3, -2]], [1, 0, 1, 0, 1, 0]
        ),
        {"weights": (0.0, 2.0, -1.0), "vectors": True, "mistakes": True},
    ),
    Example(
        "wide-margin",
        Message("A wide margin"),
        Message("With room between the classes, Novikoff’s bound is low and few updates are made."),
        lambda: centred("separable", 40, 0.3, seed=11),
        {"margin": True, "errors": True, "mistakes": True, "table": False},
    ),
    Example(
        "narrow-margin",
        Message("A narrow margin"),
        Message("The classes almost touch: the bound soars, and it takes many more updates."),
        lambda: centred("uniform", 40, 0.0, seed=7),
        {"margin": True, "errors": True, "mistakes": True, "table": False},
    ),
    Example(
        "overlap",
        Message("Classes that overlap"),
        Message("The convex hulls share a point, so the errors never fall to zero."),
        lambda: centred("uniform", 40, 0.7),
        {"proof": True, "errors": True, "table": False},
    ),
    Example(
        "xor-quadrants",
        Message("XOR quadrants, with the input x₁·x₂"),
        Message("With the product as an input, the boundary is a hyperbola, and it converges."),
        lambda: centred("xor", 40, 1.0, seed=11),
        {"extra_input": "product", "mistakes": True},
    ),
    Example(
        "circle",
        Message("Rings, with the input x₁² + x₂²"),
        Message("With the sum of squares as an input, the boundary is a circle between the rings."),
        lambda: centred("rings", 45, 0.3),
        {"extra_input": "squares", "mistakes": True},
    ),
)
