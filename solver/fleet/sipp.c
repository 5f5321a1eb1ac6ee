/* A* over pages of ticks. */
#include "solver/fleet/sipp.h"

#define NO_ENTRY UINT32_MAX

enum { SPARE_ENTRIES = 1 << 19 }; /* bounds the memory of a search that is in vain */

/* The ticks of the span that come before `end`. */
static uint64_t ticks_before(uint32_t span, int64_t end) {
    const int64_t count = end - (int64_t)span * PAGE_TICKS;
    return count <= 0 ? 0 : count >= PAGE_TICKS ? ~0ULL : (1ULL << count) - 1;
}

static bool enqueue(sipp *self, sipp_entry entry, uint32_t tick) {
    arena *memory = self->table->memory;
    const uint32_t estimate = tick + entry.distance;
    const uint32_t bucket = estimate > self->earliest ? estimate - self->earliest : 0;
    while (self->buckets.count <= bucket)
        if (!LIST_PUSH(memory, &self->buckets, NO_ENTRY)) return false;
    entry.below = self->buckets.items[bucket];
    self->buckets.items[bucket] = self->entries.count;
    return LIST_PUSH(memory, &self->entries, entry);
}

/* NULL when out of memory. */
static inline page *labelled_page(sipp *self, uint32_t vertex, uint32_t span) {
    sheet *found = timetable_sheet(self->table, vertex, span);
    if (!found) return NULL;
    if (found->search != self->number) {
        found->search = self->number;
        for (int i = 0; i < SHEET_PAGES; i++)
            found->pages[i].reached = found->pages[i].unexpanded = 0;
    }
    return &found->pages[vertex % SHEET_PAGES];
}

/* Arrives on the vertex at any of the span's `ticks`, and waits there for as long as that is safe.
 * `from` is the page left, where a swap is still to be ruled out. False when out of memory. */
SPECIALIZED bool arrive(sipp *self, const page *from, uint32_t vertex, uint32_t span,
                        uint64_t ticks, uint32_t distance) {
    const int64_t too_late = (int64_t)self->deadline + 1 - distance;
    const uint32_t parked = self->ignores_parked ? NEVER : self->table->parked_from[vertex];
    uint64_t safe = ticks_before(span, too_late < parked ? too_late : parked);
    if (!(ticks & safe)) return true;
    page *to = labelled_page(self, vertex, span);
    if (!to) return false;
    const uint64_t reached = to->reached, unexpanded = to->unexpanded;
    safe &= ~to->taken & ~reached;
    ticks &= safe;
    for (uint64_t met = from ? ticks & from->taken & to->taken << 1 : 0; met; met &= met - 1) {
        const unsigned tick = __builtin_ctzll(met);
        ticks &= ~((uint64_t)(from->takers[tick] == to->takers[tick - 1]) << tick);
    }
    if (!ticks) return true;
    ticks |= ((safe + ticks) ^ safe) & safe; /* the carry runs to the end of each interval */
    to->reached = reached | ticks;
    to->unexpanded = unexpanded | ticks;
    const uint64_t for_good =
        vertex == self->goal ? ticks & ~ticks_before(span, self->earliest) : 0;
    if (for_good) {
        self->arrival = span * PAGE_TICKS + __builtin_ctzll(for_good);
        self->deadline = self->arrival - (self->arrival > 0);
    }
    if (unexpanded & (ticks ^ (ticks - 1))) return true; /* it is queued for an earlier tick */
    return enqueue(self, (sipp_entry){to, vertex, span, distance, 0},
                   span * PAGE_TICKS + __builtin_ctzll(ticks));
}

