/* A path being put together. */
#include "solver/search/path_buffer.h"

#include "solver/grid/box.h"
#include "solver/grid/directions.h"

#include <stdlib.h>
#include <string.h>

bool path_begin(arena *memory, path_buffer *path, maze_point at) {
    path_clear(path);
    return LIST_PUSH(memory, &path->points, at);
}

bool path_extend(arena *memory, path_buffer *path, maze_point to, bool by_jump) {
    if (by_jump && !LIST_PUSH(memory, &path->jumps, path->points.count - 1)) return false;
    return LIST_PUSH(memory, &path->points, to);
}

static size_t steps_between(maze_point from, maze_point to) {
    return (size_t)greater(abs(to.x - from.x), abs(to.y - from.y));
}

/* Writes the cells after `at`, and returns their end. */
static maze_point *write_walk(maze_point *cells, maze_point at, maze_point to) {
    while (!point_equal(at, to)) {
        const int32_t run = abs(to.x - at.x), rise = abs(to.y - at.y);
        const int32_t steps = run && rise ? lesser(run, rise) : run + rise;
        at = path_write_line(cells, at, leg_step(at, to), steps);
        cells += steps;
    }
    return cells;
}

size_t path_count_cells(maze_points corners) {
    size_t count = 1;
    for (size_t i = 1; i < corners.count; i++)
        count += steps_between(corners.items[i - 1], corners.items[i]);
    return count;
}

void path_write_cells(maze_points corners, maze_point *cells) {
    *cells++ = corners.items[0];
    for (size_t i = 1; i < corners.count; i++)
        cells = write_walk(cells, corners.items[i - 1], corners.items[i]);
}

bool path_follow(arena *memory, path_buffer *path, maze_points corners) {
    if (!corners.count) return true;
    const size_t count = path_count_cells(corners);
    path_clear(path);
    if (!LIST_RESERVE(memory, &path->points, count)) return false;
    path_write_cells(corners, path->points.items);
    path->points.count = count;
    return true;
}

void path_reverse(path_buffer *path) {
    size_t length = path->points.count, jump_count = path->jumps.count;
    maze_point *points = path->points.items;
    for (size_t i = 0; i < length / 2; i++) {
        uint64_t first; /* as whole words, which the compiler moves in vectors */
        memcpy(&first, &points[i], sizeof first);
        memcpy(&points[i], &points[length - 1 - i], sizeof first);
        memcpy(&points[length - 1 - i], &first, sizeof first);
    }
    uint32_t *jumps = path->jumps.items;
    for (size_t i = 0; i < (jump_count + 1) / 2; i++) {
        uint32_t first = jumps[i];
        jumps[i] = length - 2 - jumps[jump_count - 1 - i];
        jumps[jump_count - 1 - i] = length - 2 - first;
    }
}
