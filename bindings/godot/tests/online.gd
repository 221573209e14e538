extends "suite.gd"
## Two players finish a match by taps, on the example server whose address is the last argument.

const Player := preload("res://demo/online_player.gd")


func seat(hello, left):
	var player := Player.new()
	var board: MerelsBoard = load("res://addons/merels/board.tscn").instantiate()
	board.position.x = left
	root.add_child(player)
	player.add_child(board)
	player.seated.connect(func(): board.source = player.client)
	player.join(OS.get_cmdline_user_args()[0], hello)
	while player.table.is_empty():
		await process_frame
	return player


func test_a_rated_match_with_a_lost_connection():
	root.content_scale_mode = Window.CONTENT_SCALE_MODE_DISABLED
	root.size = Vector2i(800, 400)
	var terms = {rules = "six,quiet_limit=5", clock = {initial_ms = 300_000}}
	var ada = await seat({name = "Ada", terms = terms}, 0)
	var bo = await seat({"name": "Bo", "match": ada.table.id}, 400)
	var has_dropped = false
	while not (ada.table.awards and bo.table.awards):
		await create_timer(0.06).timeout
		for player in [ada, bo]:
			if player.client:
				tap_lit(player.get_child(0))
		if not has_dropped and bo.client and bo.client.view().move_number > 4:
			has_dropped = true
			bo.get("_socket").close()
	var status = ada.client.status(Time.get_ticks_msec())
	same([has_dropped, status.stage], [true, "finished"])
	same(status.outcome.reason in ["two_pieces", "blocked", "quiet_limit", "repetition"], true)
	same(ada.client.save_game(), bo.client.save_game())
	same(ada.table.awards.any(func(award): return award.kind == "points"), true)
	return true
