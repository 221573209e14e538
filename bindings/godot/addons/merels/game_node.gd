class_name MerelsGameNode
extends Node
## A game with its players. Its bots think for a slice of each frame.

## There is a new [member session].
signal started
## Follows each action, with its events, after the signals below.
signal changed(events: Array)
signal moved(side: String, move: String)
## The [param outcome] has a [code]winner[/code], which is null for a draw, and a
## [code]reason[/code].
signal game_over(outcome: Dictionary)
## A tap did nothing. [param code] names the reason, and [param message] gives it in English.
signal ignored(code: String, message: String)

const Hinting := preload("hinting.gd")
const SIDES: Array[String] = ["white", "black"]

## A preset, with any house rules, such as "tabletop,flying=false". It and the bots apply from the
## next game.
@export var rules := "standard"
## A bot's name, such as "level:3". Without one, a person plays that side.
@export var white_bot := ""
@export var black_bot := ""
## A bot's least time for a move, so that the eye can follow.
@export_range(0, 5, 0.05, "suffix:s") var reply_delay := 0.5
## How long a bot thinks in each frame.
@export_range(1, 100, 1, "suffix:ms") var slice_ms := 4

## Has every other call, such as [code]resign[/code] and [code]offer_draw[/code]. The first game
## begins when the node is ready, or when this is first needed.
var session: MerelsSession:
	get:
		_begin_first()
		return _session

var _session: MerelsSession
var _opponents := {}
var _thinker: MerelsOpponent
var _waited := 0.0


func _ready() -> void:
	_begin_first()


func _process(delta: float) -> void:
	_waited += delta
	if not _thinker or not _thinker.think({ms = slice_ms}) or _waited < reply_delay:
		return
	var action: Variant = _thinker.action()
	_thinker = null
	if action:
		session.act(action)


## Says whether it could begin. If not, the present game goes on.
func new_game() -> bool:
	return _begin(MerelsSession.create({rules = rules}))


## Goes on with what [method save] gave, or its JSON. Says whether it could.
func restore(saved: Variant) -> bool:
	return _begin(MerelsSession.from_saved(saved))


## The game, with any half turn, as plain data. The bots are no part of it.
func save() -> Dictionary:
	return session.save()


## Takes back a resignation or the like, or else a move, and against a bot its reply too.
func undo() -> void:
	var people := SIDES.filter(func(side: String) -> bool: return side not in _opponents)
	if not session.reopen().is_empty():
		return
	if people.size() == 1:
		session.undo_to_turn(people[0])
	else:
		session.undo()


## Await this for the best move with its reasons. It gives null if the game is over, or has changed
## or been freed meanwhile.
func hint(analyst_name := "search:ms=500") -> Signal:
	return Hinting.ask(self, MerelsAnalyst.create({name = analyst_name}))


## Bad settings have been logged, and then two people get the standard game.
func _begin_first() -> void:
	if not _session and not new_game():
		_seat(MerelsSession.create(), {})


func _begin(next: MerelsSession) -> bool:
	if not next:
		return false
	var bots := {"white": white_bot, "black": black_bot}
	var opponents := {}
	for side in SIDES:
		next.set_locked(side, bots[side] != "")
		if bots[side]:
			opponents[side] = MerelsOpponent.create(bots[side], side)
			if not opponents[side]:
				return false
	_seat(next, opponents)
	return true


func _seat(next: MerelsSession, opponents: Dictionary) -> void:
	if _session:
		_session.changed.disconnect(_hear)
	_session = next
	_opponents = opponents
	_session.changed.connect(_hear)
	_ask_bot()
	started.emit()


func _ask_bot() -> void:
	var view := session.view()
	_thinker = _opponents.get(view.side_to_move)
	if view.draw_offer:
		_thinker = _opponents.get(SIDES[1 - SIDES.find(view.draw_offer)], _thinker)
	_waited = 0.0
	if _thinker:
		_thinker.start(session.save_game(), randi())


func _hear(events: Array) -> void:
	if events.any(func(event: Dictionary) -> bool: return event.kind != "ignored"):
		_ask_bot()
	var heard := _session
	for event: Dictionary in events:
		match event.kind:
			"turn_ended":
				moved.emit(event.side, event.move)
			"game_over":
				game_over.emit(event.outcome)
			"ignored":
				ignored.emit(event.code, event.message)
		# A listener may have begun another game, of which the rest would not be true.
		if _session != heard:
			return
	changed.emit(events)
