"""Groups of options that several commands share."""

import re
from typing import Annotated, Any

from msgspec.structs import replace
from typer import BadParameter

from fulcrum_cli.cli import values
from fulcrum_cli.cli.declare import Arg, Flags, Opt
from fulcrum_cli.cli.values import amount, count, each, name, number, one_of, positive, top_of_range
from fulcrum_cli.model.actions.day import ZoneFigures
from fulcrum_cli.model.box import said
from fulcrum_cli.model.cards import Defenses, Effects, Overkill, Side, TargetCard
from fulcrum_cli.model.vocabulary import Leg, Level, Trait, add_amounts

PilotArg = Annotated[str, Arg("PILOT", "A callsign, or any unique part of it.")]
LevelArg = Annotated[Level, Arg("LEVEL", "The Skill Level.", one_of(Level))]
TargetArg = Annotated[int, Arg("TARGET", "The Target card's number.", values.target)]
PhaseOpt = Annotated[Leg, Opt("When it happened; over-target if not given.", "PHASE", one_of(Leg))]
ModOpt = Annotated[int, Opt("Any other modifier.", "N", add=add_amounts)]
DrawnOpt = Annotated[
    tuple[str, ...], Opt("Counters from the physical cup, in order; none is a blank.", "ENEMY", each(name))
]
SkillsOpt = Annotated[tuple[str, ...], Opt("Use a once-only Skill.", "SKILL", each(name), "--skill")]


def effect_flags(
    so: Annotated[Any, Opt("SO gained, or lost: -2, or -1/2/3 by length.", "N", amount, add=add_amounts)] = 0,
    vp: Annotated[Any, Opt("VP gained or lost.", "N", amount, add=add_amounts)] = 0,
    loyalty: Annotated[Any, Opt("Loyalty steps, to the right.", "N", amount, add=add_amounts)] = 0,
    intel: Annotated[Any, Opt("Intel steps.", "N", amount, add=add_amounts)] = 0,
    infra: Annotated[Any, Opt("Infra steps.", "N", amount, add=add_amounts)] = 0,
    ops: Annotated[Any, Opt("Ops steps.", "N", amount, add=add_amounts)] = 0,
    stress: Annotated[Any, Opt("Stress for each Pilot touched.", "N", amount, add=add_amounts)] = 0,
    xp: Annotated[Any, Opt("XP for each Pilot touched.", "N", amount, add=add_amounts)] = 0,
    grounded: Annotated[bool, Opt("They miss the next Mission.")] = False,
    end_campaign: Annotated[bool, Opt("End the campaign, rated Dismal.")] = False,
    pilot: Annotated[tuple[str, ...], Opt("Touch only these; or random.", "PILOT", each(name))] = (),
    remind: Annotated[str, Opt("Something to be reminded of while it lasts.", "TEXT", values.text)] = "",
    ata: Annotated[int, Opt("A modifier on Air-to-Air rolls.", "N", add=add_amounts)] = 0,
    atg: Annotated[int, Opt("A modifier on Air-to-Ground rolls.", "N", add=add_amounts)] = 0,
    enemy: Annotated[int, Opt("A modifier on enemy rolls.", "N", add=add_amounts)] = 0,
    turns: Annotated[int, Opt("More or fewer Turns.", "N", add=add_amounts)] = 0,
    draws: Annotated[int, Opt("More or fewer Target draws.", "N", add=add_amounts)] = 0,
    sites: Annotated[int, Opt("More or fewer Center Sites.", "N", add=add_amounts)] = 0,
    bandits: Annotated[int, Opt("More or fewer Center Bandits.", "N", add=add_amounts)] = 0,
) -> Effects:
    tracks = (loyalty, intel, infra, ops)
    return Effects(
        so,
        vp,
        *tracks,
        stress,
        xp,
        grounded,
        end_campaign,
        pilot,
        remind,
        ata,
        atg,
        enemy,
        turns,
        draws,
        sites,
        bandits,
    )


EffectFlags = Annotated[Effects, Flags(effect_flags)]

_EFFECT_KEYS = [key.replace("_", "-").replace("pilots", "pilot") for key in Effects.__struct_fields__]


def fx(word: str) -> Effects:
    """Effects as pairs: `so=-1/2/3,loyalty=1,grounded,pilot=random`. A reminder may hold commas."""
    effects = Effects()
    starts = "|".join(key.replace("-", "[-_ ]?") for key in _EFFECT_KEYS)
    for part in re.split(rf",\s*(?=[\w-]+\s*=|(?:{starts})\s*(?:,|$))", word, flags=re.IGNORECASE):
        left, sign, right = part.partition("=")
        key = one_of(_EFFECT_KEYS, pilots="pilot")(left).replace("-", "_")
        if key in ("grounded", "end_campaign"):
            effects = replace(effects, **{key: not sign or values.yes(right)})
        elif not sign:
            raise BadParameter(f"'{left.strip()}' needs a value, as in so=-1/2/3,loyalty=1.")
        elif key == "pilot":
            effects = replace(effects, pilots=(*effects.pilots, *each(name)(right)))
        elif key == "remind":
            effects = replace(effects, remind="; ".join(filter(None, (effects.remind, values.text(right)))))
        else:
            more = amount(right) if key in Effects.__struct_fields__[:8] else number(right)
            had = getattr(effects, key)
            effects = replace(effects, **{key: add_amounts(had, more) if had else more})
    return effects


