"""The vector environment, which needs PyTorch."""

import copy
import pickle

import gymnasium
import numpy as np
import pytest
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.callbacks import MaskableEvalCallback
from sb3_contrib.common.maskable.evaluation import evaluate_policy
from sb3_contrib.common.maskable.utils import get_action_masks
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.env_checker import check_env
from stable_baselines3.common.vec_env import DummyVecEnv, VecMonitor, VecNormalize

import merels
from merels.gymnasium import MillEnv
from merels.sb3 import MillVecEnv

SIDES = ["white", "black", "black", "white"]


def dummy(n, rules=None, **options):
    return DummyVecEnv([lambda: MillEnv(rules, **options)] * n)


@pytest.fixture(params=[dummy, MillVecEnv])
def make(request):
    """A test that takes this holds SB3's own vector environment to the same values."""
    return request.param


def step_first_legal(env):
    return env.step(get_action_masks(env).argmax(axis=1))


def players(infos):
    return [info["player"] for info in infos]


def test_maskable_ppo_learns_to_beat_random():
    env = VecMonitor(MillVecEnv(32, "three", opponent="random"))
    model = MaskablePPO("MlpPolicy", env, n_steps=64, batch_size=256, learning_rate=1e-3, seed=1)
    model.learn(60_000)
    mean_reward, _ = evaluate_policy(model, env, n_eval_episodes=320)
    assert mean_reward > 0.5


def test_maskable_ppo_takes_the_single_environment_too():
    env = gymnasium.make("merels.gymnasium:Mill-v0", rules="six")
    model = MaskablePPO("MlpPolicy", env, n_steps=128, seed=1).learn(512)
    assert min(episode["l"] for episode in model.ep_info_buffer) >= 5


def test_it_keeps_its_games_renders_and_reports_endings():
    env = MillVecEnv(4, "six", seed=1, max_turns=6, render_mode="rgb_array")
    env.reset()
    env.step(get_action_masks(env).argmax(axis=1))
    futures = []
    for twin in copy.copy(env), pickle.loads(pickle.dumps(env)), env:
        futures.append([twin.step(get_action_masks(twin).argmax(axis=1))[0] for _ in range(5)])
    np.testing.assert_array_equal(futures[:-1], futures[1:])
    while not (step := env.step(get_action_masks(env).argmax(axis=1)))[2][0]:
        pass
    assert step[3][0]["TimeLimit.truncated"]
    assert step[3][0]["terminal_observation"][:32].sum() >= 4
    assert env.render().shape == (768, 768, 3)
    assert "In hand" in env.render("ansi")


@pytest.mark.parametrize("max_turns", [None, 7])
def test_a_step_reports_what_a_dummy_vec_env_would(max_turns):
    """The two draw on other generators, so our opponent repeats the moves of their bot."""
    replies = []

    class Noted(MillEnv):
        def reset(self, **arguments):
            self.side = "black" if self.side == "white" else "white"
            result = super().reset(**arguments)
            self.note(merels.State("three"))
            return result

        def step(self, action):
            before = self.episode.state.apply(action)
            result = super().step(action)
            self.note(before)
            return result

        def note(self, before):
            after = self.episode.state.position
            if before != self.episode.state:
                moves = before.position.legal_moves()
                move = next(it for it in moves if before.position.after(it) == after)
                replies.extend(before.move_to_actions(move))

    theirs = DummyVecEnv([lambda: Noted("three", max_turns=max_turns)])
    ours = MillVecEnv(1, "three", max_turns=max_turns, opponent=lambda *_: [replies.pop(0)])
    theirs, ours = (VecMonitor(env, info_keywords=("player",)) for env in (theirs, ours))
    theirs.seed(1)
    np.testing.assert_array_equal(theirs.reset(), ours.reset())
    endings = set()
    for _ in range(400):
        np.testing.assert_array_equal(get_action_masks(ours), get_action_masks(theirs))
        np.testing.assert_equal(ours.unwrapped.reset_infos, theirs.unwrapped.reset_infos)
        expected, found = step_first_legal(theirs), step_first_legal(ours)
        for info in found[3][0], expected[3][0]:
            info.get("episode", {}).pop("t", None)
        np.testing.assert_equal(found, expected)
        assert [it.dtype for it in found[:3]] == [it.dtype for it in expected[:3]]
        if found[2][0]:
            endings.add((found[1][0], info["player"], info["TimeLimit.truncated"]))
    assert endings >= {(1, 0, False), (-1, 1, False)}
    assert ((0, 0, True) in endings) == (max_turns is not None)


