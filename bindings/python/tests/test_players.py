"""Every kind of player, in every call that takes one, and what version 2 lets them see."""

import copy
import json
import pickle
import shlex
import sys

import gymnasium
import numpy as np
import pytest

import merels
import merels.openspiel
import merels.pettingzoo

THREE = merels.Tables("three")
ENGINE = """
import sys, merels
for words in map(str.split, sys.stdin):
    if words[0] == "position":
        game = merels.Game("three", " ".join(words[2:7]) if words[1] == "fen" else None)
        episode = merels.Episode(game)
        for step in words[words.index("moves") + 1 :] if "moves" in words else ():
            episode.apply(episode.state.action_id(step))
    elif words[0] == "go":
        print("bestmove", episode.state.action_text(episode.legal_actions()[0]), flush=True)
    elif words[0] == "uci":
        print("option name Rules type string default standard\\nuciok", flush=True)
    elif words[0] == "isready":
        print("readyok", flush=True)
"""


def of_a_game(game):
    state = start = merels.State(position=game.position)
    actions = []
    while not actions or state.partial_move:
        actions.append(state.legal_actions()[0])
        state = state.apply(actions[-1])
    return str(start.actions_to_move(actions))


def policy(observation, mask):
    return mask.argmax(1)


def network(observation, mask):
    return mask / np.arange(1, mask.shape[1] + 1), np.zeros(len(mask))


def in_a_batch(player):
    env, seen = merels.BatchEnv(8, "three", 1, opponent=player), []
    for _ in range(10):
        seen.append(env.step(env.random_actions()).observation.tolist())
        env = pickle.loads(pickle.dumps(env)) if len(seen) == 5 else env
    return seen


def in_gymnasium(player):
    env = gymnasium.make("merels.gymnasium:Mill-v0", rules="three", opponent=player).unwrapped
    seen = []
    for seed in range(4):
        (_, info), is_over = env.reset(seed=seed), False
        env = copy.deepcopy(env) if seed == 2 else env
        while not is_over:
            observation, _, is_over, _, info = env.step(np.flatnonzero(info["action_mask"])[-1])
            seen.append(observation.tolist())
    return seen


def in_the_arena(player):
    records = []
    merels.arena(player, "random", 6, rules="three", seed=1, on_game=records.append)
    return [record.to_game().moves for record in records]


def graded(player):
    suite = merels.Suite("few", merels.Suite.published("three").cases[:60])
    return [(it["move"], it["converted"]) for it in merels.grade(player, THREE, suite=suite).cases]


def exploited(player):
    return merels.exploit(player, THREE, seed=0, batch=4).game


def in_a_tournament(player):
    return merels.tournament({"it": player, "other": "random"}, 6, rules="three", seed=1).ratings


CALLS = [in_a_batch, in_gymnasium, in_the_arena, graded, exploited, in_a_tournament]


@pytest.mark.parametrize("call", CALLS)
def test_each_kind_of_one_player_does_the_same(call):
    engine = f"uci:{shlex.join([sys.executable, '-c', ENGINE])}"
    expected = call(policy)
    for player in of_a_game, network, merels.NetworkBot(network), engine:
        assert call(player) == expected, player
    assert call(merels.Bot("search:depth=2", 0)) == call("search:depth=2") != expected


@pytest.mark.parametrize("call", CALLS)
@pytest.mark.parametrize(
    ("player", "error", "message"),
    [
        (7, TypeError, "a player is a bot.*not int"),
        (lambda: "d4", TypeError, r"takes \(game\) or \(observation, mask\)"),
        ("nobody", merels.NotationError, "or uci:COMMAND"),
        ("uci:no-such-engine", OSError, "cannot start"),
    ],
)
def test_what_is_no_player_is_named(call, player, error, message):
    with pytest.raises(error, match=message):
        call(player)


def test_an_opponents_illegal_move_changes_nothing():
    env = merels.BatchEnv(2, "three")
    env.reset()
    env.opponent = lambda game: "d4"
    with pytest.raises(merels.IllegalMoveError, match="game 1: the opponent's move d4 is illegal"):
        env.step([0, 4])
    assert env.get_states() == [merels.State("three")] * 2


def shuffling():
    """A game of `six` whose position stands for the second time."""
    game = merels.Game("six", "W.W/W.W/..../B.B/B.B w 0 0 0")
    there = game.legal_moves()[0]
    back = game.position.after(there).legal_moves()[0]
    for move in there, back, *(f"{it.to_point}-{it.from_point}" for it in (there, back)):
        game.play(move)
    return game


