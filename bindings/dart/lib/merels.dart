/// Nine Men's Morris and its family. Flutter has names such as `Action` and `Theme` too, so import
/// this with a prefix.
library;

export 'src/data.dart' show BySide, Data, Json;
export 'src/isolates.dart';
export 'src/native.dart' show ApiObject, MerelsException, libraryPath;
export 'src/objects.g.dart';
export 'src/roles.dart';
export 'src/types.g.dart';
