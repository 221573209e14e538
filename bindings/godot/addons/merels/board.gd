class_name MerelsBoard
extends Control
## Draws a view, with the pieces in hand, and sends taps and drags to its source. The arrows or a
## gamepad move between the points, and [code]ui_accept[/code] taps one.

const Painter := preload("board_painter.gd")
## The height of the row for each hand, as a share of a cell.
const HAND := 0.6
const FROM_HAND := "hand"
const ARROWS := {
	ui_left = Vector2.LEFT, ui_right = Vector2.RIGHT, ui_up = Vector2.UP, ui_down = Vector2.DOWN
}

## The game to show. Each time that it starts, its session becomes the [member source].
@export var game: MerelsGameNode:
	set = _set_game
@export var style := MerelsBoardStyle.new():
	set(value):
		style.changed.disconnect(queue_redraw)
		style = value if value else MerelsBoardStyle.new()
		style.changed.connect(queue_redraw)
		queue_redraw()

## A session, a client, a cursor or an exercise.
var source: MerelsTouchable:
	set = _set_source
## A move to point out, until the next one is begun.
var hint := "":
	set(move):
		hint = move
		var parts := _library.parse_move(move) if move else {}
		_hinted = [parts.from, parts.to] + parts.captures if parts else []
		queue_redraw()

var _library := MerelsLibrary.create()
var _view := {}
var _hinted := []
var _edges := []
## Where each point is, in cells from the board's corner.
var _grid := {}
var _cells := 7
## Where each piece came from, by id, while it is on its way.
var _origins := {}
var _arrival := 1.0
## The point, or FROM_HAND, where the pointer went down, and where it has been dragged to.
var _pressed := ""
var _pointer := Vector2.INF
## The point that the keys are on, once they have been used.
var _focused := ""


func _init() -> void:
	focus_mode = Control.FOCUS_ALL
	focus_exited.connect(queue_redraw)
	style.changed.connect(queue_redraw)


func _process(delta: float) -> void:
	if _arrival < 1.0:
		_arrival = minf(_arrival + delta / style.duration, 1.0)
		queue_redraw()


func _gui_input(event: InputEvent) -> void:
	if not source:
		return
	if event is InputEventMouseButton and event.button_index == MOUSE_BUTTON_LEFT:
		_touch(event.position, event.pressed)
	elif event is InputEventMouseMotion and _pressed:
		_pointer = event.position if point_at(event.position) != _pressed else Vector2.INF
		queue_redraw()
	elif event.is_action_pressed("ui_accept") and _focused:
		accept_event()
		source.tap(_focused)
	for action: String in ARROWS:
		if event.is_action_pressed(action, true):
			_move_focus(ARROWS[action])


func _draw() -> void:
	if _view.is_empty():
		return
	var painter := Painter.new(self, style, _cell())
	painter.background(Rect2(_locate(Vector2(-0.5, -0.5)), Vector2.ONE * _cells * _cell()))
	for edge: Array in _edges:
		painter.edge(position_of(edge[0]), position_of(edge[1]))
	_paint(painter.point, _grid.keys())
	_paint(painter.target, _view.targets)
	_paint(painter.mark, _view.marks)
	_draw_pieces(painter)
	_paint(painter.mill, _view.in_mill)
	_paint(painter.movable, _view.movable.filter(func(it: String) -> bool: return it != _view.held))
	_paint(painter.held, [_view.held])
	_paint(painter.capturable, _view.capturable)
	_paint(painter.hint, _hinted)
	_paint(painter.focus, [_focused] if has_focus() else [])
	if _is_carrying():
		painter.piece(_pointer, _view.side_to_move)


## Where a point is drawn, in this control.
func position_of(point: String) -> Vector2:
	return _locate(_grid[point])


## The point at a place in this control, or "" if none is near.
func point_at(place: Vector2) -> String:
	for point: String in _grid:
		var offset := (place - position_of(point)).abs()
		if maxf(offset.x, offset.y) <= _cell() / 2:
			return point
	return ""


func _cell() -> float:
	return minf(size.x / _cells, size.y / (_cells + 2 * HAND))


func _locate(on_grid: Vector2) -> Vector2:
	return size / 2 + (on_grid - Vector2.ONE * (_cells - 1) / 2.0) * _cell()


func _hand_row(side: String) -> float:
	return -0.5 - HAND / 2 if side == "black" else _cells - 0.5 + HAND / 2


func _is_carrying() -> bool:
	return _pointer.is_finite() and (_pressed == FROM_HAND or _pressed in _view.movable)


func _paint(brush: Callable, points: Array) -> void:
	for point: Variant in points:
		if _grid.has(point):
			brush.call(position_of(point))


func _draw_pieces(painter: Painter) -> void:
	var done := ease(_arrival, 0.4)
	for piece: Dictionary in _view.pieces:
		var to: Vector2 = _grid[piece.point]
		var from: Vector2 = _origins.get(piece.id, to)
		var growth := 1.0 if piece.id in _origins else done
		if not (_is_carrying() and piece.point == _pressed):
			painter.piece(_locate(from.lerp(to, done)), piece.side, growth)
	for side: String in _view.hands:
		var count: int = _view.hands[side]
		for index in count:
			var column := (_cells - 1) / 2.0 + (index - (count - 1) / 2.0) * 0.5
			painter.piece(_locate(Vector2(column, _hand_row(side))), side, 0.6)


func _set_game(next: MerelsGameNode) -> void:
	if is_instance_valid(game):
		game.started.disconnect(_follow_game)
	game = next
	if game:
		game.started.connect(_follow_game)
	source = game.session if game and game.is_node_ready() else null


func _follow_game() -> void:
	source = game.session


func _set_source(next: MerelsTouchable) -> void:
	if source:
		source.changed.disconnect(_show)
	source = next
	_view = {}
	hint = ""
	if source:
		source.changed.connect(_show)
		_show([])


func _show(_events: Array) -> void:
	var before := _view
	_view = source.view()
	if before.get("board") != _view.board:
		_lay(_view.board)
		_arrival = 1.0
	elif before.pieces != _view.pieces:
		hint = ""
		_origins.clear()
		for piece: Dictionary in before.pieces:
			_origins[piece.id] = _grid[piece.point]
		_arrival = 0.0 if style.duration > 0 else 1.0
	queue_redraw()


func _lay(board: String) -> void:
	var geometry := _library.geometry(board)
	var corner: int = geometry.bounds[0][0]
	_cells = geometry.bounds[1][0] - corner + 1
	_edges = geometry.edges
	_focused = ""
	_grid.clear()
	for it: Dictionary in geometry.points:
		_grid[it.point] = Vector2(it.x - corner, it.y - corner)


func _touch(place: Vector2, is_down: bool) -> void:
	accept_event()
	var from := _pressed
	var point := point_at(place)
	var hand := _locate(Vector2(0, _hand_row(_view.side_to_move)))
	var is_on_hand: bool = "place" in _view.prompt and absf(place.y - hand.y) < _cell() * HAND / 2
	_pressed = (FROM_HAND if is_on_hand else point) if is_down else ""
	_pointer = Vector2.INF
	queue_redraw()
	if is_down or not from or not point:
		return
	if point == from:
		source.tap(point)
	else:
		source.drag(null if from == FROM_HAND else from, point)


## At the board's edge, the focus goes on to the next control.
func _move_focus(direction: Vector2) -> void:
	var next := "" if _focused else _grid.keys()[0] as String
	for far in range(1, _cells):
		if not next:
			next = point_at(position_of(_focused) + direction * far * _cell())
	if next:
		_focused = next
		accept_event()
		queue_redraw()
