"""The pictures that the adapters share."""

import warnings

import numpy as np
from numpy.typing import NDArray

from merels._names import SIDES
from merels._native import State
from merels.errors import MerelsError

RENDER_MODES = ["ansi", "human", "rgb_array"]
RENDER_FPS = 2

_CELL = 48
_WOOD, _INK, _RED = (233, 211, 168), (91, 67, 38), (209, 34, 34)
_PIECES = {"white": (253, 251, 245), "black": (38, 34, 31)}


def checked_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        raise MerelsError(f"render_mode must be one of {RENDER_MODES}, not {mode!r}", "bad_value")
    return mode


def render(state: State, mode: str | None) -> str | NDArray[np.uint8] | None:
    if mode is None:
        warnings.warn(f"render() shows nothing without a render_mode: {RENDER_MODES}", stacklevel=3)
        return None
    if mode == "rgb_array":
        return _image(state)
    hands = ", ".join(f"{side} {state.hand(side)}" for side in SIDES)
    text = f"{state.diagram()}\n\nIn hand: {hands}\n"
    if mode == "human":
        print(text)
    return text if mode == "ansi" else None


def _image(state: State) -> NDArray[np.uint8]:
    """The board on its 7 x 7 grid, with White's hand along the top and Black's along the bottom."""
    board, size = state.position.board, 8 * _CELL
    image = np.full((size, size, 3), _WOOD, np.uint8)

    def centre(point: str) -> complex:
        return (complex(*board.coordinates(point)) + 1 + 1j) * _CELL

    def stroke(start: complex, end: complex, radius: float, colour: tuple[int, int, int]) -> None:
        """Paint all pixels within `radius` of a segment, which may be a single point."""
        xs, ys = (
            slice(max(0, int(min(ends) - radius)), min(size, int(max(ends) + radius) + 1))
            for ends in ((start.real, end.real), (start.imag, end.imag))
        )
        offsets = np.arange(size)[None, xs] + 1j * np.arange(size)[ys, None] - start
        along = np.clip((offsets / (end - start)).real, 0, 1) if end != start else 0
        image[ys, xs][abs(offsets - along * (end - start)) <= radius] = colour

    def disc(at: complex, radius: float, colour: tuple[int, int, int]) -> None:
        stroke(at, at, radius, colour)

    for a, b in board.edges:
        stroke(centre(a), centre(b), 1.5, _INK)
    for point in board.points:
        disc(centre(point), *((21, _RED) if point in state.capturable else (5, _INK)))
    for at in map(centre, state.marks):
        for arm in (11 + 11j, 11 - 11j):
            stroke(at - arm, at + arm, 2.5, _INK)
    for side, row in zip(SIDES, (14, size - 14), strict=True):
        in_hand = [(complex(_CELL + 18 * index, row), 7) for index in range(state.hand(side))]
        for at, radius in [(centre(point), 16) for point in state.pieces(side)] + in_hand:
            disc(at, radius + 1, _INK)
            disc(at, radius, _PIECES[side])
    return image
