"""Arrays of any type and stride come in rightly, or are refused with the place of the fault."""

from typing import Any

import ninefold
import numpy as np
import pytest
from numpy.typing import NDArray

INTEGERS = ["i1", "u1", "i2", ">u2", "i4", ">i4", "i8", "u8"]


def plain_count(layout: NDArray[Any], rules: str) -> NDArray[Any]:
    padded = np.pad(layout.astype(int), 2 if rules == "framed" else 1)
    sums = np.lib.stride_tricks.sliding_window_view(padded, (3, 3)).sum(axis=(2, 3))
    return np.where(layout, -1, sums) if rules == "mines" else np.asarray(sums)


def views(cells: NDArray[Any]) -> list[NDArray[Any]]:
    unaligned = np.frombuffer(b"\0" + cells.tobytes(), cells.dtype, offset=1).reshape(cells.shape)
    repeated = np.broadcast_to(cells[0], cells.shape)
    return [
        cells,
        cells.T,
        cells[::-1, ::-1],
        cells[::2, 1::3],
        cells.T[::2],
        cells[:, :1],
        unaligned,
        repeated,
    ]


@pytest.mark.parametrize("dtype", ["bool", *INTEGERS])
@pytest.mark.parametrize("rules", ["mines", "mosaic", "framed"])
def test_count_matches_a_plain_sum(dtype: str, rules: str) -> None:
    for layout in views((np.random.default_rng(1).random((9, 131)) < 0.4).astype(dtype)):
        clues = ninefold.count(layout, rules=rules)
        assert clues.dtype == np.int8
        assert np.array_equal(clues, plain_count(layout, rules))


def test_count_takes_odd_layouts() -> None:
    assert ninefold.count(np.array([[2, 0, 255]], np.uint8).view(bool)).tolist() == [[-1, 2, -1]]
    assert ninefold.count(np.array(["X.", ".."])).tolist() == [[-1, 1], [1, 1]]
    assert ninefold.count(np.zeros((0, 3), bool), "framed").tolist() == [[0] * 5] * 2


@pytest.mark.parametrize("dtype", INTEGERS)
def test_a_puzzle_keeps_its_arrays(dtype: str) -> None:
    least = 0 if "u" in dtype else -1
    for clues in views(np.random.default_rng(2).integers(least, 10, (5, 7)).astype(dtype)):
        marks = np.minimum(clues, 1)
        puzzle = ninefold.Puzzle("mosaic", clues, marks, mines=3)
        assert np.array_equal(puzzle.clues, clues) and np.array_equal(puzzle.marks, marks)
        assert (puzzle.rules, puzzle.shape, puzzle.mines) == ("mosaic", clues.shape, 3)
        assert eval(repr(puzzle), vars(ninefold)) == puzzle
    with pytest.raises(ValueError, match="read-only"):
        puzzle.clues[0, 0] = 1


@pytest.mark.parametrize(
    ("clues", "cell"),
    [
        ([[1, 2], [10, 3]], (1, 0)),
        ([[1, -2]], (0, 1)),
        # These would wrap round to a valid clue.
        ([[0, 257]], (0, 1)),
        ([[0, -256]], (0, 1)),
        (np.array([[9, -1, -128]], np.int8), (0, 2)),
        (np.array([[1], [255]], np.uint8), (1, 0)),
        (np.array([[2**64 - 1]], np.uint64), (0, 0)),
        (np.asfortranarray([[0, 0, 11], [12, 0, 0]]), (0, 2)),
        (["12", "3é"], (1, 1)),
        (["123", "12"], (1, 2)),
    ],
)
def test_a_bad_cell_is_named(clues: Any, cell: tuple[int, int]) -> None:
    with pytest.raises(ninefold.InputError) as caught:
        ninefold.Puzzle("mines", clues)
    assert caught.value.cell == cell


@pytest.mark.parametrize("grid", [[[0.5]], "X.", None, [["X"]], [[None]], np.ma.masked_equal([[0, 1]], 1)])
def test_other_types_are_refused(grid: Any) -> None:
    with pytest.raises(TypeError):
        ninefold.count(grid)


def test_truth_values_are_no_marks() -> None:
    with pytest.raises(TypeError, match="-1 for undecided"):
        ninefold.Puzzle("mines", ["1."], marks=[[False, True]])


@pytest.mark.parametrize("grid", [[1, 0], [[[1]]], [[1], [1, 0]], [[2]], [[-1]]])
def test_other_shapes_and_numbers_are_refused(grid: Any) -> None:
    with pytest.raises(ninefold.InputError):
        ninefold.count(grid)


def test_a_view_too_large_to_hold_is_an_exception() -> None:
    vast = np.broadcast_to(np.int8(0), (2**30, 2**30))
    with pytest.raises(MemoryError):
        ninefold.count(vast)
    for grid in (vast, vast[:, :0]):
        with pytest.raises(ninefold.InputError, match="limit"):
            ninefold.Puzzle("mines", grid)
