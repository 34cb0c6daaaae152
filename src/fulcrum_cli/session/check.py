"""`check`: verify the journal, the campaign file and the box, and list every problem at once."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from fulcrum_cli.model.campaign import Campaign
from fulcrum_cli.model.cards.box import CARD_TYPES, Box
from fulcrum_cli.model.cards.prices import at_length
from fulcrum_cli.model.cards.revisions import conflicts
from fulcrum_cli.model.errors import Damaged
from fulcrum_cli.model.remedies import Remedy
from fulcrum_cli.session.history import timeline
from fulcrum_cli.store import box_file, journal, paths
from fulcrum_cli.store.home import Home
from fulcrum_cli.store.migrations import vouches_for
from fulcrum_cli.store.saved import Saved


class Findings(NamedTuple):
    entries: int
    problems: list[str]
    remedies: list[Remedy]
    notices: list[str]

    def add(self, error: Damaged) -> None:
        head, *details = error.message.split("\n  ")
        known, where = set(self.problems), head.removesuffix(" has mistakes:").rstrip(":")
        if details:
            self.problems.extend(f"{where}: {line}" for line in dict.fromkeys(details) if line not in known)
        else:
            self.problems.append(head)
        self.remedies.extend(remedy for remedy in error.remedies if remedy not in self.remedies)


def check(path: Path | None, home: Home | None) -> Findings:
    findings, campaign = Findings(0, [], [], []), None
    if path:
        try:
            scan = journal.scan(source := paths.journal_of(path))
            remedies = list(journal.remedies(scan)) if scan.problems else []
            findings = Findings(len(scan.entries), list(scan.problems), remedies, [])
            wrong = (entry for entry, state in timeline.states(scan.entries) if not vouches_for(entry, state))
            if first := next(wrong, None):
                problem = f"{source.name} entry {first.seq}: its changes do not give the state that it records."
                findings.add(Damaged(problem, *journal.UNMIX))
            saved = Saved(path).open()
            findings.notices.extend(saved.notices)
            campaign = saved.campaign
        except Damaged as error:
            findings.add(error)
        findings.notices.extend(conflicts := paths.conflict_notices(path))
        if findings.problems:
            findings.remedies[:0] = conflicts
    for file in (home.remembered, home.box) if home else ():
        try:
            box = box_file.read(file)
            findings.notices.extend(_differences(campaign, box, file.name) if file == (home and home.box) else ())
        except Damaged as error:
            findings.add(error)
    return findings


def _differences(campaign: Campaign | None, box: Box, name: str) -> Iterator[str]:
    """Yield a notice for each card on which the box disagrees with the campaign's copy, which wins."""
    if campaign and not campaign.practice:
        for card_type in CARD_TYPES:
            for key, copy in card_type.of(campaign.cards).items():
                if conflicts(card_type.get(at_length(box, campaign.length), key), copy):
                    yield f"{name} differs from the campaign's {card_type.word} {key}. To correct it, type it in."
