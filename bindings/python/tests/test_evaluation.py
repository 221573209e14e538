"""Grades, exploits, datasets, tournaments, and how far their intervals can be trusted."""

import functools
import json
import random
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import merels
from merels._intervals import difference_interval, share_interval
from merels._tournament import rate

THREE, SIX = merels.Tables("three"), merels.Tables("six")
WORTH = {"win": 1, "draw": 0, "loss": -1}


def following(tables, hurries):
    """A player that goes by the tables' rows of actions."""

    @functools.cache
    def choose(position):
        state = start = merels.State(position=position)
        actions = []
        while not actions or state.partial_move:
            worth = 1000 * tables.action_values([state])[0].astype(int)
            actions.append((worth - hurries * tables.action_distances([state])[0]).argmax())
            state = state.apply(actions[-1])
        return start.actions_to_move(actions)

    return lambda game: choose(game.position)


def part(name, count):
    whole = merels.Suite.published(name)
    return merels.Suite(name, whole.cases[:count], whole._details[:count])


def test_keeping_a_win_is_not_winning_it():
    suite = part("six-v2", 500)
    dawdler, hurrier = (merels.grade(following(SIX, it), SIX, suite=suite) for it in (False, True))
    assert (dawdler.kept, hurrier.kept, hurrier.conversion) == (1, 1, 1)
    moving = dawdler.phases["moving"]
    assert moving.played_out > 50
    assert moving.conversion_interval[0] < moving.conversion < moving.conversion_interval[1] < 0.8
    assert merels.grade("greedy", suite).conversion is None


def test_playing_out_needs_tables_and_a_suite_may_be_named():
    with pytest.raises(merels.MerelsError, match="playing out needs Tables"):
        merels.grade("random", merels.Suite.published("three"), play_out=5)
    grade = merels.grade("random", merels.Tables("three"), suite="three-v1", play_out=5)
    assert (grade.suite, grade.phases["placing"].played_out) == ("three-v1", 5)


def test_tables_of_some_endgames_play_out_only_those(tmp_path):
    tables = merels.Tables.solve(tmp_path, max_pieces=4, openings=False)
    grade = merels.grade("greedy", tables)
    assert grade.phases["placing"].conversion is None
    assert grade.phases["flying"].played_out > 0


@pytest.mark.parametrize(("name", "tables"), [("six-v1", SIX), ("six-v2", None)])
def test_cases_have_the_truth_before_and_after(name, tables):
    suite = part(name, 4000)
    grade = (
        merels.grade("random", tables, suite=suite, play_out=0)
        if tables
        else merels.grade("random", suite)
    )
    assert len(grade.cases) == len(suite.cases)
    for row in json.loads(json.dumps(grade.cases[::8])):
        position = merels.Position("six", row["position"])
        before, after = SIX.probe(position), SIX.probe(position.after(row["move"]))
        assert (row["value"], row["distance"]) == (WORTH[before.value], before.distance)
        assert row["value_after"] == -WORTH[after.value]
        assert row["kept"] == (row["value"] == row["value_after"])


def test_two_players_compare_in_the_same_positions():
    suite = part("six-v2", 1500)
    better, worse = merels.grade("level:5", suite), merels.grade("random", suite)
    for phase, (gain, (low, high)) in better.compare(worse).items():
        assert gain == pytest.approx(better.phases[phase].kept - worse.phases[phase].kept)
        assert 0 < low < gain < high
    assert all(it.interval[0] < 0 < it.interval[1] for it in worse.compare(worse).values())
    with pytest.raises(merels.MerelsError, match="not of the same cases"):
        better.compare(merels.grade("random", part("six-v2", 100)))


def test_a_suite_that_lacks_its_games_numbers_has_a_trial_for_each_game():
    marks = merels.grade("random", merels.Suite.published("standard-v1")).phases["placing"]
    low, high = marks.kept_interval
    assert high - low == pytest.approx(2 * 1.96 * (0.25 / 100) ** 0.5, abs=0.01)


def test_clustered_intervals_hold_the_truth_95_times_in_100():
    chance, games, held = np.random.default_rng(1), np.repeat(range(80), 10).tolist(), np.zeros(3)
    for _ in range(1000):
        a, b = (chance.random(800) < chance.beta(1.6, 0.4, 80)[games] for _ in range(2))
        intervals = (
            share_interval(a.tolist(), games),
            share_interval(a.tolist(), range(800)),
            difference_interval((a.astype(int) - b).tolist(), games),
        )
        held += [
            low < truth < high for (low, high), truth in zip(intervals, (0.8, 0.8, 0), strict=True)
        ]
    assert 930 <= held[0] <= 970 and 930 <= held[2] <= 975
    assert held[1] < 800, "without the clusters"


