"""A hill climber of your own, in a sweep beside `asp` and `anneal`."""

import random

import stratagem
from stratagem import microrts


class HillClimber:
    """Changes a list of commands, and keeps each change that is no worse."""

    def start(self, task: microrts.Task) -> None:
        self.random, self.size = random.Random(task.seed), task.max_instructions
        samples = [microrts.parse(it) for it in microrts.generate(300, seed=task.seed)]
        commands = {command.statement for script in samples for command in script.commands}
        self.commands = sorted(it for it in commands if not it.endswith("u)"))  # none of a loop
        self.best: list[str] = []
        self.record = (-1, -1.0)

    def ask(self) -> list[str]:
        return [self.neighbour() for _ in range(8)]

    def neighbour(self) -> str:
        script = list(self.best)
        at = self.random.randint(0, len(script))
        added = self.random.sample(self.commands, self.random.randint(1, 3))
        script[at : at + self.random.randint(0, 1)] = added
        return " ".join(script[: self.size])

    def tell(self, results: list[microrts.Told]) -> None:
        for result in results:
            # Fitness compares only within a panel, and each new one starts with the run's best.
            if result.error is None and (result.panel, result.fitness) >= self.record:
                self.record = (result.panel, result.fitness)
                commands = zip(microrts.parse(result.script).commands, result.acted, strict=True)
                self.best = [command.statement for command, acted in commands if acted]


if __name__ == "__main__":
    design = {
        "command": "microrts synth",
        "fixed": {
            "map": "basesWorkers8x8A",
            "games": 10_000,
            "test_opponents": "WorkerRush,LightRush,WorkerDefense,LightDefense",
            "no_referee": True,
        },
        "case": [{"method": "asp"}, {"method": "anneal"}, {"optimiser": HillClimber}],
        "grid": {"seed": [1, 2, 3]},
    }
    result = stratagem.sweep(design, out="runs/hill-climber")
    for group in result.summary.groups:
        print(f"{group.mean:6.1%} against the test opponents: {group.name}")
    print(*(verdict.text for verdict in result.summary.verdicts))
    print(*stratagem.report(result.folder).figures, sep="\n")
