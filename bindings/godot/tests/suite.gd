extends SceneTree
## Runs each method whose name begins with test_. One that stops on a script error counts as failed.

var _failures := 0


func _initialize() -> void:
	seed(1)
	await process_frame
	for method: Dictionary in get_script().get_script_method_list():
		if method.name.begins_with("test_"):
			same(await call(method.name), true, method.name + " ran to its end")
	print("%d failed" % _failures)
	quit(mini(_failures, 1))


func same(found, expected, about = "") -> void:
	if not alike(found, expected):
		_failures += 1
		print("FAILED %s: expected %s, but found %s" % [about, expected, found])


## The test data has only floats, and its ratings are rounded.
func alike(found, expected) -> bool:
	if (found is int or found is float) and (expected is int or expected is float):
		return absf(found - expected) < 0.0001
	if found is Array and expected is Array and found.size() == expected.size():
		return range(found.size()).all(func(at): return alike(found[at], expected[at]))
	if found is Dictionary and expected is Dictionary and found.size() == expected.size():
		return expected.keys().all(func(key): return key in found and alike(found[key], expected[key]))
	return typeof(found) == typeof(expected) and found == expected


func error_code():
	var error = MerelsObject.last_error()
	return error.code if error else null


## Clicks a random point or piece that the board lights.
func tap_lit(board: MerelsBoard) -> void:
	var view = board.source.view()
	var lit = view.capturable + view.targets
	if lit or view.movable:
		var point = (lit if lit else view.movable).pick_random()
		press(board, point, point)


func press(board: MerelsBoard, from: String, to: String) -> void:
	drag(board, board.position_of(from), board.position_of(to))


func drag(board: MerelsBoard, from: Vector2, to: Vector2) -> void:
	for is_down in [true, false]:
		var event := InputEventMouseButton.new()
		event.button_index = MOUSE_BUTTON_LEFT
		event.pressed = is_down
		event.position = board.global_position + (from if is_down else to)
		root.push_input(event, true)
