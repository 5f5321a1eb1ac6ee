/* Searches upwards through the hierarchy in the order of its nodes. */
#include "solver/index/upward_search.h"

static size_t words_for(size_t bits) {
    return bits / 64 + 1;
}

static unsigned top_bit(uint64_t word) {
    return 63 - __builtin_clzll(word);
}

bool upward_create(maze_workspace *workspace, const hierarchy *graph, upward_search *created) {
    size_t words = words_for(graph->map.count);
    *created = (upward_search){
        .graph = graph,
        .memory = &workspace->scratch,
        .reached = scratch_take_zeroed(workspace, words, sizeof(uint64_t)),
        .busy_words = scratch_take_zeroed(workspace, words_for(words), sizeof(uint64_t)),
        .nodes = scratch_take(workspace, graph->map.count, sizeof(search_node)),
    };
    return created->reached && created->busy_words && created->nodes;
}

static void forget(upward_search *self, node_list *list) {
    for (size_t i = 0; i < list->count; i++) self->reached[list->items[i] / 64] = 0;
    list->count = 0;
}

static inline void relax(const upward_search *self, uint32_t node, search_node offered) {
    if (upward_has_reached(self, node) && self->nodes[node].length <= offered.length) return;
    self->nodes[node] = offered;
    self->reached[node / 64] |= 1ULL << node % 64;
    self->busy_words[node / 64 / 64] |= 1ULL << node / 64 % 64;
}

bool upward_seed(upward_search *self, reach_scan *scan) {
    const subgoals *map = &self->graph->map;
    if (bitmap_get(&map->non_subgoals, self->from.origin))
        return scan(map, &self->from, self->memory, &self->seeds);
    self->seeds.count = 0;
    return LIST_PUSH(self->memory, &self->seeds, self->from.origin);
}

static void relax_seeds(const upward_search *self) {
    const subgoals *map = &self->graph->map;
    for (size_t i = 0; i < self->seeds.count; i++) {
        maze_point cell = self->seeds.items[i];
        exact_length length = length_between(self->from.origin, cell, subgoals_have_diagonals(map));
        relax(self, self->graph->node_of[subgoals_number(map, cell)],
              (search_node){length, FROM_ORIGIN, ONE_LEG});
    }
}

/* No shortest way goes up through a node that is as near by coming down from above it. */
static bool is_stalled(const upward_search *self, uint32_t node) {
    exact_length so_far = self->nodes[node].length;
    arc_range ups = arcs_of(self->graph, node);
    for (const arc *up = ups.begin; up < ups.end; up++)
        if (upward_has_reached(self, up->to) && self->nodes[up->to].length + up->length <= so_far)
            return true;
    return false;
}

/* Its label is read soon, and all of them may as well be on their way at once. */
static bool note_access(upward_search *self, uint32_t node) {
    const hub_label own = self->graph->labels[node];
    for (const label_entry *entry = own.begin; entry < own.end; entry += 64 / sizeof *entry)
        __builtin_prefetch(entry);
    return LIST_PUSH(self->memory, &self->access, node);
}

static bool settle(upward_search *self, uint32_t node) {
    if (node < self->graph->core_count) return note_access(self, node);
    if (is_stalled(self, node)) return LIST_PUSH(self->memory, &self->stalled, node);
    exact_length so_far = self->nodes[node].length;
    arc_range ups = arcs_of(self->graph, node);
    for (const arc *up = ups.begin; up < ups.end; up++)
        relax(self, up->to, (search_node){so_far + up->length, node, up->path});
    return LIST_PUSH(self->memory, &self->below, node);
}

static bool settle_word(upward_search *self, size_t word) {
    for (uint64_t left = self->reached[word]; left;) {
        unsigned bit = top_bit(left);
        if (!settle(self, word * 64 + bit)) return false;
        left = self->reached[word] & ((1ULL << bit) - 1);
    }
    return true;
}

bool upward_run(upward_search *self) {
    forget(self, &self->below);
    forget(self, &self->access);
    forget(self, &self->stalled);
    relax_seeds(self);
    for (size_t group = words_for(words_for(self->graph->map.count)); group--;) {
        while (self->busy_words[group]) {
            unsigned bit = top_bit(self->busy_words[group]);
            if (!settle_word(self, group * 64 + bit)) return false;
            self->busy_words[group] &= ~(1ULL << bit);
        }
    }
    return true;
}

void upward_gather_hubs(const upward_search *self, hub_table *hubs) {
    hub_table_clear(hubs);
    for (size_t i = 0; i < self->access.count; i++) {
        uint32_t node = self->access.items[i];
        exact_length so_far = self->nodes[node].length;
        /* An access node that is as near through an earlier one has nothing to add. */
        if (so_far < hubs->lengths[node]) hub_table_merge(hubs, self->graph->labels[node], so_far);
    }
}
