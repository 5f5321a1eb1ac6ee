/* Turn costs and broken walls for the best-first loop. */
#include "solver/rules/walk_space.h"

#include <math.h>

/* From this many breaks on, it is worth trying first whether the limit matters at all. */
enum { MANY_BREAKS = 32 };

/* Buckets widen so that a turn stays in their ring, but only to so many steps. */
enum { MOST_STEPS_PER_BUCKET = 8 };

/* The budgets, in cells for each label. Tolls take several plain searches, so they wait longer
 * while the plain estimate has proved nearly right, unless the forecast is bad. */
enum { CELLS_BEFORE_RAYS = 32, CELLS_BEFORE_FORECAST = 32, CELLS_BEFORE_TOLLS = 8 };
static const double NEARLY_RIGHT = 1.1;

/* Where there is just one way on, so many steps are taken without the frontier. */
enum { LONGEST_COAST = 64 };

/* Whether a mover at `one` can do all that one at `other` can, for no more. Breaks come apart. */
SPECIALIZED bool costs_no_more(const walk_space *walk, unsigned with, const label *one,
                               const label *other) {
    const double turn = with & WITH_TURNS ? walk->mover->turn_costs[one->facing][other->facing] : 0;
    return one->cost + turn <= other->cost * IMPROVEMENT;
}

/* Puts the label in its node's list, which is sorted by breaks, and drops those that it dominates.
 * Leaves *id as it is if another dominates this one. */
SPECIALIZED maze_status admit(walk_space *walk, unsigned with, label added, uint32_t *id) {
    label_store *labels = &walk->labels;
    const bool by_breaks = with & WITH_BREAKS && walk->limits_breaks;
    for (uint32_t known = labels_first(labels, added.node); known;) {
        const label *other = label_at(labels, known);
        if (by_breaks && other->memory > added.memory) break;
        if (costs_no_more(walk, with, other, &added)) return MAZE_OK;
        known = other->next;
    }
    uint32_t *place = labels_head(labels, added.node);
    if (!place) return MAZE_NO_MEMORY;
    while (by_breaks && *place && label_at(labels, *place)->memory < added.memory)
        place = &label_at(labels, *place)->next;
    for (uint32_t *link = place; *link;) {
        label *other = label_at(labels, *link);
        if (costs_no_more(walk, with, &added, other))
            other->is_dropped = true, *link = other->next;
        else if (with & WITH_TURNS)
            link = &other->next;
        else
            break; /* the rest cost less still */
    }
    added.next = *place;
    *id = *place = labels_add(labels, added);
    ++*walk->visited;
    return *id ? MAZE_OK : MAZE_NO_MEMORY;
}

static maze_status arrive(walk_space *walk, uint32_t id) {
    const walk_query *query = &walk->query;
    const label *arrival = label_at(&walk->labels, id);
    if (query->end == WALK_EVERYWHERE)
        return LIST_PUSH(&walk->mover->workspace->scratch, &walk->arrivals, id) ? MAZE_OK
                                                                                : MAZE_NO_MEMORY;
    double cost = arrival->cost;
    if (query->end == WALK_TO_NODE)
        cost += arrival->node == query->last_node
                    ? walk->mover->turn_costs[arrival->facing][query->last_facing]
                    : INFINITY;
    if (cost < walk->best_cost) walk->best = id, walk->best_cost = cost;
    return MAZE_OK;
}

SPECIALIZED double estimate_for(const walk_space *walk, unsigned with, const label *reached,
                                maze_point at) {
    const walker *mover = walk->mover;
    double rest = estimate_from(&walk->guide, at);
    if (with & WITH_BREAKS && walk->by_tolls) {
        const double tolled = toll_bound(&walk->tolls, at, mover->most_breaks - reached->memory);
        rest = tolled > rest ? tolled : rest;
    }
    if (with & WITH_TURNS && walk->by_rays)
        rest += rays_turns_left(&walk->rays, reached->node) * mover->turn_cost *
                (ground_has(mover->ground, FEATURE_DIAGONALS) ? 0.5 : 1);
    return rest;
}

