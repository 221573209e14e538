"""Saves what a release stores and shows in testdata/releases, for later releases to be held to.

Run it from the root of that release's source, with its wheel installed, and name the folder to
make. Each stored value is saved beside the facts that the release itself gives of it.
"""

import base64
import hashlib
import json
import lzma
import os
import pickle
import random
import re
import shutil
import sys
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np

import merels
import merels.gymnasium
import merels.openspiel
import merels.pettingzoo

REMEMBERING = "lasker,different_mills=true,no_comeback=true,no_swing=true,quiet_limit=200"
PROGRAMS = re.compile(r"^```(?:c|html|js|python|rust|sh|ts)\n.*?^```\n", re.S | re.M)
C_FILES = "include/merels.h", "include/merels.hpp", "examples/tap_game.c", "examples/match.cpp"
# The first two lead round in a circle, and the last depends on the machine.
LEFT_OUT = "inverse", "symmetries", "folder"

OPENERS: dict[str, Callable[[Any], object]] = {
    "position bytes": lambda it: merels.Position.from_bytes(it[0], bytes.fromhex(it[1])),
    "game text": merels.Game.parse,
    "game": merels.Game.from_json,
    "session": merels.Session.from_json,
    "record": merels.Record.parse,
    "ladder": merels.Ladder.from_json,
    "referee": lambda it: merels.Referee.from_json(it),
    "lesson": lambda it: merels.Exercise.from_lesson(it),
    "puzzle": lambda it: merels.Exercise.from_puzzle(it),
    "tables": merels.Tables,
    "pickle": lambda it: pickle.loads(base64.b64decode(it)),
}

# What a class shows only when it is asked. Some of these play on, so they come last.
QUESTIONS: dict[str, Callable[[Any], object]] = {
    "Analyst": lambda it: it.analyse(merels.Game("six")).nodes > 0,
    "BatchEnv": lambda it: [it.get_states(), it.step(it.random_actions())],
    "Bot": lambda it: it.choose(merels.Game()),
    "Exercise": lambda it: [it.state(), it.view(), it.hint()],
    "Game": str,
    "Ladder": lambda it: [it.leaderboard(title) for title in it.titles],
    "MerelsError": lambda it: [str(it), it.code],
    "MillState": lambda it: [str(it), it.history(), it.legal_actions()],
    "Referee": lambda it: [it.status(10**6), it.record()],
    "Session": lambda it: [it.view(), it.is_locked("white"), it.is_locked("black")],
    "States": list,
    "Tables": lambda it: [
        [it.totals(sector) for sector in it.sectors],
        it.probe_batch(it.sample(300, seed=1).states),
    ],
    "merels.gymnasium": lambda it: [it.render(), it.step(it.action_masks().argmax())[:4]],
    "merels.pettingzoo": lambda it: [it.render(), it.last()],
}


def facts(value: Any) -> Any:
    """All that the public attributes of a value say, as JSON can hold it."""
    kind = type(value)
    if isinstance(value, np.ndarray):
        return f"{value.dtype} {value.shape} {hashlib.sha256(value.tobytes()).hexdigest()[:16]}"
    if isinstance(value, merels.Position | merels.State):
        return f"{value.rules}; {value}"
    if isinstance(value, merels.Move | merels.Rules):
        return str(value)
    if isinstance(value, Mapping):
        return {str(key): facts(it) for key, it in value.items()}
    if isinstance(value, set | frozenset):
        return sorted(map(facts, value))
    if isinstance(value, list | tuple):
        return list(map(facts, value))
    if not kind.__module__.startswith("merels"):
        return value if isinstance(value, str | int | float | None) else kind.__name__
    # An adapter's attributes are mostly its framework's.
    is_adapter = kind.__module__ in ("merels.gymnasium", "merels.openspiel", "merels.pettingzoo")
    names = [] if is_adapter else [it for it in dir(value) if not it.startswith("_")]
    found = {name: getattr(value, name) for name in names if name not in LEFT_OUT}
    shown = {name: facts(it) for name, it in found.items() if not callable(it)}
    for name in kind.__module__, *(it.__name__ for it in kind.__mro__):
        if name in QUESTIONS:
            shown["answers"] = facts(QUESTIONS[name](value))
    return shown


