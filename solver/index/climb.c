/* Sweeps upwards through the hierarchy in the order of its nodes. */
#include "solver/index/climb.h"

static size_t words_for(size_t bits) {
    return bits / 64 + 1;
}

static unsigned top_bit(uint64_t word) {
    return 63 - __builtin_clzll(word);
}

bool climb_create(maze_workspace *workspace, const hierarchy *graph, climb *created) {
    size_t words = words_for(graph->map.count);
    *created = (climb){
        .graph = graph,
        .memory = &workspace->scratch,
        .reached = scratch_take_zeroed(workspace, words, sizeof(uint64_t)),
        .busy_words = scratch_take_zeroed(workspace, words_for(words), sizeof(uint64_t)),
        .arrivals = scratch_take(workspace, graph->map.count, sizeof(arrival)),
    };
    return created->reached && created->busy_words && created->arrivals;
}

static void forget(climb *self, node_list *nodes) {
    for (size_t i = 0; i < nodes->count; i++) self->reached[nodes->items[i] / 64] = 0;
    nodes->count = 0;
}

static inline void arrive(const climb *self, uint32_t node, arrival offered) {
    if (climb_has_reached(self, node) && self->arrivals[node].length <= offered.length) return;
    self->arrivals[node] = offered;
    self->reached[node / 64] |= 1ULL << node % 64;
    self->busy_words[node / 64 / 64] |= 1ULL << node / 64 % 64;
}

bool climb_enter(climb *self, view_scan *scan) {
    const subgoals *map = &self->graph->map;
    if (bitmap_get(&map->plain, self->from.origin))
        return scan(map, &self->from, self->memory, &self->entries);
    self->entries.count = 0;
    return LIST_PUSH(self->memory, &self->entries, self->from.origin);
}

static void arrive_at_entries(const climb *self) {
    const subgoals *map = &self->graph->map;
    for (size_t i = 0; i < self->entries.count; i++) {
        maze_point cell = self->entries.items[i];
        exact_length length = length_between(self->from.origin, cell, subgoals_have_diagonals(map));
        arrive(self, self->graph->node_of[subgoals_number(map, cell)],
               (arrival){length, FROM_ORIGIN, STRAIGHT_COURSE});
    }
}

/* No shortest way climbs through a node that is as near by coming down from above it. */
static bool is_stalled(const climb *self, uint32_t node) {
    exact_length so_far = self->arrivals[node].length;
    arc_range ups = arcs_of(self->graph, node);
    for (const arc *up = ups.begin; up < ups.end; up++)
        if (climb_has_reached(self, up->to) && self->arrivals[up->to].length + up->length <= so_far)
            return true;
    return false;
}

static bool settle(climb *self, uint32_t node) {
    if (node < self->graph->core_count) return LIST_PUSH(self->memory, &self->gates, node);
    if (is_stalled(self, node)) return LIST_PUSH(self->memory, &self->stalled, node);
    exact_length so_far = self->arrivals[node].length;
    arc_range ups = arcs_of(self->graph, node);
    for (const arc *up = ups.begin; up < ups.end; up++)
        arrive(self, up->to, (arrival){so_far + up->length, node, up->path});
    return LIST_PUSH(self->memory, &self->below, node);
}

static bool settle_word(climb *self, size_t word) {
    for (uint64_t left = self->reached[word]; left;) {
        unsigned bit = top_bit(left);
        if (!settle(self, word * 64 + bit)) return false;
        left = self->reached[word] & ((1ULL << bit) - 1);
    }
    return true;
}

bool climb_run(climb *self) {
    forget(self, &self->below);
    forget(self, &self->gates);
    forget(self, &self->stalled);
    arrive_at_entries(self);
    for (size_t group = words_for(words_for(self->graph->map.count)); group--;) {
        while (self->busy_words[group]) {
            unsigned bit = top_bit(self->busy_words[group]);
            if (!settle_word(self, group * 64 + bit)) return false;
            self->busy_words[group] &= ~(1ULL << bit);
        }
    }
    return true;
}

void climb_gather_hubs(const climb *self, hub_table *hubs) {
    hub_table_clear(hubs);
    for (size_t i = 0; i < self->gates.count; i++) {
        uint32_t gate = self->gates.items[i];
        exact_length so_far = self->arrivals[gate].length;
        /* A gate that is as near through an earlier one has nothing to add. */
        if (so_far < hubs->lengths[gate]) hub_table_merge(hubs, self->graph->labels[gate], so_far);
    }
}
