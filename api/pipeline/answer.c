/* Writes points, search fields and the judge's output. */
#include "api/pipeline/answer.h"

#include <math.h>

static void write_coordinate(buffer *out, const map_frame *frame, int axis, int32_t index) {
    if (!frame->is_set)
        json_write_whole(out, (uint64_t)index);
    else if (frame->cell < 1e-3) /* too fine for a fixed number of decimals */
        json_write_exact(out, frame_centre(frame, axis, index));
    else
        json_write_fixed(out, frame_centre(frame, axis, index));
}

void answer_write_point(buffer *out, const map_description *map, maze_point cell) {
    if (map_points_are_cells(map)) {
        json_write_point(out, cell);
        return;
    }
    int32_t height = map_floor_height(map);
    json_put(out, "[");
    write_coordinate(out, &map->frame, 0, cell.x);
    write_coordinate(json_item(out), &map->frame, 1, cell.y % height);
    if (map_has_floors(map)) json_write_whole(json_item(out), (uint64_t)(cell.y / height));
    json_put(out, "]");
}

void answer_write_points(buffer *out, const map_description *map, maze_points cells) {
    if (map_points_are_cells(map)) {
        json_write_points(out, cells);
        return;
    }
    json_put(out, "[");
    for (size_t i = 0; i < cells.count; i++)
        answer_write_point(json_item(out), map, cells.items[i]);
    json_put(out, "]");
}

void answer_write_distance(buffer *out, const map_description *map, double cells) {
    json_write_distance(out, cells * frame_scale(&map->frame));
}

void answer_write_table(buffer *out, const map_description *map, const void *table,
                        floor_writer *write_floor) {
    if (!map_has_floors(map)) {
        write_floor(out, map, table, 0);
        return;
    }
    size_t cells = (size_t)map->spec.grid.width * (size_t)map_floor_height(map);
    json_put(out, "[");
    for (size_t floor = 0; floor < (size_t)map->spec.floors; floor++)
        write_floor(json_item(out), map, table, floor * cells);
    json_put(out, "]");
}

void answer_write_outcome(buffer *out, maze_outcome outcome, maze_reason reason) {
    static const char *const reasons[] = {[MAZE_START_BLOCKED] = "start_blocked",
                                          [MAZE_GOAL_BLOCKED] = "goal_blocked",
                                          [MAZE_NO_ROUTE] = "no_route",
                                          [MAZE_NO_ORDER] = "no_order",
                                          [MAZE_NO_PLAN] = "no_plan"};
    json_key(out, "status");
    if (outcome == MAZE_SOLVED) {
        json_put(out, "\"solved\"");
        return;
    }
    json_write_text(out, outcome == MAZE_PARTIAL ? "partial" : "unreachable");
    if (reason) json_write_text(json_key(out, "reason"), reasons[reason]);
}

static double line_length(const maze_route *route) {
    const maze_point *points = route->path.items;
    double length = 0;
    for (size_t i = 0, jump = 0; i + 1 < route->path.count; i++) {
        if (jump < route->jump_count && route->jumps[jump] == i)
            jump++;
        else
            length += hypot(points[i + 1].x - points[i].x, points[i + 1].y - points[i].y);
    }
    return route->path.count ? length : INFINITY;
}

void answer_write_search(buffer *out, const map_description *map, const maze_route *route,
                         maze_path_form form) {
    answer_write_outcome(out, route->outcome, route->reason ? route->reason : MAZE_NO_ROUTE);
    answer_write_distance(json_key(out, "distance"), map, route->distance);
    if (form == MAZE_PATH_NONE) return;
    if (form == MAZE_PATH_SMOOTH)
        answer_write_distance(json_key(out, "length"), map, line_length(route));
    if (form == MAZE_PATH_MOVES)
        json_write_text(json_key(out, "moves"), route->moves ? route->moves : "");
    answer_write_points(json_key(out, "path"), map, route->path);
    json_write_wholes(json_key(out, "jumps"), route->jumps, route->jump_count);
}

void answer_open_portal(buffer *out, const map_description *map, maze_point from, maze_point to) {
    json_put(json_item(out), "{");
    answer_write_point(json_key(out, "from"), map, from);
    answer_write_point(json_key(out, "to"), map, to);
}

void answer_write_plain_portals(buffer *out, const map_description *map, maze_portals portals) {
    json_put(out, "[");
    for (size_t i = 0; i < portals.count; i++) {
        answer_open_portal(out, map, portals.items[i].from, portals.items[i].to);
        json_put(out, "}");
    }
    json_put(out, "]");
}

void answer_write_rows(buffer *out, maze_rows grid) {
    json_put(out, "[");
    for (int32_t y = 0; y < grid.height; y++)
        json_write_string(json_item(out), grid.rows[y], (size_t)grid.width);
    json_put(out, "]");
}
