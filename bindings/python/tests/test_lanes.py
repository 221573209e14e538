"""Vector lanes, masks of bits, arrays of states and rollouts."""

import copy
import os
import pickle
import subprocess
import sys

import numpy as np
import pytest

import merels
from merels import BatchEnv, IllegalMoveError, MerelsError, State, States

WIDTHS = ["portable", "neon", "avx2", "avx512"]

# The wheel is optimised, so here the lanes really are vectors. Each game has an episode beside it.
IN_STEP = """
import numpy as np, merels
from merels import *

print(merels.LANES)
for rules in "standard", "six", "lasker", "twelve,max_captures=2,protection=always":
    for n, layout, dtype, mask in [
        (19, "flat", "uint8", "bits"), (5, "flat", "float32", "bool"),
        (3, "planes", "float32", "bool"), (3, "planes", "uint8", "bits"),
    ]:
        env = BatchEnv(n, rules, seed=n, layout=layout, dtype=dtype, mask=mask)
        episodes, batch, chosen = [Episode(State(rules)) for _ in range(n)], env.reset(), 0
        for _ in range(250):
            actions = env.random_actions()
            batch, chosen = env.step(actions, out=batch), chosen + actions.sum()
            for game, action in enumerate(actions):
                episodes[game].apply(action)
                assert batch.terminated[game] == episodes[game].is_over
                assert tuple(batch.reward[game]) == episodes[game].rewards
                if episodes[game].is_over:
                    episodes[game] = Episode(State(rules))
            states = [episode.state for episode in episodes]
            masks = np.array([state.action_mask() for state in states])
            if mask == "bits":
                masks = np.packbits(masks, axis=1, bitorder="little")
            assert env.get_states() == states and np.array_equal(batch.action_mask, masks)
            seen = [state.observation(layout, dtype) for state in states]
            assert np.array_equal(batch.observation, seen)
        print(chosen)
    played = playouts(3001, rules=rules, seed=1)
    print(played.turns, sorted((str(end), games) for end, games in played.endings.items()))
    print(rollouts(states, 37, seed=1).tolist())
"""


def run(code, width):
    environment = {**os.environ, "MERELS_LANES": width}
    command = [sys.executable, "-c", code]
    return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=300)


def played(rules, games=21, steps=60):
    env = BatchEnv(games, rules, seed=1)
    for _ in range(steps):
        env.step(env.random_actions())
    return env


def test_each_width_plays_the_kernels_games_and_the_same_ones():
    results = {}
    for cap in WIDTHS:
        done = run(IN_STEP, cap)
        assert done.returncode == 0, done.stderr
        width, _, results[cap] = done.stdout.partition("\n")
        assert WIDTHS.index(width) <= WIDTHS.index(cap)
    assert len(set(results.values())) == 1
    assert "MERELS_LANES" in os.environ or width == merels.LANES


def test_a_cap_that_names_no_width_is_refused():
    expected = 'MERELS_LANES: unknown lane width "sse": expected portable, neon, avx2 or avx512'
    assert expected in run("import merels", "sse").stderr


@pytest.mark.parametrize("rules", ["standard", "six", "three", "morabaraba", "el_filja"])
def test_masks_of_bits_are_numpys(rules):
    seen = []

    def first_legal(observation, mask):
        seen.append(mask.dtype)
        bits = np.unpackbits(mask, axis=1, bitorder="little") if mask.dtype == np.uint8 else mask
        return bits.argmax(axis=1)

    plain, packed = (BatchEnv(21, rules, seed=1, mask=mask) for mask in ("bool", "bits"))
    for step in range(90):
        plain.opponent = packed.opponent = first_legal if step % 30 > 25 else None
        actions = plain.random_actions()
        expected = np.packbits(plain.step(actions).action_mask, axis=1, bitorder="little")
        found = packed.step(actions).action_mask
        assert found.dtype == np.uint8 and np.array_equal(found, expected)
    assert np.array_equal(packed.states.action_mask(mask="bits"), expected)
    packed.opponent = None
    assert np.array_equal(pickle.loads(pickle.dumps(packed)).observe().action_mask, expected)
    assert seen.count(np.uint8) == seen.count(np.bool_) > 0


def test_a_mask_of_the_wrong_kind_is_refused():
    with pytest.raises(MerelsError, match='unknown mask "bytes": expected bool or bits'):
        BatchEnv(2, mask="bytes")
    with pytest.raises(MerelsError, match=r"out.action_mask must be .* uint8 .* \[2, 75\]"):
        BatchEnv(2, mask="bits").reset(out=BatchEnv(2).reset())


