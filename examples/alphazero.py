"""Trains a player from nothing by self-play. Run it again with the same --out to go on."""

import argparse
import contextlib
import copy
import io
import json
import os
import time
from collections.abc import Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from pathlib import Path
from typing import Any

import torch
from matplotlib.figure import Figure
from numpy.typing import NDArray
from torch import Tensor, nn
from tqdm.auto import tqdm

import merels

Marks = dict[str, Any]

WIDTH, BLOCKS = 48, 4
# From so many steps on, each search is the one that teaches the most for its cost.
SEARCHES = {
    0: merels.Gumbel(4, scale=2),
    200_000: merels.Gumbel(12, considered=6, scale=1.5),
    500_000: merels.Gumbel(28, considered=8, scale=1.5),
}
PLAYING = merels.Gumbel(64, considered=8, scale=1.5)
BATCH = 128  # How many games a worker plays at once.
# Games are short, but half go on from an earlier one's state, so that many reach a result.
RANDOM_TURNS, MAX_TURNS, RESUMED = 6, 16, 0.5
MEMORY, REUSE = 100_000, (2, 8)  # How many steps are kept, and how often each is learned from.
MINIBATCH, LEARNING_RATES = 512, (0.006, 0.003)
TRUST = 0.8  # How far a step's value is taken from the next step, rather than its own search.
DISCOUNT = 0.995  # A later win is worth less, or nothing would make it finish one.


def best_device() -> str:
    return "cuda" if torch.cuda.is_available() else "mps" if torch.mps.is_available() else "cpu"