def test_options_and_seeds_hold_for_the_next_reset(make):
    env = make(4)
    env.set_options({"side": "black"})
    assert (env.reset()[:, :48].sum(axis=1).tolist(), players(env.reset_infos)) == (
        [1] * 4,
        [1] * 4,
    )
    env.set_options([{"side": side} for side in SIDES])
    env.reset()
    assert players(env.reset_infos) == players(step_first_legal(env)[3]) == [0, 1, 1, 0]

    assert env.seed(5) == [5, 6, 7, 8]
    first, second = env.reset(), env.reset()
    env.seed(5)
    np.testing.assert_array_equal(env.reset(), first)
    assert not np.array_equal(first, second)

    with pytest.raises(merels.MerelsError, match="unknown option 'colour'"):
        env.set_options({"colour": "black"})
        env.reset()


def test_attributes_and_methods_go_to_the_games_named(make):
    env = VecMonitor(make(4, "six", render_mode="ansi", max_turns=50))
    env.reset()
    env.set_attr("opponent", "greedy", indices=[1, -1])
    env.env_method("set_wrapper_attr", "opponent", "level:1", indices=0)
    assert env.get_attr("opponent") == ["level:1", "greedy", "random", "greedy"]
    assert env.env_method("get_wrapper_attr", "opponent", indices=[2, 0]) == ["random", "level:1"]
    assert env.get_attr("max_turns", 1) + env.get_attr("rules", 1) == [50, merels.Rules("six")]
    assert env.get_attr("action_space", 1) == [env.action_space]

    env.set_attr("mine", 7, indices=2)
    assert (env.get_attr("mine", 2), env.has_attr("mine")) == ([7], False)
    assert (env.has_attr("action_masks"), env.has_attr("step_wait")) == (True, False)
    with pytest.raises(AttributeError):
        env.env_method("nothing")
    with pytest.raises(IndexError):
        env.set_attr("opponent", "random", indices=[0, 4])
    with pytest.raises((AttributeError, merels.MerelsError), match="max_turns"):
        env.set_attr("max_turns", 3)
    assert env.get_attr("opponent", 0) == ["level:1"]

    step_first_legal(env)
    before = env.env_method("render")
    [(observation, info)] = env.env_method("reset", options={"side": "white"}, indices=1)
    after = env.env_method("render")
    assert [old == new for old, new in zip(before, after, strict=True)] == [True, False, True, True]
    np.testing.assert_array_equal(observation, merels.State("six").observation())
    np.testing.assert_array_equal(info["action_mask"], env.env_method("action_masks", indices=1)[0])
    np.testing.assert_array_equal(info["action_mask"], env.get_attr("action_masks")[1]())


def test_the_opponent_that_is_set_is_the_one_that_plays():
    env = MillVecEnv(4, opponent=lambda observation, mask: mask.argmax(axis=1))
    env.set_attr("opponent", lambda observation, mask: [23] * len(mask), indices=[0, 3])
    env.set_options({"side": "black"})
    assert env.reset()[:, 24:48].argmax(axis=1).tolist() == [23, 0, 0, 23]
    env.opponent = "greedy"
    assert env.batch.opponent == "greedy"


