/* Puts a ground together, feature by feature. */
#include "solver/grid/ground.h"

#include <stdlib.h>
#include <string.h>

enum { SAMPLED_ROWS = 12, MOST_CELLS_PER_SQUARE = 6 };

/* Whether open cells often make a square. The rows looked at are an odd number apart, so as not to
 * fall in with a maze's own period. */
void ground_sample_room(maze_ground *ground) {
    const bitmap *open = &ground->open, *walls = ground->thin_walls;
    const int32_t apart = open->height / SAMPLED_ROWS | 1;
    size_t cells = 0, squares = 0;
    for (int32_t y = 1; y < open->height; y += apart) {
        for (size_t word = 0; word < open->row_words; word++) {
            uint64_t whole = bitmap_squares(open, y, word);
            if (ground_has(ground, FEATURE_THIN_WALLS)) {
                const uint64_t *south = bitmap_row(&walls[AXIS_Y], y - 1) + word;
                whole &= ~(bitmap_row(&walls[AXIS_X], y)[word] |
                           bitmap_row(&walls[AXIS_X], y - 1)[word] | *south | bits_to_east(south));
            }
            cells += bits_count(bitmap_row(open, y)[word]);
            squares += bits_count(whole);
        }
    }
    ground->is_roomy = squares * MOST_CELLS_PER_SQUARE > cells;
}

static bool has_open_square(const bitmap *open) {
    for (int32_t y = 1; y < open->height; y++) {
        uint64_t squares = 0;
        for (size_t word = 0; word < open->row_words; word++)
            squares |= bitmap_squares(open, y, word);
        if (squares) return true;
    }
    return false;
}

void ground_begin(maze_ground *ground, bitmap open) {
    ground->open = open;
    ground->floor_height = open.height;
    ground->scale = ground->cheapest = ground->dearest = 1;
    ground->portals = portals_none(&open);
    ground_sample_room(ground);
}

maze_ground ground_without_costs(const maze_ground *ground) {
    maze_ground level = *ground;
    level.features &= ~FEATURE_COSTS;
    level.costs = NULL;
    level.scale = level.cheapest = level.dearest = 1;
    level.prices = (price_summary){0};
    return level;
}

void ground_set_diagonal(maze_ground *ground, maze_diagonal rule) {
    ground->diagonal = rule;
    ground->features &= ~FEATURE_DIAGONALS;
    if (!diagonal_is_allowed(rule)) return;
    /* Narrow corridors may leave no room for a diagonal step, and straight searches are faster. */
    if (diagonal_cuts_corners(rule) || !ground_has_only(ground, FEATURES_OF_SQUARES) ||
        has_open_square(&ground->open))
        ground->features |= FEATURE_DIAGONALS;
}

maze_status ground_add_portals(maze_workspace *workspace, arena *memory, maze_ground *ground,
                               maze_portals portals) {
    MAZE_TRY(portals_build(workspace, memory, &ground->open, portals, &ground->portals));
    ground->features |= ground->portals.features;
    return MAZE_OK;
}

key_set ground_kind_named(const maze_ground *ground, const char *name) {
    for (unsigned kind = 0; kind < ground->locks.kind_count; kind++)
        if (strcmp(ground->locks.names[kind], name) == 0) return 1U << kind;
    return 0;
}

static int row_by_row(const void *point, const void *lock) {
    const maze_point *a = point, *b = &((const lock_cell *)lock)->at;
    return a->y != b->y ? a->y - b->y : a->x - b->x;
}

lock_cell ground_lock_at(const maze_ground *ground, maze_point at) {
    const lock_list *locks = &ground->locks;
    const lock_cell *found =
        locks->count ? bsearch(&at, locks->items, locks->count, sizeof *found, row_by_row) : NULL;
    return found ? *found : (lock_cell){.at = at};
}

float *ground_take_costs(arena *memory, const maze_ground *ground) {
    size_t margin = ground_margin(ground), cells = ground_cell_count(ground);
    float *costs = arena_allocate(memory, cells + 2 * margin, sizeof *costs);
    if (!costs) return NULL;
    memset(costs, 0, margin * sizeof *costs);
    memset(costs + margin + cells, 0, margin * sizeof *costs);
    return costs + margin;
}