SPECIALIZED maze_status relax(void *context, unsigned with, walker_move move) {
    walk_space *walk = context;
    const label *from = label_at(&walk->labels, walk->expanded);
    const label reached = {from->cost + move.cost, move.node, walk->expanded,
                           .memory = from->memory + move.breaks_wall, .facing = move.facing};
    if (with & WITH_BREAKS && reached.memory > walk->mover->most_breaks && walk->limits_breaks)
        return MAZE_OK;
    uint32_t id = NO_LABEL;
    MAZE_TRY(admit(walk, with, reached, &id));
    if (!id) return MAZE_OK;
    if (walk->query.stations && bitmap_get(walk->query.stations, move.at)) return arrive(walk, id);
    if (!(with & (WITH_BREAKS | WITH_PORTS_OR_SEAMS)) && walk->may_coast) {
        walk->coasting = id;
        return MAZE_OK;
    }
    const frontier_window window = frontier_window_of(&walk->space.open);
    const double rest = estimate_for(walk, with, &reached, move.at), key = reached.cost + rest;
    if (with & WITH_BREAKS && rest < walk->least_rest) walk->least_rest = rest;
    if (with & WITH_BREAKS && key == INFINITY) return MAZE_OK;
    /* Jumps may cost next to nothing: only exact order keeps a bucket from redoing them. */
    const bool pushed = with & WITH_PORTS_OR_SEAMS && move.facing == UNFACED
                            ? frontier_push_exact(&walk->space.open, key, id)
                            : frontier_push(&window, key, id);
    return pushed ? MAZE_OK : MAZE_NO_MEMORY;
}

SPECIALIZED unsigned steps_from(const walk_space *walk, unsigned with, const label *from) {
    const walker *mover = walk->mover;
    if (!from->parent) return walk->query.first_steps;
    if (with & WITH_PORTS_OR_SEAMS) return mover->moves[graph_cell(mover->ground, from->node)];
    /* The label that it came from dominates a step straight back. */
    return mover->moves[from->node] & ~(1U << opposite(from->facing));
}

SPECIALIZED maze_status expand_with(walk_space *walk, unsigned with, const uint32_t *ids,
                                    size_t count) {
    for (size_t i = 0; i < count; i++) {
        walk->coasting = label_at(&walk->labels, ids[i])->is_dropped ? NO_LABEL : ids[i];
        for (int steps = 0; walk->coasting; steps++) {
            const label *from = label_at(&walk->labels, walk->expanded = walk->coasting);
            const unsigned dirs = steps_from(walk, with, from);
            walk->coasting = NO_LABEL;
            walk->may_coast = !(dirs & (dirs - 1)) && steps < walk->longest_coast;
            MAZE_TRY(
                walker_each_move(walk->mover, with, from->node, from->facing, dirs, walk, relax));
        }
    }
    return MAZE_OK;
}

static maze_status expand(search_space *space, const uint32_t *nodes, size_t count, double floor) {
    (void)floor;
    walk_space *walk = (walk_space *)space;
    uint32_t ids[EXPAND_BATCH];
    for (size_t i = 0; i < count; i++)
        __builtin_prefetch(label_at(&walk->labels, ids[i] = nodes[i]));
    switch (walker_needs(walk->mover)) {
    case 0:
        return expand_with(walk, 0, ids, count);
    case WITH_TURNS:
        return expand_with(walk, WITH_TURNS, ids, count);
    case WITH_BREAKS:
        return expand_with(walk, WITH_BREAKS, ids, count);
    case WITH_BREAKS | WITH_PORTS_OR_SEAMS:
        return expand_with(walk, WITH_BREAKS | WITH_PORTS_OR_SEAMS, ids, count);
    default:
        return expand_with(walk, WITH_ALL, ids, count);
    }
}

uint32_t walk_label_on(const walk_space *walk, maze_point at) {
    const label_store *labels = &walk->labels;
    uint32_t nodes[2], best = NO_LABEL;
    for (size_t n = graph_roots(walk->mover->ground, at, BACKWARD, nodes); n-- > 0;)
        for (uint32_t id = labels_first(labels, nodes[n]); id; id = label_at(labels, id)->next)
            if (!best || label_at(labels, id)->cost < label_at(labels, best)->cost) best = id;
    return best;
}

/* Corridors leave so few ways that a bound would save less than it costs. */
static bool rays_help(const walker *mover) {
    return mover->ground->is_roomy && mover->turn_cost >= mover->walkable->dearest &&
           ground_has_only(mover->walkable, RAY_FEATURES);
}

/* Labels fill an area, so they grow with the square of the share of the way that is done. */
static double forecast_labels(const walk_space *walk, uint64_t cells) {
    const double labels = walk->labels.count;
    if (labels * CELLS_BEFORE_FORECAST <= (double)cells || walk->least_rest == 0) return labels;
    const double growth = walk->first_key / (walk->first_key - walk->least_rest);
    return labels * growth * growth;
}

static bool is_over_budget(const walk_space *walk, double floor) {
    const walker *mover = walk->mover;
    const uint64_t cells = ground_cell_count(mover->ground), labels = walk->labels.count;
    if (!mover->most_breaks) return labels * CELLS_BEFORE_RAYS > cells;
    return forecast_labels(walk, cells) > 2 * (double)cells ||
           (labels * CELLS_BEFORE_TOLLS > cells && floor > NEARLY_RIGHT * walk->first_key);
}

