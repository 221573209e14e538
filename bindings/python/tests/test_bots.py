"""Bots, hints and the arena."""

import pickle
import threading

import pytest

import merels


def test_slices_give_the_move_of_a_whole_search():
    game, bot = merels.Game.parse("standard; d6 f4"), merels.Bot("level:9", seed=1)
    assert bot.best_move is None
    bot.start(game)
    slices = 1
    while not bot.think(0):
        slices += 1
    assert slices > 100
    assert (bot.best_move, bot.nodes) == (merels.Bot("level:9", seed=1).choose(game), 60_000)
    with pytest.raises(ValueError, match="from 0 up"):
        bot.think(-1)


def test_another_thread_stops_a_bot_and_an_analyst():
    game, stop = merels.Game(), merels.Stop()
    threading.Timer(0.05, stop.stop).start()
    assert merels.Bot("search:depth=60").choose(game, stop=stop) in game.legal_moves()
    assert stop.is_stopped
    assert len(merels.Analyst("search:depth=60").analyse(game, 3, stop=stop).hints) == 3


def test_hints_have_scores_and_lines():
    analyst = pickle.loads(pickle.dumps(merels.Analyst()))
    best, second = analyst.analyse(merels.Position("three"), 2).hints
    assert (best.move, str(best.evaluation), len(best.line)) == ("d4", "win in 9", 9)
    assert (best.evaluation.kind, best.evaluation.value) == ("win", 9)
    assert second.evaluation.expected_score < best.evaluation.expected_score == 1
    assert pickle.loads(pickle.dumps(best)) == best


def test_a_review_marks_the_blunder():
    game = merels.Game.parse("three; d4 c5 d5 e5 d3xc5")
    reviews = list(merels.Analyst("level:8").review_game(game))
    assert [review.played.move for review in reviews] == game.moves
    assert (reviews[0].slip, reviews[-1].played.evaluation.value) == (None, 1)
    missed = merels.Analyst().review(merels.Position("three", "WW./BB./... w 1 1 0"), "c3")
    assert (missed.slip, missed.played.evaluation.kind) == ("blunder", "loss")
    assert str(missed.best.evaluation) == "win in 1"
    with pytest.raises(merels.IllegalMoveError, match="d4"):
        merels.Analyst().review(merels.Game(), "d4")


@pytest.mark.parametrize(
    ("call", "code"),
    [
        (lambda: merels.Bot("level:11"), "bad_bot_option"),
        (lambda: merels.Analyst("greedy"), "cannot_analyse"),
        (lambda: merels.arena("greedy", "stockfish"), "unknown_bot"),
        (lambda: merels.arena("greedy", "uci:"), "bad_command"),
    ],
)
def test_bad_names(call, code):
    with pytest.raises(merels.NotationError) as caught:
        call()
    assert caught.value.code == code


def first_move(game):
    return game.legal_moves()[0]


def test_a_match_repeats_on_any_number_of_threads(tmp_path):
    records, path = [], tmp_path / "games.pgn"
    score = merels.arena("level:3", first_move, 6, seed=1, pgn=path, on_game=records.append)
    merels.arena(merels.Bot("level:3"), first_move, 6, seed=1, pgn=path, threads=3)
    assert (score.wins, score.share, score.elo, score.forfeits) == (6, 1, float("inf"), ())
    assert list(merels.read_records(path)) == records * 2
    assert [record.tag("White") for record in records[:2]] == ["level:3", "first_move"]


@pytest.mark.parametrize("threads", [1, 2])
def test_a_function_forfeits_by_an_illegal_move_and_its_exception_comes_through(threads):
    score = merels.arena(lambda game: "d4", "random", 2, threads=threads)
    assert score.losses == 2
    assert "game 2: <lambda> as Black forfeits: it played d4" in str(score)
    with pytest.raises(ZeroDivisionError):
        merels.arena(lambda game: 1 / 0, "random", threads=threads)


def test_the_progress_bar_can_be_asked_for(capsys):
    merels.arena("random", "random", 4, progress=True)
    assert "/4" in capsys.readouterr().err


def test_games_are_not_added_where_they_could_not_be_read(tmp_path):
    path, record = tmp_path / "games", merels.Record.parse("d6 *")
    for old in record.to_pgn().encode("utf-16"), record.to_json().encode():
        path.write_bytes(old)
        with pytest.raises(merels.RecordError, match="not PGN in UTF-8"):
            merels.arena("random", "random", 2, pgn=path)
        assert path.read_bytes() == old
