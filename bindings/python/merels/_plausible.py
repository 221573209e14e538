"""Positions that play reaches, and when two of them are the same."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator

from merels._native import Bot, Encoder, Game, Position, Rules, State

_CARELESS_SHARE = 0.25


def careless_game(bot: str, rules: Rules, chance: random.Random) -> Iterator[Position]:
    """Each position before a move, in a game of `bot` in which a quarter of those are random."""
    game, seed = Game(rules), chance.getrandbits(64)
    careful, careless = Bot(bot, seed), Bot("random", seed)
    while move := (careless if chance.random() < _CARELESS_SHARE else careful).choose(game):
        yield game.position
        game.play(move)


def identifier(rules: Rules) -> Callable[[Position], bytes]:
    """Gives the same bytes for positions that differ only by symmetry, colours or quiet counter."""
    encoder = Encoder(rules, "flat", "uint8", version=1)
    pieces_and_hands = 2 * len(Position(rules).board.points) + 2
    views = encoder.observation_permutations()[:, :pieces_and_hands]
    return lambda position: min(map(bytes, encoder.observe(State(position=position))[views]))
