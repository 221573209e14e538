// A game by taps, against a bot that thinks in an isolate. Type a point, such as d6, on each line.

import 'dart:io';

import 'package:merels/merels.dart';

String picture(View view, Geometry geometry) {
  final rows = List.generate(7, (_) => List.filled(7, ' '));
  for (final Coordinates(:point, :x, :y) in geometry.points) {
    final side = view.pieces.where((piece) => piece.point == point).firstOrNull?.side;
    rows[y][x] = side?.name[0].toUpperCase() ?? (view.targets.contains(point) ? '+' : '.');
  }
  return rows.map((row) => row.join(' ')).join('\n');
}

Future<void> main(List<String> arguments) async {
  final session = Session(rules: arguments.firstOrNull)..setLocked(Side.black, true);
  final geometry = Library().geometry(session.view().board);
  while (session.view().outcome == null) {
    final view = session.view();
    if (view.prompt == Prompt.wait) {
      final action = await decideInIsolate('level:3', Side.black, session.saveGame());
      if (action != null) session.act(action);
      continue;
    }
    stdout.write('${picture(view, geometry)}\n${view.prompt.name}> ');
    final line = stdin.readLineSync();
    if (line == null) return;
    final point = Point.values.asNameMap()[line.trim().toLowerCase()];
    for (final event in point == null ? <Event>[] : session.tap(point)) {
      if (event case IgnoredEvent(:final message)) print(message);
    }
  }
  print('\nGame over: ${session.view().outcome}');
}
