"""Each adapter under its framework's checker and tools, and beside the framework's own games."""

import copy
import pickle
import sys
import warnings
from unittest import mock

import gymnasium
import numpy as np
import open_spiel.python.games.tic_tac_toe  # noqa: F401
import pettingzoo
import pyspiel
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import AutoresetMode
from open_spiel.python import rl_environment
from open_spiel.python.algorithms import generate_playthrough, mcts
from open_spiel.python.observation import make_observation
from pettingzoo.test import api_test, render_test, seed_test
from pettingzoo.utils import wrappers

import merels.openspiel
import merels.pettingzoo

RULES = ["standard", "three", "morabaraba", "tabletop,no_comeback=true,different_mills=true"]
RULES += ["el_filja", "da_san_qi"]
MILL = [0, 3, 1, 4, 2]
GYMNASIUM_ID = "merels.gymnasium:Mill-v0"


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


def wrapped_as_classics_are(env):
    env = wrappers.TerminateIllegalWrapper(env, illegal_reward=-1)
    return wrappers.OrderEnforcingWrapper(wrappers.AssertOutOfBoundsWrapper(env))


def transcript(env, actions):
    """What each agent is told, by its place. An agent that is done steps with None."""
    env.reset()
    told, actions = [], iter(actions)
    for agent in env.agent_iter():
        seen, reward, terminated, truncated, info = env.last()
        is_done = terminated or truncated
        free = None if is_done else seen["action_mask"][:9].sum()
        told.append((env.possible_agents.index(agent), free, reward, terminated, truncated, info))
        env.step(None if is_done else next(actions))
    return told


@pytest.fixture
def tic_tac_toe(monkeypatch):
    """PettingZoo's own. It imports pygame, which it needs only to draw."""
    monkeypatch.setitem(sys.modules, "pygame", mock.Mock())
    return pettingzoo.make("aec", "classic/tictactoe-v3")


def test_pettingzoo_tells_of_a_win_and_a_forfeit_as_tic_tac_toe_does(tic_tac_toe):
    ours = wrapped_as_classics_are(merels.pettingzoo.env("three"))
    assert transcript(ours, [0, 3, 3]) == transcript(tic_tac_toe, [0, 3, 3])
    won = transcript(ours, [*MILL, 3])
    assert won.pop(5) == (0, 2, 0, False, False, {})  # The capture.
    assert won == transcript(tic_tac_toe, MILL)


def test_pettingzoo_heeds_an_ending_by_a_wrapper_as_tic_tac_toe_does(tic_tac_toe):
    for env in tic_tac_toe.unwrapped, merels.pettingzoo.env():
        env.reset()
        env.truncations = dict.fromkeys(env.agents, True)
        env.step(None)
        env.step(None)
        assert env.agents == []


def test_pettingzoo_warns_of_what_does_nothing():
    env = merels.pettingzoo.env("three")
    with pytest.warns(UserWarning, match=r"ignores \['side'\]"):
        env.reset(options={"side": "black"})
    with pytest.warns(UserWarning, match="render_mode"):
        assert env.render() is None
    transcript(env, [*MILL, 3])
    with pytest.warns(UserWarning, match="all agents are done"):
        env.step(None)


def test_pettingzoo_pays_for_a_start_that_is_over():
    env = merels.pettingzoo.env(position="WW./.../.../....../.../.../BBB w 0 0 0")
    assert [told[2] for told in transcript(env, [])] == [-1, 1]


@pytest.mark.parametrize(("turns", "cycles"), [(2, 5), (5, 1)])
def test_pettingzoo_heeds_the_lower_of_two_limits(turns, cycles):
    env = merels.pettingzoo.env(max_turns=turns, max_cycles=cycles)
    assert [told[4] for told in transcript(env, range(24))] == [False, False, True, True]


@pytest.mark.filterwarnings("ignore:an illegal action")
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
    with pytest.warns(UserWarning, match="forfeited the episode"):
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


