"""States, observations and batches."""

import copy
import gc
import multiprocessing
import pickle
import random

import numpy as np
import pyspiel
import pytest

import merels

HOUSE = "tabletop,different_mills=true,no_comeback=true,no_swing=true"


def first_legal(observation, mask):
    return mask.argmax(axis=1)


def assert_same(a, b):
    for left, right in zip(a, b, strict=True):
        np.testing.assert_array_equal(left, right)


def test_a_thousand_games_in_step_with_openspiel():
    rules, choices, results = pyspiel.load_game("nine_mens_morris"), random.Random(1), set()
    for _ in range(1000):
        theirs, ours = rules.new_initial_state(), merels.Episode(merels.State("quiet_limit=0"))
        while not theirs.is_terminal():
            assert ours.state.player == theirs.current_player()
            assert ours.state.legal_actions() == theirs.legal_actions()
            action = choices.choice(theirs.legal_actions())
            theirs.apply_action(action)
            ours.apply(action)
        # OpenSpiel calls a game drawn after 200 turns, whatever the last one did.
        if ours.turns < 200:
            assert ours.outcome is not None
            assert list(ours.rewards) == theirs.returns()
        else:
            assert (ours.turns, theirs.returns()) in [(200, [0, 0]), (200, list(ours.rewards))]
        results.add(tuple(theirs.returns()))
    assert len(results) == 3


def test_version_1_of_the_observation():
    state = merels.State(position="WW./BB./.../....../.../.../... w 7 6 0").apply(2)
    expected = np.zeros(53, np.uint8)
    expected[[0, 1, 2, 24 + 3, 24 + 4]] = 1
    expected[48:] = 6, 6, 1, 1, 0
    np.testing.assert_array_equal(state.observation(dtype="uint8"), expected)
    np.testing.assert_allclose(state.observation()[48:], [6 / 9, 6 / 9, 1, 1, 0])
    assert (state.player, state.legal_actions(), state.action_text(3)) == (0, [3, 4], "xb6")

    planes, points = state.observation("planes", "uint8"), state.observation("points", "uint8")
    assert (planes.shape, planes[-1].sum(), points.shape) == ((8, 7, 7), 24, (24, 7))
    for row, point in zip(points, merels.Board().points, strict=True):
        x, y = merels.Board().coordinates(point)
        np.testing.assert_array_equal(planes[:-1, y, x], row)
    np.testing.assert_array_equal(points[:, :2].T.ravel(), expected[:48])


def test_both_colours_see_alike():
    white = merels.State(position="W../BB./.../....../.../.../... w 7 6 3")
    black = merels.State(position="B../WW./.../....../.../.../... b 6 7 3")
    np.testing.assert_array_equal(white.observation(), black.observation())


@pytest.mark.parametrize("rules", ["standard", "three", HOUSE, "da_san_qi", "mul_mulan"])
@pytest.mark.parametrize("layout", ["flat", "points", "planes"])
def test_permutations_and_edges(rules, layout):
    env = merels.BatchEnv(16, rules, seed=1, layout=layout)
    for _ in range(45):
        batch = env.step(env.random_actions())
    encoder, board = env.encoder, merels.Position(rules).board
    for symmetry in board.symmetries:
        turned = [state.transformed(symmetry) for state in env.get_states()]
        seen = batch.observation.reshape(16, -1)[
            :, encoder.observation_permutations()[symmetry.index]
        ]
        np.testing.assert_array_equal(seen, encoder.encode(turned).reshape(16, -1))
        masks = batch.action_mask[:, encoder.action_permutations()[symmetry.index]]
        np.testing.assert_array_equal(masks, encoder.action_masks(turned))
    edges = {(board.points[a], board.points[b]) for a, b in encoder.edge_index().T}
    assert edges == {(a, b) for a in board.points for b in board.neighbours(a)}


@pytest.mark.parametrize(
    "rules", ["standard", "three", "morabaraba", HOUSE, "el_filja", "da_san_qi"]
)
def test_a_batch_plays_as_single_games_do(rules):
    env = merels.BatchEnv(8, rules, seed=2, max_turns=70)
    episodes, ends = [merels.Episode(merels.State(rules)) for _ in range(8)], 0
    for _ in range(400):
        actions = env.random_actions()
        batch, finished = env.step(actions), env.finished()
        assert (
            finished.games.tolist() == np.flatnonzero(batch.terminated | batch.truncated).tolist()
        )
        for game, episode in enumerate(episodes):
            episode.apply(actions[game])
            assert tuple(batch.reward[game]) == episode.rewards
            assert batch.terminated[game] == (episode.outcome is not None)
            assert batch.truncated[game] == (episode.outcome is None and episode.turns >= 70)
            if game in finished.games:
                row, ends = finished.games.tolist().index(game), ends + 1
                assert (finished.player[row], finished.outcomes[row]) == (
                    episode.state.player,
                    episode.outcome,
                )
                np.testing.assert_array_equal(
                    finished.observation[row], episode.state.observation()
                )
                episodes[game] = merels.Episode(merels.State(rules))
        states = [episode.state for episode in episodes]
        players = [state.player for state in states]
        assert_same(
            batch[:3], (env.encoder.encode(states), env.encoder.action_masks(states), players)
        )
    assert ends > 30


