"""Attributes that show the keys of a JSON object."""

from collections.abc import Callable
from typing import Any, Generic, NoReturn, TypeVar, overload

from ._values import placed

T = TypeVar("T")


class Lazy(Generic[T]):
    """A read-only attribute that is worked out from its holder and its name, when it is first read."""

    def __init__(self, find: Callable[[Any, str], Any], doc: str) -> None:
        self.find, self.__doc__ = find, doc

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    @overload
    def __get__(self, holder: None, owner: type | None = None) -> "Lazy[T]": ...
    @overload
    def __get__(self, holder: object, owner: type | None = None) -> T: ...
    def __get__(self, holder: object, owner: type | None = None) -> Any:
        if holder is None:
            return self
        if self.name not in (known := vars(holder)):
            known[self.name] = self.find(holder, self.name)
        return known[self.name]

    def __set__(self, holder: object, value: NoReturn) -> None:
        raise AttributeError(f"{self.name} cannot be changed")


def key(doc: str, convert: Callable[[Any], Any] = placed) -> Lazy[Any]:
    """The key of the same name among its holder's ``_keys``, or None."""
    return Lazy(
        lambda holder, name: None if (value := holder._keys.get(name)) is None else convert(value), doc
    )
