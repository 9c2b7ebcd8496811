"""Runs the manual's examples, as they are written there."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]


@pytest.mark.parametrize("page", ["bindings/python/README.md", "docs/python.md", "docs/scale.md"])
def test_the_examples_run(page, tmp_path, hall):
    examples = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)
    assert examples
    hall(11).write(tmp_path / "realm.glb")
    (tmp_path / "example.py").write_text("\n".join(examples), "utf-8")
    subprocess.run([sys.executable, "example.py"], cwd=tmp_path, check=True, timeout=300)
