"""Carries a function out of a notebook and into another process, with the variables that it uses.

`pickle` stores a function or a class only by its name, which means nothing outside the notebook, and Windows
can't fork. The other process gets a copy of this file, so it imports only the standard library.
"""

import dis
import enum
import functools
import importlib
import io
import marshal
import pickle
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from types import CellType, CodeType, FunctionType, MappingProxyType, ModuleType
from typing import Any

CACHED = type(functools.cache(len))
# From Python 3.14 a class works out its annotations in a function, which refers to its whole namespace.
MADE_BY_TYPE = ("__dict__", "__weakref__", "__slots__", "_abc_impl", "__annotate_func__")


class Capturer(pickle.Pickler):
    """`relocate` gives the file that a piece of the notebook's code should name in an error."""

    def __init__(self, file: io.BytesIO, module: str, relocate: Callable[[str], str]) -> None:
        super().__init__(file)
        self._modules, self._relocate = {"__main__", module}, relocate
        self._namespaces: dict[int, dict[str, Any]] = {}
        self.functions: list[FunctionType] = []

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, FunctionType) and self._is_notebooks(value):
            return self._function(value)
        if isinstance(value, type) and value.__module__ in self._modules:
            return _class(value)
        if isinstance(value, CACHED) and self._is_notebooks(value):
            return _cached, (value.__wrapped__, value.cache_parameters())
        if isinstance(value, ModuleType):
            return importlib.import_module, (value.__name__,)
        if isinstance(value, CellType):
            return _cell, ()
        if isinstance(value, MappingProxyType):
            return dict, (dict(value),)
        if isinstance(value, staticmethod | classmethod):
            return type(value), (value.__func__,)
        if isinstance(value, property):
            return property, (value.fget, value.fset, value.fdel)
        return NotImplemented

    def _is_notebooks(self, function: Any) -> bool:
        """Whether the other process would fail to find it by its name."""
        found = sys.modules.get(function.__module__)
        for name in function.__qualname__.split("."):
            found = getattr(found, name, None)
        return function.__module__ in self._modules or found is not function

    def _function(self, function: FunctionType) -> Any:
        self.functions.append(function)
        variables, code = function.__globals__, function.__code__
        namespace = self._namespaces.setdefault(id(variables), {"__name__": variables.get("__name__")})
        contents = {}
        for index, cell in enumerate(function.__closure__ or ()):
            with suppress(ValueError):  # The variable has no value yet.
                contents[index] = cell.cell_contents
        used = {name: variables[name] for name in global_names(code) if name in variables}
        attributes = {"__defaults__": function.__defaults__, "__kwdefaults__": function.__kwdefaults__}
        arguments = marshal.dumps(self._relocated(code)), namespace, function.__closure__
        # The state comes after the function, because it may lead back to it.
        return _function, arguments, (used, contents, attributes | vars(function)), None, None, _fill_function

    def _relocated(self, code: CodeType) -> CodeType:
        inner = [self._relocated(each) if isinstance(each, CodeType) else each for each in code.co_consts]
        return code.replace(co_filename=self._relocate(code.co_filename), co_consts=tuple(inner))


def global_names(code: CodeType) -> Iterator[str]:
    for instruction in dis.get_instructions(code):
        if instruction.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
            yield instruction.argval
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from global_names(constant)


def _class(kind: type) -> Any:
    if issubclass(kind, enum.Enum):
        members = {name: member.value for name, member in kind.__members__.items()}
        methods = {k: v for k, v in vars(kind).items() if isinstance(v, FunctionType) and k[0] != "_"}
        return kind.__bases__[-1], (kind.__name__, members), methods, None, None, _fill
    slots = {"__slots__": vars(kind)["__slots__"]} if "__slots__" in vars(kind) else {}
    made = {*MADE_BY_TYPE, *slots.get("__slots__", ())}
    attributes = {name: value for name, value in vars(kind).items() if name not in made}
    return type(kind), (kind.__name__, kind.__bases__, slots), attributes, None, None, _fill


# The rest runs in the other process.


class _Restorer(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        return globals()[name] if module == "game.classroom.captured" else super().find_class(module, name)


def restore(path: str) -> tuple[Any, list[FunctionType]]:
    """The function, and every function that was copied with it."""
    with open(path, "rb") as file:  # noqa: PTH123 (pathlib is slow to import)
        restorer = _Restorer(file)
        return restorer.load(), restorer.load()


def adopt_changes(copies: list[FunctionType], rewritten: Iterable[FunctionType | None]) -> None:
    """The diagnosis tests a cause by mending the program's text, and a mended function uses a new name."""
    for copy, function in zip(copies, rewritten, strict=False):
        if function and set(global_names(function.__code__)) > set(global_names(copy.__code__)):
            copy.__code__ = function.__code__


def _cell() -> CellType:
    return CellType()


def _cached(function: FunctionType, parameters: dict[str, Any]) -> Any:
    return functools.lru_cache(**parameters)(function)


def _function(code: bytes, namespace: dict[str, Any], closure: tuple[CellType, ...] | None) -> FunctionType:
    namespace.setdefault("__builtins__", __builtins__)
    return FunctionType(marshal.loads(code), namespace, closure=closure)


def _fill_function(function: Any, state: tuple[dict[str, Any], dict[int, Any], dict[str, Any]]) -> None:
    used, contents, attributes = state
    function.__globals__.update(used)
    for index, value in contents.items():
        function.__closure__[index].cell_contents = value
    _fill(function, attributes)


def _fill(target: Any, attributes: dict[str, Any]) -> None:
    for name, value in attributes.items():
        setattr(target, name, value)
