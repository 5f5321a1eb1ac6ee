/* Dijkstra's algorithm on the arcs that lead up, stalled where a way down is as cheap. */
#include "solver/terrain/climb.h"

#include "solver/grid/graph.h"

maze_status climb_begin(climb *self) {
    self->open.memory = &self->workspace->scratch;
    self->open.heap.count = self->below.count = self->in_core.count = 0;
    visits_clear(&self->visits);
    return visits_reserve(self->open.memory, &self->visits, 1) ? MAZE_OK : MAZE_NO_MEMORY;
}

static inline bool reach(climb *self, node_visit visit) {
    node_visit *slot = visits_find(&self->visits, visit.node);
    if (visit.cost * IMPROVEMENT >= slot->cost) return true;
    visits_put(&self->visits, slot, visit);
    if (visit.node < self->ranked->core_count) return true;
    __builtin_prefetch(&self->ranked->nodes[visit.node]);
    return frontier_push_exact(&self->open, visit.cost, visit.node);
}

maze_status climb_plant(climb *self, maze_point at) {
    const terrain *ranked = self->ranked;
    if (!ground_is_open(ranked->ground, at)) return MAZE_OK;
    uint32_t nodes[2];
    for (size_t n = graph_roots(ranked->ground, at, self->sense, nodes); n-- > 0;)
        if (!visits_reserve(self->open.memory, &self->visits, 1) ||
            !reach(self, (node_visit){0, ranked->rank_of[nodes[n]], NO_VISIT}))
            return MAZE_NO_MEMORY;
    return MAZE_OK;
}

/* Ties stall too, which on even ground spares half of the nodes: of equally cheap ways, the one
 * over the highest node is enough. */
static bool is_stalled(climb *self, keyed_node next) {
    const terrain_arcs down =
        terrain_arcs_of(&self->ranked->nodes[next.node], reversed(self->sense));
    const double beaten = next.key * IMPROVEMENT;
    for (const terrain_arc *arc = down.begin; arc < down.end; arc++)
        if (visits_find(&self->visits, arc->other)->cost + arc->cost <= beaten) return true;
    return false;
}

maze_status climb_step(climb *self) {
    arena *memory = self->open.memory;
    const keyed_node next = frontier_pop_exact(&self->open);
    if (self->open.heap.count)
        __builtin_prefetch(self->ranked->nodes[self->open.heap.items[0].node].arcs);
    if (next.key > visits_find(&self->visits, next.node)->cost) return MAZE_OK;
    if (is_stalled(self, next)) return MAZE_OK;
    const terrain_arcs up = terrain_arcs_of(&self->ranked->nodes[next.node], self->sense);
    if (!LIST_PUSH(memory, &self->below, next) ||
        !visits_reserve(memory, &self->visits, up.end - up.begin))
        return MAZE_NO_MEMORY;
    for (const terrain_arc *arc = up.begin; arc < up.end; arc++)
        if (!reach(self, (node_visit){next.key + arc->cost, arc->other, next.node}))
            return MAZE_NO_MEMORY;
    return workspace_poll_every(self->workspace, POLL_NODES, self->below.count);
}

maze_status climb_finish(climb *self, double limit) {
    while (climb_floor(self) < limit) MAZE_TRY(climb_step(self));
    const visit_table *visits = &self->visits;
    keyed_list *found = &self->in_core;
    if (!LIST_RESERVE(self->open.memory, found, visits->taken.count)) return MAZE_NO_MEMORY;
    for (size_t i = 0; i < visits->taken.count; i++) {
        const node_visit visit = visits->slots[visits->taken.items[i]];
        found->items[found->count] = (keyed_node){visit.cost, visit.node};
        found->count += (visit.node < self->ranked->core_count) & (visit.cost < limit);
    }
    return MAZE_OK;
}

bool climb_stack_way(const climb *self, uint32_t *node, trail_stack *trails) {
    for (uint32_t lower; (lower = visits_find(&self->visits, *node)->link) != NO_VISIT;
         *node = lower) {
        const terrain_node *own = &self->ranked->nodes[lower];
        const terrain_arc *arc = terrain_arcs_of(own, self->sense).begin;
        while (arc->other != *node) arc++;
        const bool leads_away = self->sense == BACKWARD && arc < own->arcs + own->out_count;
        if (!LIST_PUSH(self->open.memory, trails, leads_away ? trail_reversed(arc->way) : arc->way))
            return false;
    }
    return true;
}
