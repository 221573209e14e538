"""Self-play and matches on a cluster of processes."""

import os
import signal

import numpy as np
import pytest
from distributed import Client, LocalCluster

import merels

LOCAL = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}


@pytest.fixture(scope="module")
def client():
    with LocalCluster(n_workers=2, **LOCAL) as cluster, Client(cluster) as client:
        yield client


def favouring(weights, fuse=None):
    """A network. With a `fuse`, the first worker that calls it for the 30th time is killed."""
    calls = []

    def network(observation, mask):
        calls.append(None)
        if fuse and len(calls) == 30:
            try:
                fuse.touch(exist_ok=False)
            except FileExistsError:
                pass
            else:
                os.kill(os.getpid(), signal.SIGKILL)
        return mask * weights, observation[:, :16].mean(1) - observation[:, 16:32].mean(1)

    return network


def test_new_weights_reach_the_workers(client):
    weights = np.full(272, 1e-9)
    network, options = favouring(weights), {"rules": "six", "seed": 1, "batch": 2, "max_turns": 1}
    for point in 3, 7:
        weights[point] = point**9
        samples = merels.self_play(network, 8, None, executor=client.get_executor(), **options)
        assert samples.action.tolist() == [point] * 8


def test_a_killed_workers_games_are_played_again_and_count_once(client, tmp_path):
    options, fuse = {"rules": "six", "seed": 1, "batch": 4}, tmp_path / "blown"
    here = merels.self_play(favouring(1), 24, **options)
    there = merels.self_play(favouring(1, fuse), 24, executor=client.get_executor(), **options)
    assert fuse.exists()
    assert (len(there.outcomes), there.outcomes) == (24, here.outcomes)
    for name in "game", "action", "observation", "policy", "value":
        assert np.array_equal(getattr(there, name), getattr(here, name))


def test_so_are_those_of_a_match(client, tmp_path):
    def match(fuse=None, **options):
        bot, records = merels.NetworkBot(favouring(1, fuse), merels.Gumbel(8)), []
        options |= {"rules": "six", "seed": 1, "on_game": records.append}
        return str(merels.arena(bot, "greedy", 40, **options)), records

    assert match(tmp_path / "blown", executor=client.get_executor()) == match()
    assert (tmp_path / "blown").exists()


def test_errors_come_back_from_a_worker(client):
    with pytest.raises(ZeroDivisionError):
        merels.self_play(lambda *batch: 1 / 0, executor=client.get_executor())
    with pytest.raises(merels.MerelsError, match="NaN"):
        merels.self_play(favouring(np.nan), executor=client.get_executor())
    with pytest.raises(TypeError, match="get_executor"):
        merels.self_play(favouring(1), executor=client)
