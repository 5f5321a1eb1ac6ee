/* Checks the hierarchy's way against the ground, and mends it where a way as short goes round. */
#include "solver/index/repair.h"

#include "solver/index/hierarchy_data.h"
#include "solver/search/corners.h"

/* Mending that has taken so many tries for each step of its stretch is left to a search. */
enum { MOST_TRIES_PER_STEP = 16 };

/* No way goes through it, nor diagonally past it. */
static bool is_dead_end(const maze_ground *ground, maze_point at) {
    const unsigned dirs =
        diagonal_cuts_corners(ground->diagonal) ? DIRECTION_COUNT : STRAIGHT_COUNT;
    unsigned neighbours = 0;
    for (unsigned dir = 0; dir < dirs; dir++)
        neighbours += ground_is_open(ground, point_step(at, dir));
    return neighbours < 2;
}

/* The cells through which a way between the two can be that short. */
static box box_within(const maze_ground *ground, maze_point start, maze_point goal, double length) {
    const box ends = box_union(box_around(start), box_around(goal));
    const int32_t steps = (int32_t)fmin(length, 4 * MAZE_MAX_SIDE);
    const int32_t across = (steps - abs(goal.x - start.x)) / 2,
                  down = (steps - abs(goal.y - start.y)) / 2;
    return (box){greater(ends.left - across, 0), greater(ends.top - down, 0),
                 lesser(ends.right + across, ground->open.width),
                 lesser(ends.bottom + down, ground->open.height)};
}

/* A way that passes a cell diagonally is less than a step shorter than one through it. */
static bool opening_may_help(const maze_ground *ground, const subgoals *old, maze_point start,
                             maze_point goal, double length) {
    const box area = box_within(ground, start, goal, length + 1);
    const int32_t first = area.left / 64, last = (area.right - 1) / 64;
    const bool diagonals = subgoals_have_diagonals(old);
    for (int32_t y = area.top; y < area.bottom; y++) {
        const uint64_t *now = bitmap_row(&ground->open, y), *then = bitmap_row(&old->open, y);
        uint64_t any = 0;
        for (int32_t word = first; word <= last; word++) any |= now[word] & ~then[word];
        for (int32_t word = first; any && word <= last; word++) {
            for (uint64_t opened = now[word] & ~then[word]; opened; opened &= opened - 1) {
                const maze_point at = {word * 64 + __builtin_ctzll(opened), y};
                const exact_length by_it =
                    length_between(start, at, diagonals) + length_between(at, goal, diagonals);
                if ((double)by_it < (length + 1) * STRAIGHT_LENGTH && !is_dead_end(ground, at))
                    return true;
            }
        }
    }
    return false;
}

/* A stretch of the way that is as short as on an empty grid. Other ways as short are many. */
typedef struct {
    maze_point from, to;
    exact_length length;
} stretch;

static bool stretch_to(stretch *self, maze_point from, maze_point to, bool diagonals) {
    const exact_length length = self->length + length_between(from, self->from, diagonals) +
                                length_between(self->to, to, diagonals);
    if (length != length_between(from, to, diagonals)) return false;
    *self = (stretch){from, to, length};
    return true;
}

/* Those ways all mix the same two kinds of step, so many of each. Depth first, this takes a step
 * of the first kind wherever it can. So it never comes back to fewer steps of the second kind, and
 * their greatest count after each of the first is all that it has to remember. */
static bool mix_steps(const subgoals *now, maze_point at, leg first, leg second, int32_t *seconds) {
    for (int32_t i = 0; i <= first.steps; i++) seconds[i] = i ? -1 : 0;
    int32_t firsts = 0;
    for (int32_t left = MOST_TRIES_PER_STEP * (first.steps + second.steps); left > 0; left--) {
        const int32_t so_far = seconds[firsts];
        const maze_point here =
            point_advance(point_advance(at, first.dir, firsts), second.dir, so_far);
        if (firsts == first.steps && so_far == second.steps) return true;
        if (firsts < first.steps && seconds[firsts + 1] < so_far && may_step(now, here, first.dir))
            seconds[++firsts] = so_far;
        else if (so_far < second.steps && may_step(now, here, second.dir))
            seconds[firsts]++;
        else if (!firsts--)
            break;
    }
    return false;
}

/* Goes on from the corners so far, whose leg to corner *next of the way is barred. */
static maze_status mend(path_repair *self, const subgoals *now, maze_points way, size_t *next,
                        bool *is_mended) {
    const bool diagonals = subgoals_have_diagonals(now);
    arena *memory = &self->workspace->scratch;
    point_list *corners = &self->corners;
    stretch around = {corners->items[corners->count - 1], way.items[*next], 0};
    around.length = length_between(around.from, around.to, diagonals);
    while (*next + 1 < way.count &&
           stretch_to(&around, around.from, way.items[*next + 1], diagonals))
        ++*next;
    while (corners->count > 1 &&
           stretch_to(&around, corners->items[corners->count - 2], around.to, diagonals))
        corners->count--;

    const maze_point bend = legs_bend(now, around.from, around.to);
    const leg first = leg_between(around.from, bend), second = leg_between(bend, around.to);
    if (!LIST_RESERVE(memory, &self->seconds, first.steps + 1)) return MAZE_NO_MEMORY;
    *is_mended = bitmap_get(&now->open, around.to) &&
                 mix_steps(now, around.from, first, second, self->seconds.items);
    for (int32_t firsts = 0; *is_mended && firsts <= first.steps; firsts++) {
        const maze_point turn = point_advance(point_advance(around.from, first.dir, firsts),
                                              second.dir, self->seconds.items[firsts]);
        if (!corners_extend(memory, corners, turn) ||
            (firsts < first.steps && !corners_extend(memory, corners, point_step(turn, first.dir))))
            return MAZE_NO_MEMORY;
    }
    return MAZE_OK;
}

static maze_status follow(path_repair *self, maze_points way, bool *proved) {
    const subgoals now = {.open = self->ground->open, .diagonal = self->ground->diagonal};
    self->corners.count = 0;
    *proved = true;
    for (size_t next = 0; *proved && next < way.count; next++) {
        if (next && !legs_are_clear(&now, way.items[next - 1], way.items[next]))
            MAZE_TRY(mend(self, &now, way, &next, proved));
        else if (!corners_extend(&self->workspace->scratch, &self->corners, way.items[next]))
            return MAZE_NO_MEMORY;
    }
    return MAZE_OK;
}

maze_status repair_route(path_repair *self, const hierarchy *graph, const route_query *query,
                         search_result *result, bool *proved) {
    const maze_point start = query->start, goal = query->goals.items[0];
    *proved = false;
    if (!bitmap_get(&graph->map.open, start) || !bitmap_get(&graph->map.open, goal)) return MAZE_OK;
    if (!self->routes) MAZE_TRY(hierarchy_search_create(self->workspace, graph, &self->routes));
    hierarchy_way way;
    MAZE_TRY(hierarchy_route(self->routes, start, goal, true, &way));
    *self->visited += way.visited;
    if (self->has_openings && opening_may_help(self->ground, &graph->map, start, goal, way.length))
        return MAZE_OK;
    MAZE_TRY(follow(self, way.corners, proved));
    if (!*proved) return MAZE_OK;
    result->distance = way.length * self->ground->cheapest;
    result->corners = (maze_points){self->corners.items, self->corners.count};
    return MAZE_OK;
}
