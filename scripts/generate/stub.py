"""The stub of merels._native, from what PyO3 records in the module that is installed."""

import ast
import subprocess
import sys
import tempfile
from pathlib import Path

from python import formatted
from schema import NOTICE

INTROSPECTION = "target/tools/bin/pyo3-introspection"
# What the annotations in the Rust source may name.
HEADER = f'''"""{NOTICE}"""

from collections.abc import Iterable
from typing import Any, ClassVar

import numpy as np
from numpy.typing import DTypeLike, NDArray
'''
# Every object has these.
INHERITED = {"__ne__", "__reduce__", "__repr__", "__str__"}
COMPARISONS = {"__eq__", "__ge__", "__gt__", "__le__", "__lt__"}


def annotation(node: ast.expr | None) -> ast.expr | None:
    """Without its quotes, and with a bare container's items as Any."""
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        return ast.parse(node.value, mode="eval").body
    if isinstance(node, ast.Subscript | ast.BinOp | ast.Tuple):
        for field in "slice", "left", "right":
            if hasattr(node, field):
                setattr(node, field, annotation(getattr(node, field)))
        if isinstance(node, ast.Tuple):
            node.elts = [annotation(it) or it for it in node.elts]
    bare = {"dict": "dict[Any, Any]", "list": "list[Any]", "tuple": "tuple[Any, ...]"}
    if isinstance(node, ast.Name) and node.id in bare:
        return annotation(ast.Constant(bare[node.id]))
    return node


def tidy(function: ast.FunctionDef) -> None:
    for argument in ast.walk(function.args):
        if isinstance(argument, ast.arg):
            argument.annotation = annotation(argument.annotation)
    function.returns = ast.Name("bool") if function.name in COMPARISONS else function.returns
    function.returns = annotation(function.returns)


def option_attributes() -> list[ast.stmt]:
    from merels import OPTIONS

    source = "".join(
        f"@property\ndef {name}(self) -> {type(it.default).__name__}: {it.description + '.'!r}\n"
        for name, it in OPTIONS.items()
    )
    return ast.parse(source).body


def files() -> dict[str, str]:
    from merels import _native

    with tempfile.TemporaryDirectory() as folder:
        command = [INTROSPECTION, str(_native.__file__), "_native", folder]
        subprocess.run(command, check=True, stdout=sys.stderr)
        module = ast.parse(Path(folder, "__init__.pyi").read_text("utf-8"))
    for node in ast.walk(module):
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and (docs := ast.get_docstring(node)):
            node.body[0] = ast.Expr(ast.Constant(docs))
        if isinstance(node, ast.FunctionDef):
            tidy(node)
        if isinstance(node, ast.ClassDef):
            node.body = [it for it in node.body if getattr(it, "name", "") not in INHERITED]
            if getattr(_native, node.name).__hash__ is None:
                node.body += ast.parse("__hash__: ClassVar[None]").body
            if node.name == "Rules":
                node.body += option_attributes()
    source = ast.unparse(module).replace("[None]\n", "[None]  # type: ignore[assignment]\n")
    path = "bindings/python/merels/_native.pyi"
    return {path: formatted(path, HEADER + source)}
