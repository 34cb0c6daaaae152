"""One Mission by the random player: in the ledger, with dice, or on the board."""

import math

from cards.fighting import Fight

TACTICS = ["stern", "beam", "pincer", "high-aspect"]


class Flight:
    def __init__(self, player, depth):
        self.player, self.depth = player, depth
        self.do, self.rng, self.box, self.chance = player.do, player.rng, player.box, player.chance
        self.target = self.box["targets"][str(self.mission["target"])]

    @property
    def mission(self):
        return self.do.status["mission"]

    @property
    def airborne(self):
        aircraft = self.mission["aircraft"] if self.mission else {}
        return [who for who, each in aircraft.items() if each["state"] in ("flying", "damaged")]

    def carried(self, who):
        return list(self.mission["aircraft"][who]["weapons"] or ())

    def skill_of(self, who):
        """Now and then, the flag for one of his Skills."""
        skills = self.do.status["pilots"][who]["skills"]
        return f'--skill "{self.rng.choice(skills)}"' if skills and self.chance(0.4) else ""

    def fly(self):
        fight = Fight(self)
        if self.depth == "board" and not self.do("board start --by-hand", choose=fight.draw):
            self.depth = "dice"
        if self.launch():
            self.prepare()
            self.event("target-bound")
            if self.depth == "board":
                fight.play()
            else:
                self.event("over-target")
                for _ in range(3 if self.depth == "ledger" else 10):
                    self.something_happens()
            self.event("home-bound")
        if self.mission:
            self.debrief()

    def launch(self):
        """Too many at first, perhaps, and with a GCI Crew that may not go."""
        fit = self.player.shuffled([who for who, pilot in self.do.status["pilots"].items() if pilot["can_fly"]])
        crew = fit[: self.rng.randint(2, 3 if self.depth == "board" else 5)]
        gci = self.chance(0.7)
        while crew:
            if (gci and self.do(f"mission launch {' '.join(crew)} --gci")) or self.do(
                f"mission launch {' '.join(crew)}"
            ):
                return True
            crew.pop(self.rng.randrange(len(crew)))
        self.do("mission abort --all")
        return False

    def prepare(self):
        if self.chance(0.4) and (asset := self.player.any_of("assets")):
            self.do(f'mission asset "{asset}" {self.rng.choice(["", "--veteran"])}')
        for who in self.airborne:
            aircraft = self.box["aircraft"][self.do.status["pilots"][who]["aircraft"]]
            if aircraft.get("role") == "support":
                self.do(f"mission rec {who} {self.rng.choice(['Sirena', 'Buket', 'Landysh'])}")
            elif self.chance(0.85 if "wp" in aircraft and self.depth != "ledger" else 0.15):
                self.arm(who, aircraft)
        if self.do.status["interceptor"] and self.depth != "board":
            self.do(f"mission tactic {self.rng.choice(TACTICS)}")

    def arm(self, who, aircraft):
        """Mostly what his card lists."""
        every = self.box["weapons"]
        likely = [
            name
            for name, card in every.items()
            if card.get("unguided_kg", math.inf) <= aircraft.get("unguided_kg", 0)
            or card.get("parent", name) in aircraft.get("weapons", ())
        ]
        names = self.player.shuffled(likely)[:2]
        if self.chance(0.5):
            names.insert(0, self.player.any_of("weapons"))
        for name in names:
            self.do(f'mission arm {who} "{self.rng.choice([1, 1, 2, 2, 3])}x{name}"')

    def event(self, phase):
        titles = [name for name, card in self.box.get("events", {}).items() if card.get("phase", phase) == phase]
        if not titles or not self.airborne or self.chance(0.3):
            return
        if self.chance(0.2) and (self.do("roll ignore") or {}).get("result") == "ignored":
            return
        title = self.rng.choice(titles)
        self.do(f'mission event "{title.partition(" (")[0]}" --phase {phase}', choose=self.player.choose)
        card = self.box["events"][title]
        while self.mission and self.do.status["next"] == "roll enemy":
            who = self.rng.choice(self.airborne)
            if self.carried(who) and self.chance(0.5):
                self.do(f'mission expend {who} "{self.rng.choice(self.carried(who))}"')
                continue
            attack = "/".join(map(str, card["attack"]))
            assert self.do(f"roll enemy {attack} --pilot {who} --phase {phase} --event")

    def something_happens(self):
        if not self.airborne:
            return
        who = self.rng.choice(self.airborne)
        if self.depth == "ledger":
            enemy = self.player.any_of("enemies")
            marks = [f"stress {who}=3", f"evade {who} {self.skill_of(who)}", f"damaged {who}", f"destroyed {who}"]
            self.do("mission " + self.rng.choice([*marks, f"abort {who}", f'kill {who} "{enemy}" --cannon', "hits 2"]))
        elif self.do.status["interceptor"] and self.chance(0.3):
            self.do(self.rng.choice([f"roll identify --pilot {who} --bogeys 1", f"roll escort --pilot {who}"]))
        elif self.chance(0.15):
            self.something_rare(who)
        elif self.chance(0.35):
            self.come_under_fire(who)
        else:
            self.attack(self.rng.choice([each for each in self.airborne if self.carried(each)] or [who]))

    def something_rare(self, who):
        """With less said, or with counters that are on the table only."""
        weapon, enemy = (
            self.rng.choice([*self.carried(who), self.player.any_of("weapons")]),
            self.player.any_of("enemies"),
        )
        table = {"--at": "target", "--range": self.rng.randint(0, 1)}
        lines = [
            f'roll attack "{weapon}" --pilot {who}',
            f'roll attack "{weapon}" --pilot {who} --at "{enemy}"',
            f'roll attack "{weapon}" --asset "{self.player.any_of("assets")}" --at target',
            f'mission expend {who} "{weapon}"',
            f'roll enemy "{enemy}" --pilot random',
            f"roll decoy --pilot {who}",
        ]
        self.do(self.rng.choice(lines), table)

    def come_under_fire(self, who):
        enemy = self.rng.choice([name for name, card in self.box["enemies"].items() if "attack" in card])
        roll = self.rng.choice(["enemy", "interfere"]) if self.do.status["interceptor"] else "enemy"
        where = self.rng.choice(["", f"--range {self.rng.randint(0, 2)} --altitude {self.rng.choice(['high', 'low'])}"])
        evade = self.rng.choice(["", f"--evade {self.skill_of(who)}"])
        self.do(f'roll {roll} "{enemy}" --pilot {who} {where} {evade}')

    def attack(self, who):
        """Mostly at what the weapon is for, and from where it can fire."""
        name = self.rng.choice([*self.carried(who), *self.carried(who), "Cannon"])
        card = self.box["weapons"].get(name, {})
        if card.get("kind") == "nuclear":
            self.do(f"roll nuclear --pilot {who}")
            return
        kind = {"air": "bandit", "ground": "site"}.get(card.get("kind")) if self.chance(0.9) else None
        foes = [each for each, enemy in self.box["enemies"].items() if kind in (None, enemy["kind"])]
        at = (
            "target"
            if kind != "bandit" and self.chance(0.6 if self.target.get("hits") else 0.1)
            else self.rng.choice(foes)
        )
        roll = "suppress" if at != "target" and self.chance(0.2) else "attack"
        distance = self.rng.choice([*card.get("range", [0, 0]) * 3, self.rng.randint(0, 3)])
        altitude = self.rng.choice([*card.get("altitude", ()) * 3, "high", "low", "low"])
        extra = self.rng.choice(["--high-stress", "--er"]) if roll == "attack" and self.chance(0.15) else ""
        where = f"--range {distance} --altitude {altitude}"
        self.do(f'roll {roll} "{name}" --pilot {who} --at "{at}" {where} {extra} {self.skill_of(who)}')

    def debrief(self):
        for who in self.mission["csar_owed"]:
            helped = self.chance(0.3) and self.do(f"roll csar --pilot {who} --expend {self.rng.randint(1, 2)}")
            assert helped or self.do(f"roll csar --pilot {who}")
        hits = self.rng.randint(0, self.target["hits"] + 4) if self.target.get("hits") else 0
        objectives = self.rng.choice([0, *[self.target.get("objectives", 0)] * 3])
        lines = [("debrief", {"--hits": self.mission["hits"], "--objectives": self.mission["objectives"]})]
        if self.depth == "ledger" or self.chance(0.5):
            line = self.rng.choice([f"debrief --hits {hits}", f"debrief --hits {hits}", "debrief --destroyed"])
            lines.insert(0, (line, {"--hits": hits, "--objectives": objectives}))
        assert any(self.do(line, table, self.player.choose) for line, table in lines)
