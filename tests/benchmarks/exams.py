"""Setting and marking an exam, with each student's own problem."""

from itertools import cycle, islice

import derive
from tests.benchmarks.measure import DERIVE, command, importing, megabytes, ratio, seconds


def figures(folder):
    generate = command(
        DERIVE, "generate", "-o", folder / "exam", "--count=100", "--seed=1", "--force"
    )
    yield "generate 100 ÷ import", ratio(generate, importing(), 1), 20
    paths, times = sorted((folder / "exam/problems").iterdir()), []
    made = [(path.read_text(), derive.solve(derive.load(path))) for path in paths]
    for size in (1000, 10_000):
        for name in ("problems", "answers"):
            (folder / f"{name}{size}").mkdir()
        for k, (problem, s) in enumerate(islice(cycle(made), size)):
            (folder / f"problems{size}/{k}.toml").write_text(problem)
            answer = f"alpha = {s.alpha}\nw = {s.w}\nb = {s.b * (-1) ** k}"
            (folder / f"answers{size}/{k}.txt").write_text(answer)
        mark = (
            DERIVE,
            "mark",
            folder / f"problems{size}",
            folder / f"answers{size}",
            "-o",
            folder / str(size),
        )
        peak = []
        times.append(seconds(lambda mark=mark, peak=peak: peak.append(megabytes(*mark))))
    yield "mark 1,000 ÷ import", times[0] / sorted(seconds(importing()) for _ in range(5))[2], 40
    yield "mark 10,000 ÷ 1,000", times[1] / times[0], 12
    yield "mark 10,000, MB", peak[0], 500