static bool expand(sipp *self, const distance_table *distances, sipp_entry entry) {
    page *from = entry.at;
    const edge_lists *out = &self->table->fleet->map.out;
    const uint32_t vertex = entry.vertex, span = entry.span, distance = entry.distance;
    const uint32_t last = (span + 1) * PAGE_TICKS - 1;
    const uint32_t *exits = edges_begin(out, vertex), count = edges_count(out, vertex);
    const uint32_t code = distance_code(distances, vertex);
    const uint64_t ticks = from->unexpanded;
    const bool turns_page = ticks >> (PAGE_TICKS - 1);
    from->unexpanded = 0;
    if (turns_page && !arrive(self, NULL, vertex, span + 1, 1, distance)) return false;
    /* While there is time to spare, all moves share a bucket. Its last entry is the first taken, so
     * the moves towards the goal then get a second pass. */
    const bool is_slack = span * PAGE_TICKS + __builtin_ctzll(ticks) + distance < self->earliest;
    const uint32_t first = random_below(&self->random, count);
    for (int pass = !is_slack; pass < 2; pass++) {
        for (uint32_t i = 0, edge = first; i < count; i++, edge = edge + 1 < count ? edge + 1 : 0) {
            const uint32_t to = exits[edge];
            const int32_t rise = distance_rise_from(distances, code, to);
            if (is_slack && pass != (rise < 0)) continue;
            if (rise == DEAD_END) continue;
            if (turns_page && last + distance + rise < self->deadline &&
                timetable_oncoming(self->table, vertex, to, last) == NOBODY &&
                !arrive(self, NULL, to, span + 1, 1, distance + rise))
                return false;
            if (!arrive(self, from, to, span, ticks << 1, distance + rise)) return false;
        }
    }
    self->work += WORK_OF_EXPANSION * (1 + count / 8);
    return true;
}

static bool was_reached(const sipp *self, uint32_t vertex, uint32_t tick) {
    const sheet *found =
        *timetable_slot(self->table, sheet_key(self->table, vertex, tick / PAGE_TICKS));
    return found && found->search == self->number &&
           found->pages[vertex % SHEET_PAGES].reached >> tick % PAGE_TICKS & 1;
}

/* Where the mover was at `tick`, to be on `to` a tick later. It waits as late as it can, and keeps
 * off goals whose owners could be home by then. */
static uint32_t step_back(sipp *self, uint32_t to, uint32_t tick) {
    const instance *fleet = self->table->fleet;
    const edge_lists *in = &fleet->map.in;
    if (was_reached(self, to, tick)) return to;
    const uint32_t *entries = edges_begin(in, to), count = edges_count(in, to);
    uint32_t edge = random_below(&self->random, count), best = to;
    for (uint32_t i = 0; i < count; i++, edge = edge + 1 < count ? edge + 1 : 0) {
        const uint32_t from = entries[edge];
        if (was_reached(self, from, tick) &&
            timetable_oncoming(self->table, from, to, tick) == NOBODY) {
            const mover_id owner = fleet->goal_owner[from];
            if (owner == NOBODY || fleet->tables[owner].from_start > tick) return from;
            best = from;
        }
    }
    return best;
}

maze_status sipp_find(maze_workspace *workspace, sipp *self, mover_id mover, uint32_t deadline,
                      timed_path *path) {
    const instance *fleet = self->table->fleet;
    const distance_table *distances = &fleet->tables[mover];
    self->number++;
    self->goal = fleet->goals[mover];
    self->earliest = sipp_earliest_arrival(self->table, mover);
    self->deadline = deadline;
    self->arrival = NEVER;
    self->entries.count = self->buckets.count = path->count = 0;
    if (self->earliest > deadline) return MAZE_OK;
    if (!arrive(self, NULL, fleet->starts[mover], 0, 1, distances->from_start))
        return MAZE_NO_MEMORY;
    if (self->entries.count) self->entries.items[0].at->unexpanded &= ~0ULL << self->hesitation;
    const size_t most_entries = SPARE_ENTRIES + 4 * (size_t)distances->from_start;
    for (uint32_t bucket = 0;
         bucket < self->buckets.count && self->earliest + bucket < self->arrival;) {
        const uint32_t top = self->buckets.items[bucket];
        if (top == NO_ENTRY) {
            bucket++;
            continue;
        }
        const sipp_entry entry = self->entries.items[top];
        self->buckets.items[bucket] = entry.below;
        if (!entry.at->unexpanded) continue;
        if (self->work > self->work_limit || self->entries.count > most_entries) break;
        if (!expand(self, distances, entry)) return MAZE_NO_MEMORY;
        MAZE_TRY(workspace_poll_every(workspace, POLL_NODES, self->visited++));
    }
    if (self->arrival == NEVER) return MAZE_OK;

    if (!path_resize(self->table->memory, path, self->arrival + 1)) return MAZE_NO_MEMORY;
    path->items[self->arrival] = self->goal;
    for (uint32_t tick = self->arrival; tick-- > 0;)
        path->items[tick] = step_back(self, path->items[tick + 1], tick);
    self->work += 4 * WORK_OF_PATH_TICK * path->count;
    return MAZE_OK;
}
