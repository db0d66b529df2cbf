"""Long work can be bounded and interrupted, and lets other threads run."""

import _thread
import pickle
import signal
import threading
from collections.abc import Callable
from typing import Any

import ninefold
import numpy as np
import pytest


def hard() -> ninefold.Puzzle:
    """A search that takes far more than a thousandth of a second, or a mebibyte."""
    dice = np.random.default_rng(1)
    clues = ninefold.count(dice.random((400, 400)) < 0.5, "mosaic")
    return ninefold.Puzzle("mosaic", np.where(dice.random(clues.shape) < 0.6, clues, -1))


@pytest.mark.parametrize("ask", [ninefold.solve, ninefold.odds, ninefold.explain, ninefold.hint])
def test_an_answer_says_that_time_ran_out(ask: Callable[..., Any]) -> None:
    answer = ask(hard(), time_limit=0.001)
    assert (answer.verdict, answer.shortfall) == ("unknown", "stopped")


def test_an_answer_says_that_memory_ran_out() -> None:
    assert ninefold.odds(hard(), memory_limit=1).shortfall == "out-of-memory"


def test_a_generator_raises_past_a_limit() -> None:
    with pytest.raises(TimeoutError, match="time_limit=") as caught:
        ninefold.generate_puzzle(300, level="expert", time_limit=0)
    assert pickle.loads(pickle.dumps(caught.value)).kind == "stopped"
    with pytest.raises(MemoryError, match="memory_limit="):
        ninefold.generate_board((1000, 1000), 1000, memory_limit=1)


@pytest.mark.parametrize("limits", [{"time_limit": -1}, {"time_limit": float("nan")}, {"memory_limit": -1}])
def test_a_senseless_limit_is_refused(limits: dict[str, Any]) -> None:
    with pytest.raises(ninefold.InputError):
        ninefold.solve(ninefold.Puzzle("mines", ["1."]), **limits)


def test_another_thread_runs_and_its_interrupt_stops_the_work() -> None:
    # A process that was started in the background ignores the signal.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(0.2, _thread.interrupt_main)
    # With the GIL held or the signal overlooked, this would outlast any test.
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        ninefold.generate_puzzle(3000, rules="mines", level="expert", seed=1, memory_limit=8192)
    timer.join()
