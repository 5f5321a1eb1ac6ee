/* The loops that look for ways round a node, from several of its neighbours at once. */
#include "solver/terrain/shortcuts.h"
#include "solver/kernels/build.h"
#include "solver/kernels/lanes.h"

#include <math.h>

/* Only a thorough round takes the edges between two of the neighbours' neighbours. */
enum { QUICK_ROUNDS = 2, THOROUGH_ROUNDS = 3 };

/* Returns the end of the places. The node itself has none. */
static uint32_t list_near(const shortcut_search *search, uint32_t node) {
    const remainder_node *nodes = search->nodes, own = nodes[node];
    uint32_t *const place_of = search->place_of, *const near = search->near, end = 1;
    place_of[node] = 1;
    for (size_t i = 0; i < own.count; i++, end++) place_of[near[end] = own.items[i].other] = end;
    for (size_t i = 0; i < own.count; i++) {
        const remainder_node next = nodes[own.items[i].other];
        for (size_t k = 0; k < next.count; k++) {
            const uint32_t other = near[end] = next.items[k].other, place = place_of[other];
            place_of[other] = place | (end & -(uint32_t)!place);
            end += !place;
        }
    }
    place_of[node] = 0;
    return end;
}

/* Place 0 stands for every node that is not near: what is pushed to it is forgotten. */
SPECIALIZED void push_out(const shortcut_search *search, cost_lanes *costs, size_t first,
                          size_t end) {
    const uint32_t *place_of = search->place_of;
    for (size_t place = first; place < end; place++) {
        const remainder_node node = search->nodes[search->near[place]];
        const cost_lanes own = costs[place];
        for (const remainder_edge *edge = node.items; edge < node.items + node.count; edge++) {
            cost_lanes *next = &costs[place_of[edge->other]];
            *next = lanes_min(*next, own + edge->out);
        }
    }
    costs[0] = (cost_lanes){0} + INFINITY;
}

SPECIALIZED void pull_in(const shortcut_search *search, cost_lanes *costs, size_t first,
                         size_t end) {
    const uint32_t *place_of = search->place_of;
    for (size_t place = first; place < end; place++) {
        const remainder_node node = search->nodes[search->near[place]];
        cost_lanes own = costs[place];
        for (const remainder_edge *edge = node.items; edge < node.items + node.count; edge++)
            own = lanes_min(own, costs[place_of[edge->other]] + edge->in);
        costs[place] = own;
    }
}

void KERNEL(find_shortcuts)(shortcut_search *search, uint32_t node, bool is_thorough) {
    const remainder_node own = search->nodes[node];
    const size_t inner_end = own.count + 1, end = list_near(search, node);
    cost_lanes *costs =
        (cost_lanes *)(search->costs + -(uintptr_t)search->costs / sizeof(double) % LANE_COUNT);
    shortcut *found = search->shortcuts;
    for (size_t first = 0; first < own.count; first += LANE_COUNT) {
        for (size_t place = 0; place < end; place++) costs[place] = (cost_lanes){0} + INFINITY;
        cost_lanes in = costs[0];
        const size_t lanes = own.count - first < LANE_COUNT ? own.count - first : LANE_COUNT;
        for (size_t lane = 0; lane < lanes; lane++) {
            costs[first + lane + 1][lane] = 0;
            in[lane] = own.items[first + lane].in;
        }
        push_out(search, costs, first + 1, first + lanes + 1);
        for (int round = 0; round < (is_thorough ? THOROUGH_ROUNDS : QUICK_ROUNDS); round++) {
            pull_in(search, costs, 1, inner_end);
            if (is_thorough)
                pull_in(search, costs, inner_end, end);
            else
                push_out(search, costs, 1, inner_end);
        }
        pull_in(search, costs, 1, inner_end);
        for (size_t out = 0; out < own.count; out++)
            for (unsigned bits =
                     lanes_below((in + own.items[out].out) * IMPROVEMENT, costs[out + 1]);
                 bits; bits &= bits - 1)
                *found++ = (shortcut){first + __builtin_ctz(bits), out};
    }
    search->shortcut_count = found - search->shortcuts;
    search->work += (own.count / MOST_LANES + 1) * own.count * (is_thorough ? end : inner_end);
    for (size_t place = 1; place < end; place++) search->place_of[search->near[place]] = 0;
}
