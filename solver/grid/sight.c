/* Lines over uniform ground. */
#include "solver/grid/sight.h"

#include <stdlib.h>

enum { SIGHT_FEATURES = FEATURES_OF_SQUARES | FEATURE_WRAP | FEATURE_INNER_SEAMS };

/* With no more than these, all open cells are alike. */
enum { BARE_FEATURES = FEATURE_DIAGONALS };

bool sight_is_uniform(const maze_ground *ground, maze_point at, double cost) {
    const uint32_t cell = ground_cell(ground, at);
    for (unsigned dir = 0; ground_has(ground, FEATURE_HEADINGS) && dir < STRAIGHT_COUNT; dir++)
        if (!bitmap_get(&ground->allows[dir], at)) return false;
    return ground_is_open(ground, at) && ground_cost(ground, cell) == cost &&
           !portals_force_jump(&ground->portals, cell);
}

/* Whether a thin wall lies between the two neighbours or, if they meet at a corner, ends there. */
static bool is_walled(const maze_ground *ground, maze_point from, maze_point to) {
    const bitmap *east = &ground->thin_walls[AXIS_X], *south = &ground->thin_walls[AXIS_Y];
    const int32_t left = lesser(from.x, to.x), top = lesser(from.y, to.y);
    return (from.x != to.x && (bitmap_get(east, (maze_point){left, from.y}) ||
                               bitmap_get(east, (maze_point){left, to.y}))) ||
           (from.y != to.y && (bitmap_get(south, (maze_point){from.x, top}) ||
                               bitmap_get(south, (maze_point){to.x, top})));
}

static inline bool can_pass(const maze_ground *ground, maze_point at, double cost, bool is_bare) {
    return is_bare ? ground_is_open(ground, at) : sight_is_uniform(ground, at, cost);
}

SPECIALIZED bool follow_line(const maze_ground *ground, maze_point from, maze_point to,
                             bool is_bare) {
    const double cost = ground_cost(ground, ground_cell(ground, from));
    const int32_t run = abs(to.x - from.x), rise = abs(to.y - from.y);
    const int32_t dx = to.x > from.x ? 1 : -1, dy = to.y > from.y ? 1 : -1;
    maze_point at = from;
    /* Positive while the segment will leave the cell sideways, zero if through its corner. */
    for (int32_t lean = run - rise; can_pass(ground, at, cost, is_bare);) {
        if (point_equal(at, to)) return true;
        const bool sideways = lean >= 0, lengthways = lean <= 0;
        if (lean == 0 && !(can_pass(ground, (maze_point){at.x + dx, at.y}, cost, is_bare) &&
                           can_pass(ground, (maze_point){at.x, at.y + dy}, cost, is_bare)))
            return false;
        const maze_point before = at;
        if (sideways) at.x += dx, lean -= 2 * rise;
        if (lengthways) at.y += dy, lean += 2 * run;
        if (!is_bare && ground_has(ground, FEATURE_THIN_WALLS) && is_walled(ground, before, at))
            return false;
    }
    return false;
}

bool sight_leg_is_clear(const bitmap *open, maze_diagonal rule, maze_point from, maze_point to) {
    const int32_t dx = (to.x > from.x) - (to.x < from.x), steps = abs(to.y - from.y);
    const uint64_t *row = bitmap_row(open, from.y);
    if (!steps)
        return bits_count_run(row, from.x + dx, dx > 0, abs(to.x - from.x)) >= abs(to.x - from.x);
    const ptrdiff_t stride = (to.y > from.y ? 1 : -1) * ((ptrdiff_t)open->row_words + 1);
    for (int32_t left = steps, x = from.x; left > 0; left--, x += dx, row += stride) {
        const int32_t next = x + dx;
        uint64_t passes = row[stride + (next >> 6)] >> (next & 63);
        if (dx)
            passes &= diagonal_passes_between(rule, row[next >> 6] >> (next & 63),
                                              row[stride + (x >> 6)] >> (x & 63));
        if (!(passes & 1)) return false;
    }
    return true;
}

bool sight_is_clear(const maze_ground *ground, maze_point from, maze_point to) {
    if (!ground_has_only(ground, SIGHT_FEATURES) || !box_contains(ground_floor(ground, from.y), to))
        return false;
    if (!ground_has_only(ground, BARE_FEATURES)) return follow_line(ground, from, to, false);
    const int32_t run = abs(to.x - from.x), rise = abs(to.y - from.y);
    if (run && rise && run != rise) return follow_line(ground, from, to, true);
    return ground_is_open(ground, from) &&
           sight_leg_is_clear(&ground->open, MAZE_DIAGONAL_NO_WALLS, from, to);
}
