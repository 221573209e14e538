"""What makes the library pleasant, and safe with any argument."""

import copy
import dataclasses
import io
import json
import multiprocessing
import os
import pickle
import re
import signal
import subprocess
import sys
import threading
import time
import typing

import numpy as np
import pytest

import merels


def samples():
    game = merels.Game.parse("tabletop; a7 b6 d7 d6 offer:white")
    session = merels.Session.from_game(game)
    events = session.tap("g7")
    ladder = merels.Ladder()
    awards = ladder.record("m", white="a", black="b", result="1-0", mode="online")
    state = merels.State(position=game.position).apply(2)
    board, record = merels.Board("six"), merels.Record.parse("d6 {c} (f4) b4")
    return [
        *(game, game.position, game.rules, game.moves[0], merels.Outcome("white", "blocked")),
        *(board, board.symmetries[5], session, session.view(), events[1], record),
        *(ladder, ladder.standing("a"), awards[0], merels.MILL, state, merels.Episode(state)),
    ]


@pytest.mark.parametrize("value", samples(), ids=lambda value: type(value).__name__)
def test_objects_copy_pickle_and_print(value):
    for twin in copy.copy(value), copy.deepcopy(value), pickle.loads(pickle.dumps(value)):
        assert twin == value
        assert "0x" not in repr(twin)


def test_pickles_of_version_1_open(testdata):
    *values, bot, env = pickle.loads((testdata / "python-v1.pickle").read_bytes())
    assert values == samples()
    assert bot.choose(merels.Game()) == merels.Bot("random", seed=1).choose(merels.Game())
    fresh = merels.BatchEnv(2, "six", seed=1, opponent="greedy")
    fresh.step(fresh.random_actions())
    assert env.get_states() == fresh.get_states()
    assert env.random_actions().tolist() == fresh.random_actions().tolist()


def test_copies_are_independent():
    game, session, ladder = merels.Game(), merels.Session(), merels.Ladder()
    copy.copy(game).play("d6")
    copy.copy(session).tap("d6")
    copy.copy(ladder).record("m", "a", "b", "1-0", "online")
    assert (game, session, ladder) == (merels.Game(), merels.Session(), merels.Ladder())


def test_what_has_no_stored_form_refuses_to_be_copied():
    game = merels.Game()
    lesson = merels.Exercise.from_lesson(merels.course()[0])
    thinkers = merels.Reviewer(game), merels.PuzzleMaker()
    for value in merels.Cursor(game), merels.Client("white"), lesson, *thinkers:
        for twin in copy.copy, copy.deepcopy, pickle.dumps:
            with pytest.raises(TypeError, match="cannot be copied"):
                twin(value)


def test_an_episode_does_not_play_on_after_a_resignation():
    with pytest.raises(merels.GameError, match="only an ending on the board"):
        merels.Episode(merels.Game.parse("standard; d6 resignation:black"))


def test_a_match_that_was_stopped_before_any_game_prints_no_share():
    nothing = merels.Score(0, 0, 0, 0.5, 0.0, (0.0, 0.0), (0.0, 0.0), ())
    assert str(nothing) == "No game was played"


def test_a_bot_says_how_far_it_has_come():
    bot = merels.Bot("level:10")
    bot.start(merels.Game())
    bot.think(0)
    assert 0 < bot.progress < 1


def test_text_forms_and_hashes():
    position = merels.Position("six").after("D6")
    assert str(position) == ".W./.../..../.../... b 5 6 0"
    assert {position: 1}[eval(repr(position), vars(merels))] == 1
    assert "d5" in position.legal_moves() and "d5" in set(position.legal_moves())
    assert (
        str(merels.Rules("tabletop", flying=False, board=merels.Board())) == "tabletop,flying=false"
    )
    milled = merels.Position("six", "WWW/B../..../BW./..B b 0 0 0")
    assert (milled.in_mill("white"), milled.unprotected("white")) == ({"b6", "d6", "f6"}, {"d3"})
    assert position._repr_svg_().startswith("<svg")
    assert "last-move" in merels.Game.parse("six; d6")._repr_svg_()


