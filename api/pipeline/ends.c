/* Marks come first. The two gaps serve a maze that has none. */
#include "api/pipeline/ends.h"

#include "api/pipeline/answer.h"
#include "api/pipeline/outer_wall.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct {
    maze_points starts, goals;
    const char *start_mark; /* NULL on a kind of map that has none */
} map_marks;

/* A letter that the legend makes a wall or a door is no mark. */
static api_code add_marks(api_call *call, const map_description *map, const char *name,
                          cell_list *marks) {
    maze_points cells;
    API_TRY(map_find_symbol(call, map, name, &cells));
    for (size_t i = 0; i < cells.count; i++) {
        maze_point cell = cells.items[i];
        maze_terrain terrain = map_terrain_of(map, map_symbol_at(map, cell.x, cell.y));
        if (terrain.kind == MAZE_OPEN && !terrain.door && !LIST_PUSH(&call->scratch, marks, cell))
            return api_call_out_of_memory(call);
    }
    return API_OK;
}

static api_code find_marks(api_call *call, const map_description *map, const maze_ends *ends,
                           map_marks *marks) {
    *marks = (map_marks){0};
    if (map->has_no_marks) return API_OK;
    marks->start_mark = legend_starts_at_sign(&map->legend) ? "@" : "S";
    cell_list starts = {0}, goals = {0};
    API_TRY(add_marks(call, map, marks->start_mark, &starts));
    API_TRY(add_marks(call, map, "E", &goals));
    API_TRY(add_marks(call, map, "G", &goals));
    if (goals.count) qsort(goals.items, goals.count, sizeof *goals.items, cells_compare);
    marks->starts = (maze_points){starts.items, starts.count};
    marks->goals = (maze_points){goals.items, goals.count};
    if (ends->shown && ends->shown->starts.count) marks->starts = ends->shown->starts;
    if (ends->shown && ends->shown->goals.count) marks->goals = ends->shown->goals;
    return API_OK;
}

/* `wall` is NULL where its gaps were not looked for. */
static api_code refuse(api_call *call, const maze_ends *ends, const map_marks *marks,
                       const outer_wall *wall) {
    bool lacks_start = ends->seeks_start && marks->starts.count != 1;
    bool lacks_goal = ends->seeks_goals && !marks->goals.count;
    char marked[320] = "A Moving AI map has no marks.", gaps[120] = "";
    if (ends->shown && ends->shown->ends_sought)
        snprintf(marked, sizeof marked, "%s", ends->shown->ends_sought);
    else if (marks->start_mark)
        snprintf(marked, sizeof marked,
                 "Looked for one cell marked %s and found %zu, and for cells marked E or G and "
                 "found %zu.",
                 marks->start_mark, marks->starts.count, marks->goals.count);
    if (wall && !wall->exists)
        snprintf(gaps, sizeof gaps, " Looked for two gaps in an outer wall, and found no wall.");
    else if (wall && wall->gap_count == 2)
        snprintf(gaps, sizeof gaps, " The outer wall has two gaps, but the given end is outside.");
    else if (wall)
        snprintf(gaps, sizeof gaps, " Looked for two gaps in the outer wall, and found %zu.",
                 wall->gap_count);
    return api_fail_at(call->error, API_MISSING_FIELD, lacks_start ? "/start" : "/goal",
                       "The request needs %s%s%s, such as ?%s=3,4. %s%s",
                       lacks_start ? "\"start\"" : "", lacks_start && lacks_goal ? " and " : "",
                       lacks_goal ? "\"goal\" or \"goals\"" : "", lacks_start ? "start" : "goal",
                       marked, gaps);
}

static bool admits_ends(outer_wall *wall, const maze_ends *ends) {
    bool all = outer_wall_admit(wall, ends->start);
    for (size_t i = 0; all && i < ends->goals.count; i++)
        all = outer_wall_admit(wall, ends->goals.items[i]);
    return all;
}

static bool lies_at(const wall_gap *gap, maze_point cell) {
    return cell_box_distance(gap->box, cell) <= 1;
}

