/* GCPC 2018 L as it is usually solved: scanf, and each clue in turn decides one cell. */
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    if (argc > 1 && !freopen(argv[1], "r", stdin)) return 1;
    long rows, cols;
    if (scanf("%ld %ld", &rows, &cols) != 2) return 1;
    long stride = cols + 4;
    char *cells = calloc(rows + 4, stride);
    if (!cells) return 1;
    for (long r = 0; r < rows + 2; r++)
        for (long c = 0; c < cols + 2; c++) {
            int clue;
            if (scanf("%d", &clue) != 1) return 1;
            for (long dr = 0; dr < 3; dr++)
                for (long dc = 0; dc < 3; dc++) clue -= cells[(r + dr) * stride + c + dc];
            if (clue < 0 || clue > (r < rows && c < cols)) return puts("impossible") < 0;
            cells[(r + 2) * stride + c + 2] = clue;
        }
    for (long r = 0; r < rows; r++) {
        for (long c = 0; c < cols; c++) putchar(cells[(r + 2) * stride + c + 2] ? 'X' : '.');
        putchar('\n');
    }
    return 0;
}
