/* Picks the kernel for each search. */
#include "solver/search/search.h"

#include "solver/search/beeline.h"
#include "solver/search/flood.h"
#include "solver/search/weighted.h"

#include <math.h>

void search_init(search *state, maze_workspace *workspace, const maze_ground *ground) {
    *state = (search){workspace, ground, .cost_memory = &workspace->scratch};
}

maze_status search_route(search *state, maze_point start, maze_points goals, trail *path,
                         search_result *result) {
    for (size_t i = 0; i < goals.count; i++) {
        if (!point_equal(start, goals.items[i])) continue;
        state->visited++;
        *result = (search_result){0, start};
        if (!path) return MAZE_OK;
        trail_clear(path);
        return trail_extend(&state->workspace->scratch, path, start, false) ? MAZE_OK
                                                                            : MAZE_NO_MEMORY;
    }
    if (!flood_applies(state->ground))
        return weighted_route(state, start, goals, false, path, result);
    if (goals.count == 1 && !state->ground->gates.count) {
        bool finished;
        MAZE_TRY(beeline_route(state, start, goals.items[0], path, result, &finished));
        if (finished) return MAZE_OK;
    }
    return flood_route(state, start, goals, path, result);
}

maze_status search_sweep(search *state, sweep query) {
    return flood_applies(state->ground) ? flood_sweep(state, query) : weighted_sweep(state, query);
}

double search_cost(const search *state, maze_point at) {
    const gate_graph *gates = &state->ground->gates;
    const uint32_t cell = ground_cell(state->ground, at);
    if (!gates_have(gates, cell))
        return box_contains(state->ready, at) ? state->costs[cell] : INFINITY;
    const uint32_t resting = resting_port(gates, cell);
    const double cost = state->ports[resting].cost, passing = state->ports[resting ^ 1].cost;
    return state->heading == FORWARD && passing < cost ? passing : cost;
}
