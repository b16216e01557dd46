"""What every algorithm's steps have in common."""

from typing import Literal

Outcome = Literal["converged", "cycling", "limit"]
