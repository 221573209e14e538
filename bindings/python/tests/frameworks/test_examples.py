"""A short training of each kind, run as a user runs it."""

import json
import subprocess
import sys
from pathlib import Path

from distributed import LocalCluster

EXAMPLES = Path(__file__).parents[4] / "examples"


def run(example, out, *arguments, rules="three"):
    command = [sys.executable, EXAMPLES / example, "--rules", rules, "--out", out, *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=600)


def train(example, out, *arguments):
    finished = run(example, out, *arguments)
    assert finished.returncode == 0, finished.stderr
    assert (out / "strength.png").read_bytes().startswith(b"\x89PNG")
    return json.loads((out / "report.json").read_text())


def test_alphazero_learns_and_goes_on_from_its_checkpoint_on_a_cluster(tmp_path):
    first = train("alphazero.py", tmp_path, "--minutes", "0.3", "--games", "40")
    untrained, trained = first["without_search"][0], first["without_search"][-1]
    assert trained["kept"] > untrained["kept"] + 0.1
    assert first["kept"] == min(phase["kept"] for phase in first["phases"].values()) > 0.8
    assert first["score_vs_greedy"] > 0.5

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


def test_ppo_learns_and_goes_on_from_its_checkpoint(tmp_path):
    report = train("ppo.py", tmp_path, "--minutes", "0.2")
    assert report["score_vs_random"] > 0.65
    assert 0 < report["kept"] < 1
    assert 0 < report["score_vs_greedy"] < 1
    again = train("ppo.py", tmp_path, "--minutes", "0.001")
    assert again["curve"][:10] == report["curve"]
    assert again["curve"][10]["score_vs_random"] > 0.65
