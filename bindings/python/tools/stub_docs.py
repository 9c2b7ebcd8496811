"""Copies the installed native module's docstrings into its stub, where editors look for them.

With --check it changes nothing, and fails if the stub's are out of date.
"""

import ast
import inspect
import subprocess
import sys
import textwrap
from pathlib import Path

from underfoot import _native

STUB = Path(__file__).parent.parent / "python/underfoot/_native.pyi"


def document(owner: object, body: list[ast.stmt], indent: str) -> None:
    for node in body:
        if isinstance(node, ast.ClassDef | ast.FunctionDef) and not node.name.startswith("_"):
            item = getattr(owner, node.name)
            if not item.__doc__:
                sys.exit(f"{node.name} has no doc comment")
            node.body = [it for it in node.body if not isinstance(it, ast.Expr)]
            document(item, node.body, indent + "    ")
            text = inspect.cleandoc(item.__doc__)
            if "\n" in text:
                text = textwrap.indent(text, indent).lstrip() + "\n" + indent
            node.body.insert(0, ast.Expr(ast.Constant(text)))


def main() -> None:
    old = STUB.read_text(encoding="utf-8")
    heading, first, rest = old.partition("\ndef ")
    tree = ast.parse(first + rest)
    document(_native, tree.body, "    ")
    new = subprocess.run(
        [sys.executable, "-m", "ruff", "format", "--stdin-filename", STUB],
        input=f"{heading}\n{ast.unparse(tree)}\n",
        stdout=subprocess.PIPE,
        encoding="utf-8",
        check=True,
    ).stdout
    if "--check" not in sys.argv:
        STUB.write_text(new, encoding="utf-8")
    elif ast.dump(ast.parse(new)) != ast.dump(ast.parse(old)):
        sys.exit(f"the stub's docstrings are out of date: run {sys.argv[0]}")


if __name__ == "__main__":
    main()
