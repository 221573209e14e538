"""Online matches as Python has them. Their own crate tests the rulings."""

import copy
import json
import pickle

import pytest

import merels


def test_the_vectors_hold(rows):
    for row in rows("referee.jsonl"):
        terms = {key: value for key, value in row["new"].items() if key != "kind"}
        clock = merels.Clock(**terms.pop("clock")) if "clock" in terms else None
        referee = merels.Referee(clock=clock, **terms)
        for call in row["calls"]:
            arguments = dict(call["request"])
            try:
                found = getattr(referee, arguments.pop("kind"))
                found = merels.to_plain(found(**arguments) if arguments else found)
            except merels.MerelsError as error:
                assert error.code == call.get("error"), (row["name"], call)
                continue
            if "events" in call:
                found = [event for event in found if event["kind"] != "state"]
            assert found == call.get("events", call.get("reply", "an error")), (row["name"], call)


def finished():
    referee = merels.Referee("six", merels.Clock(60_000), players={"white": "ada", "black": "bo"})
    referee.receive("white", {"kind": "move", "move": merels.Move("d6"), "revision": 0}, 1000.5)
    referee.receive("black", b'{"kind": "move", "move": "b4", "revision": 1}', 2000)
    referee.receive("black", merels.Message("resign", 0), 9000)
    return referee


def test_its_match_is_settled_as_it_is():
    referee, ladder = finished(), merels.Ladder()
    assert ladder.record("m", "ada", "bo", referee.match) != []
    assert ladder.record("m", "ada", "bo", referee.match) == []
    white, _, _ = merels.settle(merels.Standing(), merels.Standing(), referee.match)
    assert white == ladder.standing("ada") and (white.points, white.last_played) == (18, 9)
    with pytest.raises(TypeError, match="its own mode"):
        ladder.record("n", "ada", "bo", referee.match, "local")


def test_it_is_copied_recorded_and_played_again():
    referee = finished()
    assert referee == pickle.loads(pickle.dumps(referee)) == copy.copy(referee) != referee.rematch()
    assert referee.rematch().terms.players == {"white": "bo", "black": "ada"}
    assert "d6 {[%clk 0:01:00]}" in referee.record().to_pgn()
    assert referee.status(0).remaining_ms == {"white": 53_000, "black": 60_000}


@pytest.mark.parametrize("sent", [None, 5, [], "\ud800", b"\xff", {"kind": "\ud800"}, float("nan")])
def test_whatever_a_peer_sends_is_refused_with_a_code(sent):
    with pytest.raises(merels.SessionError) as caught:
        merels.Referee().receive("white", sent, 0)
    assert caught.value.code == "bad_message"


def test_a_client_takes_events_in_any_form_and_a_refusal_as_an_object():
    referee, client = merels.Referee(), merels.Client("white")
    (asked,) = client.outgoing(0)
    events = referee.receive("white", asked, 0)
    for form in events, merels.to_plain(events), json.dumps(merels.to_plain(events)).encode():
        assert client.receive(form, 0) == []
    client.tap("d6")
    refusal = {"kind": "refused", "code": "busy", "sent": merels.to_plain(client.outgoing(0)[0])}
    assert [event.kind for event in client.receive([refusal], 0)] == ["undone"]
    client.send("abort")
    assert client.outgoing(0) == [merels.Message("abort", 0)]
