"""The objects that outlive the widgets, which are built anew for another language."""

from dataclasses import dataclass
from typing import Self

from PySide6.QtCore import QObject

from visualiser.gui.guide import Guide
from visualiser.gui.mode import Mode
from visualiser.gui.player import Player
from visualiser.gui.preferences import Preferences
from visualiser.gui.session import Session
from visualiser.lessons.catalogue import LESSONS
from visualiser.lessons.lesson import Lesson
from visualiser.model.document import Work
from visualiser.model.edit import Settings


@dataclass(frozen=True)
class Context:
    session: Session
    player: Player
    guide: Guide
    mode: Mode
    preferences: Preferences

    @classmethod
    def of(cls, work: Work, preferences: Preferences, parent: QObject) -> Self:
        session, mode = Session(work, parent), Mode(preferences, parent)
        player = Player(session)
        return cls(session, player, Guide(session, player, mode), mode, preferences)

    @property
    def side_index(self) -> int:
        """The side whose parameters, tools and overlays are in the controls."""
        return self.mode.now.side if self.session.document.rival else 0

    @property
    def lesson(self) -> Lesson:
        return LESSONS[self.session.scene.setups[self.side_index].lesson]

    @property
    def settings(self) -> Settings:
        return self.session.scene.setups[self.side_index].settings
