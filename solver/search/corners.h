/* A path as its two ends and exactly the cells where it turns. */
#pragma once

#include "solver/grid/directions.h"
#include "solver/search/path_buffer.h"

/* A leg that goes straight on moves the last corner; one that turns adds another. False when out
 * of memory. */
static inline bool corners_extend(arena *memory, point_list *corners, maze_point to) {
    if (!LIST_RESERVE(memory, corners, 1)) return false;
    const maze_point *end = corners->items + corners->count;
    if (corners->count && point_equal(end[-1], to)) return true;
    corners->count +=
        corners->count < 2 || !point_equal(leg_step(end[-2], end[-1]), leg_step(end[-1], to));
    corners->items[corners->count - 1] = to;
    return true;
}
