"""The random player on the board. He draws from a real cup, and says what comes."""

import re

from cards.script import answer_to

AREAS = ["pn", "pne", "pe", "an", "ae", "aw"]


class Fight:
    def __init__(self, flight):
        self.flight, self.do, self.rng, self.chance = flight, flight.do, flight.rng, flight.chance

    def draw(self, flag, question):
        if flag != "--drawn":
            return self.flight.player.choose(flag, question)
        if question.startswith("Bogey"):
            return f'--drawn "{self.bogey()}"'
        kind = "site" if question.startswith("Site") else "bandit"
        if question.startswith("Objective"):
            return f'--drawn "{self.counter(self.flight.target["objective"])}"'
        place, count = map(int, re.findall(r"(\d+) of (\d+)", f"{question} 1 of 1")[0])
        names = [self.counter(kind) if self.chance(0.6) else "none" for _ in range(place, count + 1)]
        return f'--drawn "{",".join(names)}"'

    def counter(self, kind):
        enemies = self.flight.box["enemies"].items()
        return self.rng.choice([name for name, card in enemies if card["kind"] == kind and "attack" in card])

    def bogey(self):
        return self.rng.choice([self.flight.target["objective"], self.counter("bandit"), "none"])

    def look(self, words):
        """What he reads off the table, which is no part of the script."""
        return answer_to(self.do.game, words)

    def play(self):
        if not self.flight.airborne:
            return
        self.do(f"board move nne {self.rng.choice(['high', 'low'])}")
        if self.chance(0.3):
            self.do(f'board add an "{self.counter(self.rng.choice(["site", "bandit"]))}"')
        self.advance()
        self.flight.event("over-target")
        for _ in range(200):
            if not self.flight.mission or not self.do.status["next"].startswith(("board", "mission tactic")):
                return
            self.take_a_step(self.do.status["next"], self.do.board)
        raise AssertionError("the Mission does not end")

    def advance(self):
        self.do("board next", choose=self.draw)

    def take_a_step(self, due, board):
        if board["incoming"]:
            self.react(board["incoming"])
        elif due == "board remove":
            any(self.do(f"board remove {key}") for key in self.flight.player.shuffled(board["enemies"]))
        elif due == "mission tactic":
            self.do(f"mission tactic {self.rng.choice(['stern', 'beam', 'pincer', 'high-aspect'])}")
        elif board["step"] == "move" and board["turn"] > 3 and self.chance(0.5):
            self.do("board leave")
        elif board["step"] in ("closing", "move"):
            self.move(board)
            self.advance()
        elif not self.shoot(board):
            self.advance()

    def react(self, attack):
        who = attack["pilot"]
        shots = [f'suppress {each["pilot"]} "{each["weapon"]}"' for each in attack["suppress"]]
        self.do("board " + self.rng.choice(["take", "decoy", f"evade {self.flight.skill_of(who)}", *shots[:2]]))

    def move(self, board):
        """All together, towards the Center."""
        area = next(iter(board["aircraft"].values()))["area"]
        inward = {"standoff": "pn", "pre": "an"}.get(area.partition("-")[0], "c")
        self.do(f"board move {inward} {self.rng.choice(['high', 'low'])}")
        sites = [key for key, enemy in board["enemies"].items() if enemy["kind"] == "site" and not enemy["red"]]
        if sites and self.chance(0.3):
            self.do(f"board angle {self.rng.choice(sites)} {' '.join(self.rng.sample(AREAS, 2))}")

    def shoot(self, board):
        if self.chance(0.2):
            return self.shoot_blindly(board)
        shots = self.look("board shots")["shots"]
        if not shots:
            return None
        shot = self.rng.choice(shots)
        who = shot["pilot"]
        sa = "" if board["step"] in (board["aircraft"][who]["speed"], "extended-range") else "--sa"
        if shot["weapon"] in ("identify", "escort"):
            return self.do(f"board {shot['weapon']} {who} {sa}", choose=self.draw)
        salvo = f"{self.rng.randint(1, shot['carried'])}x{shot['weapon']}@{shot['at']}"
        return self.do(f'board attack {who} "{salvo}" {sa} {self.flight.skill_of(who)}', choose=self.draw)

    def shoot_blindly(self, board):
        who = self.rng.choice(self.flight.airborne)
        weapon = self.rng.choice([*self.flight.carried(who), "Cannon"])
        at = self.rng.choice([*board["enemies"], "target"])
        sa = self.rng.choice(["", "", "--sa", "--sa --sa-from gci"])
        return self.do(f'board attack {who} "{weapon}@{at}" {sa}', choose=self.draw)
