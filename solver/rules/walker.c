/* Prices a mover's turns, and opens the walls that it may break. */
#include "solver/rules/walker.h"

#include "solver/kernels/kernels.h"

#include <math.h>

void walker_init(walker *self, maze_workspace *workspace, const maze_ground *ground,
                 const maze_mover *mover) {
    *self = (walker){workspace, ground, ground, .turn_cost = mover->turn_cost * ground->scale,
                     .most_breaks = mover->break_walls};
    for (unsigned from = 0; from < FACING_COUNT; from++)
        for (unsigned to = 0; to < FACING_COUNT; to++)
            self->turn_costs[from][to] = self->turn_cost * facing_gap(from, to);
}

static maze_status breach(walker *self) {
    const maze_ground *ground = self->ground;
    maze_ground *breached = &self->breached;
    *breached = *ground;
    breached->cheapest = fmin(ground->cheapest, ground->scale);
    breached->dearest = fmax(ground->dearest, ground->scale);
    bitmap *open = &breached->open;
    if (!bitmap_create(&self->workspace->scratch, open->width, open->height, open))
        return MAZE_NO_MEMORY;
    for (int32_t y = 0; y < open->height; y++)
        for (size_t word = 0; word < open->row_words; word++)
            bitmap_row(open, y)[word] = bitmap_inside(open, word);
    self->walkable = breached;
    return MAZE_OK;
}

/* The rows with a step onto or past one of the cells. */
static box rows_round(const maze_ground *ground, box cells) {
    const box floor = ground_floor(ground, cells.top), whole = ground_box(ground);
    const box rows = {0, greater(cells.top - 1, 0), whole.right,
                      lesser(cells.bottom + 1, whole.bottom)};
    const bool is_on_seam =
        ground->wrap && (cells.top == floor.top || cells.bottom >= floor.bottom);
    return is_on_seam ? box_union(rows, floor) : rows;
}

maze_status walker_list_moves(walker *self, maze_points block, box changed) {
    if (box_is_empty(changed)) return MAZE_OK;
    if (!self->moves) {
        self->moves = scratch_take(self->workspace, ground_cell_count(self->ground), 1);
        if (!self->moves) return MAZE_NO_MEMORY;
        if (self->most_breaks) MAZE_TRY(breach(self));
    }
    for (size_t i = 0; self->most_breaks && i < block.count; i++)
        bitmap_put(&self->breached.open, block.items[i],
                   ground_is_open(self->ground, block.items[i]));
    self->workspace->kernels->list_moves(self->walkable, FORWARD, rows_round(self->ground, changed),
                                         self->moves);
    return workspace_poll(self->workspace);
}