@pytest.mark.parametrize("rules", ["standard", "six", "three", "zhi_qi"])
def test_states_answer_as_each_state_does(rules):
    states = played(rules).states
    each = list(states)
    for _ in range(40):
        assert list(states) == each and states.rules == each[0].rules
        assert states.player.tolist() == [it.player for it in each]
        assert states.is_over.tolist() == [it.is_over for it in each]
        assert states.rewards.tolist() == [list(it.rewards) for it in each]
        assert np.array_equal(states.action_mask(), [it.action_mask() for it in each])
        assert np.array_equal(
            states.observation("points"), [it.observation("points") for it in each]
        )
        live = ~states.is_over
        actions = states[live].action_mask().argmax(axis=1)
        states[live] = states[live].apply(actions)
        each = [it if it.is_over else it.apply(it.legal_actions()[0]) for it in each]


@pytest.mark.parametrize("rules", ["standard", "morabaraba"])
def test_states_are_indexed_as_an_array_is(rules):
    states = played(rules).states
    model = np.array(list(states), object)
    assert (states[-1], states[np.int32(3)], states[np.array(4)]) == (model[-1], *model[3:5])
    black = states.player == 1
    for index in slice(None, None, -2), slice(5, 2), [], [0, -1, 0], black, np.nonzero(black):
        assert list(states[index]) == list(model[index])
    states[::-1], model[::-1] = states, model.copy()
    states[[1, 2]] = model[[1, 2]] = State(rules)
    states[3:5] = model[3:5] = list(model[7:9])
    assert list(states) == list(model)

    assert list(States.concatenate([states[:3], states[:0], states[3:]])) == list(model)
    assert States.concatenate([states[:0]]).rules == states.rules
    for twin in copy.copy(states), copy.deepcopy(states), pickle.loads(pickle.dumps(states)):
        assert twin == states
        twin[0] = State(rules)
        assert twin != states


def test_states_refuse_what_does_not_fit_and_stay_as_they_were():
    states = States([State()] * 3)
    for index in 3, -4, [0, 3], 2**70, [True, False], 1.0, (0, 1), None, True:
        with pytest.raises(IndexError):
            states[index] = State().apply(0)
    with pytest.raises(IllegalMoveError, match="game 2: action 30") as caught:
        states.apply([0, 1, 30])
    assert caught.value.game == 2
    for code, call in [
        ("wrong_length", lambda: states.apply([0])),
        ("bad_value", lambda: states.apply([0.0, 1.0, 2.0])),
        ("bad_value", lambda: states.apply(np.array([0, 1, 2**64 - 1], np.uint64))),
        ("wrong_length", lambda: states.__setitem__(slice(2), states)),
        ("other_rules", lambda: states.__setitem__(0, State("six"))),
        ("other_rules", lambda: States([State(), State("six")])),
        ("other_rules", lambda: merels.Encoder("six").action_masks(states)),
        ("out_of_range", lambda: merels.rollouts(states, 0)),
    ]:
        with pytest.raises(MerelsError) as caught:
            call()
        assert caught.value.code == code
    with pytest.raises(TypeError, match=r"such as \[state\]"):
        merels.rollouts(State(), 1)
    assert states == States([State()] * 3)


def test_rollouts_give_the_mean_for_the_mover():
    rules = "standard,flying=false,quiet_limit=1"
    start = State(rules, "WW./.../BB./.....W/.../B../... w 0 0 0")
    capturing = start.apply(start.action_id("g4-g7"))
    lost = capturing.apply(capturing.action_id("xb2"))
    states = [start, capturing, lost, State("three")]
    means = merels.rollouts(states, 20_000, seed=1)
    # One of White's six slides wins, and Black cannot close a mill in reply.
    assert len(start.legal_actions()) == 6
    assert means[:3].tolist() == [pytest.approx(1 / 6, abs=0.01), 1, -1]
    assert np.array_equal(merels.rollouts(States(states[:3]), 20_000, seed=1), means[:3])
    assert not np.array_equal(merels.rollouts(states, 20_000), merels.rollouts(states, 20_000))
    assert merels.rollouts([], 5).shape == (0,)


def test_long_lists_of_moves_are_whole():
    crowd = "WW./.BB/B.B/.BW.B./B.B/.B./... w 0 0 0"
    game = merels.Game("twelve,max_captures=2,protection=none", crowd)
    assert len(set(game.legal_moves())) == game.position.perft(1)
    game = merels.Game("standard,quiet_limit=0", "WW./.../BB./.....W/.../B../... w 0 0 0")
    texts = ["g4-g1", "b2-d2", "g1-g4", "d2-b2"] * 80
    for text in texts:
        game.play(text)
    assert game.moves == texts
