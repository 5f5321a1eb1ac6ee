/* Passes over the rows of symbols. */
#include "solver/kernels/build.h"
#include "solver/kernels/simd.h"

void KERNEL(scan_symbols)(symbol_scan *scan) {
    const symbol_set excluded = scan->excluded, common = scan->common;
    const size_t width = scan->grid.width, whole_words = width / 64, words = scan->bits.row_words;
    const unsigned rest = width % 64;
    size_t word = scan->word;
    for (; scan->y < scan->grid.height; scan->y++, word = 0) {
        const char *symbols = scan->grid.rows[scan->y];
        uint64_t *bits = bitmap_row(&scan->bits, scan->y), uncommon = 0;
        for (; word < whole_words && !uncommon; word++) {
            uncommon = ~match_symbols(&common, symbols + 64 * word, 64);
            bits[word] = ~match_symbols(&excluded, symbols + 64 * word, 64);
        }
        if (word < words && !uncommon) {
            /* The row's last 64 bytes, where it has as many, are quicker to load than its rest. */
            const unsigned count = whole_words ? 64 : rest;
            const char *last = symbols + width - count;
            const uint64_t inside = bitmap_inside(&scan->bits, word);
            uncommon = ~match_symbols(&common, last, count) >> (count - rest) & inside;
            bits[word++] = ~match_symbols(&excluded, last, count) >> (count - rest) & inside;
        }
        if (uncommon) {
            scan->uncommon = uncommon;
            break;
        }
    }
    scan->word = word;
}

uint64_t KERNEL(sum_digits)(const search *state, maze_rows grid) {
    enum { STRETCH = 4096 }; /* so many nines fit the narrow sum, which vectorizes better */
    const box area = state->ready;
    uint64_t sum = 0;
    for (int32_t y = area.top; y < area.bottom; y++) {
        const uint8_t *marks = state->marks + (size_t)y * grid.width;
        const uint8_t *symbols = (const uint8_t *)grid.rows[y];
        for (int32_t left = area.left; left < area.right; left += STRETCH) {
            uint16_t part = 0;
            for (int32_t x = left, right = lesser(left + STRETCH, area.right); x < right; x++) {
                uint8_t digit = symbols[x] - '0';
                part += (uint8_t)(digit & -((digit <= 9) & ((marks[x] & MARK_FROM_START) != 0)));
            }
            sum += part;
        }
    }
    return sum;
}
