"""Prints the bots' grades and how quickly they are beaten. The argument names the tables."""

import sys
import time
from collections import Counter

import merels

GRADED = "random", "greedy", "mcts", "level:3", "level:5", "level:8", "level:10"


def what_counts(suite: merels.Suite) -> merels.Suite:
    """Only the positions that allow a mistake, and those that `grade` plays out."""
    cases, won = [], Counter[str]()
    for case in suite.cases:
        position, phase = case.position, case.position.phase(case.position.side_to_move)
        won[phase] += case.value == 1
        if len(case.keeping) < len(position.legal_moves()) or (
            case.value == 1 and won[phase] <= 200
        ):
            cases.append(case)
    return merels.Suite(suite.name, tuple(cases))


def grades(tables: merels.Tables, suite: merels.Suite, hard: merels.Suite) -> None:
    """For each phase: kept, kept in the hard part, and converted."""
    suite = what_counts(suite)
    for name in GRADED:
        whole, part = merels.grade(name, tables, suite=suite), merels.grade(name, hard)
        shares = [it.kept for grade in (whole, part) for it in grade.phases.values()]
        shares += [it.conversion or 0 for it in whole.phases.values()]
        print(f"| `{name}` |", " | ".join(f"{it:.1%}" for it in shares), "|", flush=True)


def exploits(tables: merels.Tables) -> None:
    """For each colour: the win rate of `exploit` and its seconds; then `perfect`'s win rate."""
    for name in "greedy", "level:5", "level:8" if tables.rules.board == "six" else "level:10":
        cells = []
        for side in "white", "black":
            began = time.perf_counter()
            found = merels.exploit(name, tables, side=side, seed=1)
            seconds = time.perf_counter() - began
            rate = "every game" if found.win_rate is None else f"{found.win_rate:.0%}"
            cells.append(f"{rate if found.beaten else 'not beaten'}, in {seconds:.1f} s")
        perfect = f"perfect:{tables.folder}"
        score = merels.arena(perfect, name, 64, rules=tables.rules, opening=0, seed=1)
        print(f"| `{name}` | {' | '.join(cells)} | {score.wins / 64:.0%} |", flush=True)


if __name__ == "__main__":
    tables = merels.Tables(sys.argv[1])
    exploits(tables)
    grades(tables, *(merels.Suite.published(f"{tables.rules}-v2{it}") for it in ("", "-hard")))
