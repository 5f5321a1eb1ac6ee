/* Finds the stations, and the passages from each when they are first needed. */
#include "solver/rules/stations.h"

#include "solver/kernels/kernels.h"

#include <math.h>

/* Adds the parts of `added` to the station on its cell. */
static maze_status add_station(station_graph *map, station added) {
    const walker *mover = map->walk->mover;
    if (!ground_is_open(mover->ground, added.at)) return MAZE_OK;
    uint32_t *number;
    MAZE_TRY(hash_table_find_or_add(mover->workspace, &map->numbers,
                                    ground_cell(mover->ground, added.at), &number));
    if (!*number) {
        if (!LIST_PUSH(&mover->workspace->scratch, &map->stations,
                       (station){added.at, .touched = INFINITY}))
            return MAZE_NO_MEMORY;
        *number = map->stations.count;
        bitmap_put(&map->cells, added.at, true);
        const uint32_t cell = ground_cell(mover->ground, added.at);
        map->stations.items[*number - 1].is_dead_end =
            __builtin_popcount(mover->moves[cell]) == 1 &&
            !ground_has(mover->ground, FEATURE_HEADINGS) &&
            !portals_have(&mover->ground->portals, cell);
    }
    station *known = &map->stations.items[*number - 1];
    known->key |= added.key;
    known->door |= added.door;
    known->doors_beside |= added.doors_beside;
    known->is_goal |= added.is_goal;
    return MAZE_OK;
}

/* The cells that are corners for a diagonal step from this one. */
static size_t list_corners(const maze_ground *ground, maze_point at,
                           maze_point corners[STRAIGHT_COUNT]) {
    size_t count = 0;
    for (unsigned dir = 0; ground_has(ground, FEATURE_DIAGONALS) && dir < STRAIGHT_COUNT; dir++) {
        corners[count] = ground_step(ground, at, dir);
        count += box_contains(ground_floor(ground, at.y), corners[count]);
    }
    return count;
}

maze_status stations_find(station_graph *map, key_set held, key_set sought, maze_points goals) {
    maze_workspace *workspace = map->walk->mover->workspace;
    const maze_ground *ground = map->walk->mover->ground;
    if (!map->cells.words &&
        !bitmap_create(&workspace->scratch, ground->open.width, ground->open.height, &map->cells))
        return MAZE_NO_MEMORY;
    while (map->stations.count)
        bitmap_put(&map->cells, map->stations.items[--map->stations.count].at, false);
    hash_table_clear(&map->numbers);
    hash_table_clear(&map->range_numbers);
    map->passages.count = map->ranges.count = map->passage_work = 0;
    for (size_t i = 0; i < ground->locks.count; i++) {
        MAZE_TRY(workspace_poll_every(workspace, POLL_NODES, i));
        const lock_cell lock = ground->locks.items[i];
        const station own = {lock.at, lock.key & sought, .door = lock.door & ~held};
        if (own.key || own.door) MAZE_TRY(add_station(map, own));
        maze_point corners[STRAIGHT_COUNT];
        for (size_t n = own.door ? list_corners(ground, lock.at, corners) : 0; n-- > 0;)
            MAZE_TRY(add_station(map, (station){corners[n], .doors_beside = own.door}));
    }
    for (size_t i = 0; i < goals.count; i++)
        MAZE_TRY(add_station(map, (station){goals.items[i], .is_goal = true}));
    return MAZE_OK;
}

station *station_at(const station_graph *map, maze_point at) {
    if (!bitmap_get(&map->cells, at)) return NULL;
    return &map->stations
                .items[hash_table_get(&map->numbers, ground_cell(map->walk->mover->ground, at)) -
                       1];
}

static void set_door(const station_graph *map, const station *place, key_set keys) {
    if (place && place->door)
        bitmap_put(&map->walk->mover->ground->open, place->at, place->door & keys);
}

