"""`merels.jax` states the rules again, so every step is held to the core."""

import pickle
import random

import jax
import jax.numpy as jnp
import numpy as np
import pytest

import merels
import merels.jax
from merels.jax import ENDINGS

GAMES, STEPS = 48, 250
PRESETS = "standard", "tabletop", "lasker", "twelve", "six", "three"


def random_terms(seed):
    chance = random.Random(seed)
    board, most = [("nine", 12), ("twelve", 12), ("six", 8), ("three", 4)][seed % 4]
    choices = {
        "pieces": [3, most, chance.randint(3, most)],
        "flying": [True, False],
        "protection": ["unless_all", "none", "always"],
        "max_captures": [1, 2],
        "move_while_placing": [True, False],
        "blocked": ["loss", "draw"],
        "quiet_limit": [0, 1, 4, 20, 130],
        "repetition": [0, 2, 3],
    }
    keywords = {
        "layout": ["flat", "points", "planes"],
        "dtype": ["float32", "uint8"],
        "version": [1, 2],
        "max_turns": [None, None, 7, 60],
    }
    options, terms = ({k: chance.choice(v) for k, v in it.items()} for it in (choices, keywords))
    return merels.Rules(board=board, **options), terms


def in_step(rules, terms, steps=STEPS):
    """Yields the batch and its twin after each step, and the reasons for the endings in it."""
    env, native = merels.jax.make(rules, **terms), merels.BatchEnv(GAMES, rules, seed=1, **terms)
    both = jax.jit(jax.vmap(lambda it, action: (it := env.step(it, action), env.restart(it))))
    native.reset()
    state = jax.jit(jax.vmap(env.init))(jax.random.split(jax.random.key(0), GAMES))
    for _ in range(steps):
        batch = native.step(actions := native.random_actions())
        (after, state), last = jax.device_get(both(state, actions)), native.finished()
        shown = state.observation, state.legal_action_mask, state.current_player
        shown += after.rewards, after.terminated, after.truncated
        for ours, theirs in zip(shown, batch, strict=True):
            np.testing.assert_array_equal(ours, theirs)
        np.testing.assert_array_equal(after.observation[last.games], last.observation)
        assert state.observation.dtype == batch.observation.dtype
        reasons = [it and it.reason for it in last.outcomes]
        assert [ENDINGS[it] for it in after.ending[last.games]] == reasons
        yield env, native, state, reasons


def test_each_step_is_the_batchs_under_presets_and_random_rules():
    terms = [*((it, {"version": 2}) for it in PRESETS), *map(random_terms, range(16))]
    met = {it for each in terms for *_, reasons in in_step(*each) for it in reasons}
    assert met == set(ENDINGS) - {"illegal_action"}


def test_states_convert_both_ways_in_mid_turn_too():
    rules, captures = "twelve,pieces=9,max_captures=2,move_while_placing=true", set()
    for env, native, state, _ in in_step(rules, {}, 60):
        assert env.to_merels(state) == native.states
        again = env.from_merels(native.states)
        assert env.to_merels(again) == native.states
        np.testing.assert_array_equal(again.legal_action_mask, state.legal_action_mask)
        np.testing.assert_array_equal(again.observation, state.observation)
        captures |= {len(it.partial_move.captures) for it in native.states if it.partial_move}
    assert captures == {0, 1}


def test_either_player_sees_what_the_encoder_shows():
    env, state = merels.jax.make("lasker"), merels.State("lasker")
    for action in 0, 3, 1, 4, 2:
        state = state.apply(action)
        arrays = env.from_merels(state)
        assert env.to_merels(arrays) == state
        for player in 0, 1:
            seen = jax.jit(env.observe)(arrays, player)
            np.testing.assert_array_equal(seen, env.encoder.observe(state, player))


def shuffling(rules, moves):
    game = merels.Game(rules, "W.W/W../..../..B/B.B w 0 0 0")
    for turn in range(moves):
        game.play(["b6-d6", "b2-d2", "d6-b6", "d2-b2"][turn % 4])
    return game


