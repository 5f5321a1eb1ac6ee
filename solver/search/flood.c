/* Drives the flood kernel: its roots, its gates, and the meeting of its two sides. */
#include "solver/search/flood.h"

#include "solver/kernels/kernels.h"
#include "solver/search/territory.h"

#include <math.h>
#include <string.h>

enum { ENTRIES_PER_CALL = 1024, ENTRIES_PER_POLL = 8192 };

/* Both sides share the queue. Within a level the start's entries come first, so the first
 * meeting is on a shortest way. */
typedef struct {
    search *state;
    bool goal_side_spreads; /* otherwise the goals only wait to be found */
    maze_points targets;    /* those whose cost is still unknown */
    bool has_targets;

    bool has_met;
    uint64_t length;
    maze_point meeting;
    uint32_t start_via, goal_via;
} flood;

static direction heading_of(const flood *run, uint8_t side) {
    return side == MARK_FROM_GOAL ? BACKWARD : run->state->heading;
}

static bool spreads(const flood *run, uint8_t side) {
    return side == MARK_FROM_START || run->goal_side_spreads;
}

static void meet(flood *run, maze_point at, uint64_t length, uint8_t side, uint32_t own_via,
                 uint32_t other_via) {
    if (run->has_met) return;
    run->has_met = true;
    run->length = length;
    run->meeting = at;
    run->start_via = side == MARK_FROM_START ? own_via : other_via;
    run->goal_via = side == MARK_FROM_START ? other_via : own_via;
}

static maze_status queue_steps(search *state, uint32_t cell, unsigned ways, uint8_t mark,
                               uint64_t level) {
    if (!LIST_RESERVE(&state->workspace->scratch, &state->queue, STRAIGHT_COUNT))
        return MAZE_NO_MEMORY;
    uint64_t entry = level << FLOOD_LEVEL_SHIFT | (uint64_t)cell << FLOOD_CELL_SHIFT | mark;
    for (int lane = 0; lane < __builtin_popcount(ways); lane++)
        state->queue.items[state->queue.count++] = entry + state->step_table[ways][lane];
    return MAZE_OK;
}

/* Records the port unless a side has it already. Ports count in levels until the flood ends. */
static void reach_port(flood *run, uint32_t port, uint32_t via, uint8_t side, uint64_t level) {
    search *state = run->state;
    const port_visit *before = &state->ports[port];
    if (!before->side) {
        *territory_touch_port(state, port) = (port_visit){(double)level, via, side, false};
        state->visited++;
    } else if (before->side != side) {
        meet(run, port_gate(&state->ground->gates, port)->at, level + (uint64_t)before->cost, side,
             via, before->via);
    }
}

/* Goes on from the ports touched since `first`: links at once, since they cost nothing. */
static maze_status leave_ports(flood *run, size_t first, uint8_t side, uint64_t level) {
    search *state = run->state;
    const maze_ground *ground = state->ground;
    const gate_graph *gates = &ground->gates;
    const direction heading = heading_of(run, side);
    for (size_t next = first; next < state->touched_ports.count && !run->has_met; next++) {
        uint32_t port = state->touched_ports.items[next];
        if (state->ports[port].side != side) continue;
        for (uint32_t i = gates->first_link[heading][port];
             i < gates->first_link[heading][port + 1]; i++) {
            uint32_t to = gates->links[heading][i].to;
            if (ground_is_open(ground, port_gate(gates, to)->at))
                reach_port(run, to, VIA_LINK + i, side, level);
        }
        if (!port_is_departure(port, heading)) continue;
        territory_enter_port(state, port);
        uint32_t cell = ground_cell(ground, port_gate(gates, port)->at);
        MAZE_TRY(queue_steps(state, cell, state->marks[cell] & STRAIGHT_WAYS, side | MARK_OFF_GATE,
                             level));
    }
    return MAZE_OK;
}

