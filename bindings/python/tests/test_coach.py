"""The coach as Python has it. Its own crate tests what it finds."""

import dataclasses
import json
import pickle
import threading

import pytest

import merels

GAME = merels.Game.parse("three; c5 c4 d5 d4 c3 e4xc3")


def test_a_hint_in_mid_capture_takes_a_session_a_cursor_or_a_state():
    game = merels.Game.parse("standard; a7 b6 d7 d6")
    session, cursor = merels.Session.from_game(game), merels.Cursor(game)
    cursor.to_end()
    session.tap("g7")
    cursor.tap("g7")
    state = merels.State(position=game.position)
    for begun in session, cursor, state.apply(state.action_id("g7")):
        hints = merels.Analyst("level:3").analyse(begun, 99).hints
        assert sorted(str(hint.move) for hint in hints) == ["g7xb6", "g7xd6"]
        reason = hints[0].reasons[0]
        assert (reason.code, reason.points) == ("closes_mill", {"a7", "d7", "g7"})
        assert reason.text == merels.REASONS["closes_mill"].format(points="a7, d7, g7")


def test_words_reach_hints_and_reviews_and_survive_a_pickle():
    analyst = pickle.loads(pickle.dumps(merels.Analyst(words={"misses_mill": "Ach, {points}"})))
    assert list(analyst.review_game(GAME))[4].reasons[0].text == "Ach, c5, d5, e5"
    with pytest.raises(merels.NotationError, match="close_mill"):
        merels.Analyst(words={"close_mill": ""})


def test_a_review_is_the_same_in_slices_and_ends_on_a_stop():
    reviewer = merels.Reviewer(GAME)
    assert (reviewer.progress, reviewer.review.moves) == (0, ())
    while not reviewer.think(0):
        assert reviewer.progress <= 1
    assert reviewer.review == merels.review(GAME) == pickle.loads(pickle.dumps(reviewer.review))
    assert (reviewer.review.turning_point, reviewer.review.accuracy["white"]) == (5, 0)

    stop = merels.Stop()
    threading.Timer(0.05, stop.stop).start()
    assert (
        merels.review(merels.Game.parse("standard; d6"), "search:depth=60", stop=stop).moves == ()
    )
    assert len(merels.puzzles(1000, stop=stop)) < 1000


def test_a_seed_gives_the_recorded_puzzles(rows):
    for row in rows("puzzles.jsonl"):
        made = merels.puzzles(len(row["puzzles"]), row["seed"], rules=row["rules"])
        assert merels.to_plain(made) == row["puzzles"]


def test_a_puzzle_opens_from_any_form_and_takes_back_a_wrong_move():
    (puzzle,) = merels.puzzles(1, 3)
    plain = merels.to_plain(puzzle)
    for given in puzzle, plain, "\ufeff" + json.dumps(plain) + "\r\n":
        exercise = merels.Exercise.from_puzzle(given)
        before = exercise.view()
        exercise.play(next(it for it in exercise.game.legal_moves() if it != puzzle.solution[0]))
        assert "undone" in [event.kind for event in exercise.reply()]
        assert (exercise.view(), exercise.state().mistakes) == (before, 1)
        assert exercise.hint() == puzzle.solution[0]
    with pytest.raises(merels.FormatError, match="wins in") as caught:
        merels.Exercise.from_puzzle(dataclasses.replace(puzzle, turns=puzzle.turns + 2))
    assert caught.value.code == "bad_puzzle"


def test_a_lesson_can_be_written_with_the_classes():
    step = merels.LessonStep("Öffne.", [merels.Move("d6")], replies=["b4"])
    exercise = merels.Exercise.from_lesson(merels.Lesson("own", "Own", [step], rules="six"))
    assert (exercise.state().text, exercise.view().targets) == ("Öffne.", {"d6"})
    assert exercise.tap("b4")[0].code == "not_allowed"
    exercise.tap("d6")
    exercise.reply()
    assert (exercise.state().status, exercise.game.moves) == ("solved", ["d6", "b4"])


def test_an_opponent_answers_and_resigns():
    session = merels.Session.from_game(merels.Game.parse("three; d4"))
    opponent = pickle.loads(pickle.dumps(merels.Opponent("level:1", "black", resigns=True)))
    session.act(opponent.decide(session))
    assert (session.view().outcome.reason, opponent.decide(session)) == ("resignation", None)
    games = {str(merels.Opponent("random", "white").decide(merels.Game()).move) for _ in range(20)}
    assert len(games) > 1


def test_an_opponent_with_tables_answers_an_offer_by_them(tmp_path):
    tables = merels.Tables.solve(tmp_path / "six", rules="six")
    sample = tables.sample(200, seed=1)
    answers = set()
    for state, value in zip(sample.states, sample.values, strict=True):
        game = merels.Game(position=state.position)
        if not game.is_over and not state.partial_move:
            side = game.position.side_to_move
            game.offer_draw("white" if side == "black" else "black")
            opponent = merels.Opponent(f"perfect:{tmp_path / 'six'}", side)
            answers.add((int(value), opponent.decide(game).kind))
    assert answers == {(1, "decline_draw"), (0, "accept_draw"), (-1, "accept_draw")}


@pytest.mark.parametrize(
    ("call", "code"),
    [
        (lambda: merels.puzzles(10**6), "out_of_range"),
        (lambda: merels.puzzles(turns=259), "out_of_range"),
        (lambda: merels.puzzles(theme="fork"), "bad_name"),
        (lambda: merels.Cursor(GAME).go_to(7), "no_such_move"),
        (lambda: merels.review(GAME, "greedy"), "cannot_analyse"),
        (lambda: merels.Exercise.from_lesson("{"), "corrupt"),
    ],
)
def test_refusals_have_codes(call, code):
    with pytest.raises(merels.MerelsError) as caught:
        call()
    assert caught.value.code == code
