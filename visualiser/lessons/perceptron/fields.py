"""The parameters and the overlays."""

from dataclasses import replace

from algorithms.perceptron import MOST_PASSES
from visualiser.lessons.api.fields import overlay
from visualiser.lessons.kit.classifying import MISTAKES, ORDER, STEPS_TABLE
from visualiser.lessons.kit.fields import limit, seed
from visualiser.model.language import Message
from visualiser.model.parameters.fields import Choice, Field, Numbers, Real, Switch

FIELDS: tuple[Field, ...] = (
    Numbers(
        name="weights",
        label=Message("Starting weights"),
        tip=Message(
            "The bias (w₀ or b) first, if there is one, then a weight for each input. "
            "You can also drag the line."
        ),
        default=None,
        told="never",
        measures="place",
    ),
    Real(
        name="rate",
        label=Message("Learning rate"),
        tip=Message("How many times the inputs are added or subtracted at an update."),
        default=1.0,
    ),
    ORDER,
    seed(
        Message("Shuffle again"),
        Message("The same seed gives the same shuffles."),
        applies=lambda settings: settings["order"] == "shuffled",
    ),
    Choice(
        name="extra_input",
        label=Message("Extra input"),
        tip=Message("One more input, worked out from the others, lets the boundary curve."),
        default="none",
        told="changed",
        options={
            "none": Message("No extra input"),
            "product": Message("x₁·x₂"),
            "squares": Message("x₁² + x₂²"),
        },
    ),
    Choice(
        name="rule",
        label=Message("Rule"),
        tip=Message(
            "Correct the output with classes 0 and 1. Or, as most books in English do, read the "
            "classes as −1 and +1, and count a sum of zero as a mistake in either."
        ),
        default="correction",
        place="more",
        convention=True,
        options={"correction": Message("Classes 0 and 1"), "mistake": Message("Classes −1 and +1")},
    ),
    Choice(
        name="notation",
        label=Message("Notation"),
        tip=Message("The symbols for the class, the output and the bias."),
        default="course",
        place="more",
        told="never",
        convention=True,
        options={"course": Message("c, o, w₀"), "books": Message("y, ŷ, b")},
    ),
    Switch(
        name="bias",
        label=Message("Bias"),
        tip=Message("Without a bias (w₀ or b), the line must go through the origin."),
        default=True,
        place="more",
        convention=True,
    ),
    Switch(
        name="fires_at_zero",
        label=Message("Fires at zero"),
        tip=Message("Give the output 1 when s ≥ 0, as some books do, rather than when s > 0."),
        default=False,
        place="more",
        convention=True,
        applies=lambda settings: settings["rule"] == "correction",
    ),
    limit(
        "max_passes",
        Message("Pass limit"),
        Message("By default 1000, or 20 when the classes are not separable."),
        None,
        MOST_PASSES,
    ),
    replace(STEPS_TABLE, default=True),
    MISTAKES,
    overlay(
        "vectors",
        Message("Weight vector"),
        Message("With two inputs, draw (w₁, w₂) and the example added to it or taken from it."),
    ),
    overlay("errors", Message("Errors per pass"), Message("Chart the updates made in each pass.")),
    overlay(
        "neuron",
        Message("Neuron"),
        Message("Follow each example from the inputs to the output."),
    ),
    overlay(
        "threshold",
        Message("Neuron with a threshold θ"),
        Message("Compare the sum with a threshold θ, which is minus the bias (w₀ or b)."),
        applies=lambda settings: settings["neuron"] and settings["bias"],
    ),
    overlay(
        "truth_table",
        Message("Truth table"),
        Message("Choose or edit a Boolean function of two to four inputs."),
    ),
    overlay(
        "proof",
        Message("Separability"),
        Message("Show the convex hulls and, when no line separates the classes, the proof."),
    ),
    overlay(
        "margin",
        Message("Margin and bound"),
        Message("Show the margin, and Novikoff’s bound on the number of updates."),
    ),
)
