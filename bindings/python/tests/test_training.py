"""Self-play, networks as bots, and grading."""

import dataclasses
import hashlib
import multiprocessing
import pickle
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from importlib import resources

import numpy as np
import pytest

import merels

ARRAYS = [field.name for field in dataclasses.fields(merels.Samples)][:-2]


def no_idea(observation, mask):
    return mask, np.zeros(len(mask))


def material(observation, mask):
    """For the flat layout of `six`."""
    ours = observation[:, :16].sum(1) + 6 * observation[:, 32] + observation[:, 35]
    return mask, np.tanh(ours - observation[:, 16:32].sum(1) - 6 * observation[:, 33])


def same(a, b):
    arrays = all(np.array_equal(getattr(a, name), getattr(b, name)) for name in ARRAYS)
    return arrays and (a.outcomes, a.states) == (b.outcomes, b.states)


@pytest.mark.parametrize("search", [merels.Puct(20), merels.Gumbel(8), None])
def test_samples_replay_with_values_from_the_movers_side(search):
    samples = merels.self_play(material, 12, search, rules="six", seed=1, batch=5)
    assert np.allclose(samples.policy.sum(1), 1)
    assert not samples.policy[~samples.action_mask].any()
    captures_by_winners = 0
    for game, outcome in enumerate(samples.outcomes):
        episode, rows = merels.Episode(merels.State("six")), np.flatnonzero(samples.game == game)
        for row in rows:
            assert np.array_equal(samples.observation[row], episode.state.observation())
            assert np.array_equal(samples.action_mask[row], episode.state.action_mask())
            assert (samples.player[row], samples.states[row]) == (episode.player, episode.state)
            if episode.state.partial_move:
                assert samples.value[row] == samples.value[row - 1]
                captures_by_winners += samples.value[row] == 1
            episode.apply(samples.action[row])
        assert episode.outcome == outcome
        assert np.array_equal(samples.value[rows], np.take(episode.rewards, samples.player[rows]))
    assert captures_by_winners > 0


def test_a_seed_repeats_a_run_however_it_is_shared_out():
    def play(**options):
        return merels.self_play(material, 10, merels.Gumbel(6), rules="six", **options)

    alone = play(seed=1)
    assert same(alone, pickle.loads(pickle.dumps(alone)))
    assert not same(alone, play(seed=2))
    assert not same(play(), play())
    processes = ProcessPoolExecutor(2, multiprocessing.get_context("spawn"))
    with ThreadPoolExecutor(2) as threads, processes:
        assert same(alone, play(seed=1, batch=3, executor=threads))
        match = {"games": 21, "rules": "six", "seed": 1, "on_game": (records := []).append}
        here = merels.arena("level:2", "greedy", **match)
        there = merels.arena("level:2", "greedy", **match, executor=processes, threads=2)
    assert str(here) == str(there)
    assert records[:21] == records[21:]


def test_other_layouts_and_starts():
    start = merels.State("three", "WW./BB./... w 1 1 0")
    samples = merels.self_play(
        no_idea, 2, rules="three", position=start, layout="planes", dtype="uint8", seed=1
    )
    assert (samples.observation.shape[1:], samples.observation.dtype) == ((8, 7, 7), np.uint8)
    assert (len(samples), samples.value.tolist()) == (4, [1, 1, 1, 1])


def test_answers_may_lie_anyhow_in_memory():
    def scattered(observation, mask):
        priors, values = material(observation, mask)
        misaligned = np.frombuffer(b"." + values.tobytes(), np.float32, offset=1)
        return np.asfortranarray(priors, np.float32), misaligned[:, None]

    assert same(*(merels.self_play(it, 3, rules="six", seed=1) for it in (scattered, material)))


class Mine(Exception):
    pass