@pytest.mark.parametrize("opponent", [None, "greedy", first_legal])
def test_threads_pickling_and_copying_change_nothing(opponent):
    envs = [merels.BatchEnv(13, "six", 5, threads, opponent=opponent) for threads in (1, 3)]
    assert_same(*(env.reset() for env in envs))
    for step in range(120):
        if step == 37:
            envs += [pickle.loads(pickle.dumps(envs[1])), copy.copy(envs[0])]
            assert_same(envs[2].observe(), envs[0].observe())
        first, *others = [env.step(env.random_actions()) for env in envs]
        for other in others:
            assert_same(first, other)


def step_once(env):
    env.step(env.random_actions())


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_threaded_batch_survives_a_fork():
    child = multiprocessing.get_context("fork").Process(
        target=step_once, args=(merels.BatchEnv(8, threads=2),)
    )
    child.start()
    child.join(60)
    child.kill()
    assert child.exitcode == 0


def future(env):
    return b"".join(env.step(env.random_actions()).observation.tobytes() for _ in range(4))


@pytest.mark.parametrize("opponent", [None, "random"])
@pytest.mark.parametrize(
    "twin", [copy.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))]
)
def test_only_a_seeded_batch_repeats_in_its_copies(twin, opponent):
    env = merels.BatchEnv(16, opponent=opponent)
    for _ in "new", "under way":
        twins = [twin(env), twin(env), twin(twin(env)), env]
        assert len(set(map(future, twins))) == 4
    assert_same(twin(env).observe(), env.observe())

    env.reset(seed=1)
    env.reset()
    assert len(set(map(future, [twin(env), twin(twin(env)), env]))) == 1


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.parametrize(("seed", "different"), [(None, 3), (1, 1)])
def test_only_a_seeded_batch_repeats_in_forked_workers(seed, different):
    env, forks = merels.BatchEnv(16, seed=seed), multiprocessing.get_context("fork")
    futures = forks.Queue()
    workers = [forks.Process(target=lambda: futures.put(future(env))) for _ in range(2)]
    for worker in workers:
        worker.start()
    assert len({future(env), futures.get(timeout=60), futures.get(timeout=60)}) == different
    for worker in workers:
        worker.join()


def test_a_batch_holds_its_bot_while_that_is_the_opponent():
    def bots(env):
        parts = gc.get_referents(*vars(env).values())
        return [part.name for part in parts if isinstance(part, merels.Bot)]

    env = merels.BatchEnv(2, opponent="greedy")
    assert bots(env) == bots(copy.copy(env)) == bots(pickle.loads(pickle.dumps(env))) == ["greedy"]
    with pytest.raises(merels.NotationError):
        env.opponent = "nobody"
    assert bots(env) == ["greedy"]
    env.opponent = first_legal
    assert bots(env) == []


def test_a_batch_opens_where_its_opponents_tables_are_missing(tmp_path):
    merels.Tables.solve(tmp_path / "here", rules="three")
    env = merels.BatchEnv(2, "three", opponent=f"perfect:{tmp_path / 'here'}")
    env.reset()
    twin = pickle.loads(pickle.dumps(env).replace(b"/here", b"/gone"))
    with pytest.raises(merels.TablesError):
        twin.step(twin.random_actions())
    assert twin.get_states() == env.get_states()


@pytest.mark.parametrize("threads", [1, 3])
def test_each_game_may_have_an_opponent_of_its_own(threads):
    kinds = ["greedy", first_legal, "random"]
    mixed = merels.BatchEnv(9, "six", 1, threads, opponent=kinds * 3)
    alike = [merels.BatchEnv(9, "six", 1, opponent=kind) for kind in kinds]
    for _ in range(60):
        ours, *theirs = (env.step(env.random_actions()) for env in [mixed, *alike])
        for at, batch in enumerate(theirs):
            assert_same([it[at::3] for it in ours], [it[at::3] for it in batch])

    with pytest.raises(merels.MerelsError, match="has 3 elements, but needs 9"):
        mixed.opponent = kinds
    with pytest.raises(TypeError, match="not None"):
        mixed.opponent = ["greedy"] * 8 + [None]
    assert pickle.loads(pickle.dumps(mixed)).opponent == tuple(kinds * 3)


