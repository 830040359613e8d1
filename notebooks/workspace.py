"""Moves a notebook into out/, beside copies of the examples, and gives it %tway."""

import os
import shlex
import shutil
import subprocess
from pathlib import Path

from IPython.core.magic import register_line_magic

here = Path(__file__).resolve().parent
for example in ("checkout", "shipping"):
    shutil.copytree(here.parent / "examples" / example, here / "out", dirs_exist_ok=True)
os.chdir(here / "out")


@register_line_magic
def tway(arguments: str) -> None:
    """Runs tway. Unlike !tway, it stops the notebook if the command fails."""
    result = subprocess.run(["tway", *shlex.split(arguments)], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8")
    print(result.stdout, end="")
    result.check_returncode()
