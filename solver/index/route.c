/* One route: climbs from both ends, finds the best peak, and unfolds the way over it. */
#include "solver/index/climb.h"

enum { START, GOAL };

/* A node on the way, and the course by which its side of the search came to it. */
typedef struct {
    uint32_t node;
    course path;
} stage;

struct hierarchy_search {
    const hierarchy *graph;
    climb sides[2];
    hub_table hubs; /* from the start */
    LIST_OF(stage) stages;
    tracer way;
};

/* Where the climbs end: at one node under the core, or at two gates whose labels share a hub. */
typedef struct {
    exact_length length;
    uint32_t ends[2], peak;
} meeting;

maze_status hierarchy_search_create(maze_workspace *workspace, const hierarchy *graph,
                                    hierarchy_search **search) {
    hierarchy_search *created = scratch_take(workspace, 1, sizeof *created);
    if (!created) return MAZE_NO_MEMORY;
    *created = (hierarchy_search){.graph = graph,
                                  .way = {.memory = &workspace->scratch, .forks = graph->forks}};
    *search = created;
    bool ready = climb_create(workspace, graph, &created->sides[START]) &&
                 climb_create(workspace, graph, &created->sides[GOAL]) &&
                 hub_table_create(workspace, graph->core_count, &created->hubs);
    return ready ? MAZE_OK : MAZE_NO_MEMORY;
}

static meeting meet_below_core(const climb *start, const climb *goal) {
    meeting best = {.length = NO_LENGTH};
    for (size_t i = 0; i < goal->below.count; i++) {
        uint32_t node = goal->below.items[i];
        if (!climb_has_reached(start, node)) continue;
        exact_length length = start->arrivals[node].length + goal->arrivals[node].length;
        if (length < best.length) best = (meeting){length, {node, node}, node};
    }
    return best;
}

/* Finds only the length and the goal's gate, which keeps the loops over labels free of branches. */
static meeting meet_in_core(hierarchy_search *search) {
    const climb *goal = &search->sides[GOAL];
    climb_gather_hubs(&search->sides[START], &search->hubs);
    meeting best = {.length = NO_LENGTH};
    for (size_t i = 0; i < goal->gates.count; i++) {
        uint32_t gate = goal->gates.items[i];
        exact_length length = goal->arrivals[gate].length +
                              hub_table_meet(&search->hubs, search->graph->labels[gate]);
        if (length < best.length) best = (meeting){.length = length, .ends[GOAL] = gate};
    }
    return best;
}

/* Finds the hub and the start's gate that gave that length. */
static void complete_meeting(const hierarchy_search *search, meeting *met) {
    const exact_length *to_hub = search->hubs.lengths;
    exact_length to_gate = met->length - search->sides[GOAL].arrivals[met->ends[GOAL]].length;
    const label_entry *entry = search->graph->labels[met->ends[GOAL]].begin;
    while (to_hub[entry_hub(*entry)] + entry_length(*entry) != to_gate) entry++;
    met->peak = entry_hub(*entry);

    const climb *start = &search->sides[START];
    const uint32_t *gate = start->gates.items;
    while (start->arrivals[*gate].length + labels_length(search->graph, *gate, met->peak) !=
           to_hub[met->peak])
        gate++;
    met->ends[START] = *gate;
}

/* Lists one side's stages, from the subgoal that its origin sees up to the peak. */
static bool list_stages(hierarchy_search *search, const meeting *met, unsigned side) {
    const climb *from = &search->sides[side];
    size_t count = 0;
    for (uint32_t node = met->ends[side]; node != FROM_ORIGIN; node = from->arrivals[node].from)
        count++;
    search->stages.count = 0;
    if (!LIST_RESERVE(from->memory, &search->stages, count)) return false;
    search->stages.count = count;
    for (uint32_t node = met->ends[side]; count; node = from->arrivals[node].from)
        search->stages.items[--count] = (stage){node, from->arrivals[node].path};
    for (uint32_t node = met->ends[side]; node != met->peak;) {
        const arc *up = labels_first_arc(search->graph, node, met->peak);
        node = up->to;
        if (!LIST_PUSH(from->memory, &search->stages, (stage){node, up->path})) return false;
    }
    return true;
}

