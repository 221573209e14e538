"""Makes the second suites and the balanced starts of a preset, from its whole tables.

Usage: python scripts/suites.py TABLES, with merels installed. It replaces no file.
"""

import argparse
import random
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from tqdm import trange

import merels
from merels._plausible import careless_game, identifier
from merels._suite import WORTH, Case, Detail, allows_mistake, label, phase_of

PACKAGE = Path(__file__).parents[1] / "bindings/python/merels"
PLAYER, SHALLOW = "level:6", "search:depth=4"
GRADED, HARD = 2000, 500
"""How many positions that allow a mistake each phase gets, if the games reach so many."""
GAMES, SEED = 20_000, 2
FROM_A_GAME = 3
"""The most positions of one phase that a game gives, since they are much alike."""

Label = tuple[Case, Detail]


def candidates(rules: merels.Rules, chance: random.Random) -> Iterator[tuple[int, merels.Position]]:
    identify, met = identifier(rules), set()
    for game in trange(GAMES, unit="game"):
        positions, given = list(careless_game(PLAYER, rules, chance)), Counter[str]()
        chance.shuffle(positions)
        for position in positions:
            phase, identity = phase_of(position), identify(position)
            if given[phase] < FROM_A_GAME and identity not in met:
                given[phase] += 1
                met.add(identity)
                yield game, position


def choose(tables: merels.Tables) -> tuple[list[Label], list[Label]]:
    """The first positions make the suite. Of later ones, the hard part takes those that a shallow
    search gets wrong."""
    phases = ["placing", "moving"] + ["flying"] * tables.rules.flying
    wanted, hard_wanted = (
        Counter(dict.fromkeys(phases, GRADED)),
        Counter(dict.fromkeys(phases, HARD)),
    )
    suite, hard, shallow = [], [], merels.Bot(SHALLOW, SEED)
    for game, position in candidates(tables.rules, random.Random(SEED)):
        phase = phase_of(position)
        if wanted[phase]:
            suite.append(labelled := label(tables, position, game))
            wanted[phase] -= allows_mistake(labelled[0])
        elif hard_wanted[phase] and (move := shallow.choose(position)):
            before, after = (
                WORTH[tables.probe(it).value] for it in (position, position.after(move))
            )
            if -after < before:
                hard.append(label(tables, position, game))
                hard_wanted[phase] -= 1
        if not wanted.total() + hard_wanted.total():
            break
    return suite, hard


def check(labels: list[Label], folder: Path) -> None:
    """Works each label out again, from a turned position, in tables that have proved nothing."""
    tables, chance = merels.Tables(folder), random.Random(SEED)
    for (position, value, keeping), (drawing, distance, _) in labels:
        symmetry = chance.choice(position.board.symmetries[1:])
        turned, worth = position.transformed(symmetry), {}
        for move in position.legal_moves():
            worth[move] = -WORTH[tables.probe(turned.after(symmetry.move(move))).value]
        verdict = tables.probe(turned)
        moves = [frozenset(move for move in worth if worth[move] == it) for it in (value, 0)]
        found = WORTH[verdict.value], verdict.distance, moves
        if found != (value, distance, [keeping, drawing]):
            raise SystemExit(f"the labels of {position} disagree")


def line(case: Case, detail: Detail) -> str:
    moves = sorted(case.position.legal_moves(), key=str)
    keeping, drawing = (
        f"{sum(1 << moves.index(move) for move in it):x}" for it in (case.keeping, detail.drawing)
    )
    fields = case.position, case.value, keeping, drawing, detail.distance or "-", detail.game
    return "\t".join(map(str, fields))


def write(path: Path, lines: list[str]) -> None:
    with path.open("x", encoding="utf-8", newline="\n") as file:
        file.writelines(f"{line}\n" for line in lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables")
    parser.add_argument("--starts-only", action="store_true")
    args = parser.parse_args()
    tables = merels.Tables(args.tables)
    starts = PACKAGE / f"starts/{tables.rules}-4.txt"
    if not starts.exists():
        write(starts, list(map(str, merels.balanced_starts(tables))))
    if not args.starts_only:
        for part, labels in zip(("", "-hard"), choose(tables), strict=True):
            check(labels, tables.folder)
            random.Random(SEED).shuffle(labels)
            write(PACKAGE / f"suites/{tables.rules}-v2{part}.tsv", [line(*it) for it in labels])


if __name__ == "__main__":
    main()
