"""UVa 10189, solved rightly."""

import sys

words = iter(sys.stdin.read().split())
answers: list[str] = []
while (size := (int(next(words)), int(next(words)))) != (0, 0):
    rows, cols = size
    field = [next(words) for _ in range(rows)]
    lines = [f"Field #{len(answers) + 1}:"]
    for r, row in enumerate(field):
        near = field[max(r - 1, 0) : r + 2]
        counts = [sum(line[max(c - 1, 0) : c + 2].count("*") for line in near) for c in range(cols)]
        lines.append("".join("*" if row[c] == "*" else str(counts[c]) for c in range(cols)))
    answers.append("\n".join(lines))
print("\n\n".join(answers))
