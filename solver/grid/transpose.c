/* Transposes 64 x 64 cells at a time. */
#include "solver/grid/transpose.h"

#include "solver/grid/box.h"

/* Swaps the off-diagonal quarters of the block, then those of each quarter, and so on. */
static void transpose_block(uint64_t block[64]) {
    uint64_t low = 0xFFFFFFFF;
#pragma GCC unroll 6
    for (unsigned half = 32; half; half /= 2) {
        for (unsigned first = 0; first < 64; first += 2 * half) {
            for (unsigned row = first; row < first + half; row++) {
                const uint64_t swapped = (block[row] >> half ^ block[row + half]) & low;
                block[row] ^= swapped << half;
                block[row + half] ^= swapped;
            }
        }
        low ^= low << half / 2;
    }
}

maze_status bitmap_transpose(const maze_workspace *workspace, arena *memory, const bitmap *source,
                             bitmap *transposed) {
    const bitmap rows = *source;
    bitmap columns;
    if (!bitmap_create(memory, rows.height, rows.width, &columns)) return MAZE_NO_MEMORY;
    for (int32_t top = 0; top < rows.height; top += 64) {
        MAZE_TRY(workspace_poll_every(workspace, POLL_ROWS, top / 64));
        for (int32_t left = 0; left < rows.width; left += 64) {
            uint64_t block[64] = {0}, any = 0;
            for (int32_t i = 0; i < lesser(64, rows.height - top); i++)
                any |= block[i] = bitmap_row(&rows, top + i)[left / 64];
            if (!any) continue;
            transpose_block(block);
            for (int32_t i = 0; i < lesser(64, rows.width - left); i++)
                bitmap_row(&columns, left + i)[top / 64] = block[i];
        }
    }
    *transposed = columns;
    return MAZE_OK;
}
