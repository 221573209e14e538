extends "suite.gd"
## Runs the manual's examples, which have been put beside this.


func test_a_game():
	var example = load("res://tests/manual1.gd").new()
	root.add_child(example)
	while example.get_child(0).session.view().move_number < 3:
		await process_frame
	return true


func test_the_rest():
	var example = load("res://tests/manual2.gd").new()
	await example.call("_ready")
	same(error_code(), null)
	example.free()
	return true
