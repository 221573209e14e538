"""Trains MaskablePPO against `random`. Run it again with the same --out to go on."""

import argparse
import contextlib
import io
import json
import os
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import torch
from matplotlib.figure import Figure
from sb3_contrib import MaskablePPO
from tqdm.auto import trange

import merels
from merels.sb3 import MillVecEnv

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--rules", type=merels.Rules, default="standard")
parser.add_argument("--minutes", type=float, default=5, help="of training, without measuring")
parser.add_argument("--out", type=Path, default=Path("runs/ppo"), metavar="DIR")
parser.add_argument("--tables", metavar="DIR", help="to grade rules with no published suite")
args = parser.parse_args()
rules, checkpoint, history = str(args.rules), args.out / "model.zip", args.out / "curve.json"
suite = merels.Suite.default(rules, args.tables and merels.Tables(args.tables, rules=rules))

args.out.mkdir(parents=True, exist_ok=True)
curve = json.loads(history.read_text()) if history.exists() else []
version = curve[-1].get("version", 1) if curve else 2  # A model keeps what it learned to see.
env = MillVecEnv(256, rules, opponent="random", max_turns=200, version=version)
shape = {"net_arch": [128, 128], "activation_fn": torch.nn.ReLU}
model = MaskablePPO("MlpPolicy", env, 1e-3, 32, 1024, 3, gamma=0.98, policy_kwargs=shape, seed=1)
if curve and curve[-1]["rules"] != rules:
    parser.error(f"{checkpoint} is for the rules {curve[-1]['rules']}")
model = MaskablePPO.load(checkpoint, env) if checkpoint.exists() else model


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[io.BufferedWriter]:
    """Writes beside `path` and then renames, so that a kill or a full disk leaves the old file."""
    draft = path.with_name(f"{path.name}.new")
    try:
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def network(observation: Any, mask: Any) -> tuple[Any, Any]:
    seen = model.policy.obs_to_tensor(observation)[0]
    priors = model.policy.get_distribution(seen, mask).distribution.probs
    return priors.detach().cpu(), model.policy.predict_values(seen).detach().clamp(-1, 1).cpu()


bot = merels.NetworkBot(network, version=version)
for _ in trange(10):
    until = time.monotonic() + args.minutes * 6
    while time.monotonic() < until:
        model.learn(256 * 32, reset_num_timesteps=False)
    marks: dict[str, Any] = {"minutes": args.minutes / 10 + (curve[-1]["minutes"] if curve else 0)}
    for opponent in "random", "greedy":
        score = merels.arena(bot, opponent, 400, rules=rules, threads=64)
        marks[f"score_vs_{opponent}"] = score.share
    kept = suite and merels.grade(bot, suite, progress=False).kept
    curve.append({**marks, "rules": rules, "version": version, "kept": kept})
    with replacing(checkpoint) as file:
        model.save(file)
    with replacing(history) as file:
        file.write(json.dumps(curve).encode())

axes = (figure := Figure((6.4, 3.6), layout="constrained")).add_subplot(title=f"{rules}: PPO")
for key in "score_vs_random", "score_vs_greedy", "kept":
    axes.plot([it["minutes"] for it in curve], [it[key] for it in curve], label=key)
axes.set(xlabel="Minutes of training", ylim=(0, 1.01))
axes.legend()
with replacing(args.out / "strength.png") as file:
    figure.savefig(file, format="png")
with replacing(args.out / "report.json") as file:
    file.write(json.dumps({**curve[-1], "curve": curve}, indent=2).encode())
print(curve[-1])
