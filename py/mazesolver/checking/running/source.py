"""A student's code before it runs: what kind it is, and the checkpoints that let a run be watched.

Pyodide has no signals and no threads, and tracing every line makes code several times slower. So each loop
and call gets a checkpoint, `__early__() or __pulse__()`, whose first half is a cheap call into C that is
nearly always true. The names have underscores at both ends, which a class does not mangle.
"""

import ast
import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from functools import cached_property
from types import CodeType
from typing import Literal, TypeVar

from ...maze import MazeError, Position
from .project import inside

Kind = Literal["function", "program"]
Node = TypeVar("Node", bound=ast.AST)

_OPENING = frozenset({"open", "read_text", "read_bytes"})
_READING_ARGUMENTS = frozenset({"argv", "parse_args", "parse_known_args"})
_OUR_INTERFACE = frozenset({"neighbours", "neighbors", "goals"})
_PAIR = re.compile(r"[(\[](\d{1,5}), (\d{1,5})[])]")
_CHECKPOINT = "__early__() or __pulse__()"


class StudentCode:
    """One text, which is called solver.py, or several files by name, of which some may be `mazes`."""

    def __init__(
        self, files: str | Mapping[str, str], main: str = "solver.py", mazes: Collection[str] = ()
    ) -> None:
        named = {main: files} if isinstance(files, str) else files
        self.files = {inside(name): _with_line_feeds(text) for name, text in named.items()}
        self.main, self.mazes = inside(main), set(map(inside, mazes))
        if self.main not in self.files:
            raise MazeError(f"The project has no file called {main}.")
        self.modules = {
            name: text for name, text in self.files.items() if name.endswith(".py") or name == self.main
        }
        self._compiled: dict[str, CodeType] = {}

    def last_line(self, file: str) -> int:
        return self.files[file].count("\n") + 1

    def compiled(self, file: str) -> CodeType:
        """It raises what `compile` would."""
        if file not in self._compiled:
            tree = _Checkpoints(self.last_line(file) + 1).visit(ast.parse(self.files[file], file))
            self._compiled[file] = compile(tree, file, "exec", dont_inherit=True)
        return self._compiled[file]

    @cached_property
    def _trees(self) -> dict[str, ast.Module]:
        trees = {}
        for file, text in self.modules.items():
            with suppress(SyntaxError, ValueError, RecursionError, MemoryError):  # A run will report it.
                trees[file] = ast.parse(text, file)
        return trees

    @cached_property
    def _nodes(self) -> list[ast.AST]:
        """Those of the main file, and of the files that it may import."""
        nodes: list[ast.AST] = []
        waiting, wanted = dict(self._trees), [self.main]
        while wanted := [file for file in wanted if file in waiting]:
            nodes += ast.walk(waiting.pop(wanted.pop()))
            imports = (node for node in nodes if isinstance(node, ast.Import | ast.ImportFrom))
            words = set(" ".join(map(ast.unparse, imports)).replace(".", " ").replace(",", " ").split())
            wanted = [file for file in waiting if words & set(file.removesuffix(".py").split("/"))]
        return nodes

    @cached_property
    def kind(self) -> Kind:
        """A program may have a `solve` too, but calls it on a maze of its own."""
        if self.main not in self._trees:
            return "function"
        statements = self._trees[self.main].body
        outside_classes = (
            node for each in statements if not isinstance(each, ast.ClassDef) for node in ast.walk(each)
        )
        if not any(_name(node) == "solve" and not _is_loaded(node) for node in outside_classes):
            return "program"
        used = {_name(node) for node in self._nodes if _is_loaded(node)}
        defined = {_name(node) for node in self._nodes if not _is_loaded(node)}
        attributes = {node.attr for node in self._nodes if isinstance(node, ast.Attribute)}
        only_defines = not any(map(_does_work, statements))
        is_for_us = only_defines or "solve" not in used or (attributes - defined) & _OUR_INTERFACE
        return "function" if is_for_us else "program"

    @cached_property
    def takes_arguments(self) -> bool:
        return any(_name(node) in _READING_ARGUMENTS for node in self._nodes)

    @cached_property
    def positions(self) -> list[Position]:
        """The pairs of numbers that it assigns or passes, as in `start = (1, 0)`."""
        values: list[ast.expr] = []
        for node in self._nodes:
            if isinstance(node, ast.Assign | ast.AnnAssign | ast.keyword) and node.value:
                values.append(node.value)
            elif isinstance(node, ast.Call):
                values += node.args
        values += [part for value in values if len(_parts(value)) == 2 for part in _parts(value)]
        pairs = (_PAIR.fullmatch(ast.unparse(value)) for value in values if len(_parts(value)) == 2)
        return list(dict.fromkeys((int(pair[1]), int(pair[2])) for pair in pairs if pair))

    @cached_property
    def opens_files(self) -> bool:
        """Whether it opens a file for reading. If not, it must want its maze on standard input."""
        calls = (node for node in self._nodes if isinstance(node, ast.Call) and _name(node.func) in _OPENING)
        for call in calls:
            values = (*call.args, *(keyword.value for keyword in call.keywords))
            constants = {value.value for value in values if isinstance(value, ast.Constant)}
            if constants.isdisjoint({"w", "w+", "wb", "wt", "a", "a+", "x", 0, "/dev/stdin"}):
                return True
        return False


