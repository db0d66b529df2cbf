"""GCPC 2018 L, solved rightly: each clue in turn decides one cell, or must already hold."""

import sys

rows, cols, *clues = map(int, sys.stdin.read().split())
cells = [[0] * (cols + 4) for _ in range(rows + 4)]
for index, clue in enumerate(clues):
    r, c = divmod(index, cols + 2)
    missing = clue - sum(sum(row[c : c + 3]) for row in cells[r : r + 3])
    if not 0 <= missing <= (r < rows and c < cols):
        print("impossible")
        break
    cells[r + 2][c + 2] = missing
else:
    for row in cells[2:-2]:
        print("".join(".X"[cell] for cell in row[2:-2]))
