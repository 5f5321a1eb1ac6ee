/* Sets up cells and ports as a search spreads, and traces its ways back. */
#include "solver/search/territory.h"

#include "solver/kernels/kernels.h"

#include <math.h>

enum { FIRST_REACH = 32, REACH_GROWTH = 3, WINDING_STEPS = 32 };

static const port_visit UNTOUCHED = {.cost = INFINITY};

static maze_status take_ports(search *state) {
    size_t count = 2 * (size_t)state->ground->gates.count;
    state->ports = scratch_take(state->workspace, count, sizeof *state->ports);
    /* A port is listed when it is reached, and before that if it is a goal's. */
    if (!state->ports || !LIST_RESERVE(&state->workspace->scratch, &state->touched_ports, count))
        return MAZE_NO_MEMORY;
    for (size_t port = 0; port < count; port++) state->ports[port] = UNTOUCHED;
    return MAZE_OK;
}

static maze_status take_planes(search *state) {
    maze_workspace *workspace = state->workspace;
    size_t cells = ground_cell_count(state->ground), margin = ground_margin(state->ground);
    if (!state->marks) state->marks = scratch_take(workspace, cells, 1);
    if (!state->moves && state->is_weighted) state->moves = scratch_take(workspace, cells, 1);
    if (!state->marks || (!state->moves && state->is_weighted)) return MAZE_NO_MEMORY;
    if (!state->costs && state->keeps_costs) {
        double *padded = pool_take(state->cost_memory, cells + 2 * margin, sizeof *padded);
        if (!padded) return MAZE_NO_MEMORY;
        state->costs = padded + margin;
    }
    return state->ports || !state->ground->gates.count ? MAZE_OK : take_ports(state);
}

maze_status territory_begin(search *state, direction heading, bool is_weighted, bool keeps_costs) {
    state->heading = heading;
    state->is_weighted = is_weighted;
    state->keeps_costs = keeps_costs;
    state->anchors = state->ready = (box){0};
    state->reach = 0;
    state->queue.count = state->queue_head = state->deferred.count = 0;
    while (state->touched_ports.count)
        state->ports[state->touched_ports.items[--state->touched_ports.count]] = UNTOUCHED;
    return take_planes(state);
}

void territory_anchor(search *state, maze_points points) {
    state->anchors = box_union(state->anchors, box_holding(points));
}

static void mark_gates(search *state, box area) {
    const gate_graph *gates = &state->ground->gates;
    uint32_t first = 0;
    for (uint32_t end = gates->count; first < end;) {
        uint32_t middle = first + (end - first) / 2;
        if (gates->items[middle].at.y < area.top)
            first = middle + 1;
        else
            end = middle;
    }
    for (uint32_t i = first; i < gates->count && gates->items[i].at.y < area.bottom; i++)
        if (box_contains(area, gates->items[i].at))
            state->marks[ground_cell(state->ground, gates->items[i].at)] |= MARK_SIDES;
}

static void set_up(search *state, box area) {
    if (box_is_empty(area)) return;
    const kernels *loops = state->workspace->kernels;
    loops->list_moves(state->ground, state->heading, area,
                      state->is_weighted ? state->moves : state->marks);
    if (!state->is_weighted) mark_gates(state, area);
    if (state->keeps_costs) loops->clear_costs(state->costs, state->ground->open.width, area);
}

static void extend_ready(search *state, box wanted) {
    box had = box_is_empty(state->ready) ? (box){0, wanted.top, 0, wanted.top} : state->ready;
    set_up(state, (box){wanted.left, wanted.top, wanted.right, had.top});
    set_up(state, (box){wanted.left, had.top, had.left, had.bottom});
    set_up(state, (box){had.right, had.top, wanted.right, had.bottom});
    set_up(state, (box){wanted.left, had.bottom, wanted.right, wanted.bottom});
    state->ready = wanted;
}

void search_ready_everywhere(search *state) {
    extend_ready(state, ground_box(state->ground));
    state->reach = INT64_MAX;
}

static void cover_anchors(search *state) {
    const box whole = ground_box(state->ground), inner = state->anchors;
    const int32_t reach = state->reach < MAZE_MAX_SIDE ? (int32_t)state->reach : MAZE_MAX_SIDE;
    box wanted = {greater(inner.left - reach, 0) & ~63, greater(inner.top - reach, 0),
                  lesser((inner.right + reach + 63) & ~63, whole.right),
                  lesser(inner.bottom + reach, whole.bottom)};
    wanted = box_union(state->ready, wanted);
    size_t area = (size_t)(wanted.right - wanted.left) * (wanted.bottom - wanted.top);
    if (area > ground_cell_count(state->ground) / 2)
        search_ready_everywhere(state);
    else
        extend_ready(state, wanted);
}