void stations_open_doors(const station_graph *map, key_set keys) {
    for (size_t i = 0; i < map->stations.count; i++) set_door(map, &map->stations.items[i], keys);
}

/* Lists the cell's moves anew, with only those of the doors beside it open that the keys fit. */
static unsigned list_steps(const station_graph *map, maze_point at, key_set keys) {
    const walker *mover = map->walk->mover;
    maze_point corners[STRAIGHT_COUNT];
    for (size_t n = list_corners(mover->ground, at, corners); n-- > 0;)
        set_door(map, station_at(map, corners[n]), keys);
    const box word = {at.x & ~63, at.y, lesser((at.x | 63) + 1, map->cells.width), at.y + 1};
    mover->workspace->kernels->list_moves(mover->ground, FORWARD, word, mover->moves);
    return mover->moves[ground_cell(mover->ground, at)];
}

unsigned stations_steps(const station_graph *map, const label *from) {
    const walker *mover = map->walk->mover;
    const maze_point at = graph_point(mover->ground, from->node);
    const station *here = ground_has(mover->ground, FEATURE_DIAGONALS) ? station_at(map, at) : NULL;
    if (!here || !(here->doors_beside & ~from->memory))
        return mover->moves[ground_cell(mover->ground, at)];
    const unsigned dirs = list_steps(map, at, from->memory);
    list_steps(map, at, ~0U);
    return dirs;
}

static walk_query walk_from(const station_graph *map, const label *from) {
    const unsigned facing = map->walk->mover->turn_cost > 0 ? from->facing : UNFACED;
    return (walk_query){from->node, facing, stations_steps(map, from), &map->cells,
                        .end = WALK_EVERYWHERE};
}

static maze_status search_passages(station_graph *map, walk_query query) {
    walk_space *walk = map->walk;
    arena *memory = &walk->mover->workspace->scratch;
    MAZE_TRY(workspace_poll(walk->mover->workspace));
    MAZE_TRY(walk_search(walk, query));
    map->passage_work += walk->labels.count;
    passage_range range = {map->passages.count, 0};
    for (size_t i = 0; i < walk->arrivals.count; i++) {
        const label *end = label_at(&walk->labels, walk->arrivals.items[i]);
        if (end->is_dropped) continue;
        const station *reached = station_at(map, graph_point(walk->mover->ground, end->node));
        if (!LIST_PUSH(memory, &map->passages,
                       (passage){end->cost, end->node, reached - map->stations.items, end->facing}))
            return MAZE_NO_MEMORY;
        range.count++;
    }
    return LIST_PUSH(memory, &map->ranges, range) ? MAZE_OK : MAZE_NO_MEMORY;
}

maze_status stations_passages(station_graph *map, const label *from, bool may_search,
                              const passage_range **found) {
    const walk_query query = walk_from(map, from);
    const uint64_t key = (uint64_t)query.root << 16 | query.facing << 8 | query.first_steps;
    uint32_t number = hash_table_get(&map->range_numbers, key), *kept;
    if (!number && may_search) {
        MAZE_TRY(search_passages(map, query));
        MAZE_TRY(
            hash_table_find_or_add(map->walk->mover->workspace, &map->range_numbers, key, &kept));
        number = *kept = map->ranges.count;
    }
    *found = number ? &map->ranges.items[number - 1] : NULL;
    return MAZE_OK;
}

maze_status stations_trace_passage(const station_graph *map, const label *from, const label *to,
                                   path_buffer *path) {
    const maze_point end = graph_point(map->walk->mover->ground, to->node);
    walk_query query = walk_from(map, from);
    query.end = WALK_TO_NODE;
    query.targets = (maze_points){&end, 1};
    query.last_node = to->node;
    query.last_facing = to->facing;
    MAZE_TRY(workspace_poll(map->walk->mover->workspace));
    MAZE_TRY(walk_search(map->walk, query));
    return walk_trace(map->walk, map->walk->best, path);
}
