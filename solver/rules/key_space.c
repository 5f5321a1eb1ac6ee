/* Keys and doors for the best-first loop. */
#include "solver/rules/key_space.h"

#include <math.h>

/* A label is held against so many that were expanded on its node, which may be thousands. */
enum { MOST_RIVALS = 16 };

/* Finding passages may take so many searches of the whole ground for each kind of key. After that
 * it must be earned: a move of this space costs as much as several labels of a walk. */
enum { WALKS_PER_KIND = 4, PASSAGE_WORK_PER_MOVE = 8 };

/* Of two equal keys, makes that of the label nearer to the end the lower. */
static const double TIE_BREAK = 1 + 0x1p-44;

static const walker *mover_of(const key_space *keys) {
    return keys->map.walk->mover;
}

static bool ends_search(const key_space *keys, const station *here, key_set held) {
    return !keys->to_every_goal && !(keys->query.wanted & ~held) &&
           (!keys->query.goals.count || (here && here->is_goal));
}

static double best_cost(const key_space *keys) {
    return keys->best ? label_at(&keys->labels, keys->best)->cost : INFINITY;
}

/* Nodes take 28 bits. */
static uint64_t state_of(const key_space *keys, const label *reached) {
    const uint64_t facing = mover_of(keys)->turn_cost > 0 ? reached->facing : 0;
    return facing << 60 | (uint64_t)reached->node << 32 | reached->memory;
}

_Static_assert(MAZE_MAX_CELLS + 4LL * MAZE_MAX_PORTALS < 1 << 28, "a node fits in a state");

static maze_status reach(key_space *keys, label reached, station *here) {
    maze_workspace *workspace = mover_of(keys)->workspace;
    MAZE_TRY(workspace_poll_every(workspace, POLL_NODES, keys->relaxed++));
    if (here) {
        if (here->door & ~reached.memory) return MAZE_OK;
        if (here->is_dead_end && reached.parent && !here->is_goal && !(here->key & ~reached.memory))
            return MAZE_OK;
        reached.memory |= here->key;
        if (reached.cost < here->touched) here->touched = reached.cost;
    }
    const uint64_t state = state_of(keys, &reached);
    const uint32_t known = hash_table_get(&keys->states, state);
    if (known && label_at(&keys->labels, known)->cost <= reached.cost * IMPROVEMENT) return MAZE_OK;
    double rest = 0;
    if (!keys->to_every_goal)
        MAZE_TRY(bounds_estimate(&keys->bounds, reached.node, here, reached.memory, &rest));
    if (reached.cost + rest >= best_cost(keys)) return MAZE_OK;

    if (known) label_at(&keys->labels, known)->is_dropped = true;
    uint32_t *id;
    MAZE_TRY(hash_table_find_or_add(workspace, &keys->states, state, &id));
    *id = labels_add(&keys->labels, reached);
    if (!*id) return MAZE_NO_MEMORY;
    ++*keys->map.walk->visited;
    if (ends_search(keys, here, reached.memory)) {
        keys->best = *id;
        return MAZE_OK;
    }
    /* Between stations the estimate is weaker, and the parent's still holds. */
    const double key = reached.cost + rest * TIE_BREAK;
    const double inherited = here ? 0 : keys->floor;
    return frontier_push_exact(&keys->space.open, fmax(key, inherited), *id) ? MAZE_OK
                                                                             : MAZE_NO_MEMORY;
}

static maze_status take_move(void *context, unsigned with, walker_move move) {
    (void)with;
    key_space *keys = context;
    const label *from = label_at(&keys->labels, keys->expanded);
    keys->passage_allowance += PASSAGE_WORK_PER_MOVE;
    return reach(keys,
                 (label){from->cost + move.cost, move.node, keys->expanded, .memory = from->memory,
                         .facing = move.facing},
                 station_at(&keys->map, move.at));
}

/* More keys never close a way. */
static bool is_dominated(const key_space *keys, const label *candidate) {
    uint32_t id = labels_first(&keys->labels, candidate->node);
    for (int tried = 0; id && tried < MOST_RIVALS; tried++) {
        const label *rival = label_at(&keys->labels, id);
        const double turn = mover_of(keys)->turn_costs[rival->facing][candidate->facing];
        if (!(candidate->memory & ~rival->memory) &&
            rival->cost + turn <= candidate->cost * IMPROVEMENT)
            return true;
        id = rival->next;
    }
    return false;
}

static maze_status expand_label(key_space *keys, uint32_t id) {
    const walker *mover = mover_of(keys);
    station_graph *map = &keys->map;
    label *from = label_at(&keys->labels, keys->expanded = id);
    if (from->is_dropped || is_dominated(keys, from)) return MAZE_OK;
    uint32_t *head = labels_head(&keys->labels, from->node);
    if (!head) return MAZE_NO_MEMORY;
    from->next = *head;
    *head = id;

    const passage_range *range = NULL;
    if (!from->parent || bitmap_get(&map->cells, graph_point(mover->ground, from->node)))
        MAZE_TRY(stations_passages(map, from, map->passage_work < keys->passage_allowance, &range));
    if (!range)
        return walker_each_move(mover, WITH_ALL, from->node, from->facing,
                                stations_steps(map, from), keys, take_move);
    for (size_t i = range->first; i < range->first + range->count; i++) {
        const passage *way = &map->passages.items[i];
        const label reached = {
            from->cost + way->cost, way->node,         id, .memory = from->memory,
            .facing = way->facing,  .by_passage = true};
        MAZE_TRY(reach(keys, reached, &map->stations.items[way->station]));
    }
    return MAZE_OK;
}

