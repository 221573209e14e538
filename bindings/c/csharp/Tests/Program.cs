// Replays testdata/ through the wrapper, and tries each of its classes. Usage: Tests TESTDATA

using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.Json;
using Merels;

var checks = 0;

void Same(object found, object expected)
{
    if ($"{found}" != $"{expected}") throw new Exception($"expected {expected}, but found {found}");
    checks++;
}

string CodeOf(Action call)
{
    try { call(); }
    catch (MerelsException error) { return error.Code; }
    return "";
}

IEnumerable<JsonElement> Rows(string name) =>
    File.ReadLines(Path.Combine(args[0], name)).Select(line => JsonDocument.Parse(line).RootElement);
static string Get(JsonElement row, string key) => row.TryGetProperty(key, out var value) ? value.ToString() : "";
static string Joined(JsonElement list) => string.Join(" ", list.EnumerateArray());
static string Sorted<T>(IEnumerable<T> items) => string.Join(" ", items.Select(it => $"{it}".ToLower()).Order(StringComparer.Ordinal));
static string Snake(object name) => JsonNamingPolicy.SnakeCaseLower.ConvertName($"{name}");
static T Named<T>(string name) where T : struct => name == "hand" ? Enum.Parse<T>("None") : Enum.Parse<T>(name, true);

foreach (var row in Rows("cases.jsonl").Concat(Rows("games.jsonl")))
{
    using var game = new Game(Get(row, "rules"), Get(row, "position") is "" ? null : Get(row, "position"));
    foreach (var move in Get(row, "moves").Split(' ', StringSplitOptions.RemoveEmptyEntries)) game.Play(Move.Parse(move));
    Same(string.Join(" ", game.PositionText().Split(' ').Take(5)), Get(row, "end"));
    Same(Snake(game.Outcome?.Reason), Get(row, "reason"));
    Same(string.Join(" ", game.Moves()), Get(row, "moves"));
    if (row.TryGetProperty("legal", out var legal)) Same(Sorted(game.LegalMoves()), Joined(legal));
}

foreach (var script in Rows("taps.jsonl"))
{
    using var session = new Session(Get(script, "rules"), Get(script, "position"));
    foreach (var call in script.GetProperty("calls").EnumerateArray())
    {
        var events = Array.Empty<SessionEvent>();
        Same(CodeOf(() => events = Act(session, Get(call, "call").Split(' '))), Get(call, "error"));
        Same(events.Length, call.GetProperty("events").GetArrayLength());
        foreach (var (found, expected) in events.Zip(call.GetProperty("events").EnumerateArray()))
        {
            Same((Snake(found.Kind), found.Piece, found.Move, found.Code), $"({Get(expected, "kind")}, {Get(expected, "piece")}, {Get(expected, "move")}, {Get(expected, "code")})");
            Same(found.Point.Name(), Get(expected, "point") + Get(expected, "to"));
            Same(found.Side == Side.None ? "" : Snake(found.Side), Get(expected, "side"));
            Same(Sorted(found.Marks), expected.TryGetProperty("marks", out var marks) ? Joined(marks) : "");
            if (expected.TryGetProperty("restored", out var restored))
                Same(Sorted(found.Restored.Select(it => $"{it.Id}{it.Side}{it.Point}")), Sorted(restored.EnumerateArray().Select(PieceText)));
        }
        var (view, seen) = (Session.FromJson(session.ToJson()).View(), call.GetProperty("view"));
        Same((Snake(view.Prompt), view.Held.Name(), view.LastMove), $"({Get(seen, "prompt")}, {Get(seen, "held")}, {Get(seen, "last_move")})");
        Same(Sorted(view.Pieces.Select(it => $"{it.Id}{it.Side}{it.Point}")), Sorted(seen.GetProperty("pieces").EnumerateArray().Select(PieceText)));
        foreach (var (set, name) in new[] { (view.Targets, "targets"), (view.Movable, "movable"), (view.Capturable, "capturable"), (view.InMill, "in_mill"), (view.Marks, "marks") })
            Same(Sorted(set), Joined(seen.GetProperty(name)));
    }
}

Same(Library.IsNewEnough, true);
Same((Rules.Presets()[1].Name, Rules.Options()[0].Choices.Length, Rules.Value("six", "pieces")), ("tabletop", 4, "6"));
Same((Rules.Normalise("Six, flying=off"), Rules.BoardOf("six").Edges().Length, Board.Three.Lines().Length), ("six", 20, 8));
Same((Board.Six.Points()[0], Board.Nine.Neighbours(Point.A7), Geometry.PointAt(3, 1), Geometry.PointAt(-1, 0)), "(B6, d7 a4, D6, None)");
Same(new Move(Point.None, Point.G7, Point.D6, Point.B6) == Move.Parse("g7xb6xd6"), true);

Same((Move.Pass, Move.Pass.Kind, Move.Removal(Point.A1), Move.Parse("xa1").Kind, Move.Parse("a1-a4").Kind), "(pass, Pass, xa1, Removal, Shift)");
Same((Move.Parse("pass") == Move.Pass, Move.Parse("xa1") == Move.Removal(Point.A1), Move.Pass.To), (true, true, Point.Nowhere));

