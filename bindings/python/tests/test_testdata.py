"""The answers that every binding shares."""

import pytest

import merels


def assert_end(game, row):
    assert " ".join(str(game.position).split()[:5]) == row["end"]
    assert (game.result, game.outcome and game.outcome.reason) == (row["result"], row["reason"])


def test_cases(rows):
    for row in rows("cases.jsonl"):
        game = merels.Game(row["rules"], position=row["position"])
        for move in row["moves"].split():
            game.play(move)
        assert_end(game, row)
        assert [str(move) for move in sorted(game.legal_moves())] == row["legal"]


def test_games_by_moves_and_by_actions(rows):
    for row in rows("games.jsonl"):
        game = merels.Game(row["rules"], row.get("position"))
        episode = merels.Episode(merels.State(position=game.position))
        for move, count in zip(row["moves"].split(), row["legal_counts"].split(), strict=True):
            assert len(game.legal_moves()) == int(count)
            actions = episode.state.move_to_actions(move)
            assert (episode.state.actions_to_move(actions) if actions else "pass") == move
            for action in actions:
                episode.apply(action)
            game.play(move)
        assert_end(game, row)
        assert (episode.state.position, episode.outcome) == (game.position, game.outcome)


def test_perft(testdata):
    for row in (testdata / "perft.tsv").read_text().splitlines()[1:]:
        rules, position, counts = row.split("\t")
        for depth, count in enumerate(map(int, counts.split()[:5]), 1):
            assert merels.Position(rules, position).perft(depth) == count


def plain(events):
    """Events as the test data has them, without messages, whose wording may change."""
    return [{k: v for k, v in it.items() if k != "message"} for it in merels.to_plain(events)]


def call(session, text):
    match text.split():
        case ["drag", "hand", point]:
            return session.drag(None, point)
        case ["play_as", side, number, move]:
            return session.play_as(side, int(number), move)
        case ["adopt", *game]:
            return session.adopt(merels.Game.parse(" ".join(game)))
        case ["lock" | "unlock" as verb, side]:
            return session.set_locked(side, verb == "lock") or []
        case [verb, *arguments]:
            return getattr(session, verb)(*arguments)


def test_taps(rows):
    for script in rows("taps.jsonl"):
        session = merels.Session(script["rules"], position=script["position"])
        for expected in script["calls"]:
            try:
                events, code = call(session, expected["call"]), None
            except merels.MerelsError as error:
                events, code = [], error.code
            assert (plain(events), code) == (expected["events"], expected["error"])
            assert merels.to_plain(session.view()) == expected["view"]
            session = merels.Session.from_json(session.to_json())


def test_settlements(rows):
    for row in rows("settlements.jsonl"):
        badge, system = row["title"]["badge"], dict(row["rating_system"])
        kind = {"glicko2": merels.Glicko2, "elo": merels.Elo, "none": lambda: None}
        options = {
            "title": merels.Title(**{**row["title"], "badge": badge and merels.Badge(**badge)}),
            "ratings": kind[system.pop("kind")](**system),
            **row["match"],
        }
        before = [merels.Standing(**row["before"][side]) for side in ("white", "black")]
        if row["error"]:
            with pytest.raises(merels.ScoreError) as caught:
                merels.settle(*before, **options)
            assert caught.value.code == row["error"]
            continue
        white, black, awards = merels.settle(*before, **options)
        expected = row["settled"]
        pairs = [(white, merels.Standing(**expected["standings"]["white"]))]
        pairs += [(black, merels.Standing(**expected["standings"]["black"]))]
        pairs += zip(awards, [merels.Award(**it) for it in expected["awards"]], strict=True)
        for found, wanted in pairs:
            for name, value in vars(wanted).items():
                close = pytest.approx(value, abs=1e-4) if isinstance(value, float) else value
                assert getattr(found, name) == close


def test_stored_forms_open(testdata):
    def text(name):
        return (testdata / "formats" / name).read_text("utf-8")

    game = merels.Game.from_json(text("game-v1.json"))
    assert game == merels.Game.parse(text("game-v1.txt"))
    assert (game.moves, game.undone_moves, game.draw_offer) == (["d6", "f4"], ["d2"], "white")
    assert merels.Session.from_json(text("session-v1.json")).view().capturable == {"b6", "d6"}
    assert merels.Ladder.from_json(text("ladder-v1.json")).standing("ada").points == 98
    record = merels.Record.parse(text("record-v1.json"))
    assert (record.to_pgn(), record.to_json()) == (text("record-v1.pgn"), text("record-v1.json"))
    data = (testdata / "formats/position-v1.bin").read_bytes()
    assert merels.Position.from_bytes("standard", data).quiet_turns == 258


def test_bots_play_the_same_games_as_on_other_platforms(rows):
    for row in rows("bots.jsonl"):
        game, bot = merels.Game(row["rules"]), merels.Bot(row["bot"], seed=row["seed"])
        for move in row["moves"].split():
            assert bot.choose(game) == move, row["bot"]
            game.play(move)
