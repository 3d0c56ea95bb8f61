"""Serves an optimiser's class over JSON lines, for `microrts synth --optimiser`.

python -m stratagem.serve FILE.py:CLASS
python -m stratagem.serve MODULE:CLASS
"""

import importlib.util
import json
import os
import pkgutil
import sys
from pathlib import Path

from stratagem._optimiser import handle


def main() -> None:
    place, _, name = sys.argv[-1].rpartition(":")
    if len(sys.argv) != 2 or not place:
        sys.exit(__doc__)
    # Whatever the optimiser prints goes to stderr, and so cannot pass for an answer.
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    if place.endswith(".py"):
        spec = importlib.util.spec_from_file_location("__optimiser__", place)
        if spec is None or spec.loader is None:
            sys.exit(f"cannot import {place}")
        sys.path.insert(0, str(Path(place).resolve().parent))
        sys.modules[place := spec.name] = module = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
    optimiser = pkgutil.resolve_name(f"{place}:{name}")()
    for line in sys.stdin:
        scripts = handle(optimiser, line)
        if scripts is not None:
            print(json.dumps({"scripts": scripts}), file=answers, flush=True)


if __name__ == "__main__":
    main()
