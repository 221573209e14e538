// Replays testdata/ through the typed classes. Usage: dart test/testdata.dart TESTDATA LIBRARY

import 'dart:convert';
import 'dart:io';

import 'package:merels/merels.dart';

late final String folder;
var checks = 0;

String read(String name) => File('$folder/$name').readAsStringSync();
List<Json> rows(String name) =>
    [for (final line in LineSplitter.split(read(name))) jsonDecode(line) as Json];
List<Json> objects(Object? list) => (list as List<Object?>).cast<Json>();
List<String> words(Object? text) => '$text'.split(' ').where((it) => it.isNotEmpty).toList();

/// The test data's ratings are rounded, and its events have no messages.
bool alike(Object? found, Object? expected) => switch ((found, expected)) {
      (Data found, _) => alike(found.toJson()..remove('message'), expected),
      (num a, num b) => (a - b).abs() < 0.0001,
      (List<Object?> a, List<Object?> b) =>
        a.length == b.length && a.indexed.every((it) => alike(it.$2, b[it.$1])),
      (Json a, Json b) => {...a.keys, ...b.keys}.every((key) => alike(a[key], b[key])),
      _ => found == expected,
    };

void same(Object? found, Object? expected) {
  if (!alike(found, expected)) throw StateError('expected $expected, but found $found');
  checks++;
}

/// What a call gives, or else its error's code.
Object? attempt(Object? Function() call) {
  try {
    return call();
  } on MerelsException catch (error) {
    return error.code;
  }
}

void games() {
  for (final row in rows('cases.jsonl') + rows('games.jsonl')) {
    final game = Game(rules: row['rules'] as String, position: row['position'] as String?);
    final counts = <int>[];
    for (final move in words(row['moves'])) {
      counts.add(game.legalMoves().length);
      game.play(move);
    }
    same(row.containsKey('legal') ? (game.legalMoves()..sort()) : counts.join(' '),
        row['legal'] ?? row['legal_counts']);
    same([words(game.position()).take(5).join(' '), game.outcome()?.reason.toJson()],
        [row['end'], row['reason']]);
  }
  for (final [rules, position, counts]
      in LineSplitter.split(read('perft.tsv')).skip(1).map((it) => it.split('\t'))) {
    final game = Game(rules: rules, position: position);
    var leaves = 0;
    for (final move in game.legalMoves()) {
      leaves += (game..play(move)).legalMoves().length;
      game.undo();
    }
    same('$leaves', words(counts)[1]);
  }
}

List<Event> act(Session session, List<String> call) {
  Side side() => Side.fromJson(call[1]);
  Point point(int at) => Point.fromJson(call[at]);
  if (call[0].endsWith('lock')) session.setLocked(side(), call[0] == 'lock');
  return switch (call[0]) {
    'lock' || 'unlock' => [],
    'tap' => session.tap(point(1)),
    'drag' => session.drag(call[1] == 'hand' ? null : point(1), point(2)),
    'play' => session.play(call[1]),
    'play_as' => session.playAs(side(), int.parse(call[2]), call[3]),
    'adopt' => session.adopt(call.skip(1).join(' ')),
    'undo' => session.undo(),
    'redo' => session.redo(),
    'reopen' => session.reopen(),
    'resign' => session.resign(side()),
    'time_out' => session.timeOut(side()),
    'abandon' => session.abandon(side()),
    'offer_draw' => session.offerDraw(side()),
    'accept_draw' => session.acceptDraw(side()),
    'decline_draw' => session.declineDraw(side()),
    final other => throw StateError('unknown call $other'),
  };
}

void taps() {
  for (final row in rows('taps.jsonl')) {
    var session = Session(rules: row['rules'] as String, position: row['position'] as String?);
    for (final step in objects(row['calls'])) {
      same(attempt(() => act(session, words(step['call']))), step['error'] ?? step['events']);
      same(session.view() == View.fromJson(step['view']), true);
      session = Session.fromSaved(jsonEncode(session.save()));
    }
  }
}

