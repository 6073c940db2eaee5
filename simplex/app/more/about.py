"""Credits, licences, and the notation in brief."""

import htpy as h

from simplex.app.kit.layout import card, menu_row, panes
from simplex.app.state import State

DICE_REFERENCE = (
    ("Sums", "2d6+3, d20, d%, 4dF, (1d4+1)*2. Division rounds down. 6x4d6k3 rolls six times."),
    (
        "Keep and drop",
        "4d6kh3 keeps the highest three and 2d20kl1 the lowest one; dl and dh drop. Also d20adv and d20dis.",
    ),
    (
        "Explode and reroll",
        "d6! adds a die on a 6, and d6!! adds into the same die. 4d6r1 rerolls 1s; ro rerolls once.",
    ),
    ("Targets and successes", "2d6+5>=15 compares the total. 5d10cs>=8 counts the dice that reach 8."),
    (
        "Trait rolls",
        "s8 is a Wild Card’s d8 and e8 an Extra’s. s8+2t6 adds 2, against 6. 3s8 shares one Wild Die.",
    ),
)


def about(state: State) -> h.Node:
    return panes(
        [
            card(
                "Simplex",
                h.p[
                    "Simplex and its world, Savagea, are by Pieter Simoons (1998), and the names "
                    "of ranks are his. "
                    "The ready-made characters, the order of turns and most gear and prices are our own."
                ],
            ),
            card(
                "Savage Worlds",
                h.p[
                    "Savage Worlds is Pinnacle Entertainment Group’s game and trademark. This "
                    "app is unofficial "
                    "and not endorsed by them. It does the game’s arithmetic only, so you need the rulebook."
                ],
            ),
        ],
        card(
            "This app",
            h.p[
                "It has no account and no server, and sends nothing anywhere. Its dice come from "
                "your device’s secure random source."
            ],
            h.p[
                "It is written in Python and runs on Pyodide through PyScript, with htpy, "
                "cattrs, idiomorph, segno and "
                "qr. The icons are Lucide’s, and the headings are set in Alegreya."
            ],
            menu_row("Their licences", state.device.licences, "scroll-text"),
        ),
    )
