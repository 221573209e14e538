"""Each adapter under its framework's own conformance test."""

import copy
import pickle

import gymnasium
import numpy as np
import pettingzoo
import pyspiel
import pytest
from gymnasium.utils.env_checker import check_env
from open_spiel.python.algorithms import mcts
from pettingzoo.test import api_test, render_test, seed_test

import merels.openspiel
import merels.pettingzoo

RULES = ["standard", "three", "morabaraba", "tabletop,no_comeback=true,different_mills=true"]
MILL = [0, 3, 1, 4, 2]


def twins(value):
    return copy.copy(value), copy.deepcopy(value), pickle.loads(pickle.dumps(value))


@pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")
@pytest.mark.parametrize("rules", RULES)
def test_pettingzoo_conformance(rules):
    api_test(merels.pettingzoo.env(rules), num_cycles=1000)
    api_test(pettingzoo.make("aec", "merels/mill-v0", rules=rules, max_cycles=4, layout="planes"))
    seed_test(lambda: merels.pettingzoo.env(rules))
    render_test(lambda render_mode=None: merels.pettingzoo.env(rules, render_mode=render_mode))


def test_pettingzoo_keeps_its_game_and_pays_the_winner():
    env = merels.pettingzoo.env("three", render_mode="ansi")
    env.reset()
    for action in MILL:
        env.step(action)
    for twin in twins(env):
        assert (twin.agent_selection, twin.render()) == ("white", env.render())
        with pytest.raises(merels.IllegalMoveError):
            twin.step(0)
        twin.step(3)
        assert (twin.rewards, twin.last()[1:3]) == ({"white": 1, "black": -1}, (-1, True))
    assert not any(env.terminations.values())


@pytest.mark.parametrize("rules", RULES)
def test_gymnasium_conformance(rules):
    check_env(gymnasium.make("merels.gymnasium:Mill-v0", rules=rules, opponent="greedy").unwrapped)


def test_gymnasium_punishes_an_illegal_action_and_keeps_its_game():
    env = gymnasium.make("merels.gymnasium:Mill-v0", side="black", render_mode="rgb_array")
    _, info = env.reset(seed=1)
    assert info["action_mask"].sum() == 23
    futures = []
    for twin in [*twins(env.unwrapped), pickle.loads(pickle.dumps(env)), env]:
        futures.append([twin.step(twin.unwrapped.action_masks().argmax())[0] for _ in range(4)])
    np.testing.assert_array_equal(futures[:-1], futures[1:])
    assert len(np.unique(env.render().reshape(-1, 3), axis=0)) >= 4
    _, reward, terminated, _, info = env.step(599)
    assert (reward, terminated, info["illegal"]) == (-1, True, True)


def test_gymnasium_pays_the_learner_on_either_side():
    env = gymnasium.make("merels.gymnasium:Mill-v0", opponent="greedy")
    sides = set()
    for seed in range(8):
        _, info = env.reset(seed=seed)
        env.action_space.seed(seed)
        terminated = False
        while not terminated:
            _, reward, terminated, _, info = env.step(env.action_space.sample(info["action_mask"]))
        assert (reward, info["illegal"]) == (-1, False)
        sides.add(info["player"])
    assert sides == {0, 1}


@pytest.mark.parametrize("rules", [*RULES, "standard,quiet_limit=0"])
def test_openspiel_conformance(rules):
    game = pyspiel.load_game("merels", {"rules": rules})
    pyspiel.random_sim_test(game, num_sims=5, serialize=True, verbose=False)
    assert pyspiel.load_game(str(game)).encoder.rules == merels.Rules(rules)


def test_openspiel_keeps_its_game_and_its_search_finds_a_win():
    game = pickle.loads(pickle.dumps(pyspiel.load_game("merels", {"rules": "three"})))
    state = game.new_initial_state()
    for action in MILL:
        state.apply_action(action)
    for twin in [*twins(state), state.clone()]:
        assert (twin.history(), twin.render()) == (MILL, state.render())
        twin.apply_action(3)
        assert twin.returns() == [1, -1]
    assert state.render("rgb_array").shape == (384, 384, 3)

    state = game.new_initial_state().child(0).child(3).child(1).child(6)
    chance = np.random.RandomState(0)
    bot = mcts.MCTSBot(game, 2, 200, mcts.RandomRolloutEvaluator(1, chance), random_state=chance)
    assert bot.step(state) == 2