def test_colours_alternate_against_an_opponent_that_can_be_swapped():
    env = merels.BatchEnv(6, "three", seed=1, opponent="greedy")
    batch, losses = env.reset(), 0
    assert batch.player.tolist() == [0, 1, 0, 1, 0, 1]
    for step in range(200):
        env.opponent = first_legal if step % 7 == 0 else "greedy"
        learner, batch = batch.player, env.step(env.random_actions())
        np.testing.assert_array_equal(batch.player, learner ^ batch.terminated)
        np.testing.assert_array_equal(env.finished().player, learner[batch.terminated])
        losses -= batch.reward[np.arange(6), learner].sum()
    assert losses > 100


@pytest.mark.parametrize(
    ("opponent", "actions", "error", "message"),
    [
        (None, [0, 599], merels.IllegalMoveError, r"game 1: action 599 \(g1-g1\) is illegal"),
        (None, [0, -1], merels.IllegalMoveError, "game 1: action -1 is not one of"),
        (None, [0], merels.MerelsError, "has 1 elements, but needs 2"),
        (None, [0.0, 1.0], merels.MerelsError, "one integer for each game"),
        (lambda *_: [1, 1], [0, 1], merels.IllegalMoveError, "game 1: the opponent's action 1"),
        (lambda *_: [5], [0, 1], merels.MerelsError, "the opponent's list"),
        (lambda *_: 1 / 0, [0, 1], ZeroDivisionError, "division"),
        (["greedy", lambda *_: [1]], [0, 1], merels.IllegalMoveError, "game 1: the opponent's"),
    ],
)
def test_a_failed_step_changes_nothing(opponent, actions, error, message):
    env = merels.BatchEnv(2, opponent=opponent)
    env.set_states([merels.State()] * 2)
    before = pickle.dumps(env._raw)
    with pytest.raises(error, match=message):
        env.step(actions)
    assert pickle.dumps(env._raw) == before


def test_arrays_are_overwritten_only_when_passed_back():
    env = merels.BatchEnv(4, seed=1)
    first = env.reset()
    kept = copy.deepcopy(first)
    second = env.step(env.random_actions())
    assert_same(first, kept)
    assert env.step(env.random_actions(), out=first).observation is first.observation
    assert_same(first, env.observe())
    states = env.get_states()
    for bad in (
        {"player": np.zeros(4)},
        {"truncated": second.terminated},
        {"reward": second.reward.reshape(2, 4)},
    ):
        with pytest.raises(merels.MerelsError):
            env.step(env.random_actions(), out=second._replace(**bad))
    assert env.get_states() == states


def test_states_can_be_set_in_mid_turn():
    pending = merels.State(position="WW./BB./.../....../.../.../... w 7 7 0").apply(2)
    env = merels.BatchEnv(2)
    assert env.set_states([merels.State(), pending]).action_mask.sum(axis=1).tolist() == [24, 2]
    over = merels.State(position="WW./.../.../....../.../.../BBB w 0 0 0")
    for bad in over, merels.State("lasker"):
        with pytest.raises(merels.MerelsError, match="game 1"):
            env.set_states([pending, bad])
    assert env.get_states() == [merels.State(), pending]


def test_a_new_batch_is_a_reset_one():
    fresh, reset = (merels.BatchEnv(4, seed=1, opponent="greedy") for _ in range(2))
    assert_same(fresh.observe(), reset.reset())
    with pytest.raises(AttributeError):
        fresh.max_turns = 1


def test_a_state_reads_back_from_its_text_in_mid_turn():
    state = merels.State().apply(0).apply(3).apply(1).apply(4).apply(2)
    assert merels.State(position=str(state)) == state


@pytest.mark.parametrize("threads", [1, 2])
def test_a_batch_of_several_blocks_keeps_each_game_in_its_row(threads):
    """The core takes games 64 at a time, sorted by phase."""
    env = merels.BatchEnv(150, seed=3, threads=threads)
    for _ in range(200):
        before, actions = env.get_states(), env.random_actions()
        batch = env.step(actions)
        after = [state.apply(action) for state, action in zip(before, actions, strict=True)]
        assert batch.terminated.tolist() == [state.is_over for state in after]
        after = [merels.State() if state.is_over else state for state in after]
        assert env.get_states() == after
        assert_same(batch[:2], (env.encoder.encode(after), env.encoder.action_masks(after)))
