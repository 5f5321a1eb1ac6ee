/* Turns distances into the costs of a cycle's edges. */
#include "solver/tour/salesman.h"

#include <inttypes.h>
#include <maze/tour.h>
#include <string.h>

/* An edge with a way costs less than 2^(COST_BITS + 1), so no cycle of those adds up to NO_WAY. */
enum { COST_BITS = 33 };
#define NO_WAY ((weight)1 << 49)
_Static_assert(MAZE_MAX_STOPS + 2 < 1 << 14, "The length of any cycle must fit a weight");

/* Entering a dear cell costs more than leaving it, which makes the way there and back differ while
 * it favours no order. Taking each stop's toll off the edges into it and adding it to those out of
 * it changes no cycle's length, and often leaves costs that are the same both ways. */
static double find_tolls(const leg_table *table, double *tolls) {
    const uint32_t end = table->count - 1;
    double longest = 0;
    bool is_complete = true;
    for (uint32_t from = 0; from < end; from++) {
        double out = 0;
        for (uint32_t to = 1; to <= end; to++) {
            const double distance = leg_distance(table, from, to);
            if (distance > longest && distance < INFINITY) longest = distance;
            if (from == 0 || to == end) continue;
            out += distance;
            tolls[to] += distance;
        }
        tolls[from] -= out;
        is_complete &= out < INFINITY;
    }
    for (uint32_t node = 1; node < end; node++)
        tolls[node] = is_complete ? tolls[node] / (2.0 * (end - 1)) : 0;
    return longest;
}

static maze_status fill_costs(maze_workspace *workspace, const leg_table *table,
                              salesman *problem) {
    const uint32_t count = table->count, *stages = problem->stages;
    double *tolls = scratch_take_zeroed(workspace, count, sizeof *tolls);
    if (!tolls) return MAZE_NO_MEMORY;
    int exponent;
    frexp(find_tolls(table, tolls), &exponent);
    const double scale = ldexp(1, COST_BITS - (exponent < -64 ? -64 : exponent));
    for (uint32_t from = 0; from < count; from++) {
        MAZE_TRY(workspace_poll_every(workspace, POLL_ROWS, from));
        weight *row = problem->costs + (size_t)from * count;
        for (uint32_t to = 0; to < count; to++) {
            const double distance = leg_distance(table, from, to);
            const bool serves = distance < INFINITY && from != to && stages[to] <= stages[from] + 1;
            row[to] = serves ? llrint((distance + tolls[from] - tolls[to]) * scale) : NO_WAY;
        }
    }
    problem->costs[(size_t)(count - 1) * count] = -NO_WAY;
    return MAZE_OK;
}

static bool is_directed(const salesman *problem) {
    enum { ROUNDING = 2 };
    for (uint32_t a = 2; a < problem->count - 1; a++)
        for (uint32_t b = 1; b < a; b++)
            if (imaxabs(salesman_cost(problem, a, b) - salesman_cost(problem, b, a)) > ROUNDING)
                return true;
    return false;
}

static void mirror_costs(salesman *problem) {
    const size_t count = problem->count;
    weight *costs = problem->costs;
    costs[count - 1] = -NO_WAY;
    for (size_t a = 1; a < count; a++)
        for (size_t b = 0; b < a; b++) costs[a * count + b] = costs[b * count + a];
}

/* Puts a neighbour into a rising list, in place of its last. */
static void insert(neighbour *nearest, neighbour added) {
    size_t rank = NEIGHBOURS - 1;
    for (; rank && nearest[rank - 1].cost > added.cost; rank--) nearest[rank] = nearest[rank - 1];
    nearest[rank] = added;
}

/* Drops a neighbour from the candidates, and those behind it: the ones that it is nearer to. */
static size_t drop_behind(const salesman *problem, uint32_t node, neighbour *candidates,
                          size_t count) {
    const bool hides = node != problem->count - 1; /* a free end is near to all */
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const neighbour other = candidates[i];
        candidates[kept] = other;
        kept +=
            other.node != node && !(hides && salesman_cost(problem, node, other.node) < other.cost);
    }
    return kept;
}

static void find_nearest(const salesman *problem, uint32_t from, neighbour *candidates) {
    neighbour *nearest = problem->nearest[from];
    for (size_t i = 0; i < NEIGHBOURS; i++) nearest[i].cost = INT64_MAX;
    size_t count = 0;
    /* Each node looks at the others in an order of its own, so that ties favour none of them. */
    for (uint32_t to = from, left = problem->count - 1; left; left--) {
        to = to + 1 == problem->count ? 0 : to + 1;
        const neighbour other = candidates[count] =
            (neighbour){salesman_cost(problem, from, to), to};
        count += other.cost < NO_WAY;
        if (other.cost < nearest[NEIGHBOURS - 1].cost) insert(nearest, other);
    }
    /* In a cluster or an aisle, the nearest nodes show no way out. So the last of them give way to
     * the nearest that lie behind no other neighbour, as in a relative neighbourhood graph. */
    for (size_t i = 0; i < NEIGHBOURS; i++)
        count = drop_behind(problem, nearest[i].node, candidates, count);
    for (size_t last = NEIGHBOURS - 1; count && last >= NEIGHBOURS / 2; last--) {
        neighbour best = candidates[0];
        for (size_t i = 1; i < count; i++)
            if (candidates[i].cost < best.cost) best = candidates[i];
        count = drop_behind(problem, best.node, candidates, count);
        memmove(nearest + last, nearest + last + 1, (NEIGHBOURS - 1 - last) * sizeof *nearest);
        nearest[NEIGHBOURS - 1] = best;
    }
}

maze_status salesman_create(maze_workspace *workspace, const leg_table *table,
                            const uint32_t *first_order, const uint32_t *stages,
                            salesman *problem) {
    const uint32_t count = table->count;
    *problem = (salesman){.count = count,
                          .costs = scratch_take(workspace, count, count * sizeof(weight)),
                          .tie = 32,
                          .nearest = scratch_take(workspace, count, sizeof *problem->nearest),
                          .stages = stages,
                          .first_order = first_order};
    neighbour *candidates = scratch_take(workspace, count, sizeof *candidates);
    if (!problem->costs || !problem->nearest || !candidates) return MAZE_NO_MEMORY;
    MAZE_TRY(fill_costs(workspace, table, problem));
    problem->directed = is_directed(problem);
    if (!problem->directed) mirror_costs(problem);
    for (uint32_t node = 0; node < count; node++) {
        MAZE_TRY(workspace_poll_every(workspace, POLL_ROWS, node));
        find_nearest(problem, node, candidates);
    }
    return MAZE_OK;
}

bool cycle_create(maze_workspace *workspace, const salesman *problem, cycle *tour) {
    uint32_t *both = scratch_take(workspace, problem->count, 2 * sizeof *both);
    if (both) *tour = (cycle){both, both + problem->count, 0};
    return both;
}

void cycle_measure(const salesman *problem, cycle *tour) {
    tour->length = 0;
    for (uint32_t place = 0, before = tour->nodes[problem->count - 1]; place < problem->count;
         before = tour->nodes[place++]) {
        tour->places[tour->nodes[place]] = place;
        tour->length += salesman_cost(problem, before, tour->nodes[place]);
    }
}
