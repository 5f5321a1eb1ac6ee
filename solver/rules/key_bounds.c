/* Bounds from searches in which turns are free and every door that can open is open. A way through
 * the keys that are still needed is a spanning tree of them, so it costs no less than the least. */
#include "solver/rules/key_bounds.h"

#include <math.h>
#include <string.h>

/* Leaves in the planes the costs of the stations, with the doors of these keys open. */
static maze_status measure(key_bounds *bounds, maze_points roots, search_sense sense, key_set keys,
                           bool is_dense) {
    const station_graph *map = bounds->map;
    engine *searches = bounds->searches;
    MAZE_TRY(workspace_poll(searches->planes.workspace));
    bounds->points.count = 0;
    for (size_t i = 0; !is_dense && i < map->stations.count; i++)
        if (!(map->stations.items[i].door & ~keys) &&
            !LIST_PUSH(&searches->planes.workspace->scratch, &bounds->points,
                       map->stations.items[i].at))
            return MAZE_NO_MEMORY;
    stations_open_doors(map, keys);
    const maze_status status =
        engine_one_to_many(searches, (one_to_many){roots,
                                                   sense,
                                                   INFINITY,
                                                   {bounds->points.items, bounds->points.count},
                                                   .is_dense = is_dense});
    stations_open_doors(map, ~0U);
    return status;
}

static double measured(const key_bounds *bounds, const station *place, key_set keys) {
    return place->door & ~keys ? INFINITY : planes_cost(&bounds->searches->planes, place->at);
}

maze_status bounds_gather(key_bounds *bounds, maze_point start, key_set *keys) {
    const station_graph *map = bounds->map;
    key_set before;
    do {
        MAZE_TRY(measure(bounds, (maze_points){&start, 1}, FORWARD, before = *keys, false));
        for (size_t i = 0; i < map->stations.count; i++)
            if (measured(bounds, &map->stations.items[i], before) < INFINITY)
                *keys |= map->stations.items[i].key;
    } while ((before ^ *keys) & bounds->searches->mover.ground.locks.doors);
    return MAZE_OK;
}

/* Shuts the doors of each kind in turn, to see which keys and goals depend on it. */
static maze_status find_needed(key_bounds *bounds, maze_point start, key_set doubtful,
                               key_set obtainable) {
    const station *stations = bounds->map->stations.items,
                  *end = stations + bounds->map->stations.count;
    memset(bounds->awaits, 0, sizeof bounds->awaits);
    for (; doubtful; doubtful &= doubtful - 1) {
        const key_set kind = doubtful & -doubtful, others = obtainable & ~kind;
        MAZE_TRY(measure(bounds, (maze_points){&start, 1}, FORWARD, others, false));
        bool reaches_goal = !bounds->has_goals;
        key_set cut_off = obtainable;
        for (const station *place = stations; place < end; place++) {
            if (measured(bounds, place, others) == INFINITY) continue;
            reaches_goal |= place->is_goal;
            cut_off &= ~place->key;
        }
        if (!reaches_goal) bounds->needed |= kind;
        for (; cut_off; cut_off &= cut_off - 1) bounds->awaits[__builtin_ctz(cut_off)] |= kind;
    }
    return MAZE_OK;
}

/* Where the kind's cost stands among a station's. */
static size_t column_of(const key_bounds *bounds, unsigned kind) {
    return __builtin_popcount(bounds->needed & ((1U << kind) - 1));
}

static maze_status measure_kind(key_bounds *bounds, unsigned kind, key_set obtainable) {
    const station_graph *map = bounds->map;
    bounds->roots.count = 0;
    for (size_t i = 0; i < map->stations.count; i++)
        if (map->stations.items[i].key >> kind & 1 &&
            !LIST_PUSH(&bounds->searches->planes.workspace->scratch, &bounds->roots,
                       map->stations.items[i].at))
            return MAZE_NO_MEMORY;
    MAZE_TRY(measure(bounds, (maze_points){bounds->roots.items, bounds->roots.count}, BACKWARD,
                     obtainable, false));
    const size_t width = __builtin_popcount(bounds->needed), column = column_of(bounds, kind);
    for (size_t i = 0; i < map->stations.count; i++) {
        const station *place = &map->stations.items[i];
        const double cost = bounds->to_kinds.items[i * width + column] =
            measured(bounds, place, obtainable);
        if (!(place->key & bounds->needed)) continue;
        const size_t other = column_of(bounds, __builtin_ctz(place->key));
        bounds->between[column][other] = bounds->between[other][column] =
            cheaper(bounds->between[column][other], cost);
    }
    return MAZE_OK;
}

static maze_status measure_goals(key_bounds *bounds, maze_points goals, key_set obtainable) {
    const station_graph *map = bounds->map;
    MAZE_TRY(measure(bounds, goals, BACKWARD, obtainable, true));
    for (const station *place = map->stations.items;
         place < map->stations.items + map->stations.count; place++) {
        if (!(place->key & bounds->needed)) continue;
        double *cost = &bounds->to_goals[column_of(bounds, __builtin_ctz(place->key))];
        *cost = cheaper(*cost, measured(bounds, place, obtainable));
    }
    return MAZE_OK;
}

