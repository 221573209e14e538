// Plays a whole game by taps against a bot, as a Unity or Godot script would, and settles it.
// Usage: Example [RULES]

using System;
using System.Linq;
using Merels;

using var session = new Session(args.FirstOrDefault() ?? "standard");
using var bot = new Bot("greedy", seed: 1);
session.SetLocked(Side.Black, true);
var finger = new Random(1);

for (var view = session.View(); view.Outcome == null; view = session.View())
{
    if (view.Prompt == Prompt.Wait)
    {
        using var present = session.CopyGame();
        Animate(session.Play(bot.Choose(present).Value));
    }
    else if (view.Prompt == Prompt.Deadlock)
    {
        // Both sides could only pass for ever, so they agree on a draw.
        session.OfferDraw(Side.White);
        Animate(session.AcceptDraw(Side.Black));
    }
    else
    {
        var lit = (view.Targets | view.Movable | view.Capturable).ToArray();
        Animate(session.Tap(lit[finger.Next(lit.Length)]));
    }
}

using var game = session.CopyGame();
var (white, black) = (new Standing(), new Standing());
var awards = Scoring.Settle(new Title(), new Match(game, Mode.Computer), white, black);
Console.WriteLine($"A game against the computer earns {awards.Points.White} points.");

static void Animate(SessionEvent[] events)
{
    foreach (var happened in events)
    {
        var line = happened.Kind switch
        {
            EventKind.Placed or EventKind.Moved => $"Sprite {happened.Piece} goes to {happened.Point.Coordinates()}",
            EventKind.Captured => $"Sprite {happened.Piece} fades away",
            EventKind.CapturedFromHand => $"Sprite {happened.Piece} fades from {happened.Side}'s hand",
            EventKind.MarksChanged => $"The marked points are [{happened.Marks}]",
            EventKind.Passed => $"{happened.Side} has to pass",
            EventKind.GameOver => $"Game over. {happened.Outcome}",
            _ => null,
        };
        if (line != null) Console.WriteLine(line);
    }
}