@pytest.mark.parametrize("kind", [Mine, KeyboardInterrupt, StopIteration])
def test_an_exception_comes_through_intact(kind):
    error, calls = kind("mine"), []

    def fails_later(observation, mask):
        calls.append(None)
        if len(calls) % 5 == 0:
            raise error
        return no_idea(observation, mask)

    bot = merels.NetworkBot(fails_later, merels.Puct(10))
    with ThreadPoolExecutor(1) as executor:
        for work in [
            lambda: merels.self_play(fails_later),
            lambda: merels.arena(bot, "random"),
            lambda: merels.arena(bot, "random", threads=8),
            lambda: merels.grade(bot, merels.Tables("three")),
            lambda: merels.self_play(fails_later, executor=executor),
            lambda: merels.arena(bot, "random", executor=executor),
        ]:
            with pytest.raises(kind) as caught:
                work()
            assert caught.value is error
            assert "fails_later" in [entry.name for entry in caught.traceback]


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (lambda m, v: (m * np.nan, v), "prior of action 0 in row 0 is NaN"),
        (lambda m, v: (m - 0.5, v), "is -0.5: priors must be"),
        (lambda m, v: (m, v + np.nan), "value in row 0 is NaN"),
        (lambda m, v: (m, v + 2), "values run from -1 to 1"),
        (lambda m, v: (m.T, v), r"priors have the shape \(600, 3\), not \(3, 600\)"),
        (lambda m, v: (m, 0.0), r"values have the shape \(\), not \(3,\)"),
        (lambda m, v: (m, ["a"] * 3), "values are not an array of numbers"),
        (lambda m, v: (m, [None] * 3), "values are not an array of numbers"),
        (lambda m, v: m, r"returns \(priors, values\), not ndarray"),
    ],
)
def test_a_bad_answer_is_named(answer, message):
    with pytest.raises(merels.MerelsError, match=message) as caught:
        merels.self_play(lambda observation, mask: answer(mask, np.zeros(len(mask))), 3)
    assert caught.value.code == "bad_prediction"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: merels.Puct(0), "simulations must be from 1"),
        (lambda: merels.Puct(-1), "simulations must be from 1"),
        (lambda: merels.Puct(noise=float("nan")), "noise must be from 0 to 1"),
        (lambda: merels.Gumbel(considered=0), "considered must be from 1"),
        (lambda: merels.self_play(no_idea, 0), "games must be"),
        (lambda: merels.self_play(no_idea, batch=10**6), "batch must be from 1 to 65536"),
        (lambda: merels.self_play(no_idea, random_turns=-1), "random_turns must be"),
        (lambda: merels.self_play(no_idea, rules="six", position=merels.State()), "not six"),
        (lambda: merels.Suite.published("twelve"), "no published suite"),
        (lambda: merels.Suite.published(version=3), "unknown suite version 3"),
        (
            lambda: merels.NetworkBot(no_idea).decide([merels.State(), merels.State("six")]),
            "under the rules six, not standard",
        ),
    ],
)
def test_bad_settings_are_named(call, message):
    with pytest.raises(merels.MerelsError, match=message):
        call()


def test_a_network_takes_a_seat_and_search_makes_it_stronger():
    plain = merels.NetworkBot(material, name="plain")
    searching, records = merels.NetworkBot(material, merels.Gumbel(400)), []
    score = merels.arena(searching, plain, 20, rules="six", seed=1, on_game=records.append)
    assert (score.share > 0.9, score.forfeits) == (True, ())
    assert records[0].tag("Black") == "plain"

    rows = []
    searching.network = lambda *batch: rows.append(len(batch[0])) or material(*batch)
    merels.arena(searching, plain, 20, rules="six", seed=1, threads=20, on_game=records.append)
    assert records[:20] == records[20:]
    assert max(rows) > 16

    game = merels.Game("three", "WW./BB./... w 1 1 0")
    game.play(merels.NetworkBot(no_idea, merels.Gumbel()).choose(game))
    assert game.result == "1-0"
    assert plain.choose(game) is None