def test_the_second_suite_is_true_and_its_hard_part_is_hard():
    suite, hard = merels.Suite.published("six", version=2), merels.Suite.published("six-v2-hard")
    for whole in suite, hard:
        again = merels.Suite.from_positions(SIX, [it.position for it in whole.cases[::4]])
        assert again.cases == whole.cases[::4]
        assert [it[:2] for it in again._details] == [it[:2] for it in whole._details[::4]]
    positions = [case.position for case in suite.cases + hard.cases]
    assert len(set(map(shape, positions))) == len(positions)
    easier, harder = (merels.grade("search:depth=4", it).phases for it in (suite, hard))
    assert [it.graded for it in easier.values()] == [2000, 2000]
    assert all(harder[phase].kept < 0.3 < 0.8 < easier[phase].kept for phase in easier)


def test_the_second_standard_suite_is_true_as_far_as_small_tables_reach(tmp_path):
    tables = merels.Tables.solve(tmp_path, max_pieces=4, openings=False)
    suite, hard = map(merels.Suite.published, ("standard-v2", "standard-v2-hard"))
    cases = suite.cases + hard.cases
    small = [it for it in cases if max(map(it.position.total, ("white", "black"))) <= 4]
    assert len(small) > 100
    assert list(merels.Suite.from_positions(tables, [it.position for it in small]).cases) == small
    assert len({it.position.canonical()[0].key for it in cases}) == len(cases)
    assert [it.graded for it in merels.grade("random", suite).phases.values()] == [2000] * 3
    assert all(it.kept < 0.3 for it in merels.grade("search:depth=4", hard).phases.values())
    starts = merels.balanced_starts("standard")
    assert all((it.hand("white"), it.hand("black")) == (7, 7) for it in starts)
    assert len({it.canonical()[0] for it in starts}) == len(starts) > 1000


def shape(position):
    """The same under symmetry, and with the colours swapped."""
    sides = sorted(["white", "black"], key=lambda side: side != position.side_to_move)
    turned = (position.transformed(symmetry) for symmetry in position.board.symmetries)
    return min(str([(sorted(it.pieces(side)), it.hand(side)) for side in sides]) for it in turned)


def test_a_datasets_splits_share_nothing():
    splits = {"train": 1200, "validation": 300, "test": 300}
    drawn = [it for name, n in splits.items() for it in merels.dataset(SIX, n, seed=1, split=name)]
    states, values, distances, _ = zip(*drawn, strict=True)
    truth = SIX.probe_batch(states)
    assert (truth.values.tolist(), truth.distances.tolist()) == (list(values), list(distances))
    assert min(map(values.count, (1, 0, -1))) > 150
    assert not any(state.is_over for state in states)
    assert 300 < sum(state.hand("black") > 0 for state in states) < 1500
    shapes = {shape(state.position) for state in states}
    assert len(shapes) == 1800
    for name in "six-v1", "six-v2", "six-v2-hard":
        assert shapes.isdisjoint(shape(it.position) for it in merels.Suite.published(name).cases)
    assert list(merels.dataset(SIX, 20, seed=1)) == drawn[:20]
    with pytest.raises(merels.MerelsError, match=r"reaches only \d+ positions"):
        list(merels.dataset(THREE, 10**6, seed=1))


def check_is_a_safe_win(found, tables, side):
    game = merels.Game(tables.rules)
    for turn, move in enumerate(found.game.moves):
        game.play(move)
        worth = WORTH[tables.probe(game).value] * (1 if game.side_to_move == side else -1)
        assert worth == (turn >= found.losing_turn)
    assert (game.outcome.winner, game.moves[found.losing_turn]) == (side, found.losing_move)
    assert found.beaten and not found.exhaustive


@pytest.mark.parametrize("side", ["white", "black"])
@pytest.mark.parametrize("name", ["greedy", "level:5"])
def test_weak_bots_are_beaten_with_no_risk(name, side):
    found = merels.exploit(name, SIX, side=side, seed=1, batch=8)
    check_is_a_safe_win(found, SIX, side)
    assert found.win_rate_interval[0] <= found.win_rate <= found.win_rate_interval[1]
    assert "Beaten" in str(found)


def test_perfect_is_never_beaten_and_the_budget_holds():
    found = merels.exploit("perfect", SIX, side="black", seed=1, budget=400)
    assert (found.beaten, found.game, found.exhaustive, found.win_rate) == (False, None, False, 0)
    assert 390 < found.questions <= 400


