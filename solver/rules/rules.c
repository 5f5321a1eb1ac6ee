/* Hands each question to the search space that its rules need. */
#include "solver/rules/rules.h"

#include "solver/index/index.h"
#include "solver/rules/key_space.h"

#include <math.h>

/* With more kinds than this, a search to all targets at once, which has no estimate, may try too
 * many sets of keys. */
enum { MOST_UNGUIDED_KINDS = 8 };

typedef struct rule_spaces {
    walker mover;
    box stale; /* the cells that have changed since the moves were listed */
    walk_space walk;
    key_space keys;
    bitmap goal_cells; /* clear between searches */
    point_list targets;
} rule_spaces;

static key_set keys_that_open(const maze_site *site) {
    return site->ground->locks.keys & site->ground->locks.doors & ~site_keys(site);
}

bool site_has_memory(const maze_site *site) {
    return site->mover.turn_cost > 0 || site->mover.break_walls || keys_that_open(site);
}

maze_status rules_init(rulebook *rules, engine *searches, maze_workspace *workspace,
                       const maze_site *site, maze_route_options options) {
    const maze_mover *mover = &site->mover;
    const key_set lying = site->ground->locks.keys, held = site_keys(site);
    MAZE_TRY(check_rules(workspace, site, options));
    maze_ground *keyless = lying ? scratch_take(workspace, 1, sizeof *keyless) : NULL;
    if (lying && !keyless) return MAZE_NO_MEMORY;
    *rules = (rulebook){site,
                        site_without_memory(site, true, keyless),
                        searches,
                        .has_memory = site_has_memory(site) || options.collect,
                        .counts_turns =
                            !options.fewest_turns && (options.count_turns || mover->turn_cost > 0),
                        .facing = facing_direction(mover->facing),
                        .held = held,
                        .wanted = options.collect ? lying & ~held : 0};
    rules->sought = rules->wanted | keys_that_open(site);
    rules->recounts = rules->counts_turns || lying || mover->break_walls;
    MAZE_TRY(engine_init(searches, workspace, &rules->plain));
    if (!rules->has_memory) return MAZE_OK;

    rule_spaces *spaces = rules->spaces = scratch_take_zeroed(workspace, 1, sizeof *spaces);
    if (!spaces) return MAZE_NO_MEMORY;
    walker_init(&spaces->mover, workspace, &searches->mover.ground, mover);
    spaces->stale = ground_box(site->ground);
    spaces->walk.mover = &spaces->mover;
    spaces->walk.visited = &searches->planes.visited;
    key_space_init(&spaces->keys, searches, &spaces->walk);
    return MAZE_OK;
}

bool rules_allow_start(const rulebook *rules, maze_point start) {
    return ground_is_open(&rules->searches->mover.ground, start) &&
           !(ground_lock_at(rules->site->ground, start).door & ~rules->held);
}

/* A mover who starts on a block has a ground of its own. */
static maze_status update_moves(const rulebook *rules) {
    rule_spaces *spaces = rules->spaces;
    const maze_points block = rules->site->mover.block;
    MAZE_TRY(walker_list_moves(&spaces->mover, block, spaces->stale));
    spaces->stale = rules->searches->mover.lifted;
    return walker_list_moves(&spaces->mover, block, spaces->stale);
}

static key_query key_query_of(const rulebook *rules, maze_point start, maze_points goals) {
    return (key_query){start, rules->facing, rules->held, rules->sought, rules->wanted, goals};
}

static walk_query walk_query_of(const rulebook *rules, maze_point start, maze_points targets) {
    const walker *mover = &rules->spaces->mover;
    return (walk_query){graph_resting_node(mover->ground, start), rules->facing,
                        mover->moves[ground_cell(mover->ground, start)], .end = WALK_TO_TARGETS,
                        .targets = targets};
}