def first_legal(info):
    return info["action_mask"].argmax(axis=-1) if "action_mask" in info else 0


@pytest.mark.parametrize("name", ["CartPole-v1", GYMNASIUM_ID])
def test_gymnasium_warns_of_a_step_after_the_end_and_pays_nothing_as_cart_pole_does(name):
    env = gymnasium.wrappers.RecordEpisodeStatistics(gymnasium.make(name).unwrapped)
    (_, info), terminated = env.reset(seed=1), False
    while not terminated:
        _, _, terminated, _, info = env.step(first_legal(info))
    with pytest.warns(UserWarning, match="reset"):
        assert env.unwrapped.step(0)[1:4] == (0, True, False)
    with pytest.warns(UserWarning, match="render.mode"):
        assert env.render() is None


def test_gymnasium_keeps_the_way_that_an_episode_ended():
    env = gymnasium.make(GYMNASIUM_ID, side="white", max_turns=2).unwrapped
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)
    for action, ending in (0, (False, True)), (599, (True, False)):
        env.reset(seed=1)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            last = env.step(action)
        with pytest.warns(UserWarning, match="after the end"):
            after = env.step(5)
        assert (last[2:4], after[1:4], after[4]["illegal"]) == (ending, (0, *ending), False)
        np.testing.assert_array_equal(after[0], last[0])


def test_gymnasium_refuses_what_it_would_ignore():
    env = gymnasium.make(GYMNASIUM_ID, side="white").unwrapped
    assert env.reset(options={"side": "black"})[1]["player"] == 1
    before = env.episode.state
    with pytest.raises(merels.MerelsError, match="unknown option 'colour'"):
        env.reset(options={"side": "white", "colour": "black"})
    for name in "rules", "max_turns":
        with pytest.raises(AttributeError):
            setattr(env, name, 3)
    assert env.episode.state == before
    assert env.reset()[1]["player"] == 0
    env.side = "black"
    assert env.reset()[1]["player"] == 1


def test_gymnasium_pays_the_side_that_acted_in_an_episode_put_in_its_place():
    env = gymnasium.make(GYMNASIUM_ID, rules="three", side="black").unwrapped
    env.reset()
    env.episode = merels.Episode(merels.State("three", "WW./BB./... w 1 1 0"))
    assert [env.step(action)[1] for action in (2, 3)] == [0, 1]


def test_gymnasium_takes_back_an_action_that_its_bot_cannot_answer():
    tables = merels.Tables("three")
    env = gymnasium.make(GYMNASIUM_ID, side="white", opponent=f"perfect:{tables.folder}")
    env.reset()
    with pytest.raises(merels.TablesError):
        env.step(0)
    assert env.unwrapped.episode.state == merels.State()


@pytest.mark.parametrize(("seed", "different"), [(None, 4), (1, 1)])
def test_gymnasium_repeats_in_its_copies_only_with_a_seed(seed, different):
    def openings(env):
        return b"".join(env.reset()[0].tobytes() for _ in range(20))

    env = gymnasium.make(GYMNASIUM_ID, side="black").unwrapped
    env.reset(seed=seed)
    assert len(set(map(openings, [*twins(env), env]))) == different


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize("vectorization", ["sync", "async"])
@pytest.mark.parametrize("mode", list(AutoresetMode))
def test_gymnasium_vectors_play_the_episodes_of_single_environments(mode, vectorization):
    options = {"rules": "three", "max_turns": 12}
    envs = gymnasium.make_vec(GYMNASIUM_ID, 2, vectorization, {"autoreset_mode": mode}, **options)
    (_, info), endings = envs.reset(seed=7), [[], []]
    while min(map(len, endings)) < 100:
        _, rewards, terminated, truncated, info = envs.step(first_legal(info))
        is_done = terminated | truncated
        assert not rewards[~is_done].any()
        for at in np.flatnonzero(is_done):
            endings[at].append((rewards[at], terminated[at], truncated[at]))
        if mode == AutoresetMode.DISABLED and is_done.any():
            fresh = envs.reset(options={"reset_mask": is_done})[1]
            info["action_mask"][is_done] = fresh["action_mask"][is_done]
    envs.close()

    for at, found in enumerate(endings):
        env, expected = gymnasium.make(GYMNASIUM_ID, **options), []
        _, info = env.reset(seed=7 + at)
        while len(expected) < len(found):
            _, reward, terminated, truncated, info = env.step(first_legal(info))
            if terminated or truncated:
                expected.append((reward, terminated, truncated))
                _, info = env.reset()
        assert found == expected
        assert len(set(found)) == 3