def test_an_episode_has_its_count_and_its_history():
    game = shuffling()
    episode = merels.Episode(game)
    assert (episode.occurrences, episode.history.moves) == (2, game.moves)
    first, second = (merels.Encoder("six", dtype="uint8", version=it) for it in (1, 2))
    assert second.global_features == [*first.global_features, "occurrences"]
    assert second.observe(episode).tolist() == [*first.observe(episode), 2]
    assert second.encode([episode.state, episode])[:, -1].tolist() == [1, 2]
    assert episode.observation("points", version=2)[:, -1] == pytest.approx([2 / 3] * 16)
    assert episode.observation("planes", "uint8", version=2).sum((1, 2))[-2:].tolist() == [32, 16]
    assert pickle.loads(pickle.dumps(second)).version == 2
    assert merels.Encoder("standard", version=2).shape == merels.Encoder("standard").shape
    with pytest.raises(merels.MerelsError, match="unknown observation version 3"):
        merels.Encoder(version=3)


def test_tables_answer_for_an_episode_as_for_its_game():
    changed = 0
    for seed in range(200):
        game, bot = merels.Game("three"), merels.Bot("greedy", seed)
        while move := bot.choose(game):
            game.play(move)
            assert THREE.probe(merels.Episode(game)) == THREE.probe(game)
            assert THREE.probe_moves(merels.Episode(game)) == THREE.probe_moves(game)
            changed += THREE.probe_moves(game) != THREE.probe_moves(game.position)
    assert changed > 0


@pytest.mark.parametrize("rules", ["six", "three", "six,quiet_limit=200"])
def test_a_batch_shows_each_games_count(rules):
    env = merels.BatchEnv(20, rules, 1, version=2)
    episodes, counts = [merels.Episode(merels.State(rules)) for _ in range(20)], set()
    batch = env.reset()
    for step in range(300):
        actions = np.where(np.arange(20) % 2, env.random_actions(), batch.action_mask.argmax(1))
        batch = env.step(actions)
        for episode, action in zip(episodes, actions, strict=True):
            episode.apply(action)
            counts.add(episode.occurrences)
        env = pickle.loads(pickle.dumps(env)) if step % 7 == 0 else env
        ended = env.finished()
        assert np.array_equal(ended.observation, env.encoder.encode(episodes)[ended.games])
        for game in ended.games:
            episodes[game] = merels.Episode(merels.State(rules))
        assert np.array_equal(batch.observation, env.encoder.encode(episodes))
    assert counts == {1, 2, 3}


def test_a_batch_of_version_1_opens_with_its_ended_games():
    env = merels.BatchEnv(4, "three", 1)
    while not env.step(env.random_actions()).terminated.any():
        pass
    restore, (text,) = env._raw.__reduce__()
    stored = {**json.loads(text), "version": 1}
    for game in stored["games"]:
        if game["finished"]:
            del game["finished"]["occurrences"]
    assert restore(json.dumps(stored)).__reduce__()[1] == (text,)


def test_networks_opponents_and_adapters_see_the_count():
    counts = set()

    def watching(observation, mask):
        counts.update(observation[:, -1].tolist())
        return network(observation, mask)

    options = {"dtype": "uint8", "version": 2}
    merels.NetworkBot(watching, **options).choose(shuffling())
    assert counts == {2}
    counts.clear()
    start = shuffling().start
    samples = merels.self_play(
        watching, 1, merels.Puct(200), position=start, seed=1, max_turns=1, **options
    )
    assert (counts, samples.observation[0, -1]) == ({1, 2}, 1)

    counts.clear()
    env = merels.BatchEnv(2, "six", opponent=watching, **options)
    batch = env.set_states([merels.State(position=start)] * 2)
    for _ in range(30):
        batch = env.step(batch.action_mask.argmax(1))
    assert counts == {1, 2}

    env = merels.pettingzoo.env("six", position=start, **options)
    for move in shuffling().moves:
        env.step(env.episode.state.action_id(str(move)))
    assert env.observe("white")["observation"][-1] == 2
    game = merels.openspiel.MillGame({"rules": "six", "version": 2})
    assert game.new_initial_state().observation_tensor(0)[-1] == pytest.approx(1 / 3)