static bool trace_two_legs(hierarchy_search *search, maze_point bend, maze_point end) {
    return tracer_follow(&search->way, STRAIGHT_COURSE, bend) &&
           tracer_follow(&search->way, STRAIGHT_COURSE, end);
}

static bool trace_ascent(hierarchy_search *search, maze_point start) {
    const maze_point *cells = search->graph->cells;
    const stage *stages = search->stages.items;
    maze_point first = cells[stages[0].node];
    bool traced = trace_two_legs(search, view_bend(&search->graph->map, start, first), first);
    for (size_t i = 1; traced && i < search->stages.count; i++)
        traced = tracer_follow(&search->way, stages[i].path, cells[stages[i].node]);
    return traced;
}

static bool trace_descent(hierarchy_search *search, maze_point goal) {
    const maze_point *cells = search->graph->cells;
    const stage *stages = search->stages.items;
    for (size_t i = search->stages.count - 1; i > 0; i--)
        if (!tracer_follow(&search->way, course_reversed(stages[i].path),
                           cells[stages[i - 1].node]))
            return false;
    return trace_two_legs(search, view_bend(&search->graph->map, goal, cells[stages[0].node]),
                          goal);
}

static bool route_directly(hierarchy_search *search, maze_point start, maze_point goal,
                           bool with_corners, hierarchy_way *way) {
    const subgoals *map = &search->graph->map;
    way->length = length_in_steps(length_between(start, goal, subgoals_have_diagonals(map)));
    way->visited = 1;
    return !with_corners || (tracer_start(&search->way, start) &&
                             trace_two_legs(search, view_bend(map, start, goal), goal));
}

/* The start's entries suffice for any way. The goal's suffice for a way to any of those, unless
 * the goal reaches it in two legs: then it becomes an entry of both. */
static bool climb_from_both_ends(hierarchy_search *search) {
    climb *start = &search->sides[START], *goal = &search->sides[GOAL];
    if (!climb_enter(start, view_turns) || !climb_enter(goal, view_turns)) return false;
    for (size_t i = 0; i < start->entries.count; i++) {
        maze_point entry = start->entries.items[i];
        if (view_reaches(&search->graph->map, &goal->from, entry) &&
            !LIST_PUSH(goal->memory, &goal->entries, entry))
            return false;
    }
    return climb_run(start) && climb_run(goal);
}

static bool route_over_peak(hierarchy_search *search, maze_point start, maze_point goal,
                            bool with_corners, hierarchy_way *way) {
    climb *sides = search->sides;
    sides[GOAL].from = view_from(&search->graph->map, goal);
    if (!climb_from_both_ends(search)) return false;
    meeting low = meet_below_core(&sides[START], &sides[GOAL]), high = meet_in_core(search);
    meeting *best = high.length < low.length ? &high : &low;
    way->length = length_in_steps(best->length);
    way->visited = climb_size(&sides[START]) + climb_size(&sides[GOAL]);
    if (!with_corners || best->length == NO_LENGTH) return true;
    if (best == &high) complete_meeting(search, best);
    return tracer_start(&search->way, start) && list_stages(search, best, START) &&
           trace_ascent(search, start) && list_stages(search, best, GOAL) &&
           trace_descent(search, goal);
}

maze_status hierarchy_route(hierarchy_search *search, maze_point start, maze_point goal,
                            bool with_corners, hierarchy_way *way) {
    view *from_start = &search->sides[START].from;
    *from_start = view_from(&search->graph->map, start);
    search->way.corners.count = 0;
    bool done = view_reaches(&search->graph->map, from_start, goal)
                    ? route_directly(search, start, goal, with_corners, way)
                    : route_over_peak(search, start, goal, with_corners, way);
    way->corners = (maze_points){search->way.corners.items, search->way.corners.count};
    return done ? MAZE_OK : MAZE_NO_MEMORY;
}