def test_options_and_presets_can_be_listed():
    assert len(merels.PRESETS) == 16
    assert {o.name: o.default for o in merels.OPTIONS.values()} == merels.Rules().options()
    assert merels.OPTIONS["repetition"].values == (0, 2, 3, 4, 5, 6, 7, 8, 9)
    for option in merels.OPTIONS.values():
        for value in option.values[:2]:
            rules = merels.Rules("standard,pieces=4", **{option.name: value})
            assert getattr(rules, option.name) == value


def test_the_literal_types_name_all_that_the_core_does():
    for literal, bad_call in [
        (merels.Reason, lambda: merels.Outcome(None, "?")),
        (merels.Mode, lambda: merels.Ladder().record("m", "a", "b", "1-0", "?")),
    ]:
        with pytest.raises(merels.NotationError) as caught:
            bad_call()
        names = str(caught.value).split("expected ")[1].replace(" or ", ", ").split(", ")
        assert tuple(names) == typing.get_args(literal)


def test_the_literal_types_name_the_events_and_prompts_of_the_tap_scripts(testdata):
    scripts = map(json.loads, (testdata / "taps.jsonl").read_text("utf-8").splitlines())
    calls = [call for script in scripts for call in script["calls"]]
    kinds = {event["kind"] for call in calls for event in call["events"]}
    assert kinds == set(typing.get_args(merels.EventKind))
    assert {call["view"]["prompt"] for call in calls} == set(typing.get_args(merels.Prompt))


def test_symmetries_map_points_moves_and_positions():
    position = merels.Position().after("a7").after("d6")
    canonical, symmetry = position.canonical()
    assert position.transformed(symmetry) == canonical
    assert canonical.after(symmetry.move("g1")).transformed(symmetry.inverse) == position.after(
        "g1"
    )
    assert canonical.pieces("white") == {symmetry.point("a7")}


@pytest.mark.parametrize(
    ("call", "error", "code"),
    [
        (lambda: merels.Game().play("d6-d5"), merels.IllegalMoveError, "must_place"),
        (lambda: merels.Game().play("hello"), merels.NotationError, "bad_move"),
        (lambda: merels.Rules(pieces=10**30), merels.RulesError, "bad_value"),
        (lambda: merels.Rules(fly=True), merels.NotationError, "bad_name"),
        (lambda: merels.Game("three", "W../.../... w 3 3 0"), merels.SetupError, "too_many_pieces"),
        (lambda: merels.Game("six", merels.Position()), merels.SetupError, "other_rules"),
        (lambda: merels.Game().accept_draw("white"), merels.GameError, "no_draw_offer"),
        (lambda: merels.Session().play_as("black", 1, "d6"), merels.SessionError, "out_of_turn"),
        (
            lambda: merels.Ladder().record("m", "a", "a", "1-0", "online"),
            merels.ScoreError,
            "same_player",
        ),
        (lambda: merels.Position.from_bytes("six", b"\1"), merels.FormatError, "corrupt"),
        (lambda: merels.Record.parse("d6\nd6"), merels.RecordError, "occupied"),
        (lambda: merels.State().apply(600), merels.IllegalMoveError, "unknown_action"),
    ],
)
def test_errors_are_value_errors_with_codes(call, error, code):
    with pytest.raises(error) as caught:
        call()
    twin = pickle.loads(pickle.dumps(caught.value))
    assert isinstance(twin, ValueError)
    assert (twin.code, str(twin), vars(twin)) == (code, str(caught.value), vars(caught.value))


class Boastful(list):
    def __len__(self):
        return 2**62


def test_no_argument_causes_a_panic():
    """A panic is a BaseException, so it escapes and fails the test."""
    odd = [None, -1, 0, 3, 2**64, float("nan"), "", "d4", "white", "\ud800", "é" * 10**5, b"\xff"]
    odd += [[], Boastful(["d6"]), np.zeros((2, 2)), merels.Board("three").symmetries[7]]
    odd += [merels.State("three"), [merels.State("three")], merels.Game("three")]
    owners = [*samples(), merels.Bot("greedy"), merels.Encoder(), merels.BatchEnv(1)]
    owners += [merels.Analyst("level:1"), merels.Stop(), merels.Tables("three")]
    owners += [merels.Cursor(merels.Game()), merels.Exercise.from_lesson(merels.course()[0])]
    owners += [merels.Opponent("level:1", "white"), merels.Referee(), merels.Client("white")]
    functions = [getattr(merels, name) for name in merels.__all__]
    functions += [getattr(it, name) for it in owners for name in dir(it) if name[0] != "_"]
    # Given any name for a folder, this would solve the whole standard game.
    functions.remove(merels.Tables.solve)
    refused = 0
    for function in filter(callable, functions):
        for arguments in [(a,) for a in odd] + [(a, b) for a in odd for b in odd]:
            try:
                function(*arguments)
            except Exception:
                refused += 1
    assert refused > 10_000


