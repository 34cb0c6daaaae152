"""The figures that the rulebook itself prints. The rules apply them and the look-up quotes them."""

from fulcrum_cli.model.vocabulary import CsarResult, Leg, Length, Level, OptionalRule, Tactic, Track, Trait

QUOTAS: dict[Length, dict[Level, int]] = {
    "short": {"newbie": 1, "green": 2, "average": 4, "skilled": 1},
    "medium": {"newbie": 1, "green": 2, "average": 5, "skilled": 1, "veteran": 1},
    "long": {"newbie": 1, "green": 2, "average": 6, "skilled": 2, "veteran": 1},
}

# Prices for a Short, Medium and Long campaign.
SKILL_COST = "1/2/3"
PROMOTION_COST = "6/12/18"
FIZKULTURA_COST = "6/9/12"
MODERATE_LOSS_SO = "2/4/6"
SEVERE_LOSS_VP = "1/2/3"
OPTION_COSTS: dict[OptionalRule, str] = {
    "one-more-or-less": "3/6/9",
    "random-squadron": "-6/12/18",
    "high-stress": "3/6/9",
    "gunfighting": "1/2/3",
    "persistent-damage": "3/6/9",
    "irreplaceable": "1/2/3",
}

BOUGHT_SKILLS = 2
OVERRIDE_STRESS = 1
DOWN_TIME: dict[Track, int] = {"loyalty": -2, "intel": -1, "infra": -1, "ops": -1}
DISMISSAL_LOYALTY = 2
REST_BONUS = 2
FIZKULTURA_BONUS = 2
TRAIT_STRESS: dict[Trait, int] = {"-1 stress": -1, "+1 stress": 1, "+2 stress": 2}

EVASION_STRESS = 1
DAMAGE_STRESS = 2
CSAR_QUICK = 9
CSAR_UNDER_FIRE = 6
CSAR_STRESS: dict[CsarResult, int] = {"quick-recovery": 3, "recovered-under-fire": 5}
CSAR_PHASE: dict[Leg, int] = {"target-bound": 2, "over-target": 0, "home-bound": 1}
RESCUE_STRESS = 3

DIE = 10
TURNS = 5
TRAIT_TURNS: dict[Trait, int] = {"-1 turn": -1, "+1 turn": 1}
TRAIT_BANDITS: dict[Trait, int] = {"1 bandit": 1, "2 bandits": 2}
TRAIT_ATTACK: dict[Trait, int] = {"big": 1, "small": -1}
POD_ECM = 6
ER_RANGE = 5
FREE_LOAD = 2  # Air-to-Ground Weight Points that cost nothing in a Range 0 air fight
WORST_LOAD_PENALTY = 3
FIGHTER_PILOT_ATA = 1
PLACEMENT = ("approach-east", "approach-south", "approach-west", "approach-north", "center")  # two faces each
WEAPON_PARENTS = {"Kh-25MP": "Kh-25", "KAB-500L-KE": "KAB-500L", "Kh-58U": "Kh-58", "R-27E": "R-27"}
REC_TECHNIQUES = {
    "Sirena": "-1 on enemy rolls against Aircraft in his Area",
    "Landysh": "-1 on enemy rolls against Aircraft in his Area, and -2 against himself",
    "Buket": "Radar Sites have 1 less Range against Aircraft in his Area",
    "Fasol": "Hawk Sites have Range 0 against Aircraft in his Area",
}
NUCLEAR_WEAPONS = ("RN-28", "RN-40", "KB-1")

VERY_HIGH_RANGE = 2
PINCER_SO = 2
FAILED_INTERCEPT_STRESS = 1
TACTIC_INTERCEPT: dict[Tactic, int] = {"stern": 2, "high-aspect": -2}
TACTIC_ER: dict[Tactic, int] = {"beam": -2, "pincer": -2}
INCIDENT_OPS = {"fired-on-bogey": 2, "accident": 1, "interference": -1}
