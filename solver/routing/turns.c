/* The search space of walks back from the goals over the edges of cheapest ways, priced in turns.
 */
#include "solver/routing/turns.h"

#include <string.h>

static const uint32_t NO_SUFFIX = UINT32_MAX;

typedef struct {
    search_space space;
    turn_counter *counter;
    const search_planes *planes;
    graph back;
    double tolerance;
    unsigned facing; /* at the start */
    uint32_t start, found, turns;
} turn_space;

static bool add_suffix(turn_space *run, double turns, suffix added) {
    const frontier_window window = frontier_window_of(&run->space.open);
    return frontier_push(&window, turns, run->counter->suffixes.count) &&
           LIST_PUSH(&run->planes->workspace->scratch, &run->counter->suffixes, added);
}

static bool is_on_cheapest_way(const turn_space *run, uint32_t node, const graph_edge *edge) {
    const search_planes *planes = run->planes;
    if (graph_is_port(planes->ground, edge->to) &&
        planes_port(planes, edge->to)->flags & PORT_IS_GOAL)
        return false;
    return planes_node_cost(planes, edge->to) + graph_cost(&run->back, node, edge) <=
           planes_node_cost(planes, node) + run->tolerance;
}

/* Only a node's first suffix needs to turn: a later one could not turn for less. */
static maze_status extend(turn_space *run, uint32_t index, double turns_made, bool is_first) {
    turn_counter *counter = run->counter;
    const suffix from = counter->suffixes.items[index];
    for (graph_edge edge = {0}; graph_next(&run->back, from.node, &edge);) {
        const bool jumps = edge.link && edge.link->is_jump;
        const uint8_t facing = jumps ? UNFACED : edge.link ? from.facing : edge.dir;
        const bool turns = !edge.link && from.facing != UNFACED && from.facing != facing;
        if ((turns && !is_first) || counter->seen[edge.to] >> facing & 1 ||
            !is_on_cheapest_way(run, from.node, &edge))
            continue;
        if (!add_suffix(run, turns_made + turns, (suffix){edge.to, index, facing, jumps}))
            return MAZE_NO_MEMORY;
    }
    return MAZE_OK;
}

static maze_status plant_goals(turn_space *run, maze_points goals, double cost) {
    for (size_t i = goals.count; i-- > 0;) {
        uint32_t nodes[2];
        for (size_t n = graph_roots(run->planes->ground, goals.items[i], BACKWARD, nodes); n-- > 0;)
            if (planes_node_cost(run->planes, nodes[n]) <= cost + run->tolerance &&
                !add_suffix(run, 0, (suffix){nodes[n], NO_SUFFIX, UNFACED, false}))
                return MAZE_NO_MEMORY;
    }
    return MAZE_OK;
}

/* Keys are counts of turns, one to a bucket. */
static maze_status expand(search_space *space, const uint32_t *nodes, size_t count, double floor) {
    turn_space *run = (turn_space *)space;
    turn_counter *counter = run->counter;
    uint32_t indexes[EXPAND_BATCH];
    memcpy(indexes, nodes, count * sizeof *nodes);
    while (count && run->found == NO_SUFFIX) {
        const uint32_t index = indexes[--count];
        const suffix here = counter->suffixes.items[index];
        if (here.node == run->start) {
            if (run->facing == UNFACED || here.facing == UNFACED ||
                here.facing == opposite(run->facing))
                run->found = index, run->turns = (uint32_t)floor;
            /* Otherwise the same walk, with the turn into its first step counted. */
            else if (!add_suffix(run, floor + 1, (suffix){run->start, index, UNFACED, false}))
                return MAZE_NO_MEMORY;
        }
        const uint16_t seen = counter->seen[here.node];
        if (seen >> here.facing & 1) continue;
        counter->seen[here.node] |= 1 << here.facing;
        MAZE_TRY(extend(run, index, floor, !seen));
    }
    return MAZE_OK;
}

/* The forward search's own way is among those tried, so the start is always found. */
static bool is_finished(search_space *space, double floor) {
    (void)floor;
    return ((turn_space *)space)->found != NO_SUFFIX;
}

static maze_status follow_suffixes(const turn_space *run, uint32_t index, path_buffer *path,
                                   maze_point *end) {
    path_clear(path);
    bool jumps = false;
    for (const suffix *suffixes = run->counter->suffixes.items; index != NO_SUFFIX;
         index = suffixes[index].onward) {
        const maze_point at = graph_point(run->planes->ground, suffixes[index].node);
        const bool moves = !path->points.count || jumps || !point_equal(at, *end);
        if (moves && !path_extend(&run->planes->workspace->scratch, path, at, jumps))
            return MAZE_NO_MEMORY;
        *end = at;
        jumps = suffixes[index].jumps;
    }
    return MAZE_OK;
}

maze_status turns_route(turn_counter *counter, engine *searches, const route_query *query,
                        unsigned facing, search_result *result, uint32_t *turns) {
    search_planes *planes = &searches->planes;
    const maze_ground *ground = planes->ground;
    *turns = 0;
    MAZE_TRY(engine_route(searches, &(route_query){query->start, query->goals, .all_ties = true},
                          result));
    if (result->distance == INFINITY || result->corners.count) return MAZE_OK;
    if (!counter->seen)
        counter->seen =
            scratch_take_zeroed(planes->workspace, graph_node_count(ground), sizeof(uint16_t));
    if (!counter->seen) return MAZE_NO_MEMORY;
    while (counter->suffixes.count)
        counter->seen[counter->suffixes.items[--counter->suffixes.count].node] = 0;

    const double cost = planes_cost(planes, result->goal);
    turn_space run = {{expand, is_finished, .visited = &planes->visited, counter->open},
                      counter,
                      planes,
                      planes_graph(planes, BACKWARD),
                      cost * TIE,
                      facing,
                      graph_resting_node(ground, query->start),
                      NO_SUFFIX,
                      0};
    MAZE_TRY(best_first_begin(planes->workspace, &run.space, 0, 1, 1));
    MAZE_TRY(plant_goals(&run, query->goals, cost));
    MAZE_TRY(best_first_run(planes->workspace, &run.space));
    counter->open = run.space.open;
    *turns = run.turns;
    return follow_suffixes(&run, run.found, query->path, &result->goal);
}