class Block(nn.Module):
    """Each point hears from its neighbours, its lines and the whole board."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.line, self.board, self.out = (nn.Linear(width, width) for _ in range(3))
        self.point = nn.Linear(3 * width, width)

    def forward(self, points: Tensor, edges: Tensor, lines: Tensor) -> Tensor:
        def gather(links: Tensor, nodes: Tensor) -> Tensor:
            return (links @ nodes.view(links.shape[1], -1)).view(-1, nodes.shape[1])

        # Weighing each part before it is gathered is twice as fast as joining them first.
        nodes, (own, near, lined) = points.flatten(0, 1), self.point.weight.T.chunk(3)
        heard = gather(lines.T, self.line(gather(lines, nodes)).relu_() @ lined)
        heard = torch.addmm(heard, gather(edges, nodes), near).addmm_(nodes, own).view_as(points)
        return points + self.out((heard + (self.board(points.mean(0)) + self.point.bias)).relu_())


class Net(nn.Module):
    """A graph network, which shares its weights between the points, and so knows symmetry."""

    def __init__(self, encoder: merels.Encoder, width: int = WIDTH) -> None:
        super().__init__()
        board, self.version = merels.Board(encoder.rules.board), encoder.version
        edges = [[a in board.neighbours(b) for a in board.points] for b in board.points]
        lines = [[point in line for point in board.points] for line in board.lines]
        self.edges, self.lines = (nn.Buffer(torch.tensor(it).float()) for it in (edges, lines))
        self.stem = nn.Linear(encoder.shape[1], width)
        self.blocks = nn.ModuleList(Block(width) for _ in range(BLOCKS))
        self.policy = nn.Linear(width, 1 + 8 + 8)
        self.value = nn.Sequential(nn.Linear(2 * width, 64), nn.ReLU(), nn.Linear(64, 1))

    def forward(self, observation: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        points = self.stem(observation.transpose(0, 1).contiguous())  # Points, states, features.
        for block in self.blocks:
            points = block(points, self.edges, self.lines)
        here, leaving, arriving = self.policy(points).transpose(0, 1).split([1, 8, 8], 2)
        logits = torch.cat([here.flatten(1), (leaving @ arriving.mT).flatten(1)], 1)
        value = self.value(torch.cat([points.mean(0), points.amax(0)], 1))
        return torch.where(mask, logits, -1e4), value.flatten().tanh()


class Judge:
    """The function that merels calls. It holds a copy of the weights, which travels with it."""

    def __init__(self, net: Net) -> None:
        self.net, self.device = copy.deepcopy(net).cpu().requires_grad_(False), ""

    def __call__(self, observation: NDArray[Any], mask: NDArray[Any]) -> tuple[Any, Any]:
        if not self.device:  # A worker may have other hardware than the trainer.
            self.net, self.device = self.net.to(best_device()), best_device()
        inputs = (torch.from_numpy(array).to(self.device) for array in (observation, mask))
        logits, values = self.net(*inputs)
        return logits.softmax(1).cpu().numpy(), values.cpu().numpy()

    def bot(self, search: merels.Gumbel | None) -> merels.NetworkBot:
        return merels.NetworkBot(self, search, layout="points", version=self.net.version)


class Trainer(nn.Module):
    """The network, its optimisers, and the latest steps of self-play."""

    def __init__(self, encoder: merels.Encoder, width: int = WIDTH) -> None:
        super().__init__()
        self.net = Net(encoder, width).to(best_device())
        inner = [it for it in self.net.blocks.parameters() if it.ndim == 2]
        others = [it for it in self.net.parameters() if not any(it is own for own in inner)]
        self.optimisers = torch.optim.Muon(inner, weight_decay=0.01), torch.optim.AdamW(others)
        self.observations = nn.Buffer(torch.zeros(MEMORY, *encoder.shape))
        self.policies = nn.Buffer(torch.zeros(MEMORY, encoder.action_count).half())  # -1: illegal.
        self.values, self.steps = nn.Buffer(torch.zeros(MEMORY)), nn.Buffer(torch.tensor(0))

    def remember(self, samples: merels.Samples) -> None:
        # A blend of each search's value with what followed is less noisy than the result alone.
        side = 1 - 2 * samples.player  # Players do not alternate, so blend as White sees it.
        values, searched = (side * samples.value).tolist(), (side * samples.search_value).tolist()
        goes_on = [*(samples.game[1:] == samples.game[:-1]).tolist(), False]
        for at in reversed(range(len(samples))):
            values[at] = DISCOUNT * (TRUST * values[at + goes_on[at]] + (1 - TRUST) * searched[at])
        rows = (self.steps + torch.arange(len(samples)))[-MEMORY:] % MEMORY
        news = samples.observation, samples.policy - ~samples.action_mask, side * values
        for memory, new in zip((self.observations, self.policies, self.values), news, strict=True):
            memory[rows] = torch.from_numpy(new[-MEMORY:]).to(memory.dtype)
        self.steps.add_(len(samples))

    def learn(self, pace: float) -> None:
        rows = torch.randint(min(int(self.steps), MEMORY), (MINIBATCH,))
        steps = self.observations[rows], self.policies[rows].float(), self.values[rows]
        seen, policy, value = (it.to(best_device()) for it in steps)
        logits, guess = self.net(seen, policy >= 0)
        policy_loss = nn.functional.cross_entropy(logits, policy.relu())
        self.net.zero_grad()
        (policy_loss + 3 * nn.functional.mse_loss(guess, value)).backward()
        nn.utils.clip_grad_norm_(self.net.parameters(), 2.0)
        for optimiser, rate in zip(self.optimisers, LEARNING_RATES, strict=True):
            optimiser.param_groups[0]["lr"] = rate * pace
            optimiser.step()


def reopen(checkpoint: Path) -> tuple[Trainer, Marks]:
    """A network keeps its size, and what it learned to see."""
    saved = torch.load(checkpoint, "cpu")
    encoder = merels.Encoder(saved["rules"], "points", version=saved.get("version", 1))
    trainer = Trainer(encoder, width=len(saved["states"][0]["net.stem.bias"]))
    for part, state in zip((trainer, *trainer.optimisers), saved["states"], strict=True):
        part.load_state_dict(state)
    return trainer, saved


def load(out: str | Path, search: merels.Gumbel | None = PLAYING) -> merels.NetworkBot:
    """The player that a training has left in `out`."""
    return Judge(reopen(Path(out, "checkpoint.pt"))[0].net).bot(search)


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


def measure(bot: merels.NetworkBot, rules: str, suite: merels.Suite | None, games: int) -> Marks:
    score = merels.arena(bot, "greedy", games, rules=rules, seed=1, threads=64, progress=False)
    grade = merels.grade(bot, suite, progress=False) if suite else None
    phases = {name: vars(marks) for name, marks in grade.phases.items()} if grade else {}
    return {"kept": grade and grade.kept, "score_vs_greedy": score.share, "phases": phases}


def plot(curve: list[Marks], title: str, path: Path) -> None:
    figure, minutes = Figure((6.4, 3.6), layout="constrained"), [it["minutes"] for it in curve]
    axes = figure.add_subplot(title=title, xlabel="Minutes of training", ylim=(0, 1.01))
    axes.plot(minutes, [it["score_vs_greedy"] for it in curve], label="Score against greedy")
    for phase in curve[-1]["phases"]:
        kept = [it["phases"].get(phase, {}).get("kept") for it in curve]
        axes.plot(minutes, kept, label=f"True results kept, {phase}")
    axes.legend()
    axes.grid(alpha=0.3)
    with replacing(path) as file:
        figure.savefig(file, format="png")


def train(args: argparse.Namespace, executor: Executor | None) -> None:
    rules, tables, suite = args.rules, args.tables, args.suite
    checkpoint = args.out / "checkpoint.pt"
    if checkpoint.exists():
        trainer, saved = reopen(checkpoint)
        if saved["rules"] != rules:
            raise SystemExit(f"{checkpoint} is for the rules {saved['rules']}, not {rules}")
    else:
        trainer, saved = Trainer(merels.Encoder(rules, "points", version=2)), {"curve": []}
    curve, version = saved["curve"], trainer.net.version
    before, began = curve[-1]["minutes"] if curve else 0.0, time.monotonic()

    def minutes() -> float:
        return (time.monotonic() - began) / 60

    def save() -> None:
        marks = measure(Judge(trainer.net).bot(None), rules, suite, (args.games + 1) // 2)
        curve.append({"minutes": before + minutes(), "steps": int(trainer.steps), **marks})
        states = [part.state_dict() for part in (trainer, *trainer.optimisers)]
        with replacing(checkpoint) as file:
            torch.save({"rules": rules, "version": version, "states": states, "curve": curve}, file)
        plot(curve, f"{rules}: the network alone, without search", args.out / "strength.png")
        bar.set_postfix({key: marks[key] for key in ("kept", "score_vs_greedy")})

    def play(judge: Judge, steps: int, last: merels.Samples | None) -> merels.Samples:
        starts = [merels.State(rules)] * (BATCH * args.workers)
        if last and last.states:
            resumed = torch.randint(len(last), (round(RESUMED * len(starts)),))
            starts[: len(resumed)] = last.states[resumed.numpy()]
        search = SEARCHES[max(since for since in SEARCHES if since <= steps)]
        options: Any = {"starts": starts, "seed": args.seed * 10**8 + steps, "batch": BATCH}
        options |= {"random_turns": RANDOM_TURNS, "max_turns": MAX_TURNS, "executor": executor}
        options |= {"layout": "points", "version": version, "progress": False}
        return merels.self_play(judge, len(starts), search, **options)

    # The next games are played while the network learns from the last.
    seconds = round(args.minutes * 60)
    with ThreadPoolExecutor(1) as player, tqdm(total=seconds, unit="s") as bar:
        save()
        began, samples, interval = time.monotonic(), None, min(2, max(0.25, args.minutes / 20))
        with contextlib.suppress(KeyboardInterrupt):  # Ctrl-C ends it early, and loses nothing.
            while minutes() < args.minutes:
                games = player.submit(play, Judge(trainer.net), int(trainer.steps), samples)
                least, most = (it * len(samples or ()) // MINIBATCH for it in REUSE)
                for update in range(most):
                    if update < least or not games.done():
                        trainer.learn(pace=max(0.02, min(1, 2 * (1 - minutes() / args.minutes))))
                trainer.remember(samples := games.result())
                bar.update(min(round(minutes() * 60), seconds) - bar.n)
                if before + minutes() - curve[-1]["minutes"] > interval:
                    save()
        save()

    final = measure(bot := Judge(trainer.net).bot(PLAYING), rules, suite, args.games)
    if tables:
        final["conversion"] = merels.grade(bot, tables, suite=suite).conversion
        for side in "white", "black":
            found = merels.exploit(bot, tables, side=side, rules=rules, seed=1)
            final[f"beaten_by_{side}"] = found.beaten
    report = {**final, "rules": rules, "suite": suite and suite.name, "games": args.games}
    report |= {"simulations": PLAYING.simulations, "without_search": curve}
    with replacing(args.out / "report.json") as file:
        file.write(json.dumps(report, indent=2).encode())
    print(f"kept: {report['kept']}, score_vs_greedy: {report['score_vs_greedy']}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", default="standard")
    parser.add_argument("--minutes", type=float, default=10, help="how much longer to train")
    parser.add_argument("--out", type=Path, default=Path("runs/alphazero"), metavar="DIR")
    parser.add_argument("--tables", metavar="DIR", help="to play out and exploit the result")
    parser.add_argument("--dask", metavar="ADDRESS", help="a scheduler, whose workers self-play")
    parser.add_argument("--games", type=int, default=400, help="in the last match against greedy")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    try:
        args.rules = str(merels.Rules(args.rules))
        args.tables = merels.Tables(args.tables, rules=args.rules) if args.tables else None
        args.suite = merels.Suite.default(args.rules, args.tables)
        args.out.mkdir(parents=True, exist_ok=True)
    except (merels.MerelsError, OSError) as error:
        parser.error(str(error))
    if not (args.minutes >= 0 and args.games >= 1 and args.seed >= 0):
        parser.error("--minutes and --seed must be at least 0, and --games at least 1")
    torch.manual_seed(args.seed)
    torch.set_num_threads(max(1, torch.get_num_threads() // 2))  # Half play, and half learn.
    args.workers = 1
    if not args.dask:
        return train(args, None)
    from distributed import Client

    with Client(args.dask) as client:
        client.wait_for_workers(1)
        args.workers = sum(client.nthreads().values())
        train(args, client.get_executor())


if __name__ == "__main__":
    main()
