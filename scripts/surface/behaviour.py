"""What trained networks and published results depend on, through the installed Python package."""

import hashlib
from collections.abc import Iterator

REMEMBERING = "lasker,different_mills=true,no_comeback=true,no_swing=true,quiet_limit=200"


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def actions() -> Iterator[str]:
    import merels

    for preset in "standard", "twelve", "six", "three":
        state, encoder = merels.State(preset), merels.Encoder(preset)
        points, board = len(state.position.board.points), state.rules.board
        for first in range(0, state.action_count, points):
            steps = map(state.action_text, range(first, first + points))
            yield f"{board} from {first}: {' '.join(steps)}"
        yield f"{board} symmetries: {digest(encoder.action_permutations().astype('<i8').tobytes())}"


def observations() -> Iterator[str]:
    """Of every step of five seeded games, as each side sees it, and then of seeded batches."""
    import merels

    for rules in (*merels.PRESETS, REMEMBERING):
        states = []
        for seed in range(5):
            game, bot = merels.Game(rules), merels.Bot("random", seed)
            while move := bot.choose(game):
                state = merels.State(position=game.position)
                for action in state.move_to_actions(move):
                    states.append(state := state.apply(action))
                game.play(move)
        encoder = merels.Encoder(rules, version=1)
        yield f"{rules} features: {' '.join(encoder.point_features + encoder.global_features)}"
        yield f"{rules} masks: {digest(encoder.action_masks(states).tobytes())}"
        for layout in "flat", "points", "planes":
            for dtype in "uint8", "float32":
                encoder = merels.Encoder(rules, layout, dtype, version=1)
                seen = (encoder.observe(state, player) for state in states for player in (0, 1))
                content = digest(b"".join(it.tobytes() for it in seen))
                yield f"{rules} {layout} {dtype}: {encoder.shape} {content}"
    for rules in merels.PRESETS:
        for layout in "flat", "points", "planes":
            env = merels.BatchEnv(8, rules, 1, layout=layout, version=2)
            steps = (env.step(env.random_actions()).observation.tobytes() for _ in range(200))
            yield f"{rules} {layout} version 2: {env.encoder.shape} {digest(b''.join(steps))}"


def baselines() -> Iterator[str]:
    """Whole games of each bot against itself."""
    import merels

    for name in "random", "greedy", "mcts", "mcts:simulations=100":
        for rules in (*merels.PRESETS, REMEMBERING):
            for seed in 1, 2:
                game, bot = merels.Game(rules), merels.Bot(name, seed)
                while move := bot.choose(game):
                    game.play(move)
                moves = " ".join(map(str, game.moves))
                yield f"{name}; {rules}; seed {seed}: {moves} {game.result}"