@pytest.mark.parametrize("side", ["white", "black"])
def test_a_win_from_the_start_is_no_hole(side):
    assert THREE.probe(merels.Position("three")).value == "win"
    assert not merels.exploit("perfect", THREE, side=side, seed=1, budget=400).beaten
    assert merels.exploit(following(THREE, True), THREE, side=side, seed=1).exhaustive
    assert merels.exploit("random", THREE, side=side, seed=1).losing_move


DRAWN = merels.Tables(rules="six,pieces=3,quiet_limit=2")


def test_a_search_of_every_line_finds_a_single_hole_or_says_there_is_none():
    sound, asked = following(DRAWN, True), []
    proof = merels.exploit(lambda game: asked.append(game.position) or sound(game), DRAWN, seed=1)
    assert (proof.beaten, proof.exhaustive, proof.win_rate) == (False, True, None)
    assert proof.questions == len(asked)

    def losing(position):
        moves = DRAWN.probe_moves(position)
        return next((move for move, it in moves.items() if it.value == "loss"), None)

    hole = next(it for it in reversed(asked) if losing(it) and asked.count(it) == 1)
    found = merels.exploit(
        lambda game: losing(hole) if game.position == hole else sound(game), DRAWN, seed=1
    )
    check_is_a_safe_win(found, DRAWN, "white")
    assert found.game.positions[found.losing_turn] == hole

    quick = merels.exploit(sound, DRAWN, seed=1, sees_counter=False)
    assert quick.exhaustive and quick.questions < proof.questions
    assert not merels.exploit(sound, DRAWN, seed=1, budget=200).exhaustive


def test_a_match_counts_a_repeated_game_once():
    players = following(SIX, True), following(SIX, False)
    with ThreadPoolExecutor(2) as executor:
        score = merels.arena(*players, 400, rules="six", opening=0, executor=executor)
    assert (score.distinct, score.share_as_white, score.share_as_black) == (2, 0.5, 0.5)
    assert score.elo_interval[0] < -200 and score.elo_interval[1] > 200
    assert merels.arena("random", "random", 1).share_as_black is None


@pytest.mark.parametrize("tables", [THREE, SIX])
def test_the_shipped_starts_are_all_the_balanced_ones(tables):
    starts = merels.balanced_starts(tables.rules)
    assert starts == merels.balanced_starts(tables)
    assert len(set(map(shape, starts))) == len(starts) > 10
    assert not tables.probe_batch(starts).values.any()


