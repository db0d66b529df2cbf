"""GCPC 2018 L, wrongly: it stops once every cell is decided, and never looks at the clues that are left."""

import sys

rows, cols = map(int, input().split())
cells = [[0] * (cols + 2) for _ in range(rows + 2)]
for r in range(rows):
    for c, clue in enumerate(input().split()[:cols]):
        missing = int(clue) - sum(sum(row[c : c + 3]) for row in cells[r : r + 3])
        if missing not in (0, 1):
            print("impossible")
            sys.exit()
        cells[r + 2][c + 2] = missing
for row in cells[2:]:
    print("".join(".X"[cell] for cell in row[2:]))
