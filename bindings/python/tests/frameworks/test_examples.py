"""A short training of each kind, run as a user runs it."""

import json
import lzma
import runpy
import signal
import subprocess
import sys
from pathlib import Path

import jax
import numpy as np
import pytest
import torch
from distributed import LocalCluster
from sb3_contrib import MaskablePPO

import merels
from merels.sb3 import MillVecEnv

EXAMPLES = Path(__file__).parents[4] / "examples"

# Runs a script with a disk that fills up, or kills it, ten bytes into the file that is named.
CUT_SHORT = """
import os, resource, runpy, signal, sys

name, is_killed = sys.argv.pop(1), sys.argv.pop(1) == "kill"

def on_open(event, arguments):
    if event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR) and name in str(arguments[0]):
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL if is_killed else signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_FSIZE, (10, 10))

sys.addaudithook(on_open)
del sys.argv[0]
runpy.run_path(sys.argv[0], run_name="__main__")
"""


def run(example, out, *arguments, rules="three", python=()):
    command = [
        sys.executable,
        *python,
        EXAMPLES / example,
        "--rules",
        rules,
        "--out",
        out,
        *arguments,
    ]
    return subprocess.run(command, capture_output=True, text=True, timeout=600)


def train(example, out, *arguments):
    finished = run(example, out, *arguments)
    assert finished.returncode == 0, finished.stderr
    assert (out / "strength.png").read_bytes().startswith(b"\x89PNG")
    return json.loads((out / "report.json").read_text())


def kept_by_the_loaded(example, out):
    bot = runpy.run_path(EXAMPLES / example)["load"](out)
    return pytest.approx(merels.grade(bot, merels.Suite.published("three")).kept, abs=0.01)


def test_alphazero_learns():
    """By a fixed amount of work, so that a slow machine gets as far as a fast one."""
    example, suite = runpy.run_path(EXAMPLES / "alphazero.py"), merels.Suite.published("three")
    torch.manual_seed(1)
    trainer, judge = example["Trainer"](merels.Encoder("three", "points")), example["Judge"]
    assert merels.grade(judge(trainer.net).bot(None), suite).kept < 0.6
    options = {"rules": "three", "layout": "points", "random_turns": 12, "max_turns": 20}
    for seed in range(10):
        trainer.remember(merels.self_play(judge(trainer.net), 128, seed=seed, **options))
        for _ in range(30):
            trainer.learn(pace=1)
    assert merels.grade(judge(trainer.net).bot(None), suite).kept > 0.75


def test_alphazero_reports_and_goes_on_from_its_checkpoint_on_a_cluster(tmp_path):
    first = train(
        "alphazero.py", tmp_path, "--minutes", "0.1", "--games", "10", "--tables", "three"
    )
    assert 0 < first["conversion"] <= 1 and {"beaten_by_white", "beaten_by_black"} < set(first)
    trained = first["without_search"][-1]
    assert first["kept"] == min(phase["kept"] for phase in first["phases"].values())
    assert 0 < first["score_vs_greedy"] <= 1
    assert kept_by_the_loaded("alphazero.py", tmp_path) == first["kept"]

    local = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **local) as cluster:
        options = "--minutes", "0.1", "--games", "4", "--dask", cluster.scheduler_address
        curve = train("alphazero.py", tmp_path, *options)["without_search"]
        assert cluster.scheduler.n_tasks >= 2
    earlier = len(first["without_search"])
    assert curve[:earlier] == first["without_search"]
    assert (curve[earlier]["kept"], curve[earlier]["steps"]) == (trained["kept"], trained["steps"])
    assert curve[-1]["steps"] > trained["steps"]

    refused = run("alphazero.py", tmp_path, rules="six")
    assert "is for the rules three, not six" in refused.stderr


def test_ppo_reports_and_goes_on_from_its_checkpoint(tmp_path):
    report = train("ppo.py", tmp_path, "--minutes", "0.001")
    steps = MaskablePPO.load(tmp_path / "model.zip").num_timesteps
    assert all(0 < report[key] < 1 for key in ("kept", "score_vs_random", "score_vs_greedy"))
    assert kept_by_the_loaded("ppo.py", tmp_path) == report["kept"]
    assert report["minutes"] > 0.002  # Each tenth runs over its time, and that is counted.
    assert train("ppo.py", tmp_path, "--minutes", "0.001")["curve"][:10] == report["curve"]
    assert MaskablePPO.load(tmp_path / "model.zip").num_timesteps > steps > 0
    assert "is for the rules three" in run("ppo.py", tmp_path, rules="six").stderr


