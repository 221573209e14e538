"""A network's seat in a match."""

from __future__ import annotations

import threading
from collections import deque
from concurrent.futures import Future

from merels._native import Episode, Game, Move
from merels._network import NetworkBot, whole_moves


class SharedSeat:
    """A bot's seat in games on many threads. The games that wait for it are searched together."""

    def __init__(self, bot: NetworkBot) -> None:
        self._bot, self._thinking = bot, threading.Lock()
        self._waiting: deque[tuple[Episode, Future[Move]]] = deque()

    def __call__(self, game: Game) -> Move:
        answer: Future[Move] = Future()
        self._waiting.append((Episode(game), answer))
        with self._thinking:
            if not answer.done():
                self._answer([self._waiting.popleft() for _ in range(len(self._waiting))])
        return answer.result()

    def _answer(self, questions: list[tuple[Episode, Future[Move]]]) -> None:
        try:
            moves, _ = whole_moves([episode for episode, _ in questions], self._bot)
        except BaseException as error:
            for _, answer in questions:
                answer.set_exception(error)
        else:
            for (_, answer), move in zip(questions, moves, strict=True):
                answer.set_result(move)

    def __reduce__(self) -> tuple[type[SharedSeat], tuple[NetworkBot]]:
        return SharedSeat, (self._bot,)