static maze_status walk_to_a_goal(const rulebook *rules, const route_query *query,
                                  search_result *result) {
    walk_space *walk = &rules->spaces->walk;
    const maze_ground *ground = walk->mover->ground;
    arena *memory = &walk->mover->workspace->scratch;
    bitmap *goals = &rules->spaces->goal_cells;
    if (!goals->words && !bitmap_create(memory, ground->open.width, ground->open.height, goals))
        return MAZE_NO_MEMORY;
    for (size_t i = 0; i < query->goals.count; i++) bitmap_put(goals, query->goals.items[i], true);
    const bool is_there = !query->goals.count || bitmap_get(goals, query->start);
    walk_query way = walk_query_of(rules, query->start, query->goals);
    way.end = WALK_TO_ANY_STATION;
    way.stations = goals;
    if (!is_there) MAZE_TRY(walk_search(walk, way));
    for (size_t i = 0; i < query->goals.count; i++) bitmap_put(goals, query->goals.items[i], false);

    *result = (search_result){is_there ? 0 : walk->best_cost / ground->scale, .goal = query->start};
    if (result->distance == INFINITY) return MAZE_OK;
    if (!is_there) result->goal = graph_point(ground, label_at(&walk->labels, walk->best)->node);
    if (!query->path) return MAZE_OK;
    if (!path_begin(memory, query->path, result->goal)) return MAZE_NO_MEMORY;
    if (!is_there) MAZE_TRY(walk_trace(walk, walk->best, query->path));
    path_reverse(query->path);
    return MAZE_OK;
}

maze_status rules_route(rulebook *rules, const route_query *query, search_result *result) {
    MAZE_TRY(update_moves(rules));
    if (!rules->sought) return walk_to_a_goal(rules, query, result);
    return key_space_route(&rules->spaces->keys, key_query_of(rules, query->start, query->goals),
                           query->path, result);
}

static bool may_reach(const rulebook *rules, maze_point source, maze_point target) {
    return ground_is_open(&rules->searches->mover.ground, target) &&
           site_island(&rules->plain, source) == site_island(&rules->plain, target);
}

static maze_status search_all_targets(const rulebook *rules, maze_point source,
                                      maze_points targets) {
    rule_spaces *spaces = rules->spaces;
    spaces->targets.count = 0;
    for (size_t i = 0; i < targets.count; i++)
        if (may_reach(rules, source, targets.items[i]) &&
            !LIST_PUSH(&spaces->mover.workspace->scratch, &spaces->targets, targets.items[i]))
            return MAZE_NO_MEMORY;
    const maze_points awaited = {spaces->targets.items, spaces->targets.count};
    return rules->sought
               ? key_space_touch_goals(&spaces->keys, key_query_of(rules, source, awaited))
               : walk_search(&spaces->walk, walk_query_of(rules, source, awaited));
}

static double cost_found(const rulebook *rules, maze_point target) {
    const rule_spaces *spaces = rules->spaces;
    if (rules->sought) return station_at(&spaces->keys.map, target)->touched;
    const uint32_t id = walk_label_on(&spaces->walk, target);
    return id ? label_at(&spaces->walk.labels, id)->cost : INFINITY;
}

maze_status rules_distances(rulebook *rules, maze_point source, maze_points targets,
                            double *distances) {
    for (size_t i = 0; i < targets.count; i++) distances[i] = INFINITY;
    if (!rules_allow_start(rules, source)) return MAZE_OK;
    MAZE_TRY(update_moves(rules));
    const bool at_once =
        targets.count > 1 && __builtin_popcount(rules->sought) <= MOST_UNGUIDED_KINDS;
    if (at_once) MAZE_TRY(search_all_targets(rules, source, targets));
    for (size_t i = 0; i < targets.count; i++) {
        if (!may_reach(rules, source, targets.items[i])) continue;
        search_result found;
        if (at_once)
            found.distance =
                cost_found(rules, targets.items[i]) / rules->searches->mover.ground.scale;
        else
            MAZE_TRY(rules_route(rules, &(route_query){source, .goals = {&targets.items[i], 1}},
                                 &found));
        distances[i] = found.distance;
    }
    return MAZE_OK;
}
