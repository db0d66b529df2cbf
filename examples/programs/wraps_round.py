"""UVa 10189, wrongly: it waits for an IndexError that index -1 never raises."""

from contextlib import suppress
from itertools import product

number = 0
while (size := input().split()) != ["0", "0"]:
    rows, cols = map(int, size)
    field = [input() for _ in range(rows)]
    number += 1
    if number > 1:
        print()
    print(f"Field #{number}:")
    for r in range(rows):
        for c in range(cols):
            count = 0
            for down, right in product((-1, 0, 1), repeat=2):
                with suppress(IndexError):
                    count += field[r + down][c + right] == "*"
            print("*" if field[r][c] == "*" else count, end="")
        print()