void scoringAndMatches() {
  for (final row in rows('settlements.jsonl')) {
    final before = BySide.fromJson(row['before'], Standing.fromJson);
    final (title, ratings) =
        (Title.fromJson(row['title']), RatingSystem.fromJson(row['rating_system']));
    same(
        attempt(() =>
            Library().settle(before, Match.fromJson(row['match']), title: title, ratings: ratings)),
        row['error'] ?? row['settled']);
  }
  for (final row in rows('referee.jsonl')) {
    final referee = Opened(row['new'] as Json);
    for (final step in objects(row['calls'])) {
      var reply = attempt(() => referee.ask(step['request'] as Json));
      if (step.containsKey('events'))
        reply =
            objects(reply).map(MatchEvent.fromJson).where((it) => it is! StateMatchEvent).toList();
      same(reply, step['error'] ?? step['events'] ?? step['reply']);
    }
  }
  final (referee, client) = (Referee(clock: const Clock(initialMs: 1000)), Client(Side.white));
  for (final point in [null, Point.d6]) {
    if (point != null) client.tap(point);
    for (final message in client.outgoing(0)) {
      client.receive(jsonEncode(referee.receive(Side.white, jsonEncode(message), 0)), 0);
    }
  }
  same([
    referee.saveGame()['moves'],
    client.status(0)?.remainingMs[Side.black]
  ], [
    ['d6'],
    1000
  ]);
}

final class Opened extends ApiObject {
  Opened(super.request);
}

Future<void> thinkers() async {
  for (final row in rows('bots.jsonl')) {
    final (game, bot) =
        (Game(rules: row['rules'] as String), Bot(row['bot'] as String, row['seed'] as int));
    for (final move in words(row['moves'])) {
      await (bot..start(game.save())).finish();
      same(bot.bestMove(), move);
      game.play(move);
    }
  }
  for (final row in rows('puzzles.jsonl')) {
    final count = objects(row['puzzles']).length;
    final made = await inIsolate(() =>
        (PuzzleMaker(row['seed'] as int, rules: row['rules'] as String, count: count)..think())
            .puzzles());
    same(made, row['puzzles']);
    same(Exercise.fromPuzzle(made.first).hint(), made.first.solution.first);
  }
  final game = Game.fromSaved('standard; a7 b6 d7 a1').save();
  final reviewer = Reviewer(game, words: {ReasonCode.missesBlock: 'Mühle!'});
  await reviewer.finish();
  same(reviewer.review().moves.last.reasons.any((it) => it.text == 'Mühle!'), true);
  same((await decideInIsolate('greedy', Side.white, game))?.move?.startsWith('g7x'), true);
  same(
      await decideInIsolate('level:99', Side.white, game)
          .then<Object?>((it) => it, onError: (Object it) => it is MerelsException),
      true);
  same([for (final lesson in Library().course()) Exercise.fromLesson(lesson).state().text],
      [for (final lesson in Library().course()) lesson.steps.first.text]);
}

void storedForms() {
  same(Game.fromSaved(read('formats/game-v1.json')).save(),
      jsonDecode(read('formats/game-v1.json')));
  same(Session.fromSaved(read('formats/session-v1.json')).save(),
      jsonDecode(read('formats/session-v1.json')));
  same(Ladder.fromSaved(read('formats/ladder-v2.json')).save(),
      jsonDecode(read('formats/ladder-v2.json')));
  final (library, pgn) = (Library(), read('formats/record-v1.pgn'));
  same(library.writeRecord(library.readRecord(pgn).record, RecordFormat.pgn), pgn);
  same([library.settings().presets.length, library.geometry(Board.six).edges.length], [16, 20]);
}

Future<void> memory() async {
  final session = Session()
    ..dispose()
    ..dispose();
  try {
    session.view();
    throw Exception('a disposed session has answered');
  } on StateError {
    checks++;
  }
  final game = Game().save();
  // Each fills a table of some megabytes, which only its finalizer frees.
  for (var dropped = 0; dropped < 400; dropped++) {
    Analyst(name: 'search:nodes=20000')
      ..start(game)
      ..think();
    await Future<void>.delayed(Duration.zero);
  }
  same(ProcessInfo.currentRss < 600 << 20, true);
}

Future<void> main(List<String> arguments) async {
  folder = arguments[0];
  libraryPath = 'no such file';
  same(await inIsolate(() => attempt(Session.new)), 'not_loaded');
  libraryPath = arguments[1];
  games();
  taps();
  scoringAndMatches();
  await thinkers();
  storedForms();
  await memory();
  print('$checks passed');
}
