/* Stop s is node s + 1 of the table, and bit s of a set. */
#include "solver/tour/held_karp.h"

#include "solver/grid/ground.h"

#include <maze/tour.h>

typedef struct {
    uint32_t stops;
    double into[MAZE_EXACT_STOPS + 1][MAZE_EXACT_STOPS]; /* [to][from]; the end follows the stops */
    /* The cheapest way from the start through a set: one cost for each member that it may end on.
     * Those of a set begin at its offset. */
    double *costs;
    uint32_t *offsets;
} subsets;

static double cheapest_through(const subsets *self, uint32_t set, uint32_t next) {
    const double *cost = self->costs + self->offsets[set], *into = self->into[next];
    double best = INFINITY;
    for (; set; set &= set - 1) best = cheaper(*cost++ + into[__builtin_ctz(set)], best);
    return best;
}

/* Of equals the highest, so that they stay in the caller's order however their sums round. */
static uint32_t last_before(const subsets *self, uint32_t set, uint32_t next) {
    const double enough = cheapest_through(self, set, next) * (1 + TIE);
    const double *cost = self->costs + self->offsets[set];
    uint32_t last = 0;
    for (; set; set &= set - 1)
        if (*cost++ + self->into[next][__builtin_ctz(set)] <= enough) last = __builtin_ctz(set);
    return last;
}

static maze_status fill(maze_workspace *workspace, const leg_table *table, subsets *self) {
    const size_t sets = (size_t)1 << self->stops;
    self->costs = scratch_take(workspace, sets / 2 * self->stops, sizeof *self->costs);
    self->offsets = scratch_take(workspace, sets, sizeof *self->offsets);
    if (!self->costs || !self->offsets) return MAZE_NO_MEMORY;
    for (uint32_t set = 1, filled = 0; set < sets; set++) {
        MAZE_TRY(workspace_poll_every(workspace, POLL_NODES, set));
        self->offsets[set] = filled;
        for (uint32_t members = set; members; members &= members - 1) {
            const uint32_t last = __builtin_ctz(members), others = set ^ 1u << last;
            self->costs[filled++] =
                others ? cheapest_through(self, others, last) : leg_distance(table, 0, last + 1);
        }
    }
    return MAZE_OK;
}

maze_status held_karp_order(maze_workspace *workspace, const leg_table *table, uint32_t *order,
                            bool *found) {
    const uint32_t stops = table->count - 2;
    subsets self = {.stops = stops};
    for (uint32_t to = 0; to <= stops; to++)
        for (uint32_t from = 0; from < stops; from++)
            self.into[to][from] = leg_distance(table, from + 1, to + 1);
    MAZE_TRY(fill(workspace, table, &self));

    uint32_t set = (1u << stops) - 1;
    *found = (set ? cheapest_through(&self, set, stops) : leg_distance(table, 0, 1)) < INFINITY;
    order[0] = 0;
    order[stops + 1] = stops + 1;
    for (uint32_t place = stops, next = stops; *found && set; place--) {
        next = last_before(&self, set, next);
        order[place] = next + 1;
        set ^= 1u << next;
    }
    return MAZE_OK;
}
