"""The schema, against real requests and replies, and the types that are held to it."""

import dataclasses
import importlib.resources
import json
import pickle
from decimal import Decimal

import jsonschema
import numpy as np
import pytest

import merels
from merels._native import RawObject

SCHEMA = json.loads(importlib.resources.files("merels").joinpath("schema.json").read_text("utf-8"))
DEFINED = SCHEMA["$defs"]
GAME = merels.Game.parse("standard; a7 b6 d7 d6 offer:black")
SAVED = json.loads(GAME.to_json())
RECORD = json.loads(merels.Record.from_game(GAME).to_json())
TREE = json.loads(merels.Record.parse("1. d6 {Good.} (1. b4) f4 2. d2 b4 3. a1 *").to_json())
LESSON = {"id": "own", "title": "Own", "steps": [{"text": "Begin.", "replies": ["a1", "a4"]}]}
OPENINGS = {
    "Analyst": {"kind": "analyst", "name": "search:depth=2"},
    "Bot": {"kind": "bot", "name": "level:1", "seed": 1},
    "Client": {"kind": "client", "side": "white"},
    "Cursor": {"kind": "record_cursor", "record": TREE},
    "Exercise": {"kind": "lesson_exercise", "lesson": LESSON},
    "Game": {"kind": "saved_game", "saved": SAVED},
    "Ladder": {"kind": "ladder"},
    "Library": {"kind": "library"},
    "Opponent": {"kind": "opponent", "name": "level:1", "side": "white"},
    "PuzzleMaker": {"kind": "puzzle_maker", "seed": 1, "count": 1},
    "Referee": {"kind": "referee", "clock": {"initial_ms": 1000}},
    "Reviewer": {"kind": "reviewer", "game": SAVED, "words": {"lets_fly": "Sie fliegen."}},
    "Session": {"kind": "session_of", "game": SAVED},
}
# A good value for each argument that some call needs.
ARGUMENTS = {
    "action": {"kind": "resign", "side": "white", "number": 5, "position": str(GAME.position)},
    "before": {"white": {"wins": 4}, "black": {}},
    "black": "bo",
    "board": "six",
    "events": merels.to_plain(merels.Referee().leave("black", 0)),
    "format": "pgn",
    "game": SAVED,
    "id": "m1",
    "index": 0,
    "locked": True,
    "match": {"result": "1-0", "mode": "online"},
    "message": {"kind": "move", "move": "d6", "revision": 0},
    "mode": "online",
    "move": "g7xb6",
    "ms": 1,
    "now_ms": 1.5,
    "number": 5,
    "player": "ada",
    "point": "g7",
    "record": RECORD,
    "seed": 1,
    "side": "white",
    "standing": {"rating": 1900},
    "text": '[Variant "Custom"]\n\n1. d6 *',
    "title": {"id": "chess", "win": 2, "draw": 1, "loss": 0},
    "to": "d6",
    "white": "ada",
}
EXCEPTIONS = {
    "match_of": {"result": "1-0"},
    "patterns": {"position": "WWW/W.W/.../....../B../.B./B.B b 0 0 0"},
    "read_records": {"text": "1. d6 *\n\n1. d6 d6 *"},
    "Client play": {"move": "d6"},
    "Client send": {"message": "abort"},
    "Referee receive": {"side": "white"},
    "Cursor play": {"move": "d6"},
    "Exercise play": {"move": "d6"},
}
# What makes a reply worth checking.
PREPARATIONS = {
    "action": "start",
    "analysis": "start",
    "best_move": "start",
    "leaderboard": "record",
    "redo": "undo",
    "puzzles": "think",
    "reply": "tap",
    "Client play": "receive",
    "Client send": "receive",
    "status": "receive",
    "Analyst review": "start_review",
    "Reviewer review": "think",
}
CALLS = {
    (name, it["properties"]["kind"]["const"]): it["required"]
    for name in OPENINGS
    for it in DEFINED[f"{name}Request"]["oneOf"]
}


def entry(table, name, kind):
    return table.get(f"{name} {kind}", table.get(kind))


def validate(value, path):
    jsonschema.Draft202012Validator({**SCHEMA, "$ref": f"#/$defs/{path}"}).validate(value)