static bool is_finished(search_space *space, double floor) {
    walk_space *walk = (walk_space *)space;
    if (walk->query.end != WALK_TO_TARGETS)
        return walk->best_cost <= floor * IMPROVEMENT ||
               (walk->has_budget && (walk->is_spent = is_over_budget(walk, floor)));
    maze_points *unknown = &walk->query.targets;
    for (; unknown->count; unknown->count--) {
        const uint32_t id = walk_label_on(walk, unknown->items[unknown->count - 1]);
        if (!id || label_at(&walk->labels, id)->cost > floor) return false;
    }
    return true;
}

static maze_status run(walk_space *walk, walk_query query, bool limits_breaks) {
    const walker *mover = walk->mover;
    const maze_ground *ground = mover->walkable;
    const bool is_guided = query.end == WALK_TO_ANY_STATION || query.end == WALK_TO_NODE;
    walk->query = query;
    walk->guide = is_guided ? estimate_to(ground, query.targets) : (estimate){0};
    walk->limits_breaks = limits_breaks;
    walk->longest_coast = mover->ground->is_roomy ? 0 : LONGEST_COAST;
    walk->arrivals.count = 0;
    walk->best = NO_LABEL;
    walk->best_cost = INFINITY;
    walk->space.expand = expand;
    walk->space.is_finished = is_finished;
    walk->space.is_guided = true; /* with wide buckets, even unguided labels may need exact order */
    walk->space.visited = walk->visited;
    MAZE_TRY(labels_clear(&walk->labels, mover->workspace, graph_node_count(ground)));

    const label first = {.node = query.root, .facing = query.facing};
    const double first_key = walk->first_key = walk->least_rest =
        estimate_for(walk, WITH_ALL, &first, graph_point(ground, query.root));
    if (first_key == INFINITY) return MAZE_OK;
    const double widest = (ground->dearest + ground->cheapest) * ROOT_TWO + mover->turn_cost +
                          (walk->by_tolls ? walk->tolls.toll : 0);
    const double step = fmin(fmax(2 * mover->turn_cost / (MOST_BUCKETS - 16), ground->cheapest),
                             MOST_STEPS_PER_BUCKET * ground->cheapest);
    MAZE_TRY(best_first_begin(mover->workspace, &walk->space, first_key, step, widest));
    uint32_t root = NO_LABEL;
    MAZE_TRY(admit(walk, WITH_ALL, first, &root));
    if (!frontier_push_exact(&walk->space.open, first_key, root)) return MAZE_NO_MEMORY;
    return best_first_run(mover->workspace, &walk->space);
}

static bool breaks_too_many(const walk_space *walk, uint32_t id) {
    return id && label_at(&walk->labels, id)->memory > walk->mover->most_breaks;
}

static maze_status run_with_bounds(walk_space *walk, walk_query query) {
    const walker *mover = walk->mover;
    const maze_point start = graph_point(mover->ground, query.root);
    if (rays_help(mover)) {
        MAZE_TRY(
            rays_cast(&walk->rays, mover->workspace, mover->walkable, query.root, query.targets));
        *walk->visited += walk->rays.reached;
        if (walk->rays.runs[query.root] == UINT32_MAX) return MAZE_OK;
        walk->by_rays = true;
    }
    walk->by_tolls = mover->most_breaks;
    if (walk->by_tolls)
        MAZE_TRY(
            toll_find(&walk->tolls, mover, start, query.targets, walk->first_key, walk->visited));
    return run(walk, query, true);
}

maze_status walk_search(walk_space *walk, walk_query query) {
    walk->by_rays = walk->by_tolls = walk->has_budget = walk->is_spent = false;
    if (walk->mover->most_breaks >= MANY_BREAKS) {
        MAZE_TRY(run(walk, query, false));
        bool exceeds = breaks_too_many(walk, walk->best);
        for (size_t i = 0; query.end == WALK_TO_TARGETS && i < query.targets.count; i++)
            exceeds |= breaks_too_many(walk, walk_label_on(walk, query.targets.items[i]));
        if (!exceeds) return MAZE_OK;
    }
    walk->has_budget =
        query.end == WALK_TO_ANY_STATION && (walk->mover->most_breaks || rays_help(walk->mover));
    MAZE_TRY(run(walk, query, true));
    walk->has_budget = false;
    return walk->is_spent ? run_with_bounds(walk, query) : MAZE_OK;
}

maze_status walk_trace(const walk_space *walk, uint32_t id, path_buffer *path) {
    const walker *mover = walk->mover;
    for (const label *here = label_at(&walk->labels, id), *before; here->parent; here = before) {
        MAZE_TRY(workspace_poll_every(mover->workspace, POLL_CELLS, path->points.count));
        before = label_at(&walk->labels, here->parent);
        if (!path_extend(&mover->workspace->scratch, path, graph_point(mover->ground, before->node),
                         here->facing == UNFACED))
            return MAZE_NO_MEMORY;
    }
    return MAZE_OK;
}
