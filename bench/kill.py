"""max_kill called from Python on 19x19 boards, in yardstick moves."""

from ponnuki import max_kill
from ponnuki.contest.solutions.maxkill import FoxAndGo2

from harness import MAXKILL, best, cpu_seconds, game, input_file, require, table, yardstick_move


def run() -> None:
    path, rows = input_file("uniform", [game()]), []
    for kind in MAXKILL.kinds:
        # Enough different boards that the processor cannot learn their branches.
        count = 2000 if kind == "random" else 300
        boards = [MAXKILL.generate(kind, 19, seed)[0] for seed in range(count)]
        require(all(max_kill(rows) == FoxAndGo2().maxKill(rows) for rows in boards), kind)
        measures = {
            "ours": lambda boards=boards: cpu_seconds(lambda: list(map(max_kill, boards))),
            "yardstick": lambda: yardstick_move(path),
        }
        times = best(measures, 7)
        each = times["ours"] / count
        rows.append([kind, f"{each * 1e6:.1f}", f"{each / times['yardstick']:.0f}"])
    table("max_kill (target: 200 moves)", ["Boards", "µs", "Yardstick moves"], rows)
