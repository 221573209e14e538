import 'dart:isolate';
import 'dart:math';

import 'data.dart';
import 'native.dart';
import 'objects.g.dart';
import 'types.g.dart';

/// Runs [work] in a new isolate that loads the same library. An [ApiObject] cannot go there, so
/// give it saved forms, and make objects inside.
Future<T> inIsolate<T>(T Function() work) {
  final path = libraryPath;
  return Isolate.run(() {
    libraryPath = path;
    return work();
  });
}

/// What the bot [name] does next as [side] in a saved [game], for a session's `act`. It is null if
/// that has nothing to do.
Future<Action?> decideInIsolate(String name, Side side, Json game, {int? seed, bool? resigns}) =>
    inIsolate(() {
      final opponent = Opponent(name, side, resigns: resigns);
      opponent
        ..start(game, seed ?? Random().nextInt(1 << 32))
        ..think();
      return opponent.action();
    });