def test_stored_forms_fit_their_schemas():
    session = merels.Session()
    session.tap("d6")
    validate(SAVED, "SavedGame")
    validate(json.loads(session.to_json()), "SavedSession")
    with pytest.raises(jsonschema.ValidationError):
        validate(SAVED, "SavedSession")


def test_the_schema_is_valid_and_strict():
    jsonschema.Draft202012Validator.check_schema(SCHEMA)
    assert {it.removesuffix("Replies") for it in DEFINED if it.endswith("Replies")} == {*OPENINGS}
    for value, path in [
        ({"kind": "tap", "point": "d8"}, "SessionRequest"),
        ({"kind": "undo", "twice": True}, "SessionRequest"),
        ({"kind": "ignored", "point": "d6", "code": "occupied"}, "Event"),
        ({"kind": "mill_closed", "side": "white", "lines": [["a7", "d7", "g7"]]}, "Event"),
    ]:
        with pytest.raises(jsonschema.ValidationError):
            validate(value, path)


@pytest.mark.parametrize(("name", "kind"), CALLS)
def test_each_call_keeps_to_the_schema(name, kind):
    validate(OPENINGS[name], "NewRequest")
    made = RawObject(json.dumps(OPENINGS[name]))
    for each in filter(None, [entry(PREPARATIONS, name, kind), kind]):
        needed = {it: ARGUMENTS[it] for it in CALLS[name, each] if it != "kind"}
        request = {"kind": each, **needed, **(entry(EXCEPTIONS, name, each) or {})}
        validate(request, f"{name}Request")
        validate(json.loads(made.call(json.dumps(request))), f"{name}Replies/properties/{each}")


def test_every_event_and_view_of_the_test_data_keeps_to_the_schema(rows):
    calls = [call for script in rows("taps.jsonl") for call in script["calls"]]
    events = [event for call in calls for event in call["events"] if event["kind"] != "ignored"]
    validate(events, "SessionReplies/properties/tap")
    for call in calls:
        validate(call["view"], "View")
    assert len({event["kind"] for event in events}) == len(DEFINED["Event"]["oneOf"]) - 1


def test_to_plain_gives_what_the_json_call_does():
    session, raw = merels.Session.from_game(GAME), RawObject(json.dumps(OPENINGS["Session"]))
    steps = [("tap", {"point": it}) for it in ("a7", "g7", "b6")]
    for kind, arguments in [*steps, ("undo", {}), ("resign", {"side": "white"})]:
        for each, given in (kind, arguments), ("view", {}):
            text = json.dumps(merels.to_plain(getattr(session, each)(**given)))
            assert json.loads(text) == json.loads(raw.call(json.dumps({"kind": each, **given})))


def test_the_types_that_are_written_by_hand_keep_to_the_schema():
    evaluation = merels.Analyst("search:depth=1").analyse(GAME).hints[0].evaluation
    for value, name in (evaluation, "Evaluation"), (merels.MILL.badge, "Badge"):
        validate(merels.to_plain(value), name)
        assert set(merels.to_plain(value)) == set(DEFINED[name]["properties"])
    for system in merels.Glicko2(), merels.Elo():
        validate(merels.to_plain(system), "RatingSystem")
        assert set(merels.to_plain(system)) == {"kind", *dataclasses.asdict(system)}


@pytest.mark.parametrize(
    ("module", "names"),
    [
        ("_session", "Event Piece Session View"),
        ("_analyst", "Analysis Analyst Evaluation Hint Review"),
        ("_scoring", "Award Badge Elo Glicko2 Ladder Settlement Standing Title"),
    ],
)
def test_pickles_find_classes_where_the_first_release_had_them(module, names):
    for name in names.split():
        assert pickle.loads(f"cmerels.{module}\n{name}\n.".encode()) is getattr(merels, name)


def test_standings_take_numbers_from_numpy_and_databases():
    ladder = merels.Ladder()
    ladder.set_standing("ada", merels.Standing(rating=Decimal("1900.5"), wins=np.int64(3)))
    assert ladder.standing("ada") == merels.Standing(rating=1900.5, wins=3)
    with pytest.raises(merels.ScoreError, match="rating"):
        ladder.set_standing("ada", merels.Standing(rating=float("nan")))
    with pytest.raises(TypeError, match="standing"):
        ladder.set_standing("ada", merels.Standing(wins=-1))
    with pytest.raises(TypeError, match="point must be a string, not 5"):
        merels.Session().tap(5)
