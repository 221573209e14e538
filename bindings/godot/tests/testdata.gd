extends "suite.gd"
## Replays the shared test data, whose folder is the last argument.


func read(name):
	return FileAccess.get_file_as_string(OS.get_cmdline_user_args()[0].path_join(name))


func rows(name):
	var found = Array(read(name).strip_edges().split("\n")).map(JSON.parse_string)
	same(found.size() > 1, true, name)
	return found


func without(events, key):
	for event in events:
		event.erase(key)
	return events


func test_cases_and_games():
	for row in rows("cases.jsonl") + rows("games.jsonl"):
		var game = MerelsGame.create({rules = row.rules, position = row.get("position")})
		var counts = []
		for move in row.moves.split(" ", false):
			counts.append(str(game.legal_moves().size()))
			game.play(move)
		var legal = game.legal_moves()
		legal.sort()
		same(legal if "legal" in row else " ".join(counts), row.get("legal", row.get("legal_counts")))
		same(" ".join(game.position().split(" ").slice(0, 5)), row.end)
		same(game.outcome().reason if game.outcome() else null, row.reason)
	return true


func test_perft_to_depth_2():
	for line in read("perft.tsv").strip_edges().split("\n").slice(1):
		var fields = line.split("\t")
		var game = MerelsGame.create({rules = fields[0], position = fields[1]})
		var leaves = 0
		for move in game.legal_moves():
			game.play(move)
			leaves += game.legal_moves().size()
			game.undo()
		same(leaves, int(fields[2].split(" ")[1]), line)
	return true


func act(session, text):
	var words = Array(text.split(" "))
	var verb = words.pop_front()
	if verb.ends_with("lock"):
		session.set_locked(words[0], verb == "lock")
		return []
	if verb == "adopt":
		return session.adopt(" ".join(words))
	var given = words.map(func(it): return int(it) if it.is_valid_int() else it)
	return session.callv(verb, given.map(func(it): return null if str(it) == "hand" else it))


func test_taps_through_godots_own_json():
	Engine.print_error_messages = false
	for row in rows("taps.jsonl"):
		var session = MerelsSession.create({rules = row.rules, position = row.position})
		for step in row.calls:
			var events = without(act(session, step.call), "message")
			same([error_code(), events, session.view()], [step.error, step.events, step.view], step.call)
			session = MerelsSession.from_saved(JSON.parse_string(JSON.stringify(session.save())))
	Engine.print_error_messages = true
	return true


func test_settlements():
	Engine.print_error_messages = false
	for row in rows("settlements.jsonl"):
		var options = {title = row.title, ratings = row.rating_system}
		var settled = MerelsLibrary.create().settle(row.before, row["match"], options)
		same([error_code(), settled], [row.error, {} if row.error else row.settled], row.name)
	Engine.print_error_messages = true
	return true


func test_referee():
	Engine.print_error_messages = false
	for row in rows("referee.jsonl"):
		var referee = MerelsReferee.create(without([row["new"]], "kind")[0])
		for step in row.calls:
			var verb = step.request.kind
			var reply = referee.callv(verb, without([step.request], "kind")[0].values())
			same(error_code(), step.get("error"), row.name)
			if "events" in step:
				same(reply.filter(func(it): return it.kind != "state"), step.events, row.name)
			elif "reply" in step:
				same(reply, step.reply, row.name)
	Engine.print_error_messages = true
	return true


func test_seeded_bots_and_puzzles():
	for row in rows("bots.jsonl"):
		var game = MerelsGame.create({rules = row.rules})
		var bot = MerelsBot.create(row.bot, row.seed)
		for move in row.moves.split(" "):
			bot.start(game.save())
			bot.think()
			same(bot.best_move(), move, row.bot)
			game.play(move)
	for row in rows("puzzles.jsonl"):
		var maker = MerelsPuzzleMaker.create(row.seed, {rules = row.rules, count = row.puzzles.size()})
		await MerelsThinking.finish(maker)
		same(maker.puzzles(), row.puzzles)
	return true


func test_stored_forms():
	for pair in [[MerelsGame, "game-v1"], [MerelsSession, "session-v1"], [MerelsLadder, "ladder-v2"]]:
		var text = read("formats/%s.json" % pair[1])
		same(pair[0].from_saved(text).save(), JSON.parse_string(text), pair[1])
	var library = MerelsLibrary.create()
	var pgn = read("formats/record-v1.pgn")
	same(library.write_record(library.read_record(pgn).record, "pgn"), pgn)
	return true


func test_bad_values_are_refused():
	Engine.print_error_messages = false
	var circle = {}
	circle["self"] = circle
	for rules in [circle, NAN, Vector2.ONE, self, 5]:
		same([MerelsSession.create({rules = rules}), error_code()], [null, "bad_request"])
	same([MerelsSession.create({rule = "six"}), error_code()], [null, "bad_request"])
	circle.clear()
	Engine.print_error_messages = true
	return true
