/* UVa 10189 as it is usually solved: scanf, a padded array, and eight neighbours a cell. */
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    if (argc > 1 && !freopen(argv[1], "r", stdin)) return 1;
    long rows, cols, field = 0;
    while (scanf("%ld %ld", &rows, &cols) == 2 && rows > 0) {
        long stride = cols + 2;
        char *cells = calloc(rows + 2, stride);
        if (!cells) return 1;
        for (long r = 1; r <= rows; r++)
            if (scanf("%s", cells + r * stride + 1) != 1) return 1;
        if (field) putchar('\n');
        printf("Field #%ld:\n", ++field);
        for (long r = 1; r <= rows; r++) {
            for (long c = 1; c <= cols; c++) {
                int mines = 0;
                for (long dr = -1; dr <= 1; dr++)
                    for (long dc = -1; dc <= 1; dc++) mines += cells[(r + dr) * stride + c + dc] == '*';
                putchar(cells[r * stride + c] == '*' ? '*' : '0' + mines);
            }
            putchar('\n');
        }
        free(cells);
    }
    return 0;
}
