"""Runs the Python on standard input, and writes the value of each bare expression as JSON to the file named."""

import ast
import json
import math
import sys
from pathlib import Path

values: dict[str, object] = {}
names: dict[str, object] = {}
for statement in ast.parse(sys.stdin.read()).body:
    if isinstance(statement, ast.Expr):
        values[ast.unparse(statement)] = eval(ast.unparse(statement), names)
    else:
        exec(ast.unparse(statement), names)


def plain(value: object) -> object:
    if isinstance(value, dict):
        return {str(key): plain(item) for key, item in value.items() if item is not None}
    if isinstance(value, list):
        return [plain(item) for item in value]
    if hasattr(value, "columns") and hasattr(value, "to_dict"):
        return plain(value.to_dict("list"))
    if hasattr(value, "tolist"):
        return plain(value.tolist())
    return value if isinstance(value, str | int) or isinstance(value, float) and math.isfinite(value) else repr(value)


Path(sys.argv[1]).write_text(json.dumps(plain(values)), encoding="utf-8")
