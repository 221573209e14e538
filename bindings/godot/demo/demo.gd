extends Control
## A game against a bot that survives a restart, with hints, a review and the lessons.

const SAVE := "user://game.json"
const PROMPTS := {
	place = "Place a piece.",
	pick_up = "Pick a piece to move.",
	destination = "Choose where it goes.",
	capture = "Mill! Take a piece.",
	wait = "Thinking…",
}

var _lessons := MerelsLibrary.create().course()
var _next_lesson := 0

@onready var game: MerelsGameNode = %Game
@onready var board: MerelsBoard = %Board
@onready var status: Label = %Status


func _ready() -> void:
	var actions := {
		"New game": game.new_game, "Undo": undo, "Hint": hint, "Review": review, "Lesson": lesson
	}
	for text: String in actions:
		var button := Button.new()
		button.text = text
		button.size_flags_horizontal = Control.SIZE_EXPAND_FILL
		button.pressed.connect(actions[text])
		%Buttons.add_child(button)
	if FileAccess.file_exists(SAVE):
		game.restore(FileAccess.get_file_as_string(SAVE))
	game.started.connect(_hear.bind([]))
	game.changed.connect(_hear)
	_show_game()


func undo() -> void:
	if board.source == game.session:
		game.undo()
	else:
		board.source = game.session
		_show_game()


func hint() -> void:
	if board.source is MerelsExercise:
		var move: Variant = board.source.hint()
		board.hint = move if move else ""
		return
	board.source = game.session
	var best: Variant = await game.hint()
	if best and board.source == game.session:
		board.hint = best.move
		status.text = "Try %s. %s" % [best.move, _sentences(best.reasons)]


## Shows the position before the game's turning point, with the better move.
func review() -> void:
	var played := game.session.save_game()
	var reviewer := MerelsReviewer.create(played)
	status.text = "Reviewing…"
	await MerelsThinking.finish(reviewer)
	var found := reviewer.review()
	if not found.turning_point:
		status.text = "No slips so far."
		return
	var judged: Dictionary = found.moves[found.turning_point - 1]
	var cursor := MerelsCursor.create(played)
	cursor.go_to(found.turning_point - 1)
	board.source = cursor
	board.hint = judged.best.move
	var moves := [judged.played.move, _sentences(judged.reasons), judged.best.move]
	status.text = "The game turned on %s. %s Better was %s." % moves


func lesson() -> void:
	var exercise := MerelsExercise.from_lesson(_lessons[_next_lesson % _lessons.size()])
	_next_lesson += 1
	board.source = exercise
	exercise.changed.connect(_teach.unbind(1))
	_teach()


func _teach() -> void:
	var exercise := board.source as MerelsExercise
	status.text = exercise.state().text
	if exercise.state().status == "waiting":
		await get_tree().create_timer(game.reply_delay).timeout
		if board.source == exercise:
			exercise.reply()


func _hear(events: Array) -> void:
	FileAccess.open(SAVE, FileAccess.WRITE).store_string(JSON.stringify(game.save()))
	_show_game()
	if events and events[-1].kind == "ignored":
		status.text = events[-1].message


func _show_game() -> void:
	if board.source != game.session:
		return
	var view := game.session.view()
	status.text = PROMPTS.get(view.prompt, "")
	if view.outcome:
		status.text = "%s wins." % view.outcome.winner.capitalize() if view.outcome.winner else "A draw."


func _sentences(reasons: Array) -> String:
	return " ".join(reasons.map(func(reason: Dictionary) -> String: return reason.text))