/* A kind that awaits another is fetched after it. Obtainable kinds await each other in no circle,
 * so as many rounds as there are kinds find the longest chains. */
static void chain_kinds(key_bounds *bounds) {
    memcpy(bounds->onward, bounds->to_goals, sizeof bounds->onward);
    for (int round = __builtin_popcount(bounds->needed); round > 0; round--) {
        bool has_grown = false;
        for (key_set kinds = bounds->needed; kinds; kinds &= kinds - 1) {
            const size_t later = column_of(bounds, __builtin_ctz(kinds));
            for (key_set first = bounds->awaits[__builtin_ctz(kinds)] & bounds->needed; first;
                 first &= first - 1) {
                const size_t earlier = column_of(bounds, __builtin_ctz(first));
                const double cost = bounds->between[earlier][later] + bounds->onward[later];
                if (cost > bounds->onward[earlier])
                    bounds->onward[earlier] = cost, has_grown = true;
            }
        }
        if (!has_grown) return;
    }
}

maze_status bounds_prepare(key_bounds *bounds, maze_point start, maze_points goals,
                           key_set obtainable, key_set wanted) {
    const station_graph *map = bounds->map;
    bounds->needed = wanted;
    bounds->has_goals = goals.count;
    bounds->rests.count = 0;
    hash_table_clear(&bounds->rest_numbers);
    key_set doors = 0;
    for (size_t i = 0; i < map->stations.count; i++) doors |= map->stations.items[i].door;
    MAZE_TRY(find_needed(bounds, start, doors & obtainable, obtainable));
    const size_t width = __builtin_popcount(bounds->needed);
    if (!LIST_RESERVE(&bounds->searches->planes.workspace->scratch, &bounds->to_kinds,
                      map->stations.count * width))
        return MAZE_NO_MEMORY;
    for (size_t column = 0; column < width; column++) {
        bounds->to_goals[column] = goals.count ? INFINITY : 0;
        for (size_t other = 0; other < width; other++) bounds->between[column][other] = INFINITY;
    }
    for (key_set kinds = bounds->needed; kinds; kinds &= kinds - 1)
        MAZE_TRY(measure_kind(bounds, __builtin_ctz(kinds), obtainable));
    if (goals.count) MAZE_TRY(measure_goals(bounds, goals, obtainable));
    chain_kinds(bounds);
    return MAZE_OK;
}

/* The least spanning tree of the columns by Prim's method, and the cheapest way on to a goal. */
static double span(const key_bounds *bounds, uint8_t *columns, size_t count) {
    double gaps[MAZE_MAX_KEY_KINDS], total = INFINITY;
    for (size_t i = 0; i < count; i++) {
        gaps[i] = INFINITY;
        total = cheaper(total, bounds->to_goals[columns[i]]);
    }
    for (size_t joined = 0; count > 1;) {
        const double *from_joined = bounds->between[columns[joined]];
        columns[joined] = columns[--count];
        gaps[joined] = gaps[count];
        double nearest = INFINITY;
        joined = 0;
        for (size_t i = 0; i < count; i++) {
            gaps[i] = cheaper(gaps[i], from_joined[columns[i]]);
            if (gaps[i] < nearest) nearest = gaps[i], joined = i;
        }
        total += nearest;
    }
    return total;
}

maze_status bounds_estimate(key_bounds *bounds, uint32_t node, const station *here, key_set held,
                            double *bound) {
    const search_planes *planes = &bounds->searches->planes;
    const key_set missing = bounds->needed & ~held;
    *bound = bounds->has_goals ? planes_cost(planes, graph_point(planes->ground, node)) : 0;
    if (!missing || !here) return MAZE_OK;
    const double *to_kinds = bounds->to_kinds.items + (here - bounds->map->stations.items) *
                                                          __builtin_popcount(bounds->needed);
    uint8_t columns[MAZE_MAX_KEY_KINDS] = {0};
    size_t count = 0, column = 0;
    for (key_set kinds = bounds->needed; kinds; kinds &= kinds - 1) {
        columns[count] = column++;
        count += (kinds & -kinds & missing) != 0;
    }
    double nearest = INFINITY;
    for (size_t i = 0; i < count; i++) {
        const double by_way_of = to_kinds[columns[i]] + bounds->onward[columns[i]];
        if (by_way_of > *bound) *bound = by_way_of;
        nearest = cheaper(nearest, to_kinds[columns[i]]);
    }
    uint32_t *number;
    MAZE_TRY(hash_table_find_or_add(planes->workspace, &bounds->rest_numbers, missing, &number));
    if (!*number) {
        if (!LIST_PUSH(&planes->workspace->scratch, &bounds->rests, span(bounds, columns, count)))
            return MAZE_NO_MEMORY;
        *number = bounds->rests.count;
    }
    *bound = fmax(*bound, nearest + bounds->rests.items[*number - 1]);
    return MAZE_OK;
}
