"""What a shot at a Bogey brings on."""

from typing import NamedTuple


class Escalation(NamedTuple):
    ops: int = 0  # the steps that it adds
    due: int = 0  # the steps that Ops moves tonight without it
    defeat: bool = False
    defeat_on_success: bool = False  # with the Target's own move too
    unidentified: bool = False  # it may reveal an Objective that the Order is to Identify

    @property
    def grave(self) -> bool:
        return self.defeat or self.defeat_on_success or self.unidentified

    @property
    def warnings(self) -> list[str]:
        notes = []
        if self.ops:
            besides = f", besides the {self.due:+} already due" if self.due else ""
            notes.append(f"Firing a weapon at a Bogey moves Ops {self.ops:+} tonight{besides}.")
        if self.defeat and self.defeat_on_success:
            notes.append("That move LOSES THE CAMPAIGN.")
        elif self.defeat or self.defeat_on_success:
            notes.append(f"That move LOSES THE CAMPAIGN if this Mission {'fails' if self.defeat else 'succeeds'}.")
        if self.unidentified:
            notes.append("An Objective revealed by an attack is not Identified, and the Order then fails.")
        return notes
