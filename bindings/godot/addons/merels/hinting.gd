extends RefCounted
## A hint on its way. It is no part of the game's node, so it is answered even if that is freed.

signal found(hint: Variant)


static func ask(game: MerelsGameNode, analyst: MerelsAnalyst) -> Signal:
	var hinting := new()
	_answer(hinting, game, analyst)
	return hinting.found


static func _answer(hinting: RefCounted, game: MerelsGameNode, analyst: MerelsAnalyst) -> void:
	var asked := _subject(game)
	var slice_ms := game.slice_ms
	# The caller must be awaiting the signal before it comes.
	await (Engine.get_main_loop() as SceneTree).process_frame
	if analyst:
		analyst.start(asked[0], {partial_move = asked[1]})
	await MerelsThinking.finish(analyst, slice_ms)
	var is_wanted: bool = analyst and is_instance_valid(game) and _subject(game) == asked
	hinting.found.emit(analyst.analysis().hints.pop_front() if is_wanted else null)


static func _subject(game: MerelsGameNode) -> Array:
	return [game.session.save_game(), game.session.view().partial_move]