def _with_line_feeds(text: str) -> str:
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _parts(node: ast.expr) -> list[ast.expr]:
    return node.elts if isinstance(node, ast.Tuple | ast.List) else []


def _is_loaded(node: ast.AST) -> bool:
    return isinstance(getattr(node, "ctx", None), ast.Load)


def _does_work(statement: ast.stmt) -> bool:
    is_definition = isinstance(statement, ast.FunctionDef | ast.ClassDef)
    return not is_definition and any(isinstance(node, ast.Call) for node in ast.walk(statement))


def _name(node: ast.AST) -> str:
    return str(getattr(node, "id", "") or getattr(node, "attr", "") or getattr(node, "name", ""))


def _on_line(node: Node, line: int) -> Node:
    for part in ast.walk(node):
        vars(part).update(lineno=line, end_lineno=line, col_offset=0, end_col_offset=0)
    return node


def _checkpoint(line: int, text: str = _CHECKPOINT) -> ast.expr:
    return _on_line(ast.parse(text, mode="eval").body, line)


class _Checkpoints(ast.NodeTransformer):
    def __init__(self, no_line: int) -> None:
        self.no_line = no_line

    def visit_For(self, loop: ast.While | ast.For) -> ast.AST:
        self.generic_visit(loop)
        loop.body.insert(0, _on_line(ast.Expr(_checkpoint(loop.lineno)), loop.lineno))
        return loop

    def visit_While(self, loop: ast.While) -> ast.AST:
        return self.visit_For(loop)

    def visit_comprehension(self, loop: ast.comprehension) -> ast.AST:
        self.generic_visit(loop)
        loop.ifs.insert(0, _checkpoint(loop.target.lineno))
        return loop

    def visit_Lambda(self, function: ast.Lambda) -> ast.AST:
        self.generic_visit(function)
        both = ast.BoolOp(ast.And(), [_checkpoint(function.body.lineno), function.body])
        function.body = ast.copy_location(both, function.body)
        return function

    def visit_FunctionDef(self, function: ast.FunctionDef) -> ast.AST:
        """The way out has a checkpoint too, since a recursion can build a chain as it unwinds."""
        self.generic_visit(function)
        first = int(ast.get_docstring(function) is not None)
        if body := function.body[first:]:
            line = body[0].lineno
            leaving = _on_line(ast.Expr(_checkpoint(0, "__leaving__() or __hold__()")), self.no_line)
            guarded = _on_line(ast.Try([], [], [], []), line)
            guarded.body, guarded.finalbody = body, [leaving]
            function.body[first:] = [_on_line(ast.Expr(_checkpoint(line)), line), guarded]
        return function
