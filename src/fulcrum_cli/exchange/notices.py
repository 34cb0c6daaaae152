"""What an import says of a file: the mistakes that stop it, and the notices that do not."""

from collections.abc import Collection

MOST_NAMED = 6  # cases in one notice


class Mistakes(Exception):
    def __init__(self, *mistakes: str) -> None:
        self.mistakes = mistakes


class Notices:
    """A remark has a line of its own. The cases of one oddity share a line."""

    def __init__(self) -> None:
        self.remarks: list[str] = []
        self.oddities: dict[str, list[str]] = {}

    def say(self, remark: str) -> None:
        self.remarks.append(remark)

    def odd(self, oddity: str, case: str) -> None:
        self.oddities.setdefault(oddity, []).append(case)

    def lines(self) -> list[str]:
        oddities = (f"{what}: {some(dict.fromkeys(cases), MOST_NAMED, '; ')}." for what, cases in self.oddities.items())
        return [*dict.fromkeys(self.remarks), *oddities]


def some(cases: Collection[str], most: int = 8, between: str = ", ") -> str:
    """Return the first few, and how many more there are."""
    more = f" and {len(cases) - most} more" if len(cases) > most else ""
    return between.join(list(cases)[:most]) + more