def test_games_begin_at_each_start_in_turn():
    starts, records = merels.balanced_starts("six")[:3], []
    score = merels.arena("greedy", "random", 8, starts=starts, on_game=records.append)
    assert [it.to_game().start for it in records] == [starts[at // 2 % 3] for at in range(8)]
    assert score.distinct == 8

    def network(observation, mask):
        return mask, np.zeros(len(mask))

    samples = merels.self_play(network, 5, None, starts=map(str, starts), rules="six", max_turns=1)
    assert [state.position for state in samples.states] == [*starts, *starts[:2]]
    for call in (
        functools.partial(merels.arena, "random", "random"),
        functools.partial(merels.self_play, network),
    ):
        for options, message in [
            ({"starts": []}, "is empty"),
            ({"starts": starts, "position": starts[0]}, "not both"),
            ({"starts": [starts[0], merels.Position("three")]}, "three"),
        ]:
            with pytest.raises(merels.MerelsError, match=message):
                call(**options)


def test_a_tournament_ranks_its_players_however_it_is_shared_out():
    players, options = (
        ["greedy", "random", "level:6"],
        {"rules": "six", "seed": 1, "anchor": "random"},
    )
    result = merels.tournament(players, 20, **options)
    assert list(result.ratings) == ["level:6", "greedy", "random"]
    assert result.ratings["random"] == (0, (0, 0))
    assert 0 < result.ratings["level:6"].interval[0] < result.ratings["level:6"].interval[1] < 3000
    assert result.table["greedy"]["random"] == 1 - result.scores["random", "greedy"].share
    with ThreadPoolExecutor(2) as executor:
        assert str(merels.tournament(players, 20, executor=executor, **options)) == str(result)
    silent = merels.tournament({"mute": lambda game: None, "other": "random"}, 4)
    assert "Games forfeited between mute and other: 4" in str(silent)
    for bad, message in [(["random"], "two players or more"), (["random"] * 2, "two players are")]:
        with pytest.raises(merels.MerelsError, match=message):
            merels.tournament(bad)


def test_ratings_hold_the_truth_95_times_in_100():
    chance, truth, held = random.Random(1), {"a": 0, "b": 120, "c": -200}, 0
    for _ in range(300):
        scores = {}
        for a, b in "ab", "ac", "bc":
            wins = sum(
                chance.random() < 1 / (1 + 10 ** ((truth[b] - truth[a]) / 400)) for _ in range(80)
            )
            scores[a, b] = merels.Score(
                wins, 0, 80 - wins, wins / 80, 0, (0, 0), (0, 0), (), 80, 80
            )
        held += sum(
            low < truth[name] < high for name, (_, (low, high)) in rate("a", scores).items()
        )
    assert 558 <= held <= 585


@pytest.mark.parametrize(
    ("call", "done"),
    [
        (lambda it: merels.arena(it, "random", 10**6, rules="six"), lambda it: it.distinct),
        (lambda it: merels.grade(it, SIX), lambda it: len(it.cases)),
        (lambda it: merels.exploit(it, SIX), lambda it: it.questions),
        (lambda it: merels.tournament(["greedy", "random", it], 10**3), lambda it: len(it.scores)),
    ],
)
def test_an_interrupt_has_what_was_done(call, done):
    answers, bot = iter(range(300)), merels.Bot("random", 1)

    def tires(game):
        if next(answers, None) is None:
            raise KeyboardInterrupt
        return bot.choose(game)

    with pytest.raises(KeyboardInterrupt) as caught:
        call(tires)
    assert 0 < done(caught.value.result) <= 300
    assert str(caught.value.result)


@pytest.mark.parametrize("is_shared_out", [False, True])
@pytest.mark.parametrize("patience", [0, 60])
def test_interrupted_self_play_has_the_games_that_ended(patience, is_shared_out):
    answers = iter(range(patience))

    def steady(observation, mask):
        return mask, np.zeros(len(mask))

    def tires(observation, mask):
        if next(answers, None) is None:
            raise KeyboardInterrupt
        return steady(observation, mask)

    def games(samples):
        return [samples.action[samples.game == it].tolist() for it in range(len(samples.outcomes))]

    options = {"games": 200, "search": None, "rules": "three", "seed": 1, "batch": 4}
    with ThreadPoolExecutor(1) as executor, pytest.raises(KeyboardInterrupt) as caught:
        merels.self_play(tires, **options, executor=executor if is_shared_out else None)
    so_far, whole = caught.value.result, games(merels.self_play(steady, **options))
    assert bool(so_far.outcomes) == bool(patience)
    assert all(game in whole for game in games(so_far))
    assert sum(map(len, games(so_far))) == len(so_far) == len(so_far.states)
    assert so_far.policy.shape == (len(so_far), 90)


def test_a_suite_exports_its_questions_and_never_over_a_file(tmp_path):
    suite, path = part("six-v2", 300), tmp_path / "six.jsonl"
    suite.to_jsonl(path)
    questions = list(map(json.loads, path.read_text().splitlines()))
    assert len(questions) == sum(it.graded for it in merels.grade("random", suite).phases.values())
    for it in questions:
        verdicts = SIX.probe_moves(merels.Position(it["rules"], it["position"]))
        for move in it["legal_moves"]:
            keeps = WORTH[verdicts[merels.Move(move)].value] == it["value"]
            assert merels.score_answer(it, f"I play {move}.") == keeps
    with pytest.raises(FileExistsError):
        suite.to_jsonl(path)


@pytest.mark.parametrize(
    ("text", "keeps"),
    [
        ("a1-a4 loses.\nAnswer: **D6-D5xB2**", True),
        ("d6 \N{RIGHTWARDS ARROW} d5 x b2", True),
        ("`d6 to d5xb2`", True),
        ("_d6d5xb2_ controls d5.", True),
        ("\u6211\u8d70d6\N{NON-BREAKING HYPHEN}d5xb2", True),
        ("d6-d5, capturing b2", True),
        ("**Answer**: d6-d5xb2. It stops a1-a4.", True),
        ("d6-d5xb2 looks good, but my answer is a1-a4, not d6-d5xb2", False),
        ("d6-d5", False),
        ("d6-d5xb2, or rather d6-f6", False),
        ("d6-d5xb22", False),
        ("d6-d6xb2xb2xb2xb2", False),
        ("I resign", False),
    ],
)
def test_a_move_is_found_in_an_answer(text, keeps):
    assert merels.score_answer({"keeping": ["d6-d5xb2"]}, text) is keeps
