/* One route: searches up from both ends, finds the best peak, and unpacks the way over it. */
#include "solver/index/hierarchy.h"
#include "solver/index/upward_search.h"

enum { START, GOAL };

/* A node on the way, and the path by which its side of the search came to it. */
typedef struct {
    uint32_t node;
    shortcut_path path;
} hop;

struct hierarchy_search {
    const hierarchy *graph;
    upward_search sides[2];
    hub_table hubs; /* from the start */
    LIST_OF(hop) hops;
    unpacker path;
};

/* Where the searches meet: at one node under the core, or at two access nodes that share a hub. */
typedef struct {
    exact_length length;
    uint32_t ends[2], peak;
} meeting;

maze_status hierarchy_search_create(maze_workspace *workspace, const hierarchy *graph,
                                    hierarchy_search **search) {
    hierarchy_search *created = scratch_take(workspace, 1, sizeof *created);
    if (!created) return MAZE_NO_MEMORY;
    *created = (hierarchy_search){.graph = graph,
                                  .path = {.memory = &workspace->scratch, .splits = graph->splits}};
    *search = created;
    bool ready = upward_create(workspace, graph, &created->sides[START]) &&
                 upward_create(workspace, graph, &created->sides[GOAL]) &&
                 hub_table_create(workspace, graph->core_count, &created->hubs);
    return ready ? MAZE_OK : MAZE_NO_MEMORY;
}

static meeting meet_below_core(const upward_search *start, const upward_search *goal) {
    meeting best = {.length = NO_LENGTH};
    for (size_t i = 0; i < goal->below.count; i++) {
        uint32_t node = goal->below.items[i];
        if (!upward_has_reached(start, node)) continue;
        exact_length length = start->nodes[node].length + goal->nodes[node].length;
        if (length < best.length) best = (meeting){length, {node, node}, node};
    }
    return best;
}

/* Finds only the length and the goal's access node, so the loops over labels have no branches. */
static meeting meet_in_core(hierarchy_search *search) {
    const upward_search *goal = &search->sides[GOAL];
    upward_gather_hubs(&search->sides[START], &search->hubs);
    meeting best = {.length = NO_LENGTH};
    for (size_t i = 0; i < goal->access.count; i++) {
        uint32_t access = goal->access.items[i];
        exact_length length = goal->nodes[access].length +
                              hub_table_meet(&search->hubs, search->graph->labels[access]);
        if (length < best.length) best = (meeting){.length = length, .ends[GOAL] = access};
    }
    return best;
}

/* Finds the hub and the start's access node that gave that length. */
static void complete_meeting(const hierarchy_search *search, meeting *met) {
    const exact_length *to_hub = search->hubs.lengths;
    exact_length to_access = met->length - search->sides[GOAL].nodes[met->ends[GOAL]].length;
    const label_entry *entry = search->graph->labels[met->ends[GOAL]].begin;
    while (to_hub[entry_hub(*entry)] + entry_length(*entry) != to_access) entry++;
    met->peak = entry_hub(*entry);

    const upward_search *start = &search->sides[START];
    const uint32_t *access = start->access.items;
    while (start->nodes[*access].length + hub_labels_length(search->graph, *access, met->peak) !=
           to_hub[met->peak])
        access++;
    met->ends[START] = *access;
}

/* Lists one side's hops, from the subgoal that its origin sees up to the peak. */
static bool list_hops(hierarchy_search *search, const meeting *met, unsigned side) {
    const upward_search *from = &search->sides[side];
    size_t count = 0;
    for (uint32_t node = met->ends[side]; node != FROM_ORIGIN; node = from->nodes[node].from)
        count++;
    search->hops.count = 0;
    if (!LIST_RESERVE(from->memory, &search->hops, count)) return false;
    search->hops.count = count;
    for (uint32_t node = met->ends[side]; count; node = from->nodes[node].from)
        search->hops.items[--count] = (hop){node, from->nodes[node].path};
    for (uint32_t node = met->ends[side]; node != met->peak;) {
        const arc *up = hub_labels_first_arc(search->graph, node, met->peak);
        node = up->to;
        if (!LIST_PUSH(from->memory, &search->hops, (hop){node, up->path})) return false;
    }
    return true;
}