def test_grades_of_the_perfect_the_worst_and_the_random():
    tables, suite = merels.Tables("three"), merels.Suite.published("three")
    states = [merels.State(position=case.position) for case in suite.cases]
    states += [state.apply(action) for state in states for action in state.legal_actions()]
    states = [state for state in states if not state.is_over]
    keys = [row.tobytes() for row in merels.Encoder("three").encode(states)]
    truth = dict(zip(keys, tables.action_values(states), strict=True))

    def oracle(sign):
        def network(observation, mask):
            worth = np.array([truth[row.tobytes()] for row in observation])
            return 2 + sign * worth, sign * worth.max(1)

        return network

    # It knows only the suite's positions, so it cannot play them out.
    best, worst = (merels.grade(oracle(sign), tables, play_out=0) for sign in (1, -1))
    assert (best.suite, list(best.phases)) == ("three-v1", ["placing", "moving"])
    assert {(it.kept, it.value_error) for it in best.phases.values()} == {(1, 0)}
    assert {it.kept for it in worst.phases.values()} == {0}
    moving = [case.value for case in suite.cases if not case.position.hand("black")]
    assert worst.phases["moving"].value_error == pytest.approx(2 * np.abs(moving).mean())
    assert "100.0%" in str(best)
    assert merels.grade("perfect", tables).kept == 1
    assert merels.Suite.published(best.suite) == suite

    actions = merels.grade(lambda *batch: oracle(1)(*batch)[0].argmax(1), suite)
    assert {(it.kept, it.value_error) for it in actions.phases.values()} == {(1, None)}
    with pytest.raises(merels.IllegalMoveError, match="action 89 in row 0 is masked"):
        merels.grade(lambda observation, mask: np.full(len(mask), 89), suite)

    luck = [merels.grade(merels.Bot("random", seed), suite) for seed in range(20)]
    for phase, marks in best.phases.items():
        mean = np.mean([it.phases[phase].kept for it in luck])
        assert mean == pytest.approx(marks.random, abs=0.015)
    assert best.phases["moving"].value_baseline == pytest.approx(np.abs(moving).mean())
    assert luck[0].kept == min(it.kept for it in luck[0].phases.values())


def test_rules_with_no_published_suite_are_graded_in_games_played_for_them():
    tables = merels.Tables(rules="three,flying=true")
    suite = merels.Suite.from_play(tables, 20)
    assert suite == pickle.loads(pickle.dumps(merels.Suite.from_play(tables, 20)))
    grade = merels.grade(f"perfect:{tables.folder}", suite)
    assert (grade.kept, list(grade.phases)) == (1, ["placing", "flying"])
    with pytest.raises(merels.MerelsError, match="no position"):
        merels.grade("random", merels.Suite.from_positions(tables, []))


@pytest.mark.parametrize(
    ("preset", "tables"),
    [("three", None), ("six", None), ("standard", 4)],
)
def test_published_suites_are_true(preset, tables, tmp_path):
    cases = merels.Suite.published(preset).cases
    if tables:  # The whole of these would take minutes.
        truth = merels.Tables.solve(tmp_path, max_pieces=tables, openings=False)
        cases = [it for it in cases if max(map(it.position.total, ["white", "black"])) <= tables]
    else:
        truth = merels.Tables(preset)
    assert len(cases) > 10
    assert merels.Suite.from_positions(truth, [it.position for it in cases]).cases == tuple(cases)


def test_published_suites_never_change():
    folder = resources.files("merels") / "suites"
    digests = {it.name: hashlib.sha256(it.read_bytes()).hexdigest()[:16] for it in folder.iterdir()}
    assert digests == {
        "six-v1.tsv": "ce0424d8f72198fd",
        "six-v2.tsv": "19d8c28bddf0437a",
        "six-v2-hard.tsv": "fc9bfb80965df0f3",
        "standard-v1.tsv": "58ce56404a86179e",
        "standard-v2.tsv": "d0d213d71891efa0",
        "standard-v2-hard.tsv": "ca0ccfd25c44fa07",
        "three-v1.tsv": "3a3db4d184ed5c92",
    }


def pickled():
    suite = merels.Suite("two", merels.Suite.published("three").cases[:2])
    grade = merels.Grade("two", {"placing": merels.PhaseGrade(2, 0.5, 0.25, None)})
    return [merels.Puct(9, c=2), merels.Gumbel(9, scale=2), suite, grade]


def test_pickles_of_version_1_open(testdata):
    *values, bot, samples = pickle.loads((testdata / "training-v1.pickle").read_bytes())
    assert values == pickled()
    assert (bot.network, bot.search, bot.name) == (max, merels.Gumbel(9), "mine")
    bot.network = lambda observation, mask: (mask, observation[:, 0, 0])
    assert bot.choose(merels.Position("three")) is not None
    assert (samples.action.tolist(), samples.policy.shape) == ([2, 4], (2, 90))
    assert samples.outcomes == [merels.Outcome("white", "two_pieces")]
