"""Sends testdata/ through the C program that is named, and compares its answers."""

import json
import math
import subprocess
import sys
from pathlib import Path

TESTDATA = Path(__file__).parents[3] / "testdata"
POINTS = "a7 d7 g7 g4 g1 d1 a1 a4 b6 d6 f6 f4 f2 d2 b2 b4 c5 d5 e5 e4 e3 d3 c3 c4 d4"
POINTS = POINTS.split()
SIDES = ["white", "black"]


def rows(name):
    return [json.loads(line) for line in (TESTDATA / name).read_text("utf-8").splitlines()]


def name(constant):
    """REASON_TWO_PIECES as two_pieces."""
    return constant.split("_", 1)[1].lower()


def points(bits):
    return sorted(point for index, point in enumerate(POINTS) if bits >> index & 1)


def side(number):
    return None if number == 255 else SIDES[number]


def outcome(found):
    winner = {"1-0": "white", "0-1": "black"}.get(found["result"])
    return None if found["result"] == "*" else {"winner": winner, "reason": name(found["reason"])}


def event(found, expected):
    everything = {
        **found,
        "kind": name(found["kind"]),
        "side": side(found["side"]),
        "to": found["point"],
        "phase": name(found["phase"]),
        "lines": ["-".join(points(line)) for line in found["lines"] if line],
        "outcome": outcome(found),
        "marks": points(found["marks"]),
        "restored": [
            {"id": piece, "point": point, "side": SIDES[piece // 12]}
            for piece, point in found["restored"]
            if piece != 255
        ],
    }
    return {key: everything[key] for key in expected}


def view(found):
    pieces = sorted((piece, at) for at, piece in enumerate(found["piece_at"]) if piece != 255)
    return {
        **{key: points(found[key]) for key in ["targets", "movable", "capturable", "in_mill"]},
        **{key: found[key] or None for key in ["held", "partial_move", "last_move"]},
        **{key: dict(zip(SIDES, found[key], strict=True)) for key in ["hands", "lost"]},
        **{key: side(found[key]) for key in ["side_to_move", "draw_offer"]},
        **{key: name(found[key]) for key in ["board", "prompt"]},
        "phases": dict(zip(SIDES, map(name, found["phases"]), strict=True)),
        "pieces": [
            {"id": piece, "point": POINTS[at], "side": SIDES[found["pieces"][1] >> at & 1]}
            for piece, at in pieces
        ],
        "marks": points(found["marks"]),
        "move_number": found["move_number"],
        "turns_until_draw": None if found["turns_until_draw"] == -1 else found["turns_until_draw"],
        "outcome": outcome(found),
    }


def standing(it):
    last_played = -1 if it["last_played"] is None else it["last_played"]
    counts = [it["points"], it["wins"], it["draws"], it["losses"], len(it["badges"])]
    return [it["rating"], it["deviation"], it["volatility"], last_played, *counts]


def settled(row):
    numbers = []
    for who in SIDES:
        awards = {it["kind"]: it for it in row["settled"]["awards"] if it["side"] == who}
        rating = awards.get("rating", {"before": 0, "after": 0})
        numbers += standing(row["settled"]["standings"][who])
        numbers += [awards.get("points", {}).get("points", 0), "badge" in awards]
        numbers += ["rating" in awards, rating["after"] - rating["before"]]
    return numbers


def check_games(ask):
    for row in rows("cases.jsonl") + rows("games.jsonl"):
        found = ask("game", row["rules"], row.get("position") or "-", *row["moves"].split())
        assert " ".join(found["end"].split()[:5]) == row["end"], row
        assert (found["result"], name(found["reason"])) == (row["result"], row["reason"] or "none")
        if "legal" in row:
            assert sorted(found["legal"].split()) == row["legal"], row
        else:
            assert found["counts"].strip() == row["legal_counts"], row


def check_bots(ask):
    for row in rows("bots.jsonl"):
        moves = row["moves"].split()
        assert ask("bot", row["bot"], row["seed"], row["rules"], len(moves)).split() == moves, row


def check_perft(ask):
    for row in (TESTDATA / "perft.tsv").read_text().splitlines()[1:]:
        rules, position, counts = row.split("\t")
        for depth, count in enumerate(counts.split()[:5], 1):
            assert ask("perft", rules, position, depth) == int(count), row


def check_taps(ask):
    for script in rows("taps.jsonl"):
        ask("session", script["rules"], script["position"])
        for call in script["calls"]:
            found = ask(*call["call"].split(" ", 1 if call["call"].startswith("adopt") else -1))
            events = [event(*pair) for pair in zip(found["events"], call["events"], strict=True)]
            assert (found["error"] or None, events) == (call["error"], call["events"]), call
            assert view(found["view"]) == call["view"], call


def check_settlements(ask):
    for row in rows("settlements.jsonl"):
        title, system, played = row["title"], row["rating_system"], row["match"]
        found = ask(
            "settle",
            *(title["win"], title["draw"], title["loss"], (title["badge"] or {}).get("wins", 0)),
            *(system.get("idle_period", 0), system.get("k", 0), system["kind"]),
            *(played["result"], played["mode"], int(played["abandoned"]), played["time"] or -1),
            *(number for who in SIDES for number in standing(row["before"][who])),
        )
        if row["error"]:
            assert found == row["error"], row
        else:
            pairs = zip(found, settled(row), strict=True)
            assert all(math.isclose(a, b, rel_tol=0, abs_tol=1e-4) for a, b in pairs), row


def main():
    requests, calls = subprocess.PIPE, []
    with subprocess.Popen(
        sys.argv[1:], stdin=requests, stdout=subprocess.PIPE, text=True
    ) as driver:

        def ask(*words):
            calls.append(words)
            print(*words, sep="\t", file=driver.stdin, flush=True)
            return json.loads(driver.stdout.readline())

        for check in check_games, check_bots, check_perft, check_taps, check_settlements:
            check(ask)
    assert driver.returncode == 0
    print(f"{len(calls)} calls answered as testdata/ says")


main()