static bool unpack_two_legs(hierarchy_search *search, maze_point bend, maze_point end) {
    return unpack_path(&search->path, ONE_LEG, bend) && unpack_path(&search->path, ONE_LEG, end);
}

static bool unpack_ascent(hierarchy_search *search, maze_point start) {
    const maze_point *cells = search->graph->cells;
    const hop *hops = search->hops.items;
    maze_point first = cells[hops[0].node];
    bool traced = unpack_two_legs(search, legs_bend(&search->graph->map, start, first), first);
    for (size_t i = 1; traced && i < search->hops.count; i++)
        traced = unpack_path(&search->path, hops[i].path, cells[hops[i].node]);
    return traced;
}

static bool unpack_descent(hierarchy_search *search, maze_point goal) {
    const maze_point *cells = search->graph->cells;
    const hop *hops = search->hops.items;
    for (size_t i = search->hops.count - 1; i > 0; i--)
        if (!unpack_path(&search->path, path_reversed(hops[i].path), cells[hops[i - 1].node]))
            return false;
    return unpack_two_legs(search, legs_bend(&search->graph->map, goal, cells[hops[0].node]), goal);
}

static bool route_directly(hierarchy_search *search, maze_point start, maze_point goal,
                           bool with_corners, hierarchy_way *way) {
    const subgoals *map = &search->graph->map;
    way->length = length_in_steps(length_between(start, goal, subgoals_have_diagonals(map)));
    way->visited = 1;
    return !with_corners || (unpack_start(&search->path, start) &&
                             unpack_two_legs(search, legs_bend(map, start, goal), goal));
}

/* The start's seeds suffice for any way. The goal's suffice for a way to any of those, unless
 * the goal reaches it in two legs: then it becomes a seed of both. */
static bool search_both_ends(hierarchy_search *search) {
    upward_search *start = &search->sides[START], *goal = &search->sides[GOAL];
    if (!upward_seed(start, reach_turns) || !upward_seed(goal, reach_turns)) return false;
    for (size_t i = 0; i < start->seeds.count; i++) {
        maze_point seed = start->seeds.items[i];
        if (reaches_directly(&search->graph->map, &goal->from, seed) &&
            !LIST_PUSH(goal->memory, &goal->seeds, seed))
            return false;
    }
    return upward_run(start) && upward_run(goal);
}

static bool route_over_peak(hierarchy_search *search, maze_point start, maze_point goal,
                            bool with_corners, hierarchy_way *way) {
    upward_search *sides = search->sides;
    sides[GOAL].from = reach_from(&search->graph->map, goal);
    if (!search_both_ends(search)) return false;
    meeting low = meet_below_core(&sides[START], &sides[GOAL]), high = meet_in_core(search);
    meeting *best = high.length < low.length ? &high : &low;
    way->length = length_in_steps(best->length);
    way->visited = upward_size(&sides[START]) + upward_size(&sides[GOAL]);
    if (!with_corners || best->length == NO_LENGTH) return true;
    if (best == &high) complete_meeting(search, best);
    return unpack_start(&search->path, start) && list_hops(search, best, START) &&
           unpack_ascent(search, start) && list_hops(search, best, GOAL) &&
           unpack_descent(search, goal);
}

maze_status hierarchy_route(hierarchy_search *search, maze_point start, maze_point goal,
                            bool with_corners, hierarchy_way *way) {
    direct_reach *from_start = &search->sides[START].from;
    *from_start = reach_from(&search->graph->map, start);
    search->path.corners.count = 0;
    bool done = reaches_directly(&search->graph->map, from_start, goal)
                    ? route_directly(search, start, goal, with_corners, way)
                    : route_over_peak(search, start, goal, with_corners, way);
    way->corners = (maze_points){search->path.corners.items, search->path.corners.count};
    return done ? MAZE_OK : MAZE_NO_MEMORY;
}
