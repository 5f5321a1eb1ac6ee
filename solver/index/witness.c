/* Looks for ways around a node, an arc further in each round, with no priority queue. */
#include "solver/index/witness.h"

enum { ROUNDS = 3 };

maze_status witness_search_create(network *net, witness_search *search) {
    size_t count = net->map->count;
    *search = (witness_search){.net = net};
    search->lengths = scratch_take(net->workspace, count, sizeof *search->lengths);
    search->reached = scratch_take(net->workspace, count + 1, sizeof *search->reached);
    if (!search->lengths || !search->reached) return MAZE_NO_MEMORY;
    for (size_t node = 0; node < count; node++) search->lengths[node] = NO_LENGTH;
    return MAZE_OK;
}

/* Follows the arcs of the reached nodes from `first` on. Returns the work done. */
static uint64_t spread(witness_search *search, size_t first, exact_length bound) {
    exact_length *lengths = search->lengths;
    uint32_t *reached = search->reached;
    size_t end = search->reached_count, count = end;
    uint64_t work = 0;
    for (size_t i = first; i < end; i++) {
        exact_length so_far = lengths[reached[i]];
        if (so_far >= bound) continue;
        arc_list list = search->net->arcs[reached[i]];
        work += list.count;
        for (const arc *next = list.items; next < list.items + list.count; next++) {
            exact_length known = lengths[next->to];
            reached[count] = next->to;
            count += known == NO_LENGTH;
            lengths[next->to] = length_min(known, so_far + next->length);
        }
    }
    search->reached_count = count;
    return work;
}

/* Looks one arc back from the target, which is cheaper than another round. */
static bool is_witnessed(const witness_search *search, uint32_t target, exact_length bound,
                         uint64_t *work) {
    if (search->lengths[target] <= bound) return true;
    arc_list list = search->net->arcs[target];
    exact_length best = NO_LENGTH;
    for (const arc *back = list.items; back < list.items + list.count; back++)
        best = length_min(best, search->lengths[back->to] + back->length);
    *work += list.count;
    return best <= bound;
}

/* Strikes out the witnessed among the shortcuts from `first` on. Returns the longest one left. */
static exact_length strike_witnessed(witness_search *search, const arc *arcs, size_t first,
                                     uint64_t *work) {
    exact_length longest = 0;
    size_t kept = first;
    for (size_t i = first; i < search->shortcuts.count; i++) {
        arc_pair pair = search->shortcuts.items[i];
        exact_length length = arcs[pair.one].length + arcs[pair.other].length;
        if (is_witnessed(search, arcs[pair.other].to, length, work)) continue;
        search->shortcuts.items[kept++] = pair;
        if (length > longest) longest = length;
    }
    search->shortcuts.count = kept;
    return longest;
}

/* Adds the shortcuts from the far end of one arc to those of the arcs after it. */
static maze_status search_from(witness_search *search, arc_list own, uint32_t one) {
    size_t first = search->shortcuts.count, spread_count = 0;
    if (!LIST_RESERVE(&search->net->workspace->scratch, &search->shortcuts, own.count))
        return MAZE_NO_MEMORY;
    for (uint32_t other = one + 1; other < own.count; other++)
        search->shortcuts.items[search->shortcuts.count++] = (arc_pair){one, other};

    search->reached[0] = own.items[one].to;
    search->reached_count = 1;
    search->lengths[own.items[one].to] = 0;
    uint64_t work = own.count;
    exact_length bound = NO_LENGTH;
    for (unsigned round = 0; round < ROUNDS && bound; round++) {
        size_t unspread = spread_count;
        spread_count = search->reached_count;
        work += spread(search, unspread, bound);
        bound = strike_witnessed(search, own.items, first, &work);
    }
    for (size_t i = 0; i < search->reached_count; i++)
        search->lengths[search->reached[i]] = NO_LENGTH;
    return network_spend(search->net, work);
}

/* Lengthens or restores the arcs into the node, so that no witness can use them. */
static void bar_node(const network *net, uint32_t node, bool barred) {
    arc_list own = net->arcs[node];
    for (uint32_t i = 0; i < own.count; i++) {
        arc_list theirs = net->arcs[own.items[i].to];
        for (uint32_t j = 0; j < theirs.count; j++)
            if (theirs.items[j].to == node)
                theirs.items[j].length = barred ? NO_LENGTH / 2 : own.items[i].length;
    }
}

maze_status witness_find_shortcuts(witness_search *search, uint32_t node) {
    arc_list own = search->net->arcs[node];
    search->shortcuts.count = 0;
    bar_node(search->net, node, true);
    for (uint32_t one = 0; one + 1 < own.count; one++) MAZE_TRY(search_from(search, own, one));
    bar_node(search->net, node, false);
    return MAZE_OK;
}
