"""What a Gaussian mixture is for, the rule of each step, and its terms."""

from visualiser.lessons.api.explanation import Explanation, Term
from visualiser.lessons.kit.terms import CLUSTER_TERMS
from visualiser.model.language import Message, tr
from visualiser.model.parameters.edit import Settings

EXPLANATION = Explanation(
    problem=Message(
        "Your clusters are stretched, unequal or overlapping. You want their shapes, and for each "
        "point how likely it is to belong to each of them."
    ),
    idea=Message(
        "Suppose that each point was drawn from one of k Gaussians. If these were known, you could "
        "tell how likely each is to have made a point. If that were known, you could fit each to "
        "its part of the points. So guess, and do the two in turn: this is expectation–"
        "maximisation, or EM."
    ),
    rule=Message(
        "E step: at each point, multiply each component’s density f(x) by its share π, and scale "
        "these products to add up to 1. They are the responsibilities r. M step: with N = Σ r, a "
        "component’s share becomes N / n, its mean Σ r·x / N, and its variance Σ r·(x − μ)² / N "
        "about the new mean."
    ),
    stops=Message(
        "When a round raises the log-likelihood per point by less than the tolerance. No round "
        "lowers it, but the last ones gain little. Each point then goes to its likeliest component."
    ),
    fails=Message(
        "It climbs to the nearest summit, so the start matters, and you must choose k. A component "
        "can shrink onto one point, where the likelihood grows without end. Clusters that are not "
        "ellipses, such as rings, get cut up."
    ),
    trials={
        "three-bells": Message("Work one round with a calculator, then check it."),
        "stretched-clusters": Message(
            "Make the covariance spherical, and get k-means’ mistake back."
        ),
        "collapse": Message("Move the lone point nearer, until its component no longer collapses."),
    },
    terms=(
        Term(
            Message("component|Gaussian|G₁|G₂|G₃"),
            Message("One bell of the mixture, with a share, a mean and a spread. G₁ is the first."),
        ),
        Term(
            Message("responsibility|responsibilities|r"),
            Message(
                "The probability that a component made a point. For one point, they add up to 1."
            ),
        ),
        Term(
            Message("share|π"),
            Message(
                "The part of all the points that a component makes. "
                "It is written π, but is not the circle’s π."
            ),
        ),
        Term(
            Message("density|densities|f"),
            Message(
                "The height of a component’s bell at a point. In one column, it is "
                "exp(−(x − μ)² / (2σ²)) / √(2πσ²), with the circle’s π. Where cov = 0, "
                "multiply the columns’ densities."
            ),
        ),
        Term(Message("total|N"), Message("The sum of a component’s responsibilities: its size.")),
        Term(Message("mean|μ"), Message("The middle of a component, where its bell is highest.")),
        Term(
            Message("variance|σ²|standard deviation"),
            Message(
                "The mean squared gap from the mean, along one column. Its square root is the "
                "standard deviation."
            ),
        ),
        Term(
            Message("covariance|cov"),
            Message("How two columns vary together. It tilts the ellipse, which is upright at 0."),
        ),
        Term(
            Message("log-likelihood|likelihood"),
            Message(
                "The sum, over the points, of the natural logarithm of the mixture’s density. The "
                "higher it is, the better the fit."
            ),
        ),
        Term(Message("round"), Message("One E step, then one M step.")),
        Term(
            Message("collapse|collapsed|floor"),
            Message(
                "A component left with one point, or with points in a line, has a variance of 0 "
                "and an infinite density. A small floor stops it just short."
            ),
        ),
        *CLUSTER_TERMS,
    ),
)

_RULES = {
    "start": Message("The aim: k Gaussians whose sum makes the points as likely as can be."),
    "expect": Message(
        "E step: r = π·f(x) / Σ π·f(x), where π is a component’s share and f its density."
    ),
    "limit": Message("A run that is stopped at its limit has not converged."),
    "converged": Message(
        "Stop when a round raises the log-likelihood per point by less than the tolerance."
    ),
}
_SPREADS = {
    "full": Message("M step: N = Σ r, π = N / n, μ = Σ r·x / N, cov = Σ r·(x − μ)(x − μ)ᵀ / N."),
    "diagonal": Message("M step: N = Σ r, π = N / n, μ = Σ r·x / N, σ² = Σ r·(x − μ)² / N."),
    "spherical": Message("M step: N = Σ r, π = N / n, μ = Σ r·x / N, and one σ² for all columns."),
    "shared": Message("M step: N = Σ r, π = N / n, μ = Σ r·x / N, and one pooled covariance."),
}


def rule(kind: str, settings: Settings, width: int) -> str:
    """For a kind of event, or the outcome at the end."""
    shape = settings["covariance"]
    plain = width == 1 and shape != "shared"
    return tr(_RULES.get(kind) or _SPREADS["diagonal" if plain else shape])
