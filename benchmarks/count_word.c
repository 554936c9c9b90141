/* The peer for word counts: plain loops that the compiler vectorizes. */
#include <stdint.h>

long count_xmas(const uint8_t *grid, long height, long width) {
    long total = 0;
    for (long y = 0; y < height; y++)
        for (int dy = -1; dy <= 1; dy++)
            for (int dx = -1; dx <= 1; dx++) {
                if ((!dx && !dy) || y + 3 * dy < 0 || y + 3 * dy >= height) continue;
                const uint8_t *row = grid + y * width;
                long step = dy * width + dx;
                long first = dx < 0 ? 3 : 0, stop = dx > 0 ? width - 3 : width;
                /* A row is under 65,536 cells, and a narrow counter fits more to a vector. */
                uint16_t found = 0;
                for (long x = first; x < stop; x++)
                    found += (row[x] == 'X') & (row[x + step] == 'M') &
                             (row[x + 2 * step] == 'A') & (row[x + 3 * step] == 'S');
                total += found;
            }
    return total;
}
