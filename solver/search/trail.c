/* A path being put together. */
#include "solver/search/trail.h"

bool trail_extend(pool *memory, trail *path, maze_point to, bool by_jump) {
    if (by_jump && !LIST_PUSH(memory, &path->jumps, path->points.count - 1)) return false;
    return LIST_PUSH(memory, &path->points, to);
}

void trail_reverse(trail *path) {
    size_t length = path->points.count, jump_count = path->jumps.count;
    maze_point *points = path->points.items;
    for (size_t i = 0; i < length / 2; i++) {
        maze_point first = points[i];
        points[i] = points[length - 1 - i];
        points[length - 1 - i] = first;
    }
    uint32_t *jumps = path->jumps.items;
    for (size_t i = 0; i < (jump_count + 1) / 2; i++) {
        uint32_t first = jumps[i];
        jumps[i] = length - 2 - jumps[jump_count - 1 - i];
        jumps[jump_count - 1 - i] = length - 2 - first;
    }
}
