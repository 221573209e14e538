"""Outside engines in a match. They are shell scripts, so these tests need Unix."""

import signal
import subprocess
import sys

import pytest

import merels

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it needs a POSIX shell")

HANG = "echo hanging >&2; sleep 60"


def engine(on_uci="echo uciok", on_go=HANG):
    cases = f"uci) {on_uci};; isready) echo readyok;; go*) {on_go};;"
    return f"uci:sh -c 'while read line; do case $line in {cases} esac; done'"


def test_an_engine_that_dies_in_a_game_forfeits():
    score = merels.arena("random", engine(on_go="exit"), 2)
    assert (score.wins, len(score.forfeits)) == (2, 2)


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("name", ["uci:no-such-engine", "uci:false", engine(on_uci=":")])
def test_an_engine_that_never_starts_ends_the_match(name, threads):
    with pytest.raises(OSError, match="cannot start"):
        merels.arena("random", name, 2, threads=threads, engine_patience=200)


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize(
    ("name", "engine_ms"),
    [(engine(on_uci=HANG), 1), (engine(), 1), (engine(), 60_000)],
    ids=["handshake", "patience", "thought"],
)
def test_ctrl_c_ends_the_match_and_its_engines_at_once(name, engine_ms, threads):
    # A shell's background job would otherwise ignore the signal.
    code = f"""import merels, signal
signal.signal(signal.SIGINT, signal.default_int_handler)
merels.arena({name!r}, "random", threads={threads}, engine_ms={engine_ms}, engine_patience=60_000)
"""
    with subprocess.Popen([sys.executable, "-c", code], stderr=subprocess.PIPE, text=True) as host:
        try:
            assert host.stderr.readline() == "hanging\n"
            host.send_signal(signal.SIGINT)
            # The engines share its standard error, which closes only when all have gone.
            assert "KeyboardInterrupt" in host.communicate(timeout=20)[1]
        finally:
            host.kill()
