class_name MerelsObject
extends RefCounted
## What the library's objects share. Make one with its [code]create[/code], or a [code]from_[/code]
## function.
##
## A call that fails changes nothing, logs why, and gives null or an empty value.

var _native: MerelsNative


## The [code]code[/code], [code]message[/code] and [code]line[/code] of this thread's latest call
## if that failed, and otherwise null.
static func last_error() -> Variant:
	return MerelsNative.last_error()


func _open(request: Dictionary) -> MerelsObject:
	_native = MerelsNative.open(request)
	return self if _native else null


func _ask(request: Dictionary, otherwise: Variant = null) -> Variant:
	assert(_native, "Make this object with create() or a from_ function, and not with new().")
	var reply: Variant = _native.ask(request)
	return otherwise if reply == null else reply
