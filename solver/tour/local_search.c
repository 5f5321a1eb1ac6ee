/* Nearest neighbour, then Or-3opt and 2-opt over the lists of neighbours. Or-3opt swaps two
 * stretches and turns neither round, so it also serves where the way back differs. */
#include "solver/tour/local_search.h"

#include <string.h>

/* So many times, on average, a straying cycle leaps to any node at all. */
enum { LEAPS = 2 };

/* The work of looking at a node in a scan, of moving one, and of trying an exchange. */
enum { SCAN_WORK = 2, MOVE_WORK = 2, TRY_WORK = 14 };

bool local_search_create(maze_workspace *workspace, const salesman *problem, local_search *self) {
    *self =
        (local_search){problem, .queue = scratch_take(workspace, problem->count, sizeof(uint32_t)),
                       .is_queued = scratch_take(workspace, problem->count, sizeof(bool))};
    return self->queue && self->is_queued;
}

static void put(cycle *tour, uint32_t place, uint32_t node) {
    tour->nodes[place] = node;
    tour->places[node] = place;
}

/* Of the nodes from `place` up to `end`, which are the rest of a stage. */
static uint32_t pick_next(local_search *self, uint32_t place, uint32_t end, bool strays) {
    const salesman *problem = self->problem;
    const cycle *tour = self->tour;
    const uint32_t from = tour->nodes[place - 1];
    neighbour best = {INT64_MAX, 0};
    for (size_t i = 0; i < NEIGHBOURS; i++) {
        const neighbour *near = &problem->nearest[from][i];
        if (tour->places[near->node] < place || tour->places[near->node] >= end) continue;
        if (!strays || best.cost < INT64_MAX) return near->node;
        best = *near;
    }
    if (best.cost < INT64_MAX) return best.node;
    self->work += SCAN_WORK * (end - place);
    for (; place < end; place++) {
        const weight cost = salesman_cost(problem, from, tour->nodes[place]);
        if (cost < best.cost) best = (neighbour){cost, tour->nodes[place]};
    }
    return best.node;
}

void local_search_build(local_search *self, random_source *random, uint32_t strays_once_in,
                        cycle *tour) {
    const salesman *problem = self->problem;
    const uint32_t count = problem->count, *stages = problem->stages;
    self->tour = tour;
    for (uint32_t place = 0; place < count; place++) put(tour, place, problem->first_order[place]);
    for (uint32_t place = 1, end = 1; place < count; place++) {
        while (end < count && stages[tour->nodes[end]] == stages[tour->nodes[place]]) end++;
        const uint32_t next =
            random && random_below(random, count) < LEAPS
                ? tour->nodes[place + random_below(random, end - place)]
                : pick_next(self, place, end, random && !random_below(random, strays_once_in));
        put(tour, tour->places[next], tour->nodes[place]);
        put(tour, place, next);
    }
    self->work += 2 * TRY_WORK * count;
    local_search_improve(self, tour);
}

static uint32_t wrapped(const local_search *self, uint32_t place) {
    return place < self->problem->count ? place : place - self->problem->count;
}

static void enqueue(local_search *self, const uint32_t *nodes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (self->is_queued[nodes[i]]) continue;
        self->is_queued[nodes[i]] = true;
        self->queue[wrapped(self, self->head + self->queued++)] = nodes[i];
    }
}

static uint32_t places_between(const local_search *self, uint32_t from, uint32_t to) {
    return wrapped(self, self->tour->places[to] + self->problem->count - self->tour->places[from]);
}

static void reverse(local_search *self, uint32_t first, uint32_t length) {
    cycle *tour = self->tour;
    for (uint32_t i = 0; i < length / 2; i++) {
        const uint32_t left = wrapped(self, first + i),
                       right = wrapped(self, first + length - 1 - i), node = tour->nodes[left];
        put(tour, left, tour->nodes[right]);
        put(tour, right, node);
    }
    self->work += MOVE_WORK * length;
}

/* The cycle is three stretches that begin at these nodes. Swapping any two gives the same new one,
 * so the longest stays where it is. */
