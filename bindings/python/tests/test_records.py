"""Reading records, and adding games to a file."""

import io
import resource
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import merels


def test_records_stream_from_paths_and_files(tmp_path):
    text = '[White "Zoë"]\n1. d6 *\n\n1. d6 d6 *\n\n1. f4 *\n'
    path = tmp_path / "games.pgn"
    path.write_text(text, "windows-1252")
    for file, encoding in [(path, "cp1252"), (io.StringIO(text), "utf-8")]:
        errors = []
        records = list(merels.read_records(file, encoding=encoding, on_error=errors.append))
        assert [record.to_game().moves for record in records] == [["d6"], ["f4"]]
        assert (records[0].tag("white"), [error.line for error in errors]) == ("Zoë", [4])
    with pytest.raises(merels.RecordError, match="cannot be decoded"):
        list(merels.read_records(path))
    with pytest.warns(merels.RecordWarning, match="before the capture"):
        merels.Record.parse("a7 b6 d7 d6 g7")


@pytest.mark.parametrize("encoding", ["latin-1", "cp1252", "utf-8-sig", "utf_16_le", "mac_roman"])
def test_records_are_read_in_pythons_encodings(encoding):
    file = io.BytesIO('[White "Zoë"]\n1. d6 *\n\n'.encode(encoding))
    assert [it.tag("White") for it in merels.read_records(file, encoding=encoding)] == ["Zoë"]


@pytest.mark.parametrize(("encoding", "bad"), [("utf-16", b"\x00\xd8"), ("shift_jis", b"\x81")])
def test_a_bad_character_spoils_only_its_own_game(encoding, bad):
    whole = '1. b4 *\n\n[White "@"]\n1. d6 *\n\n[White "Bo"]\n1. f4 *\n'.encode(encoding)
    file, errors = io.BytesIO(whole.replace(b"@\0"[: len(bad)], bad)), []
    records = list(merels.read_records(file, encoding=encoding, on_error=errors.append))
    assert [it.to_game().moves for it in records] == [["b4"], ["f4"]]
    assert [error.code for error in errors] == ["undecodable"]


def test_an_exception_from_a_file_comes_through():
    class Failing(io.BytesIO):
        def read(self, size):
            return b"" if size == 0 else 1 / 0

    with pytest.raises(ZeroDivisionError):
        list(merels.read_records(Failing()))


def test_an_edited_record_is_checked_and_never_mended():
    record = merels.Record.parse("a7 b6 d7 d6")
    record.main_line.moves.append(merels.Node(merels.Move("g7")))
    with pytest.raises(merels.RecordError, match="must be captured"):
        record.to_pgn()


@pytest.mark.parametrize("encoding", ["cp850", "utf-32"])
def test_any_other_encoding_is_refused_by_name_and_read_as_text(encoding):
    data = '[White "Zoë"]\n1. d6 *\n'.encode(encoding)
    with pytest.raises(merels.RecordError, match=encoding):
        next(merels.read_records(io.BytesIO(data), encoding=encoding))
    (record,) = merels.read_records(io.TextIOWrapper(io.BytesIO(data), encoding))
    assert record.tag("White") == "Zoë"


def test_text_with_no_game_is_an_error():
    with pytest.raises(merels.RecordError, match="no game was found"):
        list(merels.read_records(io.StringIO("just some words")))


def test_an_abandoned_game_is_played_on_and_written(testdata):
    (record,) = merels.read_records(testdata / "records/abandoned-unfinished.pgn")
    game = record.to_game()
    game.resign("white")
    assert merels.Record.parse(record.following(game).to_pgn()).to_game() == game


@pytest.mark.filterwarnings("error")
def test_matches_that_share_a_file_keep_each_others_games(tmp_path):
    path = tmp_path / "games.pgn"
    path.write_text('[White "Ada"]\n1. d6 *')
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda _: merels.arena("random", "random", 300, pgn=path), range(4)))
    assert len(list(merels.read_records(path))) == 1201
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.filterwarnings("error")
def test_a_full_disk_leaves_whole_games(tmp_path):
    path = tmp_path / "games.pgn"
    merels.arena("random", "random", 2, pgn=path)
    before = path.read_text()
    match = f"import merels; merels.arena('random', 'random', 1000, pgn={str(path)!r})"
    ended = subprocess.run(
        [sys.executable, "-B", "-c", match],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000)),
        capture_output=True,
        text=True,
    )
    assert "OSError" in ended.stderr and path.read_text().startswith(before)
    assert all(record.result != "*" for record in merels.read_records(path))
    assert list(tmp_path.iterdir()) == [path]
