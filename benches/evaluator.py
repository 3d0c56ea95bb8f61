"""Games a second from Python, one script at a time, beside `play --batch` on the same games.

python benches/evaluator.py target/release/stratagem [--map M] [--scripts N] [--jobs N]
"""

import argparse
import json
import os
import resource
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from stratagem import microrts

BOTS = [
    kind + plan for kind in ("Worker", "Light", "Heavy", "Ranged") for plan in ("Rush", "Defense")
]
REPEATS = 7


def clocks() -> tuple[float, float]:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.perf_counter(), time.process_time() + children.ru_utime + children.ru_stime


def seconds(work: Callable[[], object]) -> list[float]:
    before = clocks()
    work()
    return [end - start for start, end in zip(before, clocks(), strict=True)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary")
    parser.add_argument("--map", default="basesWorkers8x8A")
    parser.add_argument("--scripts", type=int, default=2000)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    args = parser.parse_args()

    scripts = microrts.generate(args.scripts)
    evaluator = microrts.Evaluator(map=args.map, opponents=BOTS, rounds=1, jobs=args.jobs)
    pairs = [pair for it in scripts for bot in BOTS for pair in ((it, bot), (bot, it))]
    with tempfile.TemporaryDirectory() as folder:
        batch = Path(folder, "games.jsonl")
        batch.write_text("".join(json.dumps({"p0": a, "p1": b}) + "\n" for a, b in pairs))
        command = [args.binary, "microrts", "play", f"--batch={batch}", f"--map={args.map}"]
        command += ["--json", f"--jobs={args.jobs}"]
        runs = [
            (
                seconds(lambda: subprocess.run(command, stdout=subprocess.DEVNULL, check=True)),
                seconds(lambda: [evaluator(script).win_rate for script in scripts]),
            )
            for _ in range(REPEATS)
        ]
    for at, clock in enumerate(("wall", "CPU")):
        batched, single = (
            len(pairs) / statistics.median(run[side][at] for run in runs) for side in (0, 1)
        )
        print(f"{clock}: batch {batched:,.0f}, Python {single:,.0f} ({single / batched:.0%})")


if __name__ == "__main__":
    main()