def played(rules: str, taps: int, seed: int) -> merels.Session:
    session, chance = merels.Session(rules), random.Random(seed)
    for _ in range(taps):
        view = session.view()
        if points := sorted(view.capturable or view.targets or view.movable):
            session.tap(chance.choice(points))
    return session


def sessions() -> Iterator[merels.Session]:
    for rules in (*merels.PRESETS, REMEMBERING):
        yield played(rules, 400, seed=1)
        yield next(it for taps in range(999) if (it := played(rules, taps, 2)).view().capturable)
    yield next(it for taps in range(999) if (it := played("standard", taps, 3)).view().held)
    session = played("tabletop", 9, seed=4)
    session.offer_draw("white")
    session.play(session.game.legal_moves()[0])
    session.undo()
    session.set_locked("black", True)
    yield session
    session.time_out("white")
    yield session


def ladder(ratings: Any) -> merels.Ladder:
    made = merels.Ladder(ratings)
    made.add_title(merels.Title("chess", 20, 10, 2, merels.Badge("Königin", 1)))
    for number in range(12):
        result: Any = ["1-0", "1-0", "1-0", "1/2-1/2", "0-1"][number % 5]
        terms: Any = {"title": "mill" if number % 6 else "chess", "time": 1_700_000_000 + number}
        made.record(f"m{number}", "ada", f"bo{number % 3}", result, "online", **terms)
    return made


def failure(call: Callable[[], object]) -> merels.MerelsError:
    try:
        call()
    except merels.MerelsError as error:
        return error
    raise AssertionError("it did not fail")


def objects(record: merels.Record) -> Iterator[object]:
    """Between them, they hold a value of each class that pickles."""
    session, tables = played("six", 20, seed=1), merels.Tables("three")
    game, state = session.game, merels.State("three").apply(4)
    yield from (game, game.position, game.rules, game.moves, session, session.view(), record)
    yield from (session.undo(), merels.Board("six"), merels.Board("six").symmetries[5])
    yield from (merels.OPTIONS["flying"], merels.PRESETS["six"], merels.MILL, merels.Elo(20))
    yield from (merels.Glicko2(60), ladder(merels.Elo()), merels.Outcome("white", "blocked"))
    yield merels.settle(merels.Standing(wins=4), merels.Standing(), "1-0", mode="online")

    analyst = merels.Analyst("level:4")
    yield from (analyst, analyst.analyse(game, 2), analyst.review(game, game.legal_moves()[0]))
    yield from (merels.Bot("random", 1), merels.playouts(9, rules="six", seed=1))
    yield merels.arena("greedy", "random", 4, rules="three", seed=1)
    yield from (tables, tables.probe(state), tables.probe_batch([state]))
    yield from (tables.sample(3, seed=1), tables.totals((3, 3)), merels.Puct(9), merels.Gumbel(9))
    suite = merels.Suite.from_positions(tables, [merels.Position("three"), state.position])
    yield from (suite, merels.grade("greedy", suite))

    def network(observation: Any, mask: Any) -> tuple[Any, Any]:
        return mask, np.zeros(len(mask))

    yield merels.self_play(network, 2, merels.Gumbel(4), rules="three", seed=1)
    yield merels.NetworkBot(network).decide([state])
    unbound: Any = max  # A function that every later release can import.
    yield merels.NetworkBot(unbound, merels.Puct(3), name="mine", layout="planes")
    yield from (state, merels.Episode(state), merels.Encoder("six", "points", "uint8"))
    for opponent in None, "greedy":
        env = merels.BatchEnv(20, "six", 1, max_turns=30, opponent=opponent)
        batches = [env.step(env.random_actions()) for _ in range(25)]
        yield from (env, batches[-1], env.finished())

    gym = merels.gymnasium.MillEnv("six", opponent="greedy", render_mode="ansi")
    gym.reset(seed=1)
    gym.step(gym.action_masks().argmax())
    zoo = merels.pettingzoo.MillEnv("six", render_mode="ansi")
    zoo.reset()
    zoo.step(3)
    spiel = merels.openspiel.MillGame({"rules": "six"}).new_initial_state()
    spiel.apply_action(3)
    yield from (gym, zoo, spiel)
    yield from (failure(lambda: game.play("a1")), failure(lambda: merels.Record.parse("d6 d6")))


