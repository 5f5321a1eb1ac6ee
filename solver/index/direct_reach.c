/* Scans the cells around a cell. The scans are inlined for each direction, to make it a constant.
 */
#include "solver/index/direct_reach.h"

#include "solver/grid/sight.h"
#include "solver/index/jump_hints.h"

#include <stdlib.h>

/* The steps in that direction over non-subgoals. Counting may end once it comes to `enough`. */
SPECIALIZED int32_t reach_of(const subgoals *map, maze_point from, unsigned dir, int32_t enough) {
    maze_point next = point_step(from, dir);
    if (!STEP_Y[dir])
        return bits_count_run(bitmap_row(&map->non_subgoals, next.y), next.x, dir == EAST, enough);
    if (!STEP_X[dir])
        return bits_count_run(bitmap_row(&map->columns, next.x), next.y, dir == SOUTH, enough);
    int32_t steps = 0;
    for (const uint8_t *hint = hint_at(map, from); *hint >> dir & 1 && steps < enough; steps++)
        hint += hint_stride(map, dir);
    return steps;
}

direct_reach reach_from(const subgoals *map, maze_point origin) {
    direct_reach from = {.origin = origin};
#pragma GCC unroll 8
    for (unsigned dir = 0; dir < DIRECTION_COUNT; dir++)
        from.reach[dir] = reach_of(map, origin, dir, INT32_MAX);
    return from;
}

leg leg_between(maze_point from, maze_point to) {
    static const uint8_t DIRECTIONS[3][3] = {
        {NORTH_WEST, NORTH, NORTH_EAST}, {WEST, EAST, EAST}, {SOUTH_WEST, SOUTH, SOUTH_EAST}};
    int32_t dx = to.x - from.x, dy = to.y - from.y;
    return (leg){DIRECTIONS[1 + (dy > 0) - (dy < 0)][1 + (dx > 0) - (dx < 0)], abs(dx ? dx : dy)};
}

maze_point legs_bend(const subgoals *map, maze_point from, maze_point to) {
    return point_bend(from, to, subgoals_have_diagonals(map));
}

bool reaches_directly(const subgoals *map, const direct_reach *from, maze_point target) {
    maze_point bend = legs_bend(map, from->origin, target);
    leg first = leg_between(from->origin, bend);
    if (first.steps > from->reach[first.dir]) return false;
    leg second = leg_between(bend, target);
    for (maze_point at = bend;;) {
        int32_t steps = reach_of(map, at, second.dir, second.steps);
        if (steps >= second.steps) return true;
        at = point_advance(at, second.dir, steps + 1);
        if (!bitmap_get(&map->open, at)) return false;
        second.steps -= steps + 1;
    }
}

bool legs_are_clear(const subgoals *map, maze_point from, maze_point to) {
    maze_point bend = legs_bend(map, from, to);
    return sight_leg_is_clear(&map->open, map->diagonal, from, bend) &&
           sight_leg_is_clear(&map->open, map->diagonal, bend, to);
}

/* No second leg is followed further than the one before it went: a subgoal beyond is reached as
 * soon by way of whatever ended that one. Returns the end of `seen`. */
SPECIALIZED maze_point *legs_to_subgoals(const subgoals *map, const direct_reach *from,
                                         unsigned first, unsigned second, maze_point *seen) {
    maze_point at = from->origin;
    int32_t limit = from->reach[second];
    for (int32_t left = from->reach[first]; left > 0 && limit > 0; left--) {
        at = point_step(at, first);
        int32_t reach = reach_of(map, at, second, limit);
        if (reach >= limit) continue;
        limit = reach;
        *seen = point_advance(at, second, reach + 1);
        seen += bitmap_get(&map->open, *seen);
    }
    return seen;
}

/* A subgoal that is kept casts a shadow, parallel to the first leg, over the later second legs:
 * what lies behind the shadow is reached as soon by way of that subgoal. */
SPECIALIZED maze_point *legs_to_turns(const subgoals *map, const direct_reach *from, unsigned first,
                                      unsigned second, maze_point *seen) {
    const uint8_t *hint = hint_at(map, from->origin);
    ptrdiff_t stride = hint_stride(map, first);
    int32_t length = from->reach[first], shadow_end = 0, shadow_reach = 0;
    for (int32_t step = 1; step <= length; step++) {
        if (!(hint[step * stride] >> second & 1)) continue;
        maze_point at = point_advance(from->origin, first, step);
        int32_t limit = step <= shadow_end ? shadow_reach : INT32_MAX;
        int32_t reach = reach_of(map, at, second, limit);
        if (reach >= limit) continue;
        *seen = point_advance(at, second, reach + 1);
        shadow_reach = reach;
        shadow_end = step + reach_of(map, *seen++, first, length - step);
    }
    return seen;
}

SPECIALIZED maze_point *scan_legs(const subgoals *map, const direct_reach *from, unsigned first,
                                  unsigned second, bool turns_only, maze_point *seen) {
    return turns_only ? legs_to_turns(map, from, first, second, seen)
                      : legs_to_subgoals(map, from, first, second, seen);
}

SPECIALIZED maze_point *scan_direction(const subgoals *map, const direct_reach *from, unsigned dir,
                                       bool turns_only, maze_point *seen) {
    bool is_diagonal = dir >= STRAIGHT_COUNT;
    bool is_first_leg = is_diagonal || (STEP_Y[dir] && !subgoals_have_diagonals(map));
    if (turns_only && !is_first_leg && !(*hint_at(map, from->origin) >> dir & 1)) return seen;
    maze_point last = point_advance(from->origin, dir, from->reach[dir]);
    if (may_step(map, last, dir)) *seen++ = point_step(last, dir);
    if (!is_first_leg) return seen;
    unsigned across = STEP_X[dir] < 0 ? WEST : EAST, down = STEP_Y[dir] < 0 ? NORTH : SOUTH;
    seen = scan_legs(map, from, dir, across, turns_only, seen);
    return scan_legs(map, from, dir, is_diagonal ? down : WEST, turns_only, seen);
}

SPECIALIZED bool scan(const subgoals *map, const direct_reach *from, bool turns_only, arena *memory,
                      point_list *seen) {
    size_t most = DIRECTION_COUNT;
    for (unsigned dir = 0; dir < DIRECTION_COUNT; dir++) most += 2 * (size_t)from->reach[dir];
    seen->count = 0;
    if (!LIST_RESERVE(memory, seen, most)) return false;
    maze_point *end = seen->items;
#pragma GCC unroll 8
    for (unsigned dir = 0; dir < DIRECTION_COUNT; dir++)
        if (dir < STRAIGHT_COUNT || subgoals_have_diagonals(map))
            end = scan_direction(map, from, dir, turns_only, end);
    seen->count = end - seen->items;
    return true;
}

bool reach_subgoals(const subgoals *map, const direct_reach *from, arena *memory,
                    point_list *seen) {
    return scan(map, from, false, memory, seen);
}

bool reach_turns(const subgoals *map, const direct_reach *from, arena *memory, point_list *seen) {
    return scan(map, from, true, memory, seen);
}
