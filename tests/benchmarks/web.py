"""The page's server, on loopback."""

from concurrent.futures import ThreadPoolExecutor
from itertools import count

from tests.benchmarks.measure import importing, ratio
from tests.web.serving import PROBLEM, SLOW, post, serving


def figures(folder):
    moves = count()

    def redraw():
        moved = f"({3 + next(moves) % 4}, 4)"
        text = f"positive {moved} (5,5) (6,3) (4,7) (7,6); negative (0,1) (1,0) (2,2) (-1,3) (3,-1)"
        assert post(url, "preview", {"text": text})["lines"]

    with serving() as url, ThreadPoolExecutor(31) as pool:
        yield "redraw 10 points ÷ import", ratio(redraw, importing()), 0.25
        slow = pool.submit(post, url, "solve", SLOW)
        replies = pool.map(
            lambda k: post(url, "check", {**PROBLEM, "answer": f"b = {k}"}), range(30)
        )
        unanswered = sum("verdict" not in reply for reply in replies)
        yield (
            "of 30 students, not answered before slow work is stopped",
            30 if slow.done() else unanswered,
            0,
        )
        assert "was stopped" in slow.result()["error"]
