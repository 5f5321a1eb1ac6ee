/* Turns a found path into cells, corners, moves or any-angle waypoints. */
#include "solver/routing/shape.h"

#include "solver/grid/sight.h"

#include <math.h>
#include <string.h>

/* Where a cell lies, in coordinates in which straight ways are straight. */
static maze_point position_of(const maze_ground *ground, int32_t floor_top, maze_point at) {
    return ground->layout ? hexagon_doubled(ground->layout, (maze_point){at.x, at.y - floor_top})
                          : at;
}

/* The thinnings take a stretch without jumps, and write what stays of it to `kept`, which may begin
 * anywhere up to where the stretch does. Both cells of a step across a seam count as corners. */
static size_t keep_corners(const maze_ground *ground, const maze_point *points, size_t count,
                           maze_point *kept) {
    const int32_t top = ground_floor(ground, points->y).top;
    maze_point before = position_of(ground, top, points[0]);
    size_t length = 0;
    kept[length++] = points[0];
    for (size_t i = 1; i + 1 < count; i++) {
        const maze_point here = position_of(ground, top, points[i]),
                         after = position_of(ground, top, points[i + 1]);
        kept[length] = points[i];
        length += ((2 * here.x - before.x - after.x) | (2 * here.y - before.y - after.y)) != 0;
        before = here;
    }
    if (count > 1) kept[length++] = points[count - 1];
    return length;
}

/* What the line from `from` through the points costs; each leg lies on ground like its end's. */
static double line_cost(const maze_ground *ground, maze_point from, const maze_point *points,
                        size_t count) {
    double cost = 0;
    for (const maze_point *to = points; to < points + count; from = *to++)
        cost +=
            hypot(to->x - from.x, to->y - from.y) * ground_cost(ground, ground_cell(ground, *to));
    return cost;
}

/* Whether a line to the last of the points can replace them all. It may not skip a cheaper road. */
static bool is_shortcut(const maze_ground *ground, maze_point from, const maze_point *points,
                        size_t count) {
    const maze_point *last = points + count - 1;
    return sight_is_clear(ground, from, *last) &&
           (!ground->costs || line_cost(ground, from, last, 1) <=
                                  line_cost(ground, from, points, count) * (1 + 1e-12));
}

/* Gallops to a far one of the points that a shortcut leads to, so a long leg takes few looks. */
static size_t far_in_sight(const maze_ground *ground, maze_point from, const maze_point *points,
                           size_t count) {
    size_t seen = 0, stride = 1;
    for (; seen + stride < count && is_shortcut(ground, from, points, seen + stride + 1);
         stride *= 2)
        seen += stride;
    while (stride /= 2)
        if (seen + stride < count && is_shortcut(ground, from, points, seen + stride + 1))
            seen += stride;
    return seen;
}

static maze_status pull_string(const maze_workspace *workspace, const maze_ground *ground,
                               const maze_point *points, size_t *count, maze_point *kept) {
    size_t length = 0;
    kept[length++] = points[0];
    for (size_t seen = 1, polled = 0; seen < *count; seen++) {
        seen += far_in_sight(ground, kept[length - 1], points + seen, *count - seen);
        kept[length++] = points[seen];
        if (seen - polled < POLL_NODES) continue;
        polled = seen;
        MAZE_TRY(workspace_poll(workspace));
    }
    *count = length;
    return MAZE_OK;
}

static maze_status thin(const maze_workspace *workspace, const maze_ground *ground,
                        path_buffer *path, maze_path_form form) {
    maze_point *points = path->points.items;
    size_t first = 0, length = 0;
    for (size_t jump = 0; jump <= path->jumps.count; jump++) {
        const size_t end =
            jump < path->jumps.count ? path->jumps.items[jump] + 1 : path->points.count;
        size_t count = end - first;
        maze_point *kept = points + length;
        if (form == MAZE_PATH_CORNERS) {
            count = keep_corners(ground, points + first, count, kept);
        } else if (form == MAZE_PATH_MOVES) {
            kept[0] = points[first];
            if (count > 1) kept[1] = points[end - 1], count = 2;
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

static maze_status publish_cells(maze_workspace *workspace, maze_points corners,
                                 maze_route *route) {
    const size_t count = path_count_cells(corners);
    maze_point *cells = result_take(workspace, count, sizeof *cells);
    if (!cells) return MAZE_NO_MEMORY;
    path_write_cells(corners, cells);
    route->path = (maze_points){cells, count};
    route->jump_count = 0;
    return MAZE_OK;
}

static maze_status spell_moves(maze_workspace *workspace, const path_buffer *path,
                               maze_route *route) {
    const maze_point *points = path->points.items;
    char *moves = result_take(workspace, path->points.count, 1);
    if (!moves) return MAZE_NO_MEMORY;
    for (size_t i = 0; i + 1 < path->points.count; i++)
        moves[i] = step_digit(points[i], points[i + 1]);
    for (size_t i = 0; i < path->jumps.count; i++) moves[path->jumps.items[i]] = 'J';
    moves[path->points.count - 1] = '\0';
    route->moves = moves;
    return MAZE_OK;
}

maze_status shape_path(maze_workspace *workspace, const maze_ground *ground,
                       const search_result *found, path_buffer *cells, maze_path_form form,
                       maze_route *route) {
    const maze_points corners = found->corners;
    if (form == MAZE_PATH_NONE || found->distance == INFINITY) return MAZE_OK;
    if (corners.count && form == MAZE_PATH_CORNERS)
        return publish(workspace, corners, NULL, 0, route);
    if (corners.count && form == MAZE_PATH_CELLS) return publish_cells(workspace, corners, route);
    if (!path_follow(&workspace->scratch, cells, corners)) return MAZE_NO_MEMORY;
    if (form == MAZE_PATH_MOVES) MAZE_TRY(spell_moves(workspace, cells, route));
    if (form != MAZE_PATH_CELLS) MAZE_TRY(thin(workspace, ground, cells, form));
    return publish(workspace, (maze_points){cells->points.items, cells->points.count},
                   cells->jumps.items, cells->jumps.count, route);
}