def four_numbers(word: str) -> Side:
    """`PROMOTION/COOL/OKAY/SHAKEN`. A Legendary side has a dash for the first."""
    promotion, cool, okay, shaken = values.joined(str, 4, example="9/1/6/10: Promotion/Cool/Okay/Shaken")(word)
    try:
        return Side(
            None if promotion in ("-", "") else positive(promotion),
            number(cool),
            top_of_range(okay),
            top_of_range(shaken),
        )
    except ValueError as error:
        raise BadParameter(f"{error}.") from None


NumbersArg = Annotated[Side | None, Arg("P/C/O/S", "Promotion/Cool/Okay/Shaken, such as 9/1/6/10.", four_numbers)]


def side_flags(
    promotion: Annotated[int | None, Opt("XP needed for the next level.", "N", positive)] = None,
    cool: Annotated[int | None, Opt("Cool.", "N")] = None,
    okay: Annotated[int | None, Opt("The top of the Okay range; 0-5 will do.", "N", top_of_range)] = None,
    shaken: Annotated[int | None, Opt("The top of the Shaken range.", "N", top_of_range)] = None,
) -> Side:
    return Side(promotion, cool, okay, shaken)


SideFlags = Annotated[Side, Flags(side_flags)]

_draws = values.joined(values.whole(0, 20), 2, example="2/3: in each Approach Area, then in the Center")


def traits(word: str) -> list[str]:
    return [] if word.strip().lower() == "none" else list(each(one_of(Trait))(word))


traits.choices = one_of(Trait).choices  # type: ignore[attr-defined]


def target_flags(
    name: Annotated[str | None, Opt("The Target's title.", "TEXT", name)] = None,
    hits: Annotated[int | None, Opt("Hits to Destroy it.", "N", count)] = None,
    vp: Annotated[int | None, Opt("Its VP.", "N", count)] = None,
    max_aircraft: Annotated[int | None, Opt("Its Aircraft limit.", "N", positive)] = None,
    objectives: Annotated[int | None, Opt("Its Objective counters.", "N", values.whole(0, 20))] = None,
    trait: Annotated[tuple[Trait, ...] | None, Opt("Its Traits, all of them; or none.", "TRAIT", traits)] = None,
    loyalty: Annotated[int | None, Opt("Loyalty steps when Destroyed.", "N")] = None,
    intel: Annotated[int | None, Opt("Intel steps.", "N")] = None,
    infra: Annotated[int | None, Opt("Infra steps.", "N")] = None,
    ops: Annotated[int | None, Opt("Ops steps, apart from the Nuclear Trait's.", "N")] = None,
    overkill: Annotated[int | None, Opt("Hits for Overkill.", "N", positive)] = None,
    on_overkill: Annotated[Effects | None, Opt("Overkill's reward, such as vp=1.", "FX", fx)] = None,
    bonus: Annotated[Effects | None, Opt("Its Bonus.", "FX", fx)] = None,
    penalty: Annotated[Effects | None, Opt("Its Penalty, such as so=-1/2/3.", "FX", fx)] = None,
    improvement: Annotated[str | None, Opt("Its Improvement's effect.", "TEXT", values.text)] = None,
    sites: Annotated[tuple[int, int] | None, Opt("Site draws, for the board.", "APP/CEN", _draws)] = None,
    bandits: Annotated[tuple[int, int] | None, Opt("Bandit draws.", "APP/CEN", _draws)] = None,
    objective: Annotated[str | None, Opt("Its Objective counter; or site, or bandit.", "ENEMY", name)] = None,
) -> TargetCard:
    reward = replace(Overkill(hits=overkill), **said(on_overkill or Effects())) if overkill or on_overkill else None
    card = TargetCard(name, hits, objectives, objective, vp, max_aircraft, loyalty, intel, infra, ops, trait, reward)
    defenses = {"sites": sites and Defenses(*sites), "bandits": bandits and Defenses(*bandits)}
    return replace(card, bonus=bonus, penalty=penalty, improvement=improvement, **defenses)


def zone_flags(
    zone: Annotated[str | None, Opt("The Mission Zone's name, so that it is typed once.", "NAME", name)] = None,
    zone_stress: Annotated[int | None, Opt("The zone's Stress.", "N")] = None,
    indicator_stress: Annotated[int | None, Opt("The Stress of the Target's indicator.", "N")] = None,
    wp_penalty: Annotated[int | None, Opt("The zone's Weight Point penalty.", "N")] = None,
    zone_xp: Annotated[int | None, Opt("The zone's Long-Range XP.", "N", count)] = None,
    no_gci: Annotated[bool | None, Opt("The zone is marked No GCI.")] = None,
) -> ZoneFigures:
    return ZoneFigures(zone, zone_stress, indicator_stress, wp_penalty, zone_xp, no_gci)


TargetFlags = Annotated[TargetCard, Flags(target_flags)]
ZoneFlags = Annotated[ZoneFigures, Flags(zone_flags)]