def test_a_game_brings_its_repetitions():
    env, game = merels.jax.make("six", version=2, max_turns=2), shuffling("six", 7)
    action = merels.State("six").action_id("d2-b2")
    assert ENDINGS[env.step(env.from_merels(game), action).ending] == "repetition"
    assert not env.step(env.from_merels(game.position), action).terminated


def test_a_game_that_outlasts_its_history_is_truncated(monkeypatch):
    monkeypatch.setattr(merels.jax, "_LONGEST_HISTORY", 6)
    rules = "six,quiet_limit=0,repetition=9"
    state = merels.jax.make(rules).from_merels([shuffling(rules, 5), shuffling(rules, 6)])
    assert (state.truncated.tolist(), state.terminated.tolist()) == ([False, True], [False, False])


def test_an_illegal_action_loses_and_a_finished_game_stays_as_it_is():
    env, native = merels.jax.make("six"), merels.State("six").apply(0)
    actions = jnp.array([0, 16, -1, -271, 272, 273, 2**31 - 1, 1])
    ended = jax.vmap(env.step, (None, 0))(env.from_merels(native), actions)
    assert [ENDINGS[it] for it in ended.ending] == ["illegal_action"] * 7 + [None]
    assert ended.rewards.tolist() == [[1, -1]] * 7 + [[0, 0]]
    assert ended.legal_action_mask[:7].all() and set(env.to_merels(ended)[:7]) == {native}
    later = jax.vmap(env.step, (0, None))(ended, 2)
    assert not later.rewards.any() and (later.ending == ended.ending).all()
    assert env.to_merels(later)[:7] == env.to_merels(ended)[:7]


def test_misuse_is_named():
    env, resigned = merels.jax.make("six"), shuffling("six", 2)
    resigned.resign("white")
    one, many = env.from_merels(resigned.position), env.from_merels([resigned.position] * 2)
    for call, message in [
        (lambda: env.step(one, 1.0), "one integer, not float32"),
        (lambda: env.step(many, jnp.array([1, 2])), "use jax.vmap"),
        (lambda: env.restart(many), "use jax.vmap"),
        (lambda: env.init(jax.random.split(jax.random.key(0), 2)), "use jax.vmap"),
        (lambda: env.init(jax.random.split(jax.random.PRNGKey(0), 2)), "use jax.vmap"),
        (lambda: env.observe(one, "white"), "0 or 1, not 'white'"),
        (lambda: env.step(merels.State("six"), 0), "from init or from_merels"),
        (lambda: env.from_merels(str(resigned.position)), "Position or Game, not <class 'str'>"),
        (lambda: env.from_merels(resigned), "only an ending on the board"),
        (lambda: env.from_merels([merels.State("three")]), "rules six, not three"),
        (lambda: merels.jax.make().to_merels(one), "rules standard, not six"),
    ]:
        with pytest.raises((TypeError, merels.MerelsError), match=message):
            call()


@pytest.mark.parametrize("is_wide", [False, True])
def test_a_step_keeps_the_types_so_it_scans_and_compiles_once(is_wide):
    with jax.enable_x64(is_wide):
        env = pickle.loads(pickle.dumps(merels.jax.make("six")))
        start, actions = env.init(), jnp.array([0, 3, 1, 4, 2, 3], jnp.uint8)
        end, players = jax.lax.scan(
            lambda it, a: (env.step(it, a), it.current_player), start, actions
        )
        states = (
            start,
            end,
            env.step(start, 0),
            env.restart(end),
            env.from_merels(merels.State("six")),
        )
        assert len({str(jax.tree.map(jax.typeof, it)) for it in states}) == 1
    assert players.tolist() == [0, 1, 0, 1, 0, 0]


@pytest.mark.parametrize(
    "option",
    [
        *("different_mills=true", "no_comeback=true", "no_swing=true", "endgame_limit=10"),
        *("max_captures=3", "blocked=pass", "fly_at=4", "placing_mill=mark", "board_full=loss"),
        *("last_placer_starts=true", "intervention=true"),
    ],
)
def test_other_options_are_refused_by_name(option):
    with pytest.raises(merels.RulesError, match=f"does not handle {option}:") as caught:
        merels.jax.make(f"standard,{option}")
    assert caught.value.code == "unsupported_option"


def test_the_docs_examples_run(run_examples):
    run_examples()
