"""A short training of each kind, run as a user runs it."""

import json
import runpy
import subprocess
import sys
from pathlib import Path

import torch
from distributed import LocalCluster
from sb3_contrib import MaskablePPO

import merels

EXAMPLES = Path(__file__).parents[4] / "examples"


def run(example, out, *arguments, rules="three"):
    command = [sys.executable, EXAMPLES / example, "--rules", rules, "--out", out, *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=600)


def train(example, out, *arguments):
    finished = run(example, out, *arguments)
    assert finished.returncode == 0, finished.stderr
    assert (out / "strength.png").read_bytes().startswith(b"\x89PNG")
    return json.loads((out / "report.json").read_text())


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
    first = train("alphazero.py", tmp_path, "--minutes", "0.1", "--games", "10")
    trained = first["without_search"][-1]
    assert first["kept"] == min(phase["kept"] for phase in first["phases"].values())
    assert 0 < first["score_vs_greedy"] <= 1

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
    assert train("ppo.py", tmp_path, "--minutes", "0.001")["curve"][:10] == report["curve"]
    assert MaskablePPO.load(tmp_path / "model.zip").num_timesteps > steps > 0
    assert "is for the rules three" in run("ppo.py", tmp_path, rules="six").stderr
