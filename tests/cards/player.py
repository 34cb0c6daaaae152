"""A random player with real decks, who names each card that he draws, and now and then tries what is not allowed."""

import random

from cards.boxes import LEVELS
from cards.flying import Flight
from cards.script import Recorder

QUOTAS = {
    "short": {"skilled": 1, "average": 4, "green": 2, "newbie": 1},
    "medium": {"veteran": 1, "skilled": 1, "average": 5, "green": 2, "newbie": 1},
}
RULINGS = ["abort-stress zone", "severe-loss destroyed", "center-bandit once", "fizkultura plus-2-and-cool"]
GONE = ("missing", "dismissed")
OPTIONS = ["one-more-or-less", "high-stress", "gunfighting", "persistent-damage", "irreplaceable"]


class Player:
    def __init__(self, box, seed, depths):
        self.box, self.rng, self.depths = box, random.Random(seed), depths
        self.do = Recorder(box)

    @property
    def status(self):
        return self.do.status

    def chance(self, chance):
        return self.rng.random() < chance

    def shuffled(self, things):
        return self.rng.sample(list(things), len(things))

    def any_of(self, shelf):
        return self.rng.choice(list(self.box.get(shelf) or [None]))

    def campaign(self, name, length=None, days=None):
        """Play one to its end, or for so many Days, and return its lines."""
        start = len(self.do.lines)
        self.set_up(name, length)
        while self.status["phase"] != "ended" and (days is None or self.status["day"] <= days):
            if self.status["phase"] == "daily-operations":
                self.plan_day()
            elif self.status["phase"] == "mission":
                Flight(self, self.rng.choice(self.depths)).fly()
            else:
                self.close_day()
        return self.do.lines[start:]

    def set_up(self, name, length):
        title = self.any_of("sheets")
        self.sheet = self.box["sheets"][title]
        length = length or self.rng.choice([each for each in self.sheet["lengths"] if each in QUOTAS])
        assert self.do(f'setup new {name} --sheet "{title}" --length {length} --seed {self.rng.randrange(999)}')
        self.draft(length)
        any(self.do(f'setup gci "{station}"') for station in self.shuffled(self.box.get("gci", ())))
        pilots = self.by_seniority()
        self.do(f"setup co {pilots[0]}")
        self.do(f"setup zampolit {pilots[-1]}")
        for skill in self.shuffled(self.box.get("skills", ()))[:3]:
            self.do(f'setup skill {self.rng.choice([*pilots[:3], pilots[-1]])} "{skill}"')
        for option in self.shuffled(OPTIONS)[:2]:
            self.do(f"setup option {option}")
        if self.chance(0.3):
            self.do(f"setup ruling {self.rng.choice(RULINGS)}")
        if self.chance(0.4):
            self.do(f"setup promote {self.rng.choice([*pilots, 'gci'])}")
        assert self.do("setup done") or self.do("setup done --force")

    def by_seniority(self):
        present = {who: each for who, each in self.status["pilots"].items() if each["status"] not in GONE}
        return sorted(present, key=lambda who: -LEVELS.index(present[who]["level"]))

    def draft(self, length):
        deck = self.shuffled(self.box["pilots"])
        for level, count in QUOTAS[length].items():
            for _ in range(count):
                for callsign in [each for each in deck if level in self.box["pilots"][each]]:
                    deck.remove(callsign)
                    if self.do(f'setup pilot "{callsign}" {level}'):
                        break

    def choose(self, flag, _question):
        if flag == "--discard":
            return f"--discard {self.rng.choice(self.status['improvements'])}"
        return None

    def plan_day(self):
        if title := self.any_of("zampolit"):
            overridden = self.chance(0.25) and self.do(f'day zampolit "{title}" --override')
            if not overridden:
                self.do(f'day zampolit "{title}"', choose=self.choose)
        placed = [number for zone in self.sheet["zones"] for number in zone["targets"]]
        if self.chance(0.15):
            self.adjust(placed)
        gone = (*self.status["destroyed"], *self.status["improvements"])
        for number in self.shuffled([each for each in placed if int(each) not in gone])[: self.rng.randint(2, 3)]:
            self.do(f"day draw {number}")
        drawn = self.shuffled(dict.fromkeys((*self.status["drawn"], *self.status["improvements"])))
        if self.status["phase"] == "ended" or (self.chance(0.1) and self.do("day rest")):
            return
        both = [f"day select {one} --secondary {other}" for one in drawn for other in drawn if one != other]
        choices = [*both[:1], *(f"day select {each}" for each in drawn), *both[1:], "day rest"]
        assert any(self.do(line) for line in choices)

    def adjust(self, placed):
        """As when a campaign is taken over from paper."""
        lines = [f"adjust --{track} 1" for track in ("loyalty", "intel", "infra")]
        lines += [
            f"adjust --improvement {each}"
            for each in placed
            if "improvement" in self.box["targets"][each].get("traits", ())
        ]
        self.do(self.rng.choice([*lines, "adjust --stress 3 --pilot gci", "adjust --xp 9 --pilot co"]))

    def close_day(self):
        status = self.status
        zampolit = "" if status["zampolit"] or len(self.by_seniority()) < 2 else "--zampolit random"
        successors = [""] if status["co"] else [*(f"--co {who}" for who in self.by_seniority()), ""]
        extras = [self.rng.choice(["--fizkultura", "--fizkultura", "--dismiss-co", "", ""]), ""]
        lines = (f"summary {extra} {zampolit} {co}" for extra in extras for co in successors)
        assert any(self.do(line, choose=self.choose) for line in lines)
        for item in self.status["todo"]:
            if item["kind"] == "replacement" and self.status["phase"] != "ended":
                self.replace(item["subject"])

    def replace(self, lost):
        """One of any type first, and then one of the right type."""
        flew = self.status["pilots"][lost]["aircraft"]
        serving = [pilot["callsign"] for pilot in self.status["pilots"].values()]
        free = self.shuffled([name for name in self.box["pilots"] if name not in serving])
        tried = [*free[:1], *(name for name in free[1:] if self.box["pilots"][name]["aircraft"] == flew)]
        if not any(self.do(f'replace {lost} "{name}"') for name in tried[:2]):
            self.do(f"replace {lost} --decline")