using var third = Game.Parse("da_san_qi; WW./..W/.BW/..B..W/.B./B../B.W w 3 3 0; g7xa1xb2");
Same((third.CopyPosition().Describe().MustPass, third.MakeForcedPasses(), third.MakeForcedPasses()), (true, 1, 0));
var due = third.CopyPosition().Describe();
Same((due.MustPass, due.RemovalDue, Sorted(due.Removable), Sorted(due.Marks)), "(False, ThirdLine, c4 d3 d5, a1 b2)");
using var own = new Session(Game.Parse("el_filja; WW./.../W../.....W/B.B/W../BB. b 0 1 0; f6 xa7"));
var back = own.Undo()[0];
Same((back.Kind, back.Side, back.Restored[0].Side, back.Restored[0].Point), "(ForcedTurnUndone, White, White, A7)");

using var start = new Position("three", Side.Black);
start.Play(Move.Parse("d4"));
using var read = Position.FromBytes(start.RulesText(), start.Copy().ToBytes());
Same((read, read.Describe().Hands[Side.Black], read.LegalMoves().Length), "(.../.B./... w 3 2 0, 2, 8)");

using var played = new Game(start);
Same((played.Undo(), CodeOf(() => played.Play("d4")), played.IsLegal(Move.Parse("c3"))), (false, "occupied", true));
played.Abandon(Side.White);
using var saved = new Record(Game.FromJson(played.ToJson()));
saved.SetTag("White", "Zoë");
using var again = Record.Read(saved.Write(RecordFormat.Pgn));
Same((again.Tag("white"), again.Tag("Date"), again.Result(), again.ToGame()), ("Zoë", "", GameResult.BlackWins, played));

var (white, black) = (new Standing(), new Standing { Wins = 4 });
var awards = Scoring.Settle(new Title { Ratings = Ratings.Elo }, new Match(played, Mode.Online) { Time = 7 }, white, black);
Same((white.Points, black.Points, black.Rating, black.LastPlayed, awards.Badge.Black, new Title().BadgeName), (0, 18, 1516, 7, true, "Three in a Row"));

using var opening = new Game();
using Bot sliced = new("level:8", 1), whole = new("level:8", 1), endless = new("search:depth=60", 1);
sliced.Start(opening);
while (!sliced.Think(0)) { }
Same(sliced.BestMove(), whole.Choose(opening)!);
using var soon = new System.Threading.CancellationTokenSource(20);
endless.Start(opening);
Same(opening.IsLegal(endless.Finish(soon.Token)!.Value), true);

using var analyst = new Analyst();
var hints = analyst.Analyse(new Game("three"), 2);
Same((hints.Length, hints[0].Move, hints[0].Evaluation, hints[0].Evaluation.Kind, hints[0].Line.Count, analyst.Think(1)), "(2, d4, win in 9, Win, 9, True)");
var review = analyst.Review(new Game("three", "WW./BB./... w 1 1 0"), Move.Parse("c3"));
Same((review.Slip, review.Best.Move.To, review.Played.Evaluation, CodeOf(() => new Analyst("mcts"))), "(Blunder, E5, loss in 2, cannot_analyse)");

using var reader = new Reader("1. d6 d6 *\n[White \"Bo\"]\n1. f4 *");
Same((CodeOf(() => reader.Next()), reader.Next()!.Tag("White"), reader.Next() is null), "(occupied, Bo, True)");
Same((CodeOf(() => Reader.Open("no such file")), Reader.Open($"{args[0]}/formats/record-v1.pgn").Next()!.Tag("Black")), "(io, Bo)");

using (var ladder = new ApiObject("{\"kind\": \"ladder\"}"))
{
    Same(ladder.Call("{\"kind\": \"leaderboard\"}"), "[]");
    Same(CodeOf(() => ladder.Call("{\"kind\": \"tap\"}")), "bad_request");
}

played.Dispose();
try { Same(played.Undo(), "an exception"); }
catch (ObjectDisposedException) { checks++; }
Console.WriteLine($"{checks} passed, 0 failed");

static string PieceText(JsonElement piece) => Get(piece, "id") + Get(piece, "side") + Get(piece, "point");

static SessionEvent[] Act(Session session, string[] words)
{
    if (words[0].EndsWith("lock")) session.SetLocked(Named<Side>(words[1]), words[0] == "lock");
    return words[0] switch
    {
        "tap" => session.Tap(Geometry.ParsePoint(words[1])),
        "drag" => session.Drag(Named<Point>(words[1]), Named<Point>(words[2])),
        "play" => session.Play(Move.Parse(words[1])),
        "play_as" => session.PlayAs(Named<Side>(words[1]), int.Parse(words[2]), Move.Parse(words[3])),
        "adopt" => session.Adopt(Game.Parse(string.Join(" ", words[1..]))),
        "undo" => session.Undo(),
        "redo" => session.Redo(),
        "reopen" => session.Reopen(),
        "resign" => session.Resign(Named<Side>(words[1])),
        "time_out" => session.TimeOut(Named<Side>(words[1])),
        "abandon" => session.Abandon(Named<Side>(words[1])),
        "offer_draw" => session.OfferDraw(Named<Side>(words[1])),
        "accept_draw" => session.AcceptDraw(Named<Side>(words[1])),
        "decline_draw" => session.DeclineDraw(Named<Side>(words[1])),
        _ => Array.Empty<SessionEvent>(),
    };
}
