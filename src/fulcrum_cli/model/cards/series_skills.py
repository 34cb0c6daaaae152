"""Skills that another game of the Leader series is known to have. None is known to be Fulcrum Leader's.

Their effects are from that game's rules sheet "Skills, Elite Pilots, Counters, and Alternate Targets". The part of it
that was read does not name the game.
"""

from fulcrum_cli.model.cards.schema import SkillCard
from fulcrum_cli.model.clauses.text import read

UNCONFIRMED = "a Skill of another Leader game, and is not confirmed for this one"
SOURCE = 'another Leader game, unconfirmed: its sheet "Skills, Elite Pilots, Counters, and Alternate Targets"'

SERIES_SKILLS = {
    "+1 Cool": "Add 1 to his Cool.",
    "2 XP": "Start the campaign with 2 XP.",
    "-3 Stress": "Once in the campaign, whenever you like, remove 3 Stress.",
    "Agile": "Pays no Stress to Evade.",
    "Alert": "Once each Mission, after you see the die, subtract 2 from a Bandit's roll.",
    "Amicable": "On the way home, remove 1 Stress from another Pilot of your choice on the Mission.",
    "Attack Run": "Once in the campaign, after you see the die, one Air-to-Ground roll counts as a 10.",
    "Cocky": "Gain 1 XP if he makes the first kill of the Mission.",
    "Deep Breaths": "After each Mission, roll a die. On 6 or more, remove 2 Stress.",
    "Diligent": "If he rested yesterday, add 1 to all his rolls.",
    "Eagle Eyes": "At High altitude, add 1 to his Air-to-Ground rolls.",
    "Fresh Eyes": "Add 4 to his first Air-to-Air roll of each Mission.",
    "Gunfighter": "Add 1 to his Cannon rolls.",
}


def series_skill(name: str) -> SkillCard:
    """Return one of them as a card for the player's box."""
    return SkillCard(does=read(SERIES_SKILLS[name]))
