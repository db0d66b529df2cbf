"""UVa 10189, wrongly: the array is never cleared, so a small field sees the mines of a larger one."""

mines = [[False] * 102 for _ in range(102)]
number = 0
while (size := input().split()) != ["0", "0"]:
    rows, cols = map(int, size)
    for r in range(1, rows + 1):
        mines[r][1 : cols + 1] = [cell == "*" for cell in input()]
    number += 1
    if number > 1:
        print()
    print(f"Field #{number}:")
    for r in range(1, rows + 1):
        sums = [a + b + c for a, b, c in zip(*mines[r - 1 : r + 2], strict=True)]
        print("".join("*" if mines[r][c] else str(sum(sums[c - 1 : c + 2])) for c in range(1, cols + 1)))
