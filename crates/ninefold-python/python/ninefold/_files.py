"""Reading and writing every format."""

import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import IO

from . import _native
from ._errors import warn
from ._questions import Subject, record_of
from ._records import Record
from ._values import encoded, given, optional

# No grid, link or game ID looks like this.
FILE_NAME = re.compile(r"(?![a-z]{2,}://)[^\n?#]*[^.\s]\.(?!x+$)[a-z][a-z0-9]+")


def read(
    source: str | bytes | os.PathLike[str] | IO[str] | IO[bytes],
    *,
    format: str | None = None,
    rules: str | None = None,
    mines: int | None = None,
    symbols: Mapping[str, str | int] | None = None,
    reading: int | None = None,
    holds: str | None = None,
    whole: bool = False,
) -> list[Record]:
    """Every record in a file, a text, a link or a picture. Remarks on the input come as ``Note`` warnings.

    A ``str`` is the name of a file if there is one by that name, and otherwise the text itself. ``bytes`` are
    never a name. ``format`` overrides what is recognised. ``rules`` and ``mines`` say what a grid does not.
    ``symbols`` gives a symbol the meaning ``"blank"``, ``"filled"``, ``"empty"`` or a digit. ``holds`` is
    ``"layouts"`` or ``"puzzles"``, for input that could be either. ``whole`` says that a screenshot shows
    the whole board, even where it ends with the grid. ``reading`` takes one, counted from 1, of the
    ``readings`` of the error that an ambiguous input raises.

    >>> import ninefold
    >>> ninefold.read("https://puzz.link/p?mines/3/1/g1g")[0].puzzle
    Puzzle('mines', ['.1.'])
    >>> ninefold.read("1 2\\n*.\\n0 0\\n")[0].solution
    array([[ True, False]])
    >>> try:
    ...     ninefold.read("1?.\\n?..\\n", rules="mines")
    ... except ninefold.Error as error:
    ...     print(error.readings[1].text, error.readings[1].records[0].puzzle.rules)
    2 rows of 3 cells: read `?` as blank (no clue, undecided) mines
    """
    name = ""
    if isinstance(source, str) and (os.path.isfile(source) or FILE_NAME.fullmatch(source[:4096])):
        source = Path(source)
    if isinstance(source, os.PathLike):
        # Only the extension matters, and the rest may not be Unicode.
        name, data = Path(source).name.encode(errors="replace").decode(), Path(source).read_bytes()
    else:
        content = source.read() if hasattr(source, "read") else source
        data = content.encode() if isinstance(content, str) else bytes(memoryview(content))
    meanings = [f"{symbol}={meaning}" for symbol, meaning in (symbols or {}).items()]
    options = given(name=name, format=format, rules=rules, symbols=meanings, holds=holds, whole=bool(whole))
    numbers = {"mines": optional(mines, "mines"), "reading": optional(reading, "reading")}
    records, notes = _native.read(data, encoded({**options, **numbers}))
    warn(notes)
    return [Record._of(record) for record in records]


def write(records: Subject | Iterable[Subject], format: str = "json") -> bytes:
    """The file that holds these records. What its format has no room for comes as a ``Note`` warning.

    >>> import ninefold
    >>> ninefold.write(ninefold.Puzzle("mines", [".1."]), "puzzlink")
    b'https://puzz.link/p?mines/3/1/g1g\\n'
    """
    all = [records] if isinstance(records, Subject) else records
    file, notes = _native.write([record_of(record) for record in all], format)
    warn(notes)
    return file
