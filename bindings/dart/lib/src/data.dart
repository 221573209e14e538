import 'dart:convert';

/// A stored form or other plain data, as `jsonEncode` takes it.
typedef Json = Map<String, Object?>;

/// A value that is equal to any other with the same JSON.
abstract class Data {
  const Data();

  Json toJson();

  @override
  bool operator ==(Object other) => other is Data && '$other' == '$this';

  @override
  int get hashCode => '$this'.hashCode;

  @override
  String toString() => '$runtimeType${jsonEncode(toJson())}';
}

/// A value for each side.
final class BySide<T> {
  const BySide({required this.white, required this.black});

  factory BySide.fromJson(Object? json, T Function(Object?) read) =>
      BySide(white: read((json as Json)['white']), black: read(json['black']));

  final T white;
  final T black;

  Json toJson(Object? Function(T) write) => {'white': write(white), 'black': write(black)};

  @override
  bool operator ==(Object other) =>
      other is BySide<T> && (white, black) == (other.white, other.black);

  @override
  int get hashCode => Object.hash(white, black);

  @override
  String toString() => 'BySide(white: $white, black: $black)';
}

R? ifAny<T extends Object, R>(T? value, R Function(T) convert) =>
    value == null ? null : convert(value);

(A, B) pair<A, B>(Object? json, A Function(Object?) first, B Function(Object?) second) =>
    (first((json as List<Object?>)[0]), second(json[1]));

List<Object?> unpair<A, B>((A, B) both, Object? Function(A) first, Object? Function(B) second) =>
    [first(both.$1), second(both.$2)];
