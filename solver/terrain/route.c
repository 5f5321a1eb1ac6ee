/* Climbs from both ends of a route, joins the two below the core or across it, and unfolds the way.
 */
#include "solver/grid/graph.h"
#include "solver/terrain/climb.h"
#include "solver/terrain/core.h"

struct terrain_search {
    climb sides[2]; /* by sense */
    trail_stack trails;
};

typedef struct {
    double cost;
    uint32_t tops[2]; /* by sense: where each side's way ends; they differ only in the core */
} meeting;

maze_status terrain_search_create(maze_workspace *workspace, const terrain *ranked,
                                  terrain_search **search) {
    *search = scratch_take(workspace, 1, sizeof **search);
    if (!*search) return MAZE_NO_MEMORY;
    **search = (terrain_search){.sides = {{.workspace = workspace, ranked, FORWARD},
                                          {.workspace = workspace, ranked, BACKWARD}}};
    return MAZE_OK;
}

/* The cheaper side goes on, so ends that lie near meet before either has climbed far. */
static maze_status meet_below(climb *sides, meeting *best) {
    for (;;) {
        const search_sense sense = climb_floor(&sides[BACKWARD]) < climb_floor(&sides[FORWARD]);
        if (climb_floor(&sides[sense]) >= best->cost) return MAZE_OK;
        const keyed_node next = sides[sense].open.heap.items[0];
        const double cost = next.key + visits_find(&sides[reversed(sense)].visits, next.node)->cost;
        if (cost < best->cost) *best = (meeting){cost, {next.node, next.node}};
        MAZE_TRY(climb_step(&sides[sense]));
    }
}

static void meet_in_core(const climb *sides, meeting *best) {
    const keyed_list entries = sides[FORWARD].in_core, exits = sides[BACKWARD].in_core;
    for (size_t i = 0; i < entries.count; i++) {
        const keyed_node in = entries.items[i];
        const double *across = core_costs_from(sides->ranked, in.node);
        for (size_t k = 0; k < exits.count; k++) {
            const keyed_node out = exits.items[k];
            const double cost = in.key + across[out.node] + out.key;
            if (cost < best->cost) *best = (meeting){cost, {in.node, out.node}};
        }
    }
}

static maze_point goal_with_root(const terrain *ranked, maze_points goals, uint32_t root) {
    for (const maze_point *goal = goals.items;; goal++) {
        uint32_t nodes[2];
        for (size_t n = graph_roots(ranked->ground, *goal, BACKWARD, nodes); n-- > 0;)
            if (ranked->rank_of[nodes[n]] == root) return *goal;
    }
}

/* Free portals may lead on from a goal at no cost, but the way ends at the first that it touches.
 */
static void end_at_first_goal(const terrain_search *search, path_buffer *path) {
    const climb *side = &search->sides[BACKWARD];
    for (size_t jump = path->jumps.count; jump-- > 0;) {
        const uint32_t from = path->jumps.items[jump];
        const uint32_t port = graph_resting_node(side->ranked->ground, path->points.items[from]);
        const node_visit *visit = visits_find(&side->visits, side->ranked->rank_of[port]);
        if (visit->node == NO_VISIT || visit->link != NO_VISIT) continue;
        path->points.count = from + 1;
        path->jumps.count = jump;
    }
}

static bool unfold(terrain_search *search, const route_query *query, meeting best,
                   maze_point *goal) {
    const terrain *ranked = search->sides->ranked;
    arena *memory = &search->sides->workspace->scratch;
    trail_stack *trails = &search->trails;
    trails->count = 0;
    uint32_t root = best.tops[BACKWARD];
    if (!climb_stack_way(&search->sides[BACKWARD], &root, trails)) return false;
    *goal = goal_with_root(ranked, query->goals, root);
    if (!query->path) return true;
    for (size_t first = 0, end = trails->count; first + 1 < end; first++, end--) {
        const trail way = trails->items[first];
        trails->items[first] = trails->items[end - 1];
        trails->items[end - 1] = way;
    }
    root = best.tops[FORWARD];
    if ((root != best.tops[BACKWARD] &&
         !core_stack_way(memory, ranked, root, best.tops[BACKWARD], trails)) ||
        !climb_stack_way(&search->sides[FORWARD], &root, trails) ||
        !path_begin(memory, query->path, query->start) ||
        !trail_follow(memory, ranked->ground, ranked->pairs, trails, query->path))
        return false;
    end_at_first_goal(search, query->path);
    *goal = query->path->points.items[query->path->points.count - 1];
    return true;
}

maze_status terrain_route(terrain_search *search, const route_query *query, search_result *result,
                          uint64_t *visited) {
    climb *sides = search->sides;
    MAZE_TRY(climb_begin(&sides[FORWARD]));
    MAZE_TRY(climb_begin(&sides[BACKWARD]));
    MAZE_TRY(climb_plant(&sides[FORWARD], query->start));
    for (size_t i = 0; i < query->goals.count; i++)
        MAZE_TRY(climb_plant(&sides[BACKWARD], query->goals.items[i]));
    meeting best = {.cost = INFINITY};
    MAZE_TRY(meet_below(sides, &best));
    MAZE_TRY(climb_finish(&sides[FORWARD], best.cost));
    MAZE_TRY(climb_finish(&sides[BACKWARD], best.cost));
    meet_in_core(sides, &best);
    *visited += sides[FORWARD].visits.taken.count + sides[BACKWARD].visits.taken.count;
    result->distance = best.cost / sides->ranked->ground->scale;
    return best.cost == INFINITY || unfold(search, query, best, &result->goal) ? MAZE_OK
                                                                               : MAZE_NO_MEMORY;
}
