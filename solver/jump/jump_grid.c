/* Keeps the columns and the idle cells, and samples the turns. */
#include "solver/jump/jump_grid.h"

#include "solver/grid/transpose.h"
#include "solver/kernels/kernels.h"

enum { SAMPLED_ROWS = 16 };

maze_status jump_grid_create(maze_workspace *workspace, const bitmap *open, maze_diagonal diagonal,
                             jump_grid *created) {
    *created = (jump_grid){.rows = *open, .diagonal = diagonal};
    return bitmap_transpose(workspace, &workspace->scratch, open, &created->columns);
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
