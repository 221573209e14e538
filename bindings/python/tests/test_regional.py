"""Passes, removals and marks, as Python sees them."""

import pickle

import numpy as np
import pytest

import merels
from merels import gymnasium, pettingzoo

THREE_LINES = "WW./..W/.BW/..B..W/.B./B../B.W w 3 3 0"
ENDLESS = "six,pieces=8,protection=always,board_full=remove,quiet_limit=0,repetition=0"
# Placing on b4 fills the board with protected pieces.
BEFORE_DEADLOCK = "WWW/BBB/.BBW/BBB/WWW w 1 0 0"


def uniform(observations, masks):
    return masks.astype(np.float32), np.zeros(len(masks), np.float32)


def test_a_move_says_what_kind_it_is():
    parts = [
        (move.kind, move.from_point, move.to_point, move.captures)
        for move in map(merels.Move, ["pass", "xa1", "a1", "d6-d5xa1"])
    ]
    assert parts == [
        ("pass", None, None, ()),
        ("removal", None, None, ("a1",)),
        ("place", None, "a1", ()),
        ("shift", "d6", "d5", ("a1",)),
    ]


def test_a_game_is_literal_and_its_position_says_what_is_owed():
    game = merels.Game("da_san_qi", THREE_LINES)
    game.play("g7xa1xb2")
    passing = game.position
    assert (game.legal_moves(), passing.must_pass, passing.removal_due) == (["pass"], True, None)
    assert (passing.marks, passing.forced_turns) == ({"a1", "b2"}, (None, "third_line"))
    assert merels.NetworkBot(uniform).choose(game) == "pass"
    assert game.make_forced_passes() == 1
    assert (game.position.removal_due, game.position.removable) == (
        "third_line",
        {"c4", "d3", "d5"},
    )
    assert merels.NetworkBot(uniform, merels.Puct(8)).choose(game).kind == "removal"
    assert merels.State(position=passing).position == game.position
    for it in passing, game, merels.State(position=passing), merels.Episode(game):
        assert pickle.loads(pickle.dumps(it)) == it
    assert merels.Position.from_bytes("da_san_qi", passing.to_bytes()) == passing


def test_marks_can_be_set_up_and_are_drawn():
    pieces = {"white": ["a7"], "black": ["b6"], "white_hand": 5, "black_hand": 5}
    marked = merels.Position.from_pieces("cheng_san_qi", **pieces, marks=["d7"])
    assert str(marked) == "Wx./B../.../....../.../.../... w 5 5 0"
    with pytest.raises(merels.SetupError, match="placing_mill=mark"):
        merels.Position.from_pieces("standard", **pieces, marks=["d7"])
    plain = merels.Position.from_pieces("cheng_san_qi", **pieces)
    images = [
        pettingzoo.env(position=it, render_mode="rgb_array").render() for it in (marked, plain)
    ]
    assert (images[0] != images[1]).any()


def test_a_pass_has_no_action_id():
    with pytest.raises(merels.IllegalMoveError, match="pass has no id"):
        merels.State("nerenchi").action_id("pass")


def test_gymnasium_never_leaves_the_learner_the_bots_turn():
    env, removals = gymnasium.MillEnv("el_filja", opponent="greedy"), 0
    for seed in range(6):
        _, info = env.reset(seed=seed)
        player, is_done = info["player"], False
        while not is_done:
            assert env.episode.player == player
            removals += env.episode.state.position.removal_due is not None
            _, _, is_done, _, info = env.step(np.flatnonzero(info["action_mask"])[0])
    assert removals >= 6


def test_a_deadlock_truncates():
    env = pettingzoo.env(ENDLESS, position=BEFORE_DEADLOCK)
    env.reset()
    env.step(env.episode.state.action_id("b4"))
    assert (env.episode.is_deadlocked, env.episode.is_over, env.episode.outcome) == (
        True,
        True,
        None,
    )
    with pytest.raises(merels.IllegalMoveError, match="over"):
        env.episode.play_bot(merels.Bot("greedy"))
    assert (all(env.truncations.values()), any(env.terminations.values())) == (True, False)
