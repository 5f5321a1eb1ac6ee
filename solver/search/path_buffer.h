/* A path being put together. */
#pragma once

#include "solver/list.h"

typedef LIST_OF(maze_point) point_list;

/* Zeroed, it is empty. */
typedef struct {
    point_list points;
    LIST_OF(uint32_t) jumps; /* as in maze_route */
} path_buffer;

static inline void path_clear(path_buffer *path) {
    path->points.count = path->jumps.count = 0;
}

/* The first step of a straight or diagonal leg. */
static inline maze_point leg_step(maze_point from, maze_point to) {
    return (maze_point){(to.x > from.x) - (to.x < from.x), (to.y > from.y) - (to.y < from.y)};
}

/* Writes the `count` cells that follow `from` in a line, and returns the last. */
static inline maze_point path_write_line(maze_point *points, maze_point from, maze_point stride,
                                         size_t count) {
    for (size_t i = 0; i < count; i++)
        points[i] = from = (maze_point){from.x + stride.x, from.y + stride.y};
    return from;
}

/* Each cell on the way through one corner or more. */
size_t path_count_cells(maze_points corners);
void path_write_cells(maze_points corners, maze_point *cells);

/* These return false when out of memory. */
bool path_begin(arena *memory, path_buffer *path, maze_point at);
bool path_extend(arena *memory, path_buffer *path, maze_point to, bool by_jump);

/* Starts anew with each cell on the way through the corners, if there are any. */
bool path_follow(arena *memory, path_buffer *path, maze_points corners);

void path_reverse(path_buffer *path);
