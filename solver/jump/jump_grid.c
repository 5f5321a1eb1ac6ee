/* Transposes and samples the open cells, a word at a time. */
#include "solver/jump/jump_grid.h"

#include "solver/kernels/kernels.h"

enum { SAMPLED_ROWS = 16 };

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

maze_status jump_grid_create(maze_workspace *workspace, const bitmap *open, maze_diagonal diagonal,
                             jump_grid *created) {
    const bitmap rows = *open;
    bitmap columns;
    if (!bitmap_create(&workspace->scratch, rows.height, rows.width, &columns))
        return MAZE_NO_MEMORY;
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
    *created = (jump_grid){.rows = rows, .columns = columns, .diagonal = diagonal};
    return MAZE_OK;
}

void jump_grid_refresh(const jump_grid *grid, box changed) {
    for (maze_point at = {0, changed.top}; at.y < changed.bottom; at.y++)
        for (at.x = changed.left; at.x < changed.right; at.x++)
            bitmap_put(&grid->columns, (maze_point){at.y, at.x}, bitmap_get(&grid->rows, at));
}

maze_status jump_grid_mark_idle(maze_workspace *workspace, jump_grid *grid) {
    const bitmap *open = &grid->rows;
    for (unsigned i = 0; i < DIRECTION_COUNT - STRAIGHT_COUNT; i++)
        if (!bitmap_create(&workspace->scratch, open->width, open->height, &grid->idle[i]))
            return MAZE_NO_MEMORY;
    uint64_t *columns = scratch_take_zeroed(workspace, 2 * open->row_words, sizeof *columns);
    return columns ? workspace->kernels->mark_idle(workspace, grid, columns) : MAZE_NO_MEMORY;
}

/* The rows are an odd number apart, so as not to fall in with a map's own period. */
turn_sample jump_grid_sample(const bitmap *open) {
    const ptrdiff_t stride = (ptrdiff_t)open->row_words + 1;
    turn_sample sample = {0};
    for (int32_t y = 0; y < open->height; y += open->height / SAMPLED_ROWS | 1) {
        const uint64_t *row = bitmap_row(open, y);
        for (const uint64_t *word = row; word < row + open->row_words; word++) {
            const uint64_t turns =
                *word & bits_to_west(word) & turns_in_row(false, word, stride, true);
            sample.cells += bits_count(*word);
            if (!turns) continue;
            sample.turns += bits_count(turns);
            sample.by_specks += bits_count(turns & turns_in_row(true, word, stride, false) << 1);
        }
    }
    return sample;
}