def later_values() -> Iterator[tuple[str, Any]]:
    """What the first release did not have."""
    referee = merels.Referee(
        "six", merels.Clock(60_000, 1_000), players={"white": "a", "black": "b"}
    )
    for number, move in enumerate(["d6", "d5", "b4"]):
        message = merels.Message("move", number, move=merels.Move(move))
        events = referee.receive("black" if number % 2 else "white", message, 1_000 * number)
    referee.leave("black", 5_000)
    lessons, puzzles, tables = merels.course(), merels.puzzles(2, 1), merels.Tables("three")
    yield "referee", referee.to_json()
    yield from (("lesson", json.dumps(merels.to_plain(it))) for it in lessons[1:3])
    yield from (("puzzle", json.dumps(merels.to_plain(it))) for it in puzzles)
    game, opponent = played("six", 12, seed=1).game, merels.Opponent("greedy", "white", 1)
    values = [
        referee,
        events,
        message,
        referee.status(0),
        referee.terms,
        lessons[1],
        puzzles,
        opponent,
    ]
    values += [opponent.decide(merels.Game()), merels.review(game), merels.Cursor(game).place()]
    values += [merels.Exercise.from_puzzle(puzzles[0]).state(), merels.Branch(1, 0)]
    values += [merels.Match("1-0", "online"), merels.States([merels.State().apply(4)] * 2)]
    values += [merels.exploit("greedy", tables, seed=1), next(merels.dataset(tables, 1, seed=1))]
    values += [merels.tournament(["random", "greedy"], 4, rules="three", seed=1)]
    values += [merels.Difference(0.5, (0.25, 0.75))]
    yield from (("pickle", pickled(it)) for it in values)


def pickled(value: object) -> str:
    return base64.b64encode(pickle.dumps(value)).decode()


def stored() -> Iterator[tuple[str, Any]]:
    for session in sessions():
        game = session.game
        yield "position bytes", [str(game.rules), game.position.to_bytes().hex()]
        yield from (("game text", str(game)), ("game", game.to_json()))
        yield from (
            ("session", session.to_json()),
            ("record", merels.Record.from_game(game).to_pgn()),
        )
    record = merels.Record.parse("{Über} 1. d6! {a &#125; b} f4 (1... d2 $14 (1... a1)) 2. b4 0-1")
    record.tags.append(("White", 'Ada "L" \\'))
    yield from (("record", record.to_pgn()), ("record", record.to_json()))
    yield from (("ladder", ladder(it).to_json()) for it in (merels.Glicko2(1), merels.Elo(), None))
    for rules, pieces in ("three", 3), ("six", 4):
        merels.Tables.solve(f"tables/{rules}", rules=rules, max_pieces=pieces, progress=False)
        yield "tables", f"tables/{rules}"
    yield from (("pickle", pickled(it)) for it in objects(record))
    if hasattr(merels, "Referee"):
        yield from later_values()


def freeze(folder: Path) -> None:
    (folder / "manual").mkdir(parents=True)
    for page in Path("README.md"), *Path("docs").glob("*.md"):
        if programs := PROGRAMS.findall(page.read_text("utf-8")):
            (folder / "manual" / page.name).write_text("\n".join(programs), "utf-8")
    (folder / "c").mkdir()
    for name in C_FILES:
        shutil.copy(f"bindings/c/{name}", folder / "c")
    os.chdir(folder)
    with lzma.open("stored.jsonl.xz", "wt", encoding="utf-8") as file:
        for kind, data in stored():
            print(json.dumps([kind, data, facts(OPENERS[kind](data))]), file=file)
    for lock in Path("tables").glob("*/build.lock"):
        lock.unlink()


if __name__ == "__main__":
    freeze(Path(sys.argv[1]))