@pytest.mark.parametrize("rules", ["standard", "twelve,quiet_limit=125", "quiet_limit=300"])
def test_byte_planes_lie_in_a_space_that_is_no_picture(rules):
    space = gymnasium.make(
        GYMNASIUM_ID, rules=rules, layout="planes", dtype="uint8"
    ).observation_space
    assert space.high.max() < 255
    for quiet in 0, 99, 249, 250, 499:
        state = merels.State(rules, f"WW./W../.../....../.../B../BB. w 0 0 {quiet}")
        assert state.observation("planes", "uint8") in space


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


def test_openspiel_takes_no_action_past_its_limit():
    state = pyspiel.load_game("merels", {"max_turns": 2}).new_initial_state().child(0).child(1)
    with pytest.raises(merels.IllegalMoveError, match="drawn at 2 turns") as caught:
        state.apply_action(2)
    assert (caught.value.code, state.history(), state.episode.turns) == ("game_over", [0, 1], 2)
    assert (state.is_terminal(), state.legal_actions(), state.returns()) == (True, [], [0, 0])


@pytest.mark.parametrize("name", ["nine_mens_morris", "python_tic_tac_toe", "merels"])
def test_openspiel_recalls_in_text_alone_as_its_own_games_do(name):
    game = pyspiel.load_game(name)
    state = game.new_initial_state().child(0).child(1)
    recall = make_observation(game, pyspiel.IIGObservationType(perfect_recall=True))
    assert (recall.tensor, recall.string_from(state, 0)) == (None, "0, 1")
    assert state.information_state_string(1) == "0, 1"
    private = pyspiel.IIGObservationType(public_info=False, perfect_recall=False)
    assert make_observation(game, private).string_from(state, 0) == ""
    with pytest.raises((ValueError, pyspiel.SpielError), match="parameter"):
        make_observation(game, params={"colour": "black"})
    if name != "nine_mens_morris":  # In C++ it raises.
        assert state.information_state_tensor(0) == []


def test_openspiel_trains_as_its_own_morris_does():
    names = "nine_mens_morris", "merels(rules=quiet_limit:0,max_turns=200)"
    theirs, ours = (rl_environment.Environment(pyspiel.load_game(name)) for name in names)
    chance, results = np.random.default_rng(1), set()
    for _ in range(30):
        expected, found = theirs.reset(), ours.reset()
        while not expected.last():
            assert (found.step_type, found.rewards) == (expected.step_type, expected.rewards)
            player = expected.current_player()
            legal = expected.observations["legal_actions"]
            assert (found.current_player(), found.observations["legal_actions"]) == (player, legal)
            action = [chance.choice(legal[player])]
            expected, found = theirs.step(action), ours.step(action)
        assert (found.last(), found.rewards) == (True, expected.rewards)
        results.add(tuple(found.rewards))
    assert len(results) == 3


def test_openspiel_writes_a_playthrough():
    text = generate_playthrough.playthrough("merels(rules=three)", [*MILL, 3])
    assert "Returns() = [1, -1]" in text
    assert "ObservationTensor(0)" in text
    assert "InformationStateTensor" not in text
