/* Runs Dijkstra's algorithm from each node of the core. */
#include "solver/terrain/core.h"

#include "solver/search/frontier.h"

#include <math.h>

static bool fill_row(const terrain *ranked, uint32_t from, frontier *open) {
    const size_t first = (size_t)from * ranked->core_count;
    double *costs = ranked->core_costs + first;
    uint16_t *previous = ranked->core_previous + first;
    for (uint32_t to = 0; to < ranked->core_count; to++) costs[to] = INFINITY;
    costs[from] = 0;
    if (!frontier_push_exact(open, 0, from)) return false;
    while (open->heap.count) {
        const keyed_node next = frontier_pop_exact(open);
        if (next.key > costs[next.node]) continue;
        const terrain_arcs arcs = terrain_arcs_of(&ranked->nodes[next.node], FORWARD);
        for (const terrain_arc *arc = arcs.begin; arc < arcs.end; arc++) {
            const double cost = next.key + arc->cost;
            if (cost * IMPROVEMENT >= costs[arc->other]) continue;
            costs[arc->other] = cost;
            previous[arc->other] = next.node;
            if (!frontier_push_exact(open, cost, arc->other)) return false;
        }
    }
    return true;
}

maze_status core_tabulate(maze_workspace *workspace, arena *memory, terrain *ranked) {
    const size_t size = (size_t)ranked->core_count * ranked->core_count;
    ranked->core_costs = arena_allocate(memory, size, sizeof *ranked->core_costs);
    ranked->core_previous = arena_allocate(memory, size, sizeof *ranked->core_previous);
    if (!ranked->core_costs || !ranked->core_previous) return MAZE_NO_MEMORY;
    frontier open = {.memory = &workspace->scratch};
    for (uint32_t from = 0; from < ranked->core_count; from++) {
        MAZE_TRY(workspace_poll_every(workspace, 8, from));
        if (!fill_row(ranked, from, &open)) return MAZE_NO_MEMORY;
    }
    return MAZE_OK;
}

bool core_stack_way(arena *memory, const terrain *ranked, uint32_t from, uint32_t to,
                    trail_stack *trails) {
    const uint16_t *previous = ranked->core_previous + (size_t)from * ranked->core_count;
    for (; to != from; to = previous[to]) {
        const terrain_arc *arc = ranked->nodes[previous[to]].arcs;
        while (arc->other != to) arc++;
        if (!LIST_PUSH(memory, trails, arc->way)) return false;
    }
    return true;
}
