import 'data.dart';
import 'types.g.dart';

/// What takes taps, and gives events to animate and a view to draw.
abstract interface class Touchable {
  View view();
  List<Event> tap(Point point);
  List<Event> drag(Point? from, Point to);
  List<Event> play(Move move);
}

/// What thinks in slices.
mixin Thinker {
  bool think({int? ms});

  /// Thinks to the end, and lets frames be drawn between its slices. If [until] says so, it stops
  /// with what it has found so far.
  Future<void> finish({int sliceMs = 4, bool Function()? until}) async {
    while (!think(ms: sliceMs) && !(until?.call() ?? false)) {
      await Future<void>.delayed(Duration.zero);
    }
  }
}

extension Sides<T> on BySide<T> {
  T operator [](Side side) => side == Side.white ? white : black;
}
