/* The search over configurations. */
#include "solver/fleet/lacam.h"

#include "solver/fleet/pibt.h"

#include <string.h>

enum { REVISITS_PER_RESTART = 1000 };

typedef struct configuration {
    struct configuration *parent, *next_in_bucket;
    uint64_t hash;
    /* The next try fixes the moves of the first `fixed` movers in `order`, to the digits of
     * `combination`. Counting so stands in for the paper's tree of constraints. */
    uint64_t combination;
    uint32_t fixed;
    uint32_t tick;
    mover_id *order; /* by priority */
    uint32_t at[];
} configuration;

typedef struct {
    const instance *fleet;
    arena memory;
    pibt generator;
    LIST_OF(configuration *) open;
    configuration **buckets;
    size_t bucket_count, known_count;
    mover_id *rank; /* the order among equals */
} lacam;

static uint64_t hash_vertices(const uint32_t *at, uint32_t count) {
    uint64_t hash = 0;
    for (uint32_t i = 0; i < count; i++) hash = (hash + at[i]) * 0x9e3779b97f4a7c15;
    return random_next(&(random_source){hash});
}

static void file_configuration(lacam *self, configuration *node) {
    configuration **bucket = &self->buckets[node->hash & (self->bucket_count - 1)];
    node->next_in_bucket = *bucket;
    *bucket = node;
}

static bool grow_buckets(lacam *self) {
    configuration **old = self->buckets;
    const size_t old_count = self->bucket_count;
    self->bucket_count = old_count ? 2 * old_count : 256;
    self->buckets = arena_allocate_zeroed(&self->memory, self->bucket_count, sizeof *old);
    if (!self->buckets) return false;
    for (size_t i = 0; i < old_count; i++) {
        for (configuration *node = old[i], *next; node; node = next) {
            next = node->next_in_bucket;
            file_configuration(self, node);
        }
    }
    return true;
}

/* Whoever has been off its goal for longest comes first. */
static void set_order(const lacam *self, configuration *node) {
    const instance *fleet = self->fleet;
    const mover_id *before = node->parent ? node->parent->order : self->rank;
    uint32_t count = 0;
    for (uint32_t i = 0; i < fleet->count; i++) {
        node->order[count] = before[i];
        count += node->at[before[i]] != fleet->goals[before[i]];
    }
    for (const mover_id *mover = self->rank; count < fleet->count; mover++) {
        node->order[count] = *mover;
        count += node->at[*mover] == fleet->goals[*mover];
    }
}

/* The configuration with those vertices, made now if it is new. NULL when out of memory. */
static configuration *reach(lacam *self, configuration *parent, const uint32_t *at) {
    const uint32_t count = self->fleet->count;
    const uint64_t hash = hash_vertices(at, count);
    if (self->known_count == self->bucket_count && !grow_buckets(self)) return NULL;
    configuration *node = self->buckets[hash & (self->bucket_count - 1)];
    for (; node; node = node->next_in_bucket) {
        if (node->hash != hash || memcmp(node->at, at, count * sizeof *at) != 0) continue;
        if (parent && parent->tick + 1 < node->tick)
            node->parent = parent, node->tick = parent->tick + 1;
        return node;
    }
    node = arena_allocate(&self->memory, 1, sizeof *node + count * (sizeof *at + sizeof(mover_id)));
    if (!node) return NULL;
    *node = (configuration){.parent = parent, .hash = hash, .tick = parent ? parent->tick + 1 : 0};
    node->order = (mover_id *)(node->at + count);
    memcpy(node->at, at, count * sizeof *at);
    set_order(self, node);
    file_configuration(self, node);
    self->known_count++;
    return node;
}

