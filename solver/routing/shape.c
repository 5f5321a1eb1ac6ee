/* Turns a found path into cells, corners or any-angle waypoints. */
#include "solver/routing/shape.h"

#include <stdlib.h>
#include <string.h>

/* The thinnings take a stretch without jumps, and write what stays of it to `kept`, which may begin
 * anywhere up to where the stretch does. */
static size_t keep_corners(const maze_point *points, size_t count, maze_point *kept) {
    maze_point before = points[0];
    size_t length = 0;
    kept[length++] = before;
    for (size_t i = 1; i + 1 < count; i++) {
        const maze_point here = points[i], after = points[i + 1];
        kept[length] = here;
        length += ((2 * here.x - before.x - after.x) | (2 * here.y - before.y - after.y)) != 0;
        before = here;
    }
    if (count > 1) kept[length++] = points[count - 1];
    return length;
}

static bool is_clear(const maze_ground *ground, maze_point at, double cost) {
    const uint32_t cell = ground_cell(ground, at);
    for (unsigned way = 0; ground_has_headings(ground) && way < STRAIGHT_COUNT; way++)
        if (!bitmap_get(&ground->allows[way], at)) return false;
    return ground_is_open(ground, at) && ground_cost(ground, cell) == cost &&
           !ground_is_forced_entrance(ground, cell);
}

/* Whether every cell that the segment touches, if only at a corner, is like its first. */
static bool can_cross(const maze_ground *ground, maze_point at, maze_point to) {
    const double cost = ground_cost(ground, ground_cell(ground, at));
    const int32_t run = abs(to.x - at.x), rise = abs(to.y - at.y);
    const int32_t dx = to.x > at.x ? 1 : -1, dy = to.y > at.y ? 1 : -1;
    /* Positive while the segment will leave the cell sideways, zero if through its corner. */
    for (int32_t lean = run - rise; is_clear(ground, at, cost);) {
        if (point_equal(at, to)) return true;
        const bool sideways = lean >= 0, lengthways = lean <= 0;
        if (lean == 0 && !(is_clear(ground, (maze_point){at.x + dx, at.y}, cost) &&
                           is_clear(ground, (maze_point){at.x, at.y + dy}, cost)))
            return false;
        if (sideways) at.x += dx, lean -= 2 * rise;
        if (lengthways) at.y += dy, lean += 2 * run;
    }
    return false;
}

/* Gallops from the path's point `seen` to a far one in sight, so a long leg takes few looks. */
static size_t far_in_sight(const maze_ground *ground, maze_point from, const maze_point *points,
                           size_t count, size_t seen) {
    size_t stride = 1;
    for (; seen + stride < count && can_cross(ground, from, points[seen + stride]); stride *= 2)
        seen += stride;
    while (stride /= 2)
        if (seen + stride < count && can_cross(ground, from, points[seen + stride])) seen += stride;
    return seen;
}

static maze_status pull_string(const maze_workspace *workspace, const maze_ground *ground,
                               const maze_point *points, size_t *count, maze_point *kept) {
    size_t length = 0;
    kept[length++] = points[0];
    for (size_t seen = 1, polled = 0; seen < *count; seen++) {
        seen = far_in_sight(ground, kept[length - 1], points, *count, seen);
        kept[length++] = points[seen];
        if (seen - polled < POLL_NODES) continue;
        polled = seen;
        MAZE_TRY(workspace_poll(workspace));
    }
    *count = length;
    return MAZE_OK;
}

static maze_status thin(const maze_workspace *workspace, const maze_ground *ground, trail *path,
                        maze_path_form form) {
    maze_point *points = path->points.items;
    size_t first = 0, length = 0;
    for (size_t jump = 0; jump <= path->jumps.count; jump++) {
        const size_t end =
            jump < path->jumps.count ? path->jumps.items[jump] + 1 : path->points.count;
        size_t count = end - first;
        maze_point *kept = points + length;
        if (form == MAZE_PATH_CORNERS) {
            count = keep_corners(points + first, count, kept);
        } else {
            MAZE_TRY(pull_string(workspace, ground, points + first, &count, kept));
            /* Again, for the waypoints left where the path dipped out of sight for a moment. */
            MAZE_TRY(pull_string(workspace, ground, kept, &count, kept));
        }
        length += count;
        if (jump < path->jumps.count) path->jumps.items[jump] = length - 1;
        first = end;
    }
    path->points.count = length;
    return MAZE_OK;
}

static maze_status publish(maze_workspace *workspace, maze_points points, const uint32_t *jumps,
                           size_t jump_count, maze_route *route) {
    const size_t point_bytes = points.count * sizeof *points.items;
    char *bytes = result_take(workspace, point_bytes + jump_count * sizeof *jumps, 1);
    if (!bytes) return MAZE_NO_MEMORY;
    route->path = (maze_points){memcpy(bytes, points.items, point_bytes), points.count};
    route->jump_count = jump_count;
    if (jump_count) route->jumps = memcpy(bytes + point_bytes, jumps, jump_count * sizeof *jumps);
    return MAZE_OK;
}

maze_status shape_from_cells(maze_workspace *workspace, const maze_ground *ground, trail *cells,
                             maze_path_form form, maze_route *route) {
    if (form == MAZE_PATH_NONE) return MAZE_OK;
    if (form != MAZE_PATH_CELLS) MAZE_TRY(thin(workspace, ground, cells, form));
    return publish(workspace, (maze_points){cells->points.items, cells->points.count},
                   cells->jumps.items, cells->jumps.count, route);
}

maze_status shape_from_corners(maze_workspace *workspace, const maze_ground *ground,
                               maze_points corners, trail *spare, maze_path_form form,
                               maze_route *route) {
    if (form == MAZE_PATH_NONE) return MAZE_OK;
    if (form == MAZE_PATH_CORNERS) return publish(workspace, corners, NULL, 0, route);
    if (!trail_begin(&workspace->scratch, spare, corners.items[0])) return MAZE_NO_MEMORY;
    for (size_t i = 1; i < corners.count; i++)
        if (!trail_walk(&workspace->scratch, spare, corners.items[i])) return MAZE_NO_MEMORY;
    return shape_from_cells(workspace, ground, spare, form, route);
}
