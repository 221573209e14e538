import 'dart:convert';
import 'dart:ffi';
import 'dart:io';

import 'data.dart';
import 'roles.dart';

/// The native library's file, if the system would not find it by name. Set it before any call.
String? libraryPath;

/// A failed call, which has changed nothing.
final class MerelsException implements Exception {
  const MerelsException(this.code, this.message);

  /// The stable name of the cause, such as "occupied", for translating.
  final String code;
  final String message;

  @override
  String toString() => 'MerelsException: $message ($code)';
}

typedef _Handle = Pointer<Void>;
typedef _Bytes = Pointer<Uint8>;

final _library = () {
  try {
    return _load();
  } on ArgumentError catch (error) {
    throw MerelsException(
        'not_loaded', '${error.message}. Ship it with the app, or set libraryPath');
  }
}();

DynamicLibrary _load() => switch (libraryPath) {
      final path? => DynamicLibrary.open(path),
      // There it is linked into the program.
      null when Platform.isIOS => DynamicLibrary.process(),
      null when Platform.isWindows => DynamicLibrary.open('libmerels.dll'),
      null => DynamicLibrary.open(Platform.isMacOS ? 'libmerels.dylib' : 'libmerels.so'),
    };
final _new = _library.lookupFunction<Int32 Function(_Bytes, Pointer<_Handle>),
    int Function(_Bytes, Pointer<_Handle>)>('merels_object_new');
final _call =
    _library.lookupFunction<Int32 Function(_Handle, _Bytes), int Function(_Handle, _Bytes)>(
        'merels_object_call');
final _reply = _library.lookupFunction<Int32 Function(_Handle, _Bytes, Size, Pointer<Size>),
    int Function(_Handle, _Bytes, int, Pointer<Size>)>('merels_object_reply');
final _free = _library.lookup<NativeFinalizerFunction>('merels_object_free');
final _errorCode =
    _library.lookupFunction<_Bytes Function(), _Bytes Function()>('merels_last_error_code');
final _errorMessage =
    _library.lookupFunction<_Bytes Function(), _Bytes Function()>('merels_last_error');
final _finalizer = NativeFinalizer(_free);

final _system = Platform.isWindows ? DynamicLibrary.open('ucrtbase.dll') : DynamicLibrary.process();
final _allocate =
    _system.lookupFunction<_Bytes Function(Size, Size), _Bytes Function(int, int)>('calloc');
final _release = _system.lookupFunction<Void Function(_Bytes), void Function(_Bytes)>('free');

T _withZeros<T>(int count, T Function(_Bytes) use) {
  final bytes = _allocate(count, 1);
  if (bytes == nullptr) throw const OutOfMemoryError();
  try {
    return use(bytes);
  } finally {
    _release(bytes);
  }
}

void _send(Json request, int Function(_Bytes) call) {
  final text = utf8.encode(jsonEncode(request));
  _withZeros(text.length + 1, (bytes) {
    bytes.asTypedList(text.length).setAll(0, text);
    _check(call(bytes));
  });
}

void _check(int status) {
  if (status != 0) throw MerelsException(_read(_errorCode()), _read(_errorMessage()));
}

String _read(_Bytes text) {
  var length = 0;
  while (text[length] != 0) {
    length++;
  }
  return utf8.decode(text.asTypedList(length));
}

/// An object of the native library. It is freed with its last reference, or sooner by [dispose].
abstract class ApiObject implements Finalizable {
  /// Tells the garbage collector of about what a thinker's table takes, which it cannot see.
  static const _thinkerBytes = 1 << 22;

  ApiObject(Json request) {
    _withZeros(sizeOf<_Handle>(), (out) {
      _send(request, (text) => _new(text, out.cast()));
      _handle = out.cast<_Handle>().value;
    });
    _finalizer.attach(this, _handle,
        detach: this, externalSize: this is Thinker ? _thinkerBytes : 1 << 12);
  }

  _Handle _handle = nullptr;

  /// Makes any call as JSON. Each has a typed method too.
  Object? ask(Json request) {
    if (_handle == nullptr) throw StateError('This $runtimeType has been disposed.');
    _send(request, (text) => _call(_handle, text));
    return _withZeros(sizeOf<Size>(), (out) {
      final length = out.cast<Size>();
      _check(_reply(_handle, nullptr, 0, length));
      return _withZeros(length.value + 1, (text) {
        _check(_reply(_handle, text, length.value + 1, length));
        return jsonDecode(utf8.decode(text.asTypedList(length.value)));
      });
    });
  }

  void dispose() {
    _finalizer.detach(this);
    _free.asFunction<void Function(_Handle)>()(_handle);
    _handle = nullptr;
  }
}
