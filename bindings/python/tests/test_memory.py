"""Large requests under a cap on memory, each in a process of its own."""

import subprocess
import sys

import pytest

import merels

# The work is tried with more and more memory, so that it runs out at a different place each time.
CAPPED = """
import copy, itertools, resource
import numpy as np
from merels import *

def no_idea(observation, mask):
    return mask, observation[:, 0]

def play(games, rules, steps=8, **options):
    env = BatchEnv(games, rules, 1, dtype="uint8", **options)
    out = env.reset()
    for _ in range(steps):
        env.step(env.random_actions(), out=out)
    return env.finished(), env.set_states(env.get_states())

def first_legal(observation, mask):
    return mask.argmax(axis=1)

with open("/proc/self/statm") as statm:
    used = int(statm.read().split()[0]) * resource.getpagesize()
for megabytes in 2, 5, 8, 12, 17, 23, 30, 40, 55, 75, 100:
    _, most = resource.getrlimit(resource.RLIMIT_AS)
    resource.setrlimit(resource.RLIMIT_AS, (used + (megabytes << 20), most))
    try:
        {work}
    except MerelsError as error:
        print(error.code)
play(64, "six", opponent="greedy")
print("goes_on")
"""


@pytest.mark.skipif(sys.platform != "linux", reason="other systems do not enforce the cap")
@pytest.mark.parametrize(
    "work",
    [
        "BatchEnv(2**20, 'six')",
        "BatchEnv(2**17).reset()",
        "play(60_000, 'three,repetition=0', max_turns=2)",
        "play(60_000, 'three,repetition=0', max_turns=2, threads=2)",
        "play(6_000, 'six', steps=60)",
        "play(6_000, 'three', opponent=first_legal)",
        "play(6_000, 'three', opponent='random')",
        "copy.copy(BatchEnv(10_000, 'three'))",
        "self_play(no_idea, 2**32 - 1, None, rules='three', max_turns=2)",
        "self_play(no_idea, 2**16, None, batch=2**16)",
        "self_play(no_idea, 4_000, Gumbel(2), rules='six', batch=2_000, max_turns=6)",
        "NetworkBot(no_idea, Puct(2**16)).decide([State()] * 256)",
        "NetworkBot(no_idea).decide([State('six')] * 30_000)",
        "States.concatenate([States([State()] * 1024)] * 1024)[::-1].action_mask()",
        "rollouts(itertools.repeat(State()), 1)",
        "Encoder().encode(itertools.repeat(State()))",
        "Encoder(layout='planes').encode([State()] * 100_000)",
        "Encoder().action_masks([State()] * 100_000)",
    ],
)
def test_a_lack_of_memory_is_an_error(work):
    command = [sys.executable, "-c", CAPPED.format(work=work)]
    finished = subprocess.run(command, capture_output=True, text=True)
    assert finished.returncode == 0, finished.stderr
    *codes, last = finished.stdout.split()
    assert (set(codes), last) == ({"out_of_memory"}, "goes_on")


def test_a_users_own_memory_error_comes_through():
    def greedy_for_memory(observation, mask):
        raise MemoryError("mine")

    with pytest.raises(MemoryError, match="mine"):
        merels.self_play(greedy_for_memory)
    with pytest.raises(MemoryError, match="mine"):
        merels.BatchEnv(2, opponent=greedy_for_memory).reset()
