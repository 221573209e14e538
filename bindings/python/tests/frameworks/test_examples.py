"""A short training of each kind, run as a user runs it."""

import json
import runpy
import signal
import subprocess
import sys
from pathlib import Path

import pytest
import torch
from distributed import LocalCluster
from sb3_contrib import MaskablePPO

import merels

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
