"""The games, each imported on first use."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from simplex.games.game import Game

# A game's key in a character file, and its folder here and under `app`.
FOLDERS = {"simplex": "simplex", "savage-worlds": "savage_worlds"}


def game_named(key: str) -> "Game[Any]":
    game: Game[Any] = import_module(f"simplex.games.{FOLDERS[key]}.game").GAME
    return game


def game_of(character: object) -> "Game[Any]":
    folder = type(character).__module__.split(".")[2]
    return game_named(next(key for key in FOLDERS if FOLDERS[key] == folder))