@pytest.mark.parametrize(
    "work",
    [
        lambda: merels.Position().perft(30),
        lambda: merels.playouts(10**15),
        lambda: merels.rollouts([merels.State()] * 1000, 10**9),
        lambda: merels.arena("greedy", "greedy", 10**9),
        lambda: merels.arena("search:depth=60", "greedy"),
        lambda: merels.arena("search:depth=60", "greedy", threads=2),
        lambda: merels.Bot("search:depth=60").choose(merels.Game()),
        lambda: merels.Analyst("search:depth=60").analyse(merels.Game()),
        lambda: merels.puzzles(10_000),
        lambda: merels.Episode(merels.State()).play_bot(merels.Bot("search:depth=60")),
    ],
)
def test_long_calls_release_the_gil_and_stop_on_ctrl_c(work):
    # The thread could not send the signal if the call held the GIL.
    thread = threading.Thread(target=lambda: (time.sleep(0.1), os.kill(os.getpid(), signal.SIGINT)))
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            thread.start()
            work()
    finally:
        signal.signal(signal.SIGINT, previous)


def test_bots_repeat_with_a_seed_and_resume_from_a_pickle():
    bot = merels.Bot("random", seed=3)
    bot.choose(merels.Game())
    twin = pickle.loads(pickle.dumps(bot))
    moves = [bot.choose(merels.Position()) for _ in range(9)]
    assert moves == [twin.choose(merels.Position()) for _ in range(9)]
    assert sum(merels.playouts(50, rules="three", seed=1).endings.values()) == 50


def random_games(bot):
    return [str(bot.choose(merels.Position())) for _ in range(12)]


def test_copies_of_an_unseeded_bot_play_their_own_games():
    bot = merels.Bot("random")
    saved = pickle.dumps(bot)
    assert random_games(pickle.loads(saved)) != random_games(pickle.loads(saved))
    assert random_games(copy.copy(bot)) != random_games(bot)

    forking = multiprocessing.get_context("fork")
    games = forking.SimpleQueue()
    for _ in range(2):
        worker = forking.Process(target=lambda: games.put(random_games(bot)))
        worker.start()
        worker.join()
    assert games.get() != games.get()


def test_a_match_needs_its_mode_and_a_time_in_seconds():
    newcomer, ladder = merels.Standing(), merels.Ladder()
    with pytest.raises(TypeError, match="mode"):
        merels.settle(newcomer, newcomer, "1-0")
    with pytest.raises(TypeError, match="mode"):
        ladder.record("m", "a", "b", "1-0")
    with pytest.raises(merels.ScoreError, match="not milliseconds"):
        ladder.record("m", "a", "b", "1-0", "online", time=1_800_000_000_000)
    assert ladder == merels.Ladder()


def test_a_translated_badge_is_not_awarded_again(testdata):
    ladder = merels.Ladder.from_json((testdata / "formats/ladder-v1.json").read_text("utf-8"))
    renamed = dataclasses.replace(merels.MILL.badge, name="Drei in einer Reihe")
    for number, badge in enumerate([merels.Badge("Trois alignés", 5), renamed]):
        ladder.add_title(dataclasses.replace(merels.MILL, badge=badge))
        awards = ladder.record(f"new {number}", "ada", "cy", "1-0", "online")
        assert "badge" not in [award.kind for award in awards]
    ladder = merels.Ladder.from_json(ladder.to_json())
    ladder.set_standing("di", merels.Standing(wins=4))
    awards = ladder.record("fifth", "di", "cy", "1-0", "online")
    assert merels.Award("badge", "white", name=renamed.name) in awards
    assert ladder.standing("di").badges == ladder.standing("ada").badges == ("Three in a Row",)


