"""The network as a tab."""

from collections.abc import Mapping

from algorithms.network import MOST_POINTS, Parameters
from visualiser.lessons.api.capabilities import Classifying, SetsProblems
from visualiser.lessons.network import captions, worksheet
from visualiser.lessons.network.examples import EXAMPLES
from visualiser.lessons.network.explanation import EXPLANATION
from visualiser.lessons.network.fields import FIELDS
from visualiser.lessons.network.recording import Recording
from visualiser.lessons.network.run import NetworkRun
from visualiser.model.language import Message
from visualiser.model.parameters.edit import Settings
from visualiser.model.parameters.fields import InUse
from visualiser.model.space import Space

_OPENING_UPDATES = 500


class NetworkLesson(Classifying, SetsProblems):
    name = "network"
    title = Message("Multilayer network")
    fields = FIELDS
    explanation = EXPLANATION
    examples = EXAMPLES
    pseudocode = staticmethod(captions.pseudocode)
    draft_problem = staticmethod(worksheet.draft)
    side_share = 0.6

    def most_points(self, settings: Settings, columns: int) -> int:
        return MOST_POINTS

    def record(self, space: Space, settings: Settings) -> NetworkRun:
        return NetworkRun(Recording(space, settings))

    def opening(self, space: Space, settings: Settings) -> NetworkRun:
        return NetworkRun(Recording(space, {**settings, "max_passes": 1}, _OPENING_UPDATES))

    def reconciled(self, settings: Settings, changes: Settings) -> Settings:
        """Weights give the layers' sizes, other sizes drop them, and a loss suits its output."""
        implied: dict[str, object] = {}
        if changes.get("weights"):
            implied |= self.checked({"hidden": [len(layer) for layer in changes["weights"][:-1]]})
        elif changes.get("hidden", settings["hidden"]) != settings["hidden"]:
            implied["weights"] = None
        if changes.get("output") == "linear":
            implied["loss"] = "squared"
        if changes.get("loss") == "cross-entropy":
            implied["output"] = "sigmoid"
        return {**implied, **changes}

    def contrasting(self, settings: Settings, in_use: Mapping[str, InUse]) -> Settings:
        """With and without a hidden layer."""
        return {"hidden": () if settings["hidden"] else Parameters.hidden}