static void swap_stretches(local_search *self, const uint32_t firsts[3]) {
    uint32_t lengths[3], longest = 0;
    for (uint32_t i = 0; i < 3; i++) {
        lengths[i] = places_between(self, firsts[i], firsts[(i + 1) % 3]);
        if (lengths[i] > lengths[longest]) longest = i;
    }
    const uint32_t first = self->tour->places[firsts[(longest + 1) % 3]],
                   one = lengths[(longest + 1) % 3], other = lengths[(longest + 2) % 3];
    reverse(self, first, one + other);
    reverse(self, first, other);
    reverse(self, wrapped(self, first + other), one);
}

/* a a2 ... b b2 ... c c2 becomes a b2 ... c a2 ... b c2. */
static bool try_or_3opt(local_search *self, uint32_t a) {
    const salesman *problem = self->problem;
    const uint32_t a2 = cycle_beside(problem, self->tour, a, AFTER);
    const weight removed = salesman_cost(problem, a, a2);
    for (size_t i = 0; i < NEIGHBOURS && problem->nearest[a][i].cost < removed; i++) {
        const uint32_t b2 = problem->nearest[a][i].node,
                       b = cycle_beside(problem, self->tour, b2, BEFORE);
        const weight gain = removed - problem->nearest[a][i].cost + salesman_cost(problem, b, b2);
        const uint32_t furthest = places_between(self, b2, a);
        for (size_t k = 0; k < NEIGHBOURS && problem->nearest[b][k].cost < gain; k++) {
            self->work += TRY_WORK;
            const uint32_t c2 = problem->nearest[b][k].node;
            if (c2 == b2 || places_between(self, b2, c2) > furthest) continue;
            const uint32_t c = cycle_beside(problem, self->tour, c2, BEFORE);
            const weight closing = salesman_cost(problem, c, a2) - salesman_cost(problem, c, c2);
            if (gain - problem->nearest[b][k].cost - closing <= problem->tie) continue;
            swap_stretches(self, (uint32_t[]){a2, b2, c2});
            enqueue(self, (uint32_t[]){a, a2, b, b2, c, c2}, 6);
            return true;
        }
    }
    return false;
}

/* Read towards that side, a a2 ... b b2 becomes a b ... a2 b2. */
static bool try_2opt(local_search *self, uint32_t a, unsigned side) {
    const salesman *problem = self->problem;
    const uint32_t a2 = cycle_beside(problem, self->tour, a, side);
    const weight removed = salesman_cost(problem, a, a2);
    for (size_t i = 0; i < NEIGHBOURS && problem->nearest[a][i].cost < removed; i++) {
        self->work += TRY_WORK;
        const uint32_t b = problem->nearest[a][i].node,
                       b2 = cycle_beside(problem, self->tour, b, side);
        const weight closing = salesman_cost(problem, a2, b2) - salesman_cost(problem, b, b2);
        if (removed - problem->nearest[a][i].cost - closing <= problem->tie) continue;
        const uint32_t first = side == AFTER ? a2 : a, past = side == AFTER ? b2 : b,
                       length = places_between(self, first, past);
        if (2 * length <= problem->count)
            reverse(self, self->tour->places[first], length);
        else
            reverse(self, self->tour->places[past], problem->count - length);
        enqueue(self, (uint32_t[]){a, a2, b, b2}, 4);
        return true;
    }
    return false;
}

void local_search_improve(local_search *self, cycle *tour) {
    const salesman *problem = self->problem;
    self->tour = tour;
    self->head = self->queued = 0;
    memset(self->is_queued, false, problem->count);
    enqueue(self, tour->nodes, problem->count);
    while (self->queued) {
        const uint32_t node = self->queue[self->head];
        self->head = wrapped(self, self->head + 1);
        self->queued--;
        self->is_queued[node] = false;
        self->work += 2 * TRY_WORK;
        if (problem->directed || !(try_2opt(self, node, AFTER) || try_2opt(self, node, BEFORE)))
            try_or_3opt(self, node);
    }
    cycle_measure(problem, tour);
}
