/* Scans the plain cells around a cell. */
#include "solver/index/view.h"

#include <stdlib.h>

#define ALWAYS_INLINE static inline __attribute__((always_inline))

static int32_t least(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static maze_point advance(maze_point from, unsigned way, int32_t steps) {
    return (maze_point){from.x + WAY_DX[way] * steps, from.y + WAY_DY[way] * steps};
}

/* The set bits in a row from `x` onwards, or backwards. Counting may end once past `enough`. */
ALWAYS_INLINE int32_t count_run(const uint64_t *row, int32_t x, bool onwards, int32_t enough) {
    const uint64_t *word = row + (x >> 6);
    int32_t skipped = onwards ? x & 63 : 63 - (x & 63), run = 0;
    uint64_t gaps = onwards ? ~*word >> skipped : ~*word << skipped;
    while (!gaps) {
        run += 64 - skipped;
        if (run > enough) return run;
        skipped = 0;
        word += onwards ? 1 : -1;
        gaps = ~*word;
    }
    return run + (onwards ? __builtin_ctzll(gaps) : __builtin_clzll(gaps));
}

ALWAYS_INLINE int32_t straight_reach(const subgoals *map, maze_point from, unsigned way,
                                     int32_t enough) {
    maze_point next = point_step(from, way);
    if (WAY_DX[way]) return count_run(bitmap_row(&map->plain, next.y), next.x, way == EAST, enough);
    return count_run(bitmap_row(&map->plain_columns, next.x), next.y, way == SOUTH, enough);
}

/* Whether the rule allows a step, given that it leads to an open cell. */
ALWAYS_INLINE bool may_pass(const subgoals *map, maze_point from, unsigned way) {
    if (way < STRAIGHT_COUNT || map->diagonal == MAZE_DIAGONAL_ALWAYS) return true;
    maze_point to = point_step(from, way);
    int sides = bitmap_get(&map->open, (maze_point){to.x, from.y}) +
                bitmap_get(&map->open, (maze_point){from.x, to.y});
    return sides > (map->diagonal == MAZE_DIAGONAL_NO_WALLS);
}

ALWAYS_INLINE bool may_step(const subgoals *map, maze_point from, unsigned way) {
    return bitmap_get(&map->open, point_step(from, way)) && may_pass(map, from, way);
}

ALWAYS_INLINE int32_t diagonal_reach(const subgoals *map, maze_point at, unsigned way) {
    int32_t steps = 0;
    for (; bitmap_get(&map->plain, point_step(at, way)) && may_pass(map, at, way); steps++)
        at = point_step(at, way);
    return steps;
}

view view_from(const subgoals *map, maze_point origin) {
    view from = {.origin = origin};
#pragma GCC unroll 8
    for (unsigned way = 0; way < WAY_COUNT; way++) {
        if (way < STRAIGHT_COUNT)
            from.reach[way] = straight_reach(map, origin, way, MAZE_MAX_SIDE);
        else if (subgoals_have_diagonals(map))
            from.reach[way] = diagonal_reach(map, origin, way);
    }
    return from;
}

typedef struct {
    unsigned way;
    int32_t steps;
} leg;

static leg leg_between(maze_point from, maze_point to) {
    static const uint8_t WAYS[3][3] = {
        {NORTH_WEST, NORTH, NORTH_EAST}, {WEST, EAST, EAST}, {SOUTH_WEST, SOUTH, SOUTH_EAST}};
    int32_t dx = to.x - from.x, dy = to.y - from.y;
    return (leg){WAYS[1 + (dy > 0) - (dy < 0)][1 + (dx > 0) - (dx < 0)], abs(dx ? dx : dy)};
}

maze_point view_bend(const subgoals *map, maze_point from, maze_point to) {
    if (!subgoals_have_diagonals(map)) return (maze_point){from.x, to.y};
    int32_t steps = least(abs(to.x - from.x), abs(to.y - from.y));
    return (maze_point){from.x + (to.x < from.x ? -steps : steps),
                        from.y + (to.y < from.y ? -steps : steps)};
}

bool view_reaches(const subgoals *map, const view *from, maze_point target) {
    maze_point bend = view_bend(map, from->origin, target);
    leg spine = leg_between(from->origin, bend);
    if (spine.steps > from->reach[spine.way]) return false;
    leg rib = leg_between(bend, target);
    return rib.steps <= straight_reach(map, bend, rib.way, rib.steps);
}

static bool leg_is_clear(const subgoals *map, maze_point at, maze_point to) {
    for (unsigned way = leg_between(at, to).way; !point_equal(at, to); at = point_step(at, way))
        if (!may_step(map, at, way)) return false;
    return true;
}

bool view_is_clear(const subgoals *map, maze_point from, maze_point to) {
    maze_point bend = view_bend(map, from, to);
    return leg_is_clear(map, from, bend) && leg_is_clear(map, bend, to);
}

/* No rib is followed further than the one before it went: a subgoal beyond is reached as soon by
 * way of whatever ended that one. Returns the end of `seen`. */
ALWAYS_INLINE maze_point *scan_ribs(const subgoals *map, const view *from, unsigned spine,
                                    unsigned rib, maze_point *seen) {
    maze_point at = from->origin;
    int32_t limit = from->reach[rib];
    for (int32_t left = from->reach[spine]; left > 0 && limit > 0; left--) {
        at = point_step(at, spine);
        int32_t reach = straight_reach(map, at, rib, limit);
        if (reach >= limit) continue;
        limit = reach;
        *seen = advance(at, rib, reach + 1);
        seen += bitmap_get(&map->open, *seen);
    }
    return seen;
}

ALWAYS_INLINE maze_point *scan_way(const subgoals *map, const view *from, unsigned way,
                                   maze_point *seen) {
    maze_point last = advance(from->origin, way, from->reach[way]);
    if (may_step(map, last, way)) *seen++ = point_step(last, way);
    if (way >= STRAIGHT_COUNT) {
        seen = scan_ribs(map, from, way, WAY_DX[way] > 0 ? EAST : WEST, seen);
        seen = scan_ribs(map, from, way, WAY_DY[way] > 0 ? SOUTH : NORTH, seen);
    } else if (WAY_DY[way] && !subgoals_have_diagonals(map)) {
        seen = scan_ribs(map, from, way, EAST, seen);
        seen = scan_ribs(map, from, way, WEST, seen);
    }
    return seen;
}

bool view_subgoals(const subgoals *map, const view *from, pool *memory, point_list *seen) {
    size_t most = WAY_COUNT;
    for (unsigned way = 0; way < WAY_COUNT; way++) most += 2 * (size_t)from->reach[way];
    seen->count = 0;
    if (!LIST_RESERVE(memory, seen, most)) return false;
    maze_point *end = seen->items;
#pragma GCC unroll 8
    for (unsigned way = 0; way < WAY_COUNT; way++)
        if (way < STRAIGHT_COUNT || subgoals_have_diagonals(map))
            end = scan_way(map, from, way, end);
    seen->count = end - seen->items;
    return true;
}