@pytest.mark.parametrize("kind", [merels.Game, merels.Session, merels.Ladder])
def test_a_later_version_is_not_called_corrupt(kind):
    saved = json.loads(kind().to_json())
    later = json.dumps({"a_new_field": 0, **saved, "version": saved["version"] + 1})
    with pytest.raises(merels.FormatError) as caught:
        kind.from_json(later)
    assert caught.value.code == "unknown_version"


@pytest.mark.parametrize("value", [merels.Episode(merels.State()), merels.BatchEnv(1, seed=1)])
def test_a_later_pickle_is_not_called_corrupt(value):
    with pytest.raises(merels.FormatError) as caught:
        pickle.loads(re.sub(rb'"version":\d', b'"version":7', pickle.dumps(value)))
    assert caught.value.code == "unknown_version"


@pytest.mark.parametrize(
    "call",
    [
        "Bot(big)",
        "Analyst(big)",
        "arena(big, 'random', 2)",
        "BatchEnv(2, opponent=big)",
        "Tables('three').sample(10**9)",
        "Tables('three').sample(8 * 10**6)",
    ],
)
def test_memory_that_is_refused_is_an_error(call):
    program = f"""
import resource
from merels import *
used = int(open('/proc/self/statm').read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + 900 * 2**20,) * 2)
big = 'search:ms=1,hash=1024'
try:
    {call}
except MerelsError as error:
    print(error.code)
"""
    ended = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert ended.stdout == "out_of_memory\n", ended.stderr


def test_a_game_settles_with_its_ending():
    ladder = merels.Ladder(merels.Elo(k=10))
    ladder.record("m", "a", "b", merels.Game.parse("standard; abandonment:white"), "online")
    board = [(name, it.rating, it.points) for name, it in ladder.leaderboard()]
    assert board == [("b", 1505, 18), ("a", 1495, 0)]


@pytest.mark.parametrize(
    ("call", "kind", "cause"),
    [
        (
            lambda: list(merels.read_records(io.BytesIO(), encoding="x")),
            merels.RecordError,
            "encoding",
        ),
        (lambda: merels.Record(tags={"White": "Ada"}).to_pgn(), TypeError, "tags must be"),
        (lambda: list(merels.Analyst().review_game(merels.Record())), TypeError, "a Game"),
        (lambda: merels.Ladder(merels.Elo(k=-1)), merels.ScoreError, "k must be"),
        (lambda: merels.Ladder(merels.Glicko2(-1)), merels.MerelsError, "idle_period must be"),
        (
            lambda: merels.Ladder().record("m", "a", "b", "1-0", "online", time=1.5),
            TypeError,
            "time must",
        ),
        (lambda: merels.Tables("three", rules="six"), merels.TablesError, "not on the board"),
        (lambda: merels.arena("random", "random", 1, pgn=True), TypeError, "not '?bool"),
    ],
)
def test_a_likely_mistake_is_named(call, kind, cause):
    with pytest.raises(kind, match=cause):
        call()


def test_importing_loads_no_framework():
    frameworks = "{'gymnasium', 'pettingzoo', 'pyspiel', 'torch'}"
    code = f"import merels, sys; assert not {frameworks} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_hosts_own_rating_comes_back_as_it_was():
    unrated = merels.Standing(rating=float("inf"), deviation=0.0)
    white = merels.settle(unrated, merels.Standing(), "1-0", mode="online", ratings=None).white
    assert (white.rating, white.deviation, white.wins) == (float("inf"), 0.0, 1)


def test_patterns_of_either_side():
    position = merels.Position("standard", "WWW/W.W/.../....../B../.B./B.B b 0 0 0")
    assert position.two_in_a_row("white") == [("b6", "d6", "f6")]
    assert (position.threats("white"), position.threats("black")) == ({"d6"}, {"d1"})
    assert [str(shift) for shift in position.double_mills("white")] == ["d7-d6"]
    assert (position.double_mills("black"), position.mobility("white")) == ([], 7)


def test_a_session_goes_back_to_a_sides_turn():
    session = merels.Session.from_game(merels.Game.parse("standard; d6 f4 b4"))
    assert [event.move for event in session.undo_to_turn("black")] == ["b4", "f4"]
    assert session.undo_to_turn("black") == []
