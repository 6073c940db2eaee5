"""The arithmetic of Savage Worlds as we apply it, in our own words. It is no substitute for the rulebook."""

REFERENCE = """
Trait rolls
Roll the trait’s die, and as a Wild Card a d6 too, keeping the better. A top face aces: roll again and add.
4 succeeds, and each further 4 is a raise. Untrained is d4−2. Two 1s are a critical failure.

Bennies
Players start with 3, the GM’s Wild Cards with 2, and the GM’s pool with 1 for each player. One rerolls a
trait roll, clears Shaken or buys a Soak. In Adventure Edition one may also reroll damage, draw a new card
or give 5 Power Points.

Initiative and Jokers
Aces act first; ties go spades, hearts, diamonds, clubs. A Joker acts at any time, with +2 on traits and
damage, and the deck is reshuffled after that round. Interrupting from hold is an opposed roll of Agility,
or Athletics in Adventure Edition.

Attacks
Fighting goes against Parry. Ranged attacks go against 4, at −2 for medium and −4 for long range, or against
Parry when adjacent. Gang-up gives +1 each, up to +4. A wild attack gives +2 to hit and damage, the Drop +4.
A called shot is −2 to a limb, or −4 to the head for +4 damage.

Damage, Shaken and wounds
Damage dice ace, and a raise to hit adds a d6. Reaching Toughness leaves the target Shaken, with a wound for
each full 4 over. One already Shaken takes at least one wound. AP cancels only armor. One wound puts an
Extra out, a fourth a Wild Card.

Soak
Before wounds land, spend a Benny and roll Vigor. The success and each raise cancel one. Cancelling them all
clears Shaken too.

Recovering from Shaken
Roll Spirit at the start of the turn. In Classic a success uses the turn and only a raise lets you act, and
Pace is halved meanwhile. In later editions a success lets you act.

Penalties and healing
Each wound is −1 to traits and Pace, up to −3. Fatigue is −1, then −2, then out. Roll Vigor every five days,
or have someone roll Healing: a success heals one wound, a raise two.

Incapacitation
Roll Vigor. A failure is a lasting injury and bleeding out, a success an injury until healed, a raise one
for a day. A total of 1 or less kills; in Adventure Edition, a critical failure.

Parry, Toughness and Pace
Parry is 2 plus half of Fighting, plus a shield. Toughness is 2 plus half of Vigor, plus armor and Size.
Pace is 6.

Building and advances
Attributes take 5 points, a step each. Skills take 15, or 12 in Adventure Edition: 1 a step up to the
attribute and 2 above it. Hindrances give up to 4 points. An advance buys an Edge, one high skill step, two
low ones, or once a rank an attribute step.

Powers
Roll the arcane skill against 4 and pay the Power Points. A failure costs them all, or 1 in Adventure
Edition. They return at 1 an hour, or 5 in Adventure Edition.
"""
