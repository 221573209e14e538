extends RefCounted
## Draws a board's parts in a style. It knows no rule.

const DASHES := 10

var _canvas: CanvasItem
var _style: MerelsBoardStyle
## The distance between two neighbouring points.
var _cell: float


func _init(canvas: CanvasItem, style: MerelsBoardStyle, cell: float) -> void:
	_canvas = canvas
	_style = style
	_cell = cell


func background(area: Rect2) -> void:
	var box := _style.background
	if not box:
		box = StyleBoxFlat.new()
		box.bg_color = _style.board_color
		box.set_corner_radius_all(int(_cell / 4))
	_canvas.draw_style_box(box, area)


func edge(from: Vector2, to: Vector2) -> void:
	_canvas.draw_line(from, to, _style.line_color, _cell * _style.line_width, true)


func piece(at: Vector2, side: String, scale := 1.0) -> void:
	var radius := _cell * _style.piece_radius * scale
	var texture: Texture2D = _style.get(side + "_texture")
	if texture:
		_canvas.draw_texture_rect(texture, Rect2(at, Vector2.ZERO).grow(radius), false)
		return
	var color: Color = _style.get(side + "_color")
	_canvas.draw_circle(at, radius + 1, color.lerp(Color.GRAY, 0.6), true, -1, true)
	_canvas.draw_circle(at, radius, color, true, -1, true)
	_ring(at, radius / _cell * 0.6, color.lerp(Color.GRAY, 0.3), 0.025)


func point(at: Vector2) -> void:
	_canvas.draw_circle(at, _cell * 0.1, _style.line_color, true, -1, true)


func target(at: Vector2) -> void:
	_canvas.draw_circle(at, _cell * 0.17, _style.target_color, true, -1, true)
	_canvas.draw_circle(at, _cell * 0.06, Color.WHITE, true, -1, true)


func mark(at: Vector2) -> void:
	var corners := [Vector2.UP, Vector2.RIGHT, Vector2.DOWN, Vector2.LEFT]
	var diamond := corners.map(func(it: Vector2) -> Vector2: return at + it * _cell * 0.28)
	_canvas.draw_colored_polygon(diamond, _style.mark_color)


func mill(at: Vector2) -> void:
	_ring(at, _style.piece_radius + 0.03, _style.mill_color, 0.06)


func movable(at: Vector2) -> void:
	for dash in DASHES:
		var from := TAU * dash / DASHES
		var to := from + TAU * 0.6 / DASHES
		_canvas.draw_arc(at, _cell * 0.46, from, to, 6, _style.movable_color, _cell * 0.05, true)


func held(at: Vector2) -> void:
	_ring(at, 0.47, _style.movable_color, 0.07)


func capturable(at: Vector2) -> void:
	_ring(at, 0.46, _style.capturable_color, 0.07)
	for arm: Vector2 in [Vector2(1, 1) * _cell * 0.13, Vector2(1, -1) * _cell * 0.13]:
		_canvas.draw_line(at - arm, at + arm, _style.capturable_color, _cell * 0.07, true)


func hint(at: Vector2) -> void:
	_square(at, 0.46, _style.hint_color)


func focus(at: Vector2) -> void:
	_square(at, 0.4, _style.line_color)


func _ring(at: Vector2, radius: float, color: Color, width: float) -> void:
	_canvas.draw_circle(at, _cell * radius, color, false, _cell * width, true)


func _square(at: Vector2, reach: float, color: Color) -> void:
	_canvas.draw_rect(Rect2(at, Vector2.ZERO).grow(_cell * reach), color, false, _cell * 0.05)
