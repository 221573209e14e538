"""The arrays that pass between a user's network and the native search."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from merels.errors import MerelsError

Network: TypeAlias = Callable[[NDArray[Any], NDArray[np.bool_]], tuple[ArrayLike, ArrayLike]]
"""Takes the observations and action masks of some states, and returns their priors and values.

Priors have the shape of the masks, and are probabilities. Those of illegal actions are dropped.
Values run from -1 to 1, for the player who acts.
"""

Policy: TypeAlias = Callable[[NDArray[Any], NDArray[Any]], ArrayLike]
"""Takes the observations and action masks of some games, and returns an action for each."""


def is_prediction(answer: object) -> bool:
    """Whether a function of a batch has answered as a `Network`, and not as a `Policy`."""
    return isinstance(answer, tuple) and any(map(np.ndim, answer))


def _refuse(message: str) -> MerelsError:
    return MerelsError(message, "bad_prediction")


def _floats(given: ArrayLike, what: str, *shapes: tuple[int, ...]) -> NDArray[np.float32]:
    try:
        array = np.asarray(given).astype(np.float32, casting="same_kind", copy=False)
    except (TypeError, ValueError, RuntimeError) as error:
        raise _refuse(f"the network's {what} are not an array of numbers: {error}") from error
    if array.shape not in shapes:
        raise _refuse(f"the network's {what} have the shape {array.shape}, not {shapes[0]}")
    # Dask unpickles arrays in place, where they need not be aligned.
    return np.require(array.reshape(shapes[0]), requirements=["C", "A"])


def checked(network: Network) -> Network:
    """The network with its answers as the native search takes them."""

    def ask(observation: NDArray[Any], mask: NDArray[np.bool_]) -> tuple[ArrayLike, ArrayLike]:
        rows, ids = mask.shape
        answer = network(observation, mask)
        if not isinstance(answer, tuple | list) or len(answer) != 2:
            raise _refuse(f"a network returns (priors, values), not {type(answer).__name__}")
        priors, values = answer
        return _floats(priors, "priors", (rows, ids)), _floats(values, "values", (rows,), (rows, 1))

    return ask


def likeliest(prediction: Any, mask: NDArray[np.bool_]) -> NDArray[np.int64]:
    """The legal action with the highest prior, in each row."""
    priors = _floats(prediction[0], "priors", mask.shape)
    if not (priors >= 0).all():
        raise _refuse("priors must not be negative or NaN, so give the softmax of logits")
    actions: NDArray[np.int64] = np.where(mask, priors, -1).argmax(1)
    return actions


def spread(shares: NDArray[np.float32], mask: NDArray[np.bool_]) -> NDArray[np.float32]:
    """Whole policies, from the shares of the legal actions."""
    policy = np.zeros(mask.shape, np.float32)
    policy[mask] = shares
    return policy