static maze_status plant_root(flood *run, maze_point at, uint8_t side) {
    search *state = run->state;
    const gate_graph *gates = &state->ground->gates;
    const uint32_t cell = ground_cell(state->ground, at);
    const uint8_t mark = state->marks[cell];
    if (!ground_is_open(state->ground, at)) return MAZE_OK;
    if (!gates_have(gates, cell)) {
        if (mark & MARK_SIDES) return MAZE_OK;
        state->marks[cell] = side | MARK_ROOT;
        state->visited++;
        if (state->keeps_costs) state->costs[cell] = 0;
        return spreads(run, side) ? queue_steps(state, cell, mark, side, 0) : MAZE_OK;
    }
    /* A walk starts at one port, but touching either ends it. */
    reach_port(run, resting_port(gates, cell), MARK_ROOT, side, 0);
    if (heading_of(run, side) == BACKWARD)
        reach_port(run, resting_port(gates, cell) ^ 1, MARK_ROOT, side, 0);
    return MAZE_OK;
}

static maze_status plant_roots(flood *run, maze_points roots, uint8_t side) {
    for (size_t i = 0; i < roots.count; i++) MAZE_TRY(plant_root(run, roots.items[i], side));
    return MAZE_OK;
}

static void reverse_entries(uint64_t *entries, size_t count) {
    for (size_t i = 0; i < count / 2; i++) {
        uint64_t first = entries[i];
        entries[i] = entries[count - 1 - i];
        entries[count - 1 - i] = first;
    }
}

/* The goals are planted first, so that the start's links stop at the first one they touch. */
static maze_status begin(flood *run, maze_points starts, maze_points goals) {
    search *state = run->state;
    uint64_t deltas[STRAIGHT_COUNT];
    for (unsigned way = 0; way < STRAIGHT_COUNT; way++)
        deltas[way] = (1ULL << FLOOD_LEVEL_SHIFT) +
                      ((uint64_t)ground_offset(state->ground, way) << FLOOD_CELL_SHIFT);
    territory_list_steps(state, deltas);
    territory_anchor(state, starts);
    territory_anchor(state, goals);
    territory_widen(state, 1);

    MAZE_TRY(plant_roots(run, goals, MARK_FROM_GOAL));
    if (run->goal_side_spreads) MAZE_TRY(leave_ports(run, 0, MARK_FROM_GOAL, 0));
    size_t goal_ports = state->touched_ports.count;
    MAZE_TRY(plant_roots(run, starts, MARK_FROM_START));
    MAZE_TRY(leave_ports(run, goal_ports, MARK_FROM_START, 0));
    reverse_entries(state->queue.items, state->queue.count);
    return MAZE_OK;
}

/* The kernel stopped at this entry, which steps onto a gate or onto the other side. */
static maze_status take_rare_step(flood *run, uint64_t entry) {
    search *state = run->state;
    const uint32_t cell = flood_cell(entry);
    const uint8_t side = entry & MARK_SIDES, mark = state->marks[cell];
    const uint64_t level = entry >> FLOOD_LEVEL_SHIFT;
    if ((mark & MARK_SIDES) != MARK_SIDES) {
        /* The other side got here on its latest turn, or the two would have met before. */
        uint64_t other_level = side == MARK_FROM_GOAL   ? level
                               : run->goal_side_spreads ? level - 1
                                                        : 0;
        meet(run, ground_point(state->ground, cell), level + other_level, side, (uint8_t)entry,
             mark);
        return MAZE_OK;
    }
    size_t first = state->touched_ports.count;
    reach_port(run, arrival_port(&state->ground->gates, cell, heading_of(run, side)),
               (uint8_t)entry, side, level);
    return leave_ports(run, first, side, level);
}

static bool a_side_has_ended(const search *state) {
    uint64_t sides = 0;
    for (size_t i = 0; i < state->queue.count; i++) sides |= state->queue.items[i];
    return (sides & MARK_SIDES) != MARK_SIDES;
}

static bool knows_targets(flood *run) {
    maze_points *targets = &run->targets;
    while (targets->count && search_cost(run->state, targets->items[targets->count - 1]) < INFINITY)
        targets->count--;
    return run->has_targets && !targets->count;
}

