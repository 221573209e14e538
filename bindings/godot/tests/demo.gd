extends "suite.gd"
## Plays the demo by taps. With a file's name as the last argument, it also saves a picture.


func open(is_fresh := true):
	if is_fresh:
		DirAccess.remove_absolute("user://game.json")
	root.size = Vector2i(480, 720)
	var demo = load("res://demo/demo.tscn").instantiate()
	root.add_child(demo)
	demo.game.reply_delay = 0
	await process_frame
	return demo


func test_a_whole_game_then_its_review():
	var demo = await open()
	var heard = []
	demo.game.moved.connect(func(_side, move): heard.append(move))
	demo.game.game_over.connect(heard.append)
	while not demo.game.session.view().outcome:
		tap_lit(demo.board)
		await process_frame
	var outcome = demo.game.session.view().outcome
	same(heard, demo.game.session.save_game().moves + [outcome])
	same([outcome.winner, demo.status.text], ["black", "Black wins."])
	await demo.review()
	same(demo.status.text.begins_with("The game turned on") and demo.board.hint != "", true)
	demo.free()
	return true


func test_a_restart_a_drag_the_keys_a_hint_and_undo():
	var demo = await open()
	demo.game.black_bot = ""
	demo.game.restore(MerelsSession.from_game("lasker; d6 f4 d2 b4 a7 g1").save())
	press(demo.board, "a7", "d7")
	press(demo.board, "g1", "d7")
	same([demo.game.session.view().last_move, demo.status.text], ["a7-d7", "d7 is occupied"])
	for action in ["ui_right", "ui_accept"]:
		var event := InputEventAction.new()
		event.action = action
		event.pressed = true
		root.push_input(event)
	demo.free()
	demo = await open(false)
	same(demo.game.session.view().last_move, "a7")
	await demo.hint()
	var legal = MerelsGame.from_saved(demo.game.session.save_game()).legal_moves()
	same([demo.board.hint in legal, demo.status.text.contains(demo.board.hint)], [true, true])
	demo.undo()
	same([demo.game.session.view().last_move, demo.board.hint], ["g1", ""])
	demo.free()
	return true


func test_frames_pass_while_a_bot_thinks():
	var demo = await open()
	demo.game.black_bot = "search:nodes=1000000"
	demo.game.new_game()
	press(demo.board, "d6", "d6")
	var before = Engine.get_process_frames()
	await demo.game.moved
	same(Engine.get_process_frames() - before > 2, true)
	await process_frame
	demo.game.session.offer_draw("white")
	same(await demo.game.changed, [{kind = "draw_offer_ended", side = "white"}])
	await process_frame
	demo.free()
	return true


func test_bad_settings_leave_the_game_as_it_is():
	var demo = await open()
	var session = demo.game.session
	Engine.print_error_messages = false
	demo.game.black_bot = "level:99"
	same([demo.game.new_game(), error_code() != null], [false, true])
	same([demo.game.restore("{"), error_code()], [false, "corrupt"])
	Engine.print_error_messages = true
	same(demo.game.session, session)
	demo.free()
	return true


func test_the_lessons():
	var demo = await open()
	for lesson in MerelsLibrary.create().course():
		demo.lesson()
		while demo.board.source.state().status != "solved":
			tap_lit(demo.board)
			await process_frame
		same(demo.status.text, lesson.conclusion)
	demo.free()
	return true


func test_a_picture():
	if OS.get_cmdline_user_args().is_empty():
		print("SKIPPED the picture, since no file is named")
		return true
	var demo = await open()
	demo.game.restore(MerelsSession.from_game("standard; d6 f4 d2 b4 d5 g4 d7xb4 e4xd2 b6 c3").save())
	await demo.hint()
	await RenderingServer.frame_post_draw
	var picture = root.get_texture().get_image()
	var middle = demo.board.global_position + demo.board.position_of("d6")
	same(picture.get_pixelv(middle).to_html(), demo.board.style.white_color.to_html())
	same(picture.save_png(OS.get_cmdline_user_args()[0]), OK)
	demo.board.style.white_color = Color.RED
	await process_frame
	await RenderingServer.frame_post_draw
	same(root.get_texture().get_image().get_pixelv(middle), Color.RED)
	demo.free()
	return true


func test_a_drag_from_the_hand():
	var demo = await open()
	var board = demo.board
	var hand = board.position_of("d1") + (board.position_of("d1") - board.position_of("d2")) * 0.8
	drag(board, hand, board.position_of("d6"))
	same(demo.game.session.view().last_move, "d6")
	board.game = null
	same(board.source, null)
	demo.free()
	return true


func test_a_node_that_is_early_wrong_restarted_or_freed():
	var game = MerelsGameNode.new()
	Engine.print_error_messages = false
	game.black_bot = "level3"
	game.undo()
	same([game.save().game.moves, await game.hint("nobody")], [[], null])
	Engine.print_error_messages = true
	game.black_bot = ""
	var heard = []
	game.game_over.connect(func(_outcome): heard.append(game.session.view().prompt))
	game.changed.connect(func(_events): game.new_game())
	game.session.resign("white")
	same([heard, game.session.view().outcome], [["game_over"], null])
	root.add_child(game)
	game.queue_free()
	same(await game.hint("search:ms=50"), null)
	return true