void territory_widen(search *state, int64_t reach) {
    if (reach <= state->reach) return;
    int64_t grown = state->reach ? REACH_GROWTH * state->reach : FIRST_REACH;
    state->reach = reach > grown ? reach : grown;
    cover_anchors(state);
}

port_visit *territory_touch_port(search *state, uint32_t port) {
    port_visit *visit = &state->ports[port];
    if (visit->cost == INFINITY && !visit->ends_walk)
        state->touched_ports.items[state->touched_ports.count++] = port;
    return visit;
}

void territory_enter_port(search *state, uint32_t port) {
    maze_point at = port_gate(&state->ground->gates, port)->at;
    if (state->reach == INT64_MAX || box_contains(state->anchors, at)) return;
    territory_anchor(state, (maze_points){&at, 1});
    cover_anchors(state);
}

void territory_list_steps(search *state, const uint64_t deltas[STRAIGHT_COUNT]) {
    uint64_t(*table)[STRAIGHT_COUNT] = state->step_table;
    for (unsigned lane = 0; lane < STRAIGHT_COUNT; lane++) table[0][lane] = 0;
#pragma GCC unroll 15
    for (unsigned ways = 1; ways < 16; ways++) {
        unsigned way = __builtin_ctz(ways);
        table[ways][0] = deltas[way] + way_opposite(way);
        for (unsigned lane = 1; lane < STRAIGHT_COUNT; lane++)
            table[ways][lane] = table[ways & (ways - 1)][lane - 1];
    }
}

/* Walks back over plain cells into `points`, up to a root, a gate or `room` cells. */
static size_t trace_steps(const search *state, direction heading, uint32_t *via, maze_point *at,
                          maze_point *restrict points, size_t room) {
    const maze_ground *ground = state->ground;
    const gate_graph gates = ground->gates;
    const uint8_t *marks = state->marks;
    ptrdiff_t offsets[WAY_COUNT], cell = ground_cell(ground, *at);
    for (unsigned way = 0; way < WAY_COUNT; way++) offsets[way] = ground_offset(ground, way);
    maze_point here = *at;
    size_t count = 0, mark = *via, is_gate = false;
    while (!is_gate && !(mark & MARK_ROOT) && count < room) {
        /* Each step waits for its mark, but a straight stretch can run ahead of them. */
        const size_t straight = mark, way = mark & MARK_WAY;
        do {
            points[count++] = here = point_step(here, way);
            is_gate = gates_have(&gates, cell += offsets[way]);
        } while (!is_gate && (mark = marks[cell]) == straight && count < room);
        for (size_t stop = count + WINDING_STEPS < room ? count + WINDING_STEPS : room;
             !is_gate && !(mark & MARK_ROOT) && count < stop;) {
            points[count++] = here = point_step(here, mark & MARK_WAY);
            is_gate = gates_have(&gates, cell += offsets[mark & MARK_WAY]);
            if (!is_gate) mark = marks[cell];
        }
    }
    if (is_gate) mark = state->ports[departure_port(&gates, cell, heading)].via;
    *via = mark;
    *at = here;
    return count;
}

maze_status territory_trace(const search *state, direction heading, uint32_t via, maze_point *at,
                            trail *path) {
    enum { STRETCH = 256 };
    const gate_graph *gates = &state->ground->gates;
    pool *memory = &state->workspace->scratch;
    while (via >= VIA_LINK || !(via & MARK_ROOT)) {
        if (via >= VIA_LINK) {
            const port_link *link = &gates->links[heading][via - VIA_LINK];
            *at = port_gate(gates, link->from)->at;
            via = state->ports[link->from].via;
            if (path && link->is_jump && !trail_extend(memory, path, *at, true))
                return MAZE_NO_MEMORY;
        } else if (path) {
            if (!LIST_RESERVE(memory, &path->points, 1)) return MAZE_NO_MEMORY;
            path->points.count +=
                trace_steps(state, heading, &via, at, path->points.items + path->points.count,
                            path->points.capacity - path->points.count);
        } else {
            maze_point unwanted[STRETCH];
            trace_steps(state, heading, &via, at, unwanted, STRETCH);
        }
    }
    return MAZE_OK;
}

maze_status territory_path_to(const search *state, maze_point at, uint32_t via, trail *path) {
    if (!path) return MAZE_OK;
    if (!trail_begin(&state->workspace->scratch, path, at)) return MAZE_NO_MEMORY;
    MAZE_TRY(territory_trace(state, FORWARD, via, &at, path));
    trail_reverse(path);
    return MAZE_OK;
}
