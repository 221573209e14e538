class_name MerelsBoardStyle
extends Resource
## How a [MerelsBoard] looks. Sizes are shares of the distance between two neighbouring points.

@export_group("Board")
## Without one, it is a rounded panel of [member board_color].
@export var background: StyleBox:
	set(value):
		background = value
		emit_changed()
@export var board_color := Color("e9cf9f"):
	set(value):
		board_color = value
		emit_changed()
@export var line_color := Color("5b4023"):
	set(value):
		line_color = value
		emit_changed()
@export_range(0.01, 0.3) var line_width := 0.045:
	set(value):
		line_width = value
		emit_changed()

@export_group("Pieces")
## Without one, a piece is a disc of its color.
@export var white_texture: Texture2D:
	set(value):
		white_texture = value
		emit_changed()
@export var black_texture: Texture2D:
	set(value):
		black_texture = value
		emit_changed()
@export var white_color := Color("fbf7ee"):
	set(value):
		white_color = value
		emit_changed()
@export var black_color := Color("2a2624"):
	set(value):
		black_color = value
		emit_changed()
@export_range(0.1, 0.5) var piece_radius := 0.34:
	set(value):
		piece_radius = value
		emit_changed()
## The time that a piece takes to arrive. At 0, nothing moves.
@export_range(0, 2, 0.01, "suffix:s") var duration := 0.25:
	set(value):
		duration = value
		emit_changed()

@export_group("States")
## A dot, where a piece may go.
@export var target_color := Color("12693f"):
	set(value):
		target_color = value
		emit_changed()
## A dashed ring on a piece that can move, and a solid one once it is held.
@export var movable_color := Color("1450b4"):
	set(value):
		movable_color = value
		emit_changed()
## A ring and a cross.
@export var capturable_color := Color("c8141f"):
	set(value):
		capturable_color = value
		emit_changed()
## A rim.
@export var mill_color := Color("f5b301"):
	set(value):
		mill_color = value
		emit_changed()
## A diamond, on a marked point.
@export var mark_color := Color("6b2d12"):
	set(value):
		mark_color = value
		emit_changed()
## Squares.
@export var hint_color := Color("7a22bd"):
	set(value):
		hint_color = value
		emit_changed()