/* Makes the configuration's next try. If it is legal, the generator's `next` is a successor. */
static maze_status try_successor(const maze_workspace *workspace, lacam *self, configuration *node,
                                 bool *is_legal) {
    const edge_lists *out = &self->fleet->map.out;
    pibt_begin(&self->generator, node->at);
    uint64_t digits = node->combination;
    random_source shuffle = {node->hash};
    bool is_last = *is_legal = true;
    for (uint32_t i = 0; i < node->fixed; i++) {
        const mover_id mover = node->order[i];
        const uint32_t at = node->at[mover], exits = edges_count(out, at);
        const uint32_t digit = digits % (exits + 1);
        const uint32_t choice = (digit + random_below(&shuffle, exits + 1)) % (exits + 1);
        digits /= exits + 1;
        is_last &= digit == exits;
        *is_legal = *is_legal && pibt_fix(&self->generator, mover,
                                          choice < exits ? edges_begin(out, at)[choice] : at);
    }
    node->combination = is_last ? 0 : node->combination + 1;
    node->fixed += is_last;
    MAZE_TRY(pibt_choose(workspace, &self->generator, node->order, is_legal));
    pibt_end(&self->generator);
    return MAZE_OK;
}

static maze_status write_plan(lacam *self, const configuration *last, arena *memory,
                              fleet_plan *plan) {
    const instance *fleet = self->fleet;
    uint32_t *ticks = memset(self->generator.next, 0, fleet->count * sizeof *ticks), makespan = 0;
    for (const configuration *node = last->parent; node; node = node->parent) makespan++;
    uint32_t tick = makespan;
    for (const configuration *node = last->parent; node; node = node->parent, tick--)
        for (uint32_t i = 0; i < fleet->count; i++)
            ticks[i] = !ticks[i] && node->at[i] != fleet->goals[i] ? tick : ticks[i];
    plan->total = 0;
    for (uint32_t i = 0; i < fleet->count; i++) plan->total += ticks[i];
    for (uint32_t i = 0; i < fleet->count; i++)
        if (!path_resize(memory, &plan->paths[i], ticks[i] + 1)) return MAZE_NO_MEMORY;
    tick = makespan;
    for (const configuration *node = last; node; node = node->parent, tick--)
        for (uint32_t i = 0; i < fleet->count; i++)
            if (tick <= ticks[i]) plan->paths[i].items[tick] = node->at[i];
    return MAZE_OK;
}

static maze_status search(maze_workspace *workspace, lacam *self, const work_meter *meter,
                          fleet_plan *plan) {
    const instance *fleet = self->fleet;
    pibt *generator = &self->generator;
    MAZE_TRY(pibt_create(&self->memory, fleet, meter->work, generator));
    self->rank = arena_allocate(&self->memory, fleet->count, sizeof *self->rank);
    if (!self->rank) return MAZE_NO_MEMORY;
    for (uint32_t i = 0; i < fleet->count; i++)
        self->rank[i] = fleet->nearest_first[fleet->count - 1 - i];
    configuration *root = reach(self, NULL, fleet->starts);
    if (!root || !LIST_PUSH(&self->memory, &self->open, root)) return MAZE_NO_MEMORY;

    while (self->open.count && generator->work < meter_left(meter)) {
        configuration *node = self->open.items[self->open.count - 1];
        if (!memcmp(node->at, fleet->goals, fleet->count * sizeof *node->at))
            return write_plan(self, node, &workspace->scratch, plan);
        if (node->fixed > fleet->count) {
            self->open.count--;
            continue;
        }
        bool is_legal;
        MAZE_TRY(try_successor(workspace, self, node, &is_legal));
        if (!is_legal) continue;
        const size_t known = self->known_count;
        configuration *next = reach(self, node, generator->next);
        if (!next) return MAZE_NO_MEMORY;
        /* A known configuration is taken up again, and now and then the first, to leave a rut. */
        if (known == self->known_count && !random_below(&generator->random, REVISITS_PER_RESTART))
            next = root;
        if (next != node && next->fixed <= fleet->count &&
            !LIST_PUSH(&self->memory, &self->open, next))
            return MAZE_NO_MEMORY;
    }
    return MAZE_OK;
}

maze_status lacam_search(maze_workspace *workspace, const instance *fleet, work_meter *meter,
                         fleet_plan *plan) {
    lacam self = {.fleet = fleet, .memory = {.allocator = workspace->options.allocator}};
    const maze_status status = search(workspace, &self, meter, plan);
    meter->work += self.generator.work;
    meter->visited += self.known_count * fleet->count;
    arena_free(&self.memory);
    return status;
}
