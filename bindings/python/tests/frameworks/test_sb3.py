"""The vector environment, which needs PyTorch."""

import copy
import pickle

import gymnasium
import numpy as np
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.evaluation import evaluate_policy
from sb3_contrib.common.maskable.utils import get_action_masks
from stable_baselines3.common.vec_env import VecMonitor

from merels.sb3 import MillVecEnv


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


def test_the_docs_example_runs(run_examples):
    run_examples("docs/learning.md", with_torch=True)
