"""How the application tells its views, and its parts one another, that something has changed."""

from collections.abc import Callable
from contextlib import suppress
from typing import Generic, ParamSpec

Arguments = ParamSpec("Arguments")


class Event(Generic[Arguments]):
    """Calls its listeners at once, in the order that they were connected. Only the main thread uses it."""

    def __init__(self) -> None:
        self._listeners: list[Callable[Arguments, object]] = []

    def connect(self, listener: Callable[Arguments, object]) -> None:
        self._listeners.append(listener)

    def disconnect(self, listener: Callable[Arguments, object]) -> None:
        with suppress(ValueError):
            self._listeners.remove(listener)

    def emit(self, *arguments: Arguments.args, **keywords: Arguments.kwargs) -> None:
        for listener in tuple(self._listeners):
            listener(*arguments, **keywords)
