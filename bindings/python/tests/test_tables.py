"""Tables of perfect play."""

import multiprocessing
import pickle

import numpy as np
import pytest

import merels


@pytest.fixture(scope="module")
def six():
    return merels.Tables("six")


def test_small_games_solve_on_the_spot(six):
    three = pickle.loads(pickle.dumps(merels.Tables(rules="three")))
    assert three.probe(merels.Position("three")) == ("win", None)
    moves = three.probe_moves(merels.Game("three"))
    assert [move for move, verdict in moves.items() if verdict.value == "win"] == ["d4"]
    assert six.probe(merels.State("six")).value == "draw"
    assert sum(six.totals((3, 3))[:3]) == 560 * 286


def test_samples_repeat_and_agree_with_probes(six):
    states, values, distances = six.sample(500, seed=1)
    assert states == six.sample(500, seed=1).states
    batch = six.probe_batch(states)
    assert (batch.values == values).all() and (batch.distances == distances).all()
    assert set(values) == {-1, 0, 1} and ((distances == -1) == (values == 0)).all()
    assert set(six.sample(5, sector=(5, 4), win_distance=3).distances) == {3}


def test_action_values_hold_across_a_capture():
    tables = merels.Tables(rules="six,max_captures=2,protection=none")
    random, pending = np.random.default_rng(1), 0
    for _ in range(150):
        state = merels.State(tables.rules)
        while legal := state.legal_actions():
            (row,) = tables.action_values([state])
            assert np.flatnonzero(row != -2).tolist() == legal
            assert row.max() == tables.probe_batch([state]).values[0]
            action = int(random.choice(legal))
            following = state.apply(action)
            is_same_side = following.player == state.player
            pending += is_same_side
            assert row[action] == tables.probe_batch([following]).values[0] * (
                1 if is_same_side else -1
            )
            state = following
    assert pending > 100


def test_perfect_takes_a_seat(six):
    score = merels.arena(f"perfect:{six.folder}", "level:6", 10, rules="six", opening=0, seed=1)
    assert score.losses == 0 and score.wins > 0


def test_a_game_is_probed_with_its_history(six):
    history = "d2-f2 f4-e4 f2-d2 e4-f4 d2-f2 f4-e4 b2-d2"
    game = merels.Game.parse(f"six; .../.../BW.B/BBB/WW. w 0 0 0; {history}")
    moves, back = six.probe_moves(game), merels.State("six").action_id("e4-f4")
    assert (moves["e4-e5"].value, moves["e4-f4"].value) == ("win", "draw")
    assert six.action_values([game, game.position])[:, back].tolist() == [0, 1]
    game.play("e4-f4")
    game.play("d2-b2")
    assert (game.result, six.probe(game).value, six.probe_moves(game)) == ("1/2-1/2", "draw", {})
    assert six.probe_batch([game, game.position]).values.tolist() == [0, 1]


def test_a_bot_keeps_its_temporary_tables():
    tables = merels.Tables("three")
    bot, folder = merels.Bot(f"perfect:{tables.folder}"), tables.folder
    del tables
    assert bot.choose(merels.Game("three")) == "d4"
    del bot
    assert not folder.exists()


def test_what_tables_cannot_answer_is_an_error(tmp_path):
    tables = merels.Tables.solve(tmp_path, rules="six", max_pieces=4)
    assert (tables.sectors, tables.verify() > 0) == ([(3, 3), (3, 4), (4, 3), (4, 4)], True)
    name = f"perfect:{tmp_path}"
    for call, code in [
        (lambda: tables.probe(merels.Position("six")), "not_covered"),
        (lambda: tables.probe(merels.Position()), "other_rules"),
        (lambda: merels.Tables(tmp_path, rules="three"), "other_rules"),
        (lambda: merels.Tables(tmp_path / "none"), "no_tables"),
        (lambda: merels.Tables(), "too_large"),
        (lambda: merels.Tables.solve(tmp_path, rules="lasker"), "unsupported_option"),
        (lambda: merels.Bot("perfect:"), "no_tables"),
        (lambda: merels.Bot(name).choose(merels.Game("six")), "not_covered"),
        (lambda: merels.Episode(merels.State()).play_bot(merels.Bot(name)), "other_rules"),
        (lambda: merels.arena(name, "random", rules="six"), "not_covered"),
        (lambda: merels.BatchEnv(4, "six", opponent=name).reset(), "not_covered"),
    ]:
        with pytest.raises(merels.TablesError) as caught:
            call()
        assert caught.value.code == code


def test_forked_workers_share_tables_and_solve_their_own(six):
    states, values, _ = six.sample(3000, seed=1)
    uncached = merels.Tables(six.folder, cache=0)
    uncached.probe_batch(states)

    def work():
        assert (uncached.probe_batch(states).values == values).all()
        assert merels.Tables("three").verify() > 0

    workers = [multiprocessing.get_context("fork").Process(target=work) for _ in range(3)]
    for worker in workers:
        worker.start()
    for worker in workers:
        worker.join()
    assert [worker.exitcode for worker in workers] == [0, 0, 0]