static bool is_nearer(const wall_gap *gap, const wall_gap *other, maze_point cell) {
    return lies_at(gap, cell) &&
           cell_box_distance(gap->box, cell) < cell_box_distance(other->box, cell);
}

/* An end that is given in one gap leaves the other. */
static api_code take_gaps(api_call *call, const map_description *map, const map_marks *marks,
                          maze_ends *ends) {
    outer_wall *wall = arena_allocate(&call->scratch, 1, sizeof *wall);
    if (!wall) return api_call_out_of_memory(call);
    API_TRY(outer_wall_find(call, map, wall));
    if (wall->gap_count != 2) return refuse(call, ends, marks, wall);
    bool reversed =
        (!ends->seeks_start && is_nearer(&wall->gaps[1], &wall->gaps[0], ends->start)) ||
        (!ends->seeks_goals && is_nearer(&wall->gaps[0], &wall->gaps[1], ends->goals.items[0]));
    if (ends->seeks_start) ends->start = wall->gaps[reversed].middle;
    if (ends->seeks_goals) ends->goals = (maze_points){&wall->gaps[!reversed].middle, 1};
    if (!admits_ends(wall, ends)) return refuse(call, ends, marks, wall);
    return outer_wall_fence(call, map, wall, &ends->fence);
}

static bool is_space(const map_description *map, int32_t x, int32_t y) {
    char room[SYMBOL_NUMBER_ROOM];
    const char *name = map_name_of(map, map_symbol_at(map, x, y), room);
    return name && strcmp(name, " ") == 0;
}

/* Paper and spaces round a maze are a margin. Any other symbol there is ground that was meant. */
static bool may_have_margin(const map_description *map, const maze_ends *ends) {
    int32_t right = map->spec.grid.width - 1, bottom = map->spec.grid.height - 1;
    return (ends->shown && ends->shown->is_picture) || is_space(map, 0, 0) ||
           is_space(map, right, 0) || is_space(map, 0, bottom) || is_space(map, right, bottom);
}

/* Where the marks stand at the two gaps of a maze, the way between them leads through it. */
static api_code fence_marks(api_call *call, const map_description *map, maze_ends *ends) {
    if (ends->goals.count != 1 || !may_have_margin(map, ends)) return API_OK;
    outer_wall wall;
    API_TRY(outer_wall_find(call, map, &wall));
    if (wall.gap_count != 2 || !wall.is_mostly_shut) return API_OK;
    maze_point start = ends->start, goal = ends->goals.items[0];
    bool at_gaps = (lies_at(&wall.gaps[0], start) && lies_at(&wall.gaps[1], goal)) ||
                   (lies_at(&wall.gaps[1], start) && lies_at(&wall.gaps[0], goal));
    bool is_picture = ends->shown && ends->shown->is_picture;
    if (!(at_gaps || is_picture) || !admits_ends(&wall, ends)) return API_OK;
    return outer_wall_fence(call, map, &wall, &ends->fence);
}

api_code ends_find(api_call *call, const map_description *map, maze_ends *ends) {
    map_marks marks;
    API_TRY(find_marks(call, map, ends, &marks));
    bool has_two_ends = ends->seeks_goals || ends->goals.count;
    if (!marks.starts.count && !marks.goals.count && has_two_ends)
        return take_gaps(call, map, &marks, ends);
    if ((ends->seeks_start && marks.starts.count != 1) || (ends->seeks_goals && !marks.goals.count))
        return refuse(call, ends, &marks, NULL);
    if (ends->seeks_start) ends->start = marks.starts.items[0];
    if (!ends->seeks_goals) return API_OK;
    ends->goals = marks.goals;
    if (marks.goals.count > call->service->limits.points)
        return json_refuse_long_list(call, call->service->limits.points, "--max-points");
    return ends->seeks_start ? fence_marks(call, map, ends) : API_OK;
}

void ends_write(buffer *out, const map_description *map, const maze_ends *ends) {
    if (ends->seeks_start) answer_write_point(json_key(out, "start"), map, ends->start);
    if (ends->seeks_goals) answer_write_points(json_key(out, "goals"), map, ends->goals);
}