def test_what_a_batch_cannot_do_is_refused():
    env = MillVecEnv(2)
    for call, message in [
        (lambda: env.set_attr("side", "black"), "side cannot be set"),
        (lambda: env.set_attr("action_masks", None), "action_masks cannot be set"),
        (lambda: env.set_attr("opponent", None), "needs an opponent"),
        (lambda: env.set_options([{}]), "has 1 elements, but needs 2"),
        (lambda: env.set_options({"side": "red"}), "expected white or black"),
        (lambda: env.env_method("step", 0), "step together"),
    ]:
        with pytest.raises(merels.MerelsError, match=message):
            call()
    assert env.get_attr("opponent") == ["random"] * 2
    env.batch.opponent = None
    with pytest.raises(merels.MerelsError, match="needs an opponent"):
        env.step(env.batch.random_actions())


def test_its_batch_may_be_used_directly():
    env = MillVecEnv(2, "three")
    env.reset()
    about_to_win = merels.State("three", "WW./BB./... w 1 1 0")
    expected = env.batch.set_states([about_to_win] * 2).action_mask
    np.testing.assert_array_equal(get_action_masks(env), expected)
    expected = env.batch.step([2, 2]).action_mask
    np.testing.assert_array_equal(env.action_masks(), expected)
    _, rewards, dones, infos = env.step(np.array([3, 3]))
    assert (rewards.tolist(), dones.tolist(), players(infos)) == ([1, 1], [True, True], [0, 0])


def test_resetting_one_game_moves_in_no_other():
    env = MillVecEnv(2)
    env.batch.set_states([merels.State()] * 2)
    env.env_method("reset", options={"side": "black"}, indices=0)
    assert [state.player for state in env.batch.get_states()] == [1, 0]


@pytest.mark.parametrize("layout", ["flat", "points", "planes"])
def test_bytes_reach_the_network_as_they_are(make, layout):
    env = make(2, layout=layout, dtype="uint8")
    model = MaskablePPO("MlpPolicy", env, n_steps=8, batch_size=16)
    observation = env.reset()
    features = model.policy.extract_features(model.policy.obs_to_tensor(observation)[0])
    assert model.get_env() is env
    np.testing.assert_array_equal(features, observation.reshape(2, -1))


def test_the_single_environment_passes_the_checker_and_warns_of_unmasked_play():
    with pytest.warns(UserWarning, match="forfeited"):
        check_env(MillEnv())


class Curriculum(BaseCallback):
    def _on_step(self):
        if self.n_calls == 20:
            self.training_env.set_attr("opponent", "greedy")
        return not any(info["illegal"] for info in self.locals["infos"])


def test_a_training_with_wrappers_and_callbacks_is_saved_and_goes_on(make, tmp_path):
    env, judged = (VecNormalize(VecMonitor(make(4, "three", max_turns=20))) for _ in range(2))
    evaluation = MaskableEvalCallback(judged, n_eval_episodes=8, eval_freq=32, verbose=0)
    model = MaskablePPO("MlpPolicy", env, n_steps=32, seed=1).learn(256, [Curriculum(), evaluation])
    assert (model.num_timesteps, env.get_attr("opponent")) == (256, ["greedy"] * 4)
    assert -1 <= evaluation.last_mean_reward <= 1
    assert {episode["r"] for episode in model.ep_info_buffer} <= {-1, 0, 1}

    model.save(tmp_path / "model")
    env.save(tmp_path / "scales")
    again = VecNormalize.load(tmp_path / "scales", VecMonitor(make(2, "three", max_turns=20)))
    loaded = MaskablePPO.load(tmp_path / "model", again)
    seen, masks = again.reset(), get_action_masks(again)
    chosen = [it.predict(seen, action_masks=masks, deterministic=True)[0] for it in (model, loaded)]
    np.testing.assert_array_equal(*chosen)
    assert loaded.learn(64, reset_num_timesteps=False).num_timesteps == 320


def test_the_docs_example_runs(run_examples):
    run_examples()