/* Runs until the sides meet, the targets are known, or nothing up to `last_level` is left. */
static maze_status spread(flood *run, uint64_t last_level) {
    search *state = run->state;
    const size_t cells = ground_cell_count(state->ground);
    const size_t budget = cells < ENTRIES_PER_CALL ? cells : ENTRIES_PER_CALL;
    const bool met_before = run->has_met;
    for (size_t unpolled = 0;
         run->has_met == met_before && state->queue_head < state->queue.count;) {
        size_t head = state->queue_head, waiting = state->queue.count - head;
        const uint64_t entry = state->queue.items[head], level = entry >> FLOOD_LEVEL_SHIFT;
        if (level > last_level) break;
        territory_widen(state, (int64_t)level);
        if (state->marks[flood_cell(entry)] & ~entry & MARK_SIDES) {
            state->queue_head++;
            MAZE_TRY(take_rare_step(run, entry));
            continue;
        }
        if (head >= 2 * waiting + budget / 2) {
            memmove(state->queue.items, state->queue.items + head, waiting * sizeof entry);
            state->queue.count = waiting;
            state->queue_head = head = 0;
            if (run->goal_side_spreads && a_side_has_ended(state)) break;
            if (knows_targets(run)) break;
        }
        if (!LIST_RESERVE(&state->workspace->scratch, &state->queue, 3 * budget + STRAIGHT_COUNT))
            return MAZE_NO_MEMORY;
        state->workspace->kernels->flood(
            state, budget,
            last_level < (uint64_t)state->reach ? last_level : (uint64_t)state->reach);
        if ((unpolled += state->queue_head - head) < ENTRIES_PER_POLL) continue;
        unpolled = 0;
        MAZE_TRY(workspace_poll(state->workspace));
    }
    return MAZE_OK;
}

static maze_status report(const flood *run, maze_points goals, trail *path, search_result *result) {
    const search *state = run->state;
    *result = (search_result){INFINITY, goals.items[0]};
    if (!run->has_met) return MAZE_OK;
    result->distance = (double)run->length * state->ground->cheapest;
    if (!path && goals.count == 1) return MAZE_OK;
    if (path) {
        trail_clear(path);
        size_t most = run->length + state->touched_ports.count + 1;
        if (!LIST_RESERVE(&state->workspace->scratch, &path->points, most)) return MAZE_NO_MEMORY;
    }
    MAZE_TRY(territory_path_to(state, run->meeting, run->start_via, path));
    result->goal = run->meeting;
    return territory_trace(state, BACKWARD, run->goal_via, &result->goal, path);
}

static maze_status run_to_meeting(flood *run, maze_point start, maze_points goals) {
    MAZE_TRY(territory_begin(run->state, FORWARD, false, false));
    MAZE_TRY(begin(run, (maze_points){&start, 1}, goals));
    return run->has_met ? MAZE_OK : spread(run, FLOOD_LAST_LEVEL);
}

maze_status flood_route(search *state, maze_point start, maze_points goals, trail *path,
                        search_result *result) {
    /* One plane of moves serves both sides only where every step can be taken back. */
    flood run = {state, .goal_side_spreads = !ground_has_headings(state->ground)};
    MAZE_TRY(run_to_meeting(&run, start, goals));
    return report(&run, goals, path, result);
}

maze_status flood_circle(search *state, maze_point start, maze_point goal, trail *path,
                         search_result *result) {
    flood run = {.state = state};
    MAZE_TRY(run_to_meeting(&run, start, (maze_points){&goal, 1}));
    if (run.has_met) MAZE_TRY(spread(&run, run.length));
    return report(&run, (maze_points){&goal, 1}, path, result);
}

maze_status flood_sweep(search *state, sweep query) {
    flood run = {state, .targets = query.targets, .has_targets = query.targets.count > 0};
    const double step = state->ground->cheapest, levels = query.limit / step;
    MAZE_TRY(territory_begin(state, query.heading, false, true));
    MAZE_TRY(begin(&run, query.roots, (maze_points){0}));
    MAZE_TRY(spread(&run, levels < FLOOD_LAST_LEVEL ? (uint64_t)levels : FLOOD_LAST_LEVEL));
    for (size_t i = 0; i < state->touched_ports.count; i++)
        state->ports[state->touched_ports.items[i]].cost *= step;
    return MAZE_OK;
}