def test_alphazero_goes_on_from_a_checkpoint_of_the_first_release(tmp_path, testdata):
    checkpoint = tmp_path / "checkpoint.pt"
    checkpoint.write_bytes(lzma.decompress((testdata / "alphazero-v1.pt.xz").read_bytes()))
    before = json.loads(json.dumps(torch.load(checkpoint)["curve"]))  # As a report has it.
    curve = train("alphazero.py", tmp_path, "--minutes", "0.03", "--games", "2")["without_search"]
    assert curve[: len(before)] == before
    assert curve[len(before)]["kept"] == pytest.approx(before[-1]["kept"], abs=0.01)
    assert curve[-1]["steps"] > before[-1]["steps"] > 0


def test_ppo_goes_on_from_a_dense_model_of_the_first_release(tmp_path):
    shape = {"net_arch": [128, 128], "activation_fn": torch.nn.ReLU}
    model = MaskablePPO("MlpPolicy", MillVecEnv(256, "three"), 1e-3, 32, 1024, policy_kwargs=shape)
    model.save(tmp_path / "model.zip")
    marks = dict.fromkeys(["minutes", "score_vs_random", "score_vs_greedy", "kept"], 0.5)
    (tmp_path / "curve.json").write_text(json.dumps([{**marks, "rules": "three"}]))
    assert len(train("ppo.py", tmp_path, "--minutes", "0.001")["curve"]) == 11
    model = MaskablePPO.load(tmp_path / "model.zip")
    assert model.num_timesteps > 0 and model.policy.net_arch == [128, 128]


def test_in_jax_the_value_keeps_its_sign_across_a_capture():
    example = runpy.run_path(EXAMPLES / "alphazero_jax.py")
    start = merels.State("six", "WW./.../...W/B.B/.B. w 0 0 0")
    mill, quiet = start.action_id("f4-f6"), start.action_id("b6-b4")
    states = example["env"].from_merels([start, start, start.apply(mill)])
    actions = np.array([mill, quiet, start.action_id("xc3")])
    _, rewards, discounts = jax.jit(example["advance"])(states, actions)
    assert (rewards.tolist(), discounts.tolist()) == ([0, 0, 1], [1, -1, 0])

    # With a network that knows nothing, only the search can see that the mill wins.
    blank = jax.tree.map(np.zeros_like, example["new_weights"](key := jax.random.key(1)))
    found = jax.jit(example["search"], static_argnums=3)(blank, key, states, 48)
    assert found.action[:2].tolist() == [mill, mill]
    assert found.search_tree.summary().qvalues[0, mill] > 0.5


def test_alphazero_in_jax_goes_on_from_its_weights_and_is_graded(tmp_path):
    example = runpy.run_path(EXAMPLES / "alphazero_jax.py")
    before = example["new_weights"](jax.random.key(7))
    np.savez(tmp_path / "weights.npz", **before)
    options = "--out", tmp_path, "--minutes", "0.01", "--simulations", "0"
    command = [sys.executable, EXAMPLES / "alphazero_jax.py", *options]
    finished = subprocess.run(command, capture_output=True, text=True, timeout=600)
    assert finished.returncode == 0, finished.stderr
    assert "Suite six-v1" in finished.stdout and "Beaten" in finished.stdout
    change = np.abs(np.load(tmp_path / "weights.npz")["out0"] - before["out0"]).mean()
    assert 0 < change < np.abs(before["out0"]).mean() / 2


@pytest.mark.parametrize(
    ("example", "options", "names"),
    [
        ("alphazero.py", ["--games", "2"], ["checkpoint.pt", "strength.png", "report.json"]),
        ("ppo.py", [], ["model.zip", "curve.json", "strength.png", "report.json"]),
    ],
)
def test_a_kill_or_a_full_disk_leaves_the_earlier_file(example, options, names, tmp_path):
    options = ["--minutes", "0", *options]
    train(example, tmp_path, *options)
    for name, mishap in [*((name, "kill") for name in names), (names[0], "full")]:
        before = (tmp_path / name).read_bytes()
        failed = run(example, tmp_path, *options, python=["-c", CUT_SHORT, name, mishap])
        assert failed.returncode == (-signal.SIGXFSZ if mishap == "kill" else 1), failed.stderr
        assert (tmp_path / name).read_bytes() == before, name
    train(example, tmp_path, *options)
    assert sorted(path.name for path in tmp_path.iterdir()) == sorted(names)
