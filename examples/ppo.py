"""Trains MaskablePPO against itself. Run it again with the same --out to go on."""

import argparse
import contextlib
import io
import json
import os
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
from matplotlib.figure import Figure
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from stable_baselines3.common.utils import FloatSchedule
from torch import Tensor, nn
from tqdm.auto import trange

import merels
from merels.sb3 import MillVecEnv

WIDTH, BLOCKS, LEARNING_RATE = 32, 3, 0.005
GAMES, STEPS = 256, 32
AGAINST_RANDOM = GAMES // 4  # These games give it wins to learn from while it is weak.


class Graph(nn.Module):
    """Each point hears from its neighbours, its lines and the whole board, by the same weights."""

    def __init__(self, board: merels.Board, features: int) -> None:
        super().__init__()
        edges = [[a in board.neighbours(b) for a in board.points] for b in board.points]
        lines = [[point in line for point in board.points] for line in board.lines]
        self.edges, self.lines = (nn.Buffer(torch.tensor(it).float()) for it in (edges, lines))
        self.layers = nn.ModuleList(nn.Linear(WIDTH, WIDTH) for _ in range(5 * BLOCKS))
        self.stem, self.policy = nn.Linear(features, WIDTH), nn.Linear(WIDTH, 1 + 8 + 8)
        self.value = nn.Sequential(nn.Linear(WIDTH, 64), nn.ReLU(), nn.Linear(64, 1), nn.Tanh())

    def forward(self, flat: Tensor) -> tuple[Tensor, Tensor]:
        """Gives the logits and the values."""
        points = self.stem(flat.unflatten(1, (len(self.edges), -1)).transpose(0, 1).contiguous())
        for at in range(0, len(self.layers), 5):
            own, near, line, board, out = self.layers[at : at + 5]
            said = line(torch.tensordot(self.lines, points, 1)).relu_()
            heard = own(points) + near(torch.tensordot(self.edges, points, 1))
            heard += torch.tensordot(self.lines.T, said, 1) + board(points.mean(0))
            points = points + out(heard.relu_())
        here, leaving, arriving = self.policy(points).transpose(0, 1).split([1, 8, 8], 2)
        logits = torch.cat([here.flatten(1), (leaving @ arriving.mT).flatten(1)], 1)
        return logits, self.value(points.mean(0))

    def forward_actor(self, flat: Tensor) -> Tensor:
        return self.forward(flat)[0]

    def forward_critic(self, flat: Tensor) -> Tensor:
        return self.forward(flat)[1]


class Policy(MaskableActorCriticPolicy):
    """The graph network, in place of SB3's dense layers and heads."""

    def _build(self, schedule: Any) -> None:
        self.mlp_extractor = Graph(merels.Board(self.net_arch[0]), self.observation_space.shape[1])
        self.action_net = self.value_net = nn.Identity()
        self.optimizer = torch.optim.Adam(self.parameters(), schedule(1), fused=True)


def network(model: MaskablePPO, observation: Any, mask: Any) -> tuple[Any, Any]:
    policy = model.policy
    with torch.no_grad():
        actor, critic = policy.mlp_extractor(policy.obs_to_tensor(observation)[0].flatten(1))
        logits = torch.where(torch.from_numpy(mask), policy.action_net(actor).cpu(), -torch.inf)
        return logits.softmax(1).numpy(), policy.value_net(critic).clamp(-1, 1).cpu()


def itself(model: MaskablePPO, observation: Any, mask: Any) -> Any:
    """Draws each action by the priors."""
    priors = network(model, observation, mask)[0]
    priors[mask] /= np.random.exponential(size=mask.sum())
    return priors.argmax(1)


def sight(curve: list[Any]) -> dict[str, Any]:
    """A model keeps what it learned to see."""
    latest = curve[-1] if curve else {"layout": "points", "version": 2}
    return {"layout": latest.get("layout", "flat"), "version": latest.get("version", 1)}


def load(out: str | Path) -> merels.NetworkBot:
    """The player that a training has left in `out`."""
    seen = sight(json.loads(Path(out, "curve.json").read_text()))
    return merels.NetworkBot(partial(network, MaskablePPO.load(Path(out, "model.zip"))), **seen)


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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", default="standard")
    parser.add_argument("--minutes", type=float, default=10, help="of training, without measuring")
    parser.add_argument("--out", type=Path, default=Path("runs/ppo"), metavar="DIR")
    parser.add_argument("--tables", metavar="DIR", help="to grade rules with no published suite")
    args = parser.parse_args()
    checkpoint, history = args.out / "model.zip", args.out / "curve.json"
    try:
        rules = str(merels.Rules(args.rules))
        suite = merels.Suite.default(rules, args.tables and merels.Tables(args.tables, rules=rules))
    except merels.MerelsError as error:
        parser.error(str(error))

    args.out.mkdir(parents=True, exist_ok=True)
    curve = json.loads(history.read_text()) if history.exists() else []
    if curve and curve[-1]["rules"] != rules:
        parser.error(f"{checkpoint} is for the rules {curve[-1]['rules']}")
    seen = sight(curve)
    env = MillVecEnv(GAMES, rules, opponent="random", max_turns=120, **seen)
    torch.distributions.Distribution.set_default_validate_args(False)  # Those checks are slow.
    if checkpoint.exists():
        model = MaskablePPO.load(checkpoint, env)
    else:
        options = {"gamma": 0.98, "gae_lambda": 0.9, "ent_coef": 0.01, "seed": 1}
        shape = {"net_arch": [merels.Rules(rules).board]}
        model = MaskablePPO(
            Policy, env, LEARNING_RATE, STEPS, 256, 1, policy_kwargs=shape, **options
        )
    env.set_attr("opponent", partial(itself, model), range(AGAINST_RANDOM, GAMES))

    bot = merels.NetworkBot(partial(network, model), **seen)
    for tenth in trange(10):
        began = time.monotonic()
        model.lr_schedule = FloatSchedule(model.learning_rate * min(1, (10 - tenth) / 7))
        while (spent := (time.monotonic() - began) / 60) < args.minutes / 10:
            model.learn(GAMES * STEPS, reset_num_timesteps=False)
        marks: dict[str, Any] = {"minutes": spent + (curve[-1]["minutes"] if curve else 0)}
        for opponent in "random", "greedy":
            score = merels.arena(bot, opponent, 400, rules=rules, threads=64)
            marks[f"score_vs_{opponent}"] = score.share
        kept = suite and merels.grade(bot, suite, progress=False).kept
        curve.append({**marks, **seen, "rules": rules, "kept": kept})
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


if __name__ == "__main__":
    main()