/* All labels wait in the frontier's heap, so they come one at a time and `floor` is their key. */
static maze_status expand(search_space *space, const uint32_t *nodes, size_t count, double floor) {
    key_space *keys = (key_space *)space;
    keys->floor = floor;
    for (size_t i = 0; i < count; i++) MAZE_TRY(expand_label(keys, nodes[i]));
    return MAZE_OK;
}

static bool is_finished(search_space *space, double floor) {
    key_space *keys = (key_space *)space;
    if (!keys->to_every_goal) return best_cost(keys) <= floor * IMPROVEMENT;
    for (; keys->settled_stations < keys->map.stations.count; keys->settled_stations++) {
        const station *place = &keys->map.stations.items[keys->settled_stations];
        if (place->is_goal && place->touched > floor) return false;
    }
    return true;
}

void key_space_init(key_space *keys, engine *searches, walk_space *walk) {
    *keys = (key_space){
        .space = {.expand = expand, .is_finished = is_finished, .visited = walk->visited},
        .map.walk = walk,
        .bounds = {.searches = searches, .map = &keys->map}};
}

/* Finds the stations, and strikes the goals that no keys lead to: to rule them out by trying every
 * set of keys could take for ever. */
static maze_status sift_stations(key_space *keys, key_set *obtainable, bool *has_goal) {
    const key_query *query = &keys->query;
    MAZE_TRY(stations_find(&keys->map, query->held, query->sought, query->goals));
    *obtainable = query->held;
    MAZE_TRY(bounds_gather(&keys->bounds, query->start, obtainable));
    *has_goal = false;
    for (size_t i = 0; i < keys->map.stations.count; i++) {
        station *place = &keys->map.stations.items[i];
        place->is_goal &= !(place->door & ~*obtainable) &&
                          planes_cost(&keys->bounds.searches->planes, place->at) < INFINITY;
        *has_goal |= place->is_goal;
    }
    return MAZE_OK;
}

static maze_status run(key_space *keys, key_query query, bool to_every_goal) {
    const walker *mover = mover_of(keys);
    const maze_ground *ground = mover->ground;
    keys->query = query;
    keys->to_every_goal = to_every_goal;
    keys->best = NO_LABEL;
    keys->floor = 0;
    keys->settled_stations = 0;
    keys->passage_allowance = (uint64_t)graph_node_count(ground) * WALKS_PER_KIND *
                              (__builtin_popcount(query.sought) + 1);
    key_set obtainable;
    bool has_goal;
    MAZE_TRY(sift_stations(keys, &obtainable, &has_goal));
    if (query.wanted & ~obtainable || (query.goals.count && !has_goal)) return MAZE_OK;
    if (!to_every_goal)
        MAZE_TRY(bounds_prepare(&keys->bounds, query.start, query.goals, obtainable, query.wanted));
    hash_table_clear(&keys->states);
    MAZE_TRY(labels_clear(&keys->labels, mover->workspace, graph_node_count(ground)));
    MAZE_TRY(best_first_begin(mover->workspace, &keys->space, 0, ground->cheapest, 0));
    const label root = {.node = graph_resting_node(ground, query.start),
                        .memory = query.held,
                        .facing = query.facing};
    MAZE_TRY(reach(keys, root, station_at(&keys->map, query.start)));
    return best_first_run(mover->workspace, &keys->space);
}

static maze_status trace(const key_space *keys, maze_point end, path_buffer *path) {
    const walker *mover = mover_of(keys);
    arena *memory = &mover->workspace->scratch;
    if (!path_begin(memory, path, end)) return MAZE_NO_MEMORY;
    for (const label *here = label_at(&keys->labels, keys->best), *before; here->parent;
         here = before) {
        before = label_at(&keys->labels, here->parent);
        if (here->by_passage)
            MAZE_TRY(stations_trace_passage(&keys->map, before, here, path));
        else if (!path_extend(memory, path, graph_point(mover->ground, before->node),
                              here->facing == UNFACED))
            return MAZE_NO_MEMORY;
    }
    path_reverse(path);
    return MAZE_OK;
}

maze_status key_space_route(key_space *keys, key_query query, path_buffer *path,
                            search_result *result) {
    const maze_ground *ground = mover_of(keys)->ground;
    MAZE_TRY(run(keys, query, false));
    *result = (search_result){.distance = best_cost(keys) / ground->scale};
    if (!keys->best) return MAZE_OK;
    result->goal = graph_point(ground, label_at(&keys->labels, keys->best)->node);
    return path ? trace(keys, result->goal, path) : MAZE_OK;
}

maze_status key_space_touch_goals(key_space *keys, key_query query) {
    return run(keys, query, true);
}
