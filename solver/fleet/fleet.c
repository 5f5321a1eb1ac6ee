/* A fleet from points to paths: the checks, a first plan, and then a better one. */
#include "solver/fleet/planner.h"
#include "solver/fleet/sort.h"
#include "solver/grid/checks.h"
#include "solver/grid/mover.h"

#include <string.h>

static maze_status check_site(maze_workspace *workspace, const maze_site *site) {
    const maze_mover *mover = &site->mover;
    MAZE_TRY(check_no_memory(workspace, site, "a fleet"));
    if (ground_has(site->ground, FEATURE_FORCED_PORTALS))
        return workspace_fail(workspace, MAZE_INVALID_VALUE, "portals", -1,
                              "A fleet cannot be combined with forced portals");
    const char *refused = NULL;
    if (mover->size > 1) refused = "size";
    if (mover->radius != 0) refused = "radius";
    if (mover->keep_away.distance != 0) refused = "keep_away";
    if (mover->has_diagonal && mover->diagonal != MAZE_DIAGONAL_NEVER) refused = "diagonal";
    if (!refused) return MAZE_OK;
    return workspace_fail(workspace, MAZE_INVALID_VALUE, refused, -1,
                          "A fleet cannot be combined with %s: its movers fill one cell, and take "
                          "no diagonal step",
                          refused);
}

static maze_status check_ends(maze_workspace *workspace, const bitmap *grid, maze_fleet_query query,
                              bool goals) {
    bitmap used;
    if (!bitmap_create(&workspace->scratch, grid->width, grid->height, &used))
        return MAZE_NO_MEMORY;
    for (size_t i = 0; i < query.pair_count; i++) {
        const maze_pair *pair = &query.pairs[i];
        const maze_point at = goals ? pair->goal : pair->start;
        MAZE_TRY(check_point(workspace, grid, at, "pairs", pair - query.pairs));
        if (bitmap_get(&used, at)) {
            const maze_pair *other = query.pairs;
            while (!point_equal(goals ? other->goal : other->start, at)) other++;
            return workspace_fail(workspace, MAZE_INVALID_VALUE, "pairs", pair - query.pairs,
                                  "This mover has the same %s as pairs[%td]; each needs its own",
                                  goals ? "goal" : "start", other - query.pairs);
        }
        bitmap_put(&used, at, true);
    }
    return MAZE_OK;
}

static maze_status check_query(maze_workspace *workspace, const bitmap *grid,
                               maze_fleet_query query) {
    if (query.pair_count > MAZE_MAX_MOVERS)
        return workspace_fail(workspace, MAZE_TOO_LARGE, "pairs", -1,
                              "The solver takes at most %d movers", MAZE_MAX_MOVERS);
    MAZE_TRY(check_effort(workspace, query.effort));
    MAZE_TRY(check_ends(workspace, grid, query, false));
    return check_ends(workspace, grid, query, true);
}

static bool give_up(maze_fleet *answer, maze_reason reason, size_t pair) {
    answer->outcome = MAZE_UNREACHABLE;
    answer->reason = reason;
    answer->pair = pair;
    return true;
}

static bool find_blocked_end(const maze_ground *ground, maze_fleet_query query,
                             maze_fleet *answer) {
    for (size_t i = 0; i < query.pair_count; i++) {
        if (!ground_is_open(ground, query.pairs[i].start))
            return give_up(answer, MAZE_START_BLOCKED, i);
        if (!ground_is_open(ground, query.pairs[i].goal))
            return give_up(answer, MAZE_GOAL_BLOCKED, i);
    }
    return false;
}

static bool find_cut_off_mover(const instance *fleet, maze_fleet *answer) {
    for (size_t i = 0; i < fleet->count; i++)
        if (fleet->tables[i].from_start == NO_WAY) return give_up(answer, MAZE_NO_ROUTE, i);
    return false;
}

static maze_status sort_by_distance(maze_workspace *workspace, instance *fleet) {
    uint64_t *keys = scratch_take(workspace, fleet->count, sizeof *keys);
    fleet->nearest_first = scratch_take(workspace, fleet->count, sizeof(mover_id));
    if (!keys || !fleet->nearest_first) return MAZE_NO_MEMORY;
    for (uint32_t i = 0; i < fleet->count; i++) {
        keys[i] = (uint64_t)fleet->tables[i].from_start << 32 | i;
        fleet->lower_bound += fleet->tables[i].from_start;
    }
    sort_keys(keys, fleet->count);
    for (uint32_t i = 0; i < fleet->count; i++) fleet->nearest_first[i] = (mover_id)keys[i];
    return MAZE_OK;
}

static maze_status create_instance(maze_workspace *workspace, const maze_ground *ground,
                                   maze_fleet_query query, instance *fleet, uint64_t *visited) {
    *fleet = (instance){.count = query.pair_count};
    const roadmap *map = &fleet->map;
    MAZE_TRY(roadmap_create(workspace, ground, &fleet->map));
    fleet->starts = scratch_take(workspace, fleet->count, sizeof *fleet->starts);
    fleet->goals = scratch_take(workspace, fleet->count, sizeof *fleet->goals);
    fleet->tables = scratch_take(workspace, fleet->count, sizeof *fleet->tables);
    fleet->goal_owner = scratch_take(workspace, map->vertex_count, sizeof(mover_id));
    if (!fleet->starts || !fleet->goals || !fleet->tables || !fleet->goal_owner)
        return MAZE_NO_MEMORY;
    memset(fleet->goal_owner, 0xFF, map->vertex_count * sizeof(mover_id));
    for (uint32_t i = 0; i < fleet->count; i++) {
        fleet->starts[i] = roadmap_vertex(map, query.pairs[i].start);
        fleet->goals[i] = roadmap_vertex(map, query.pairs[i].goal);
        fleet->goal_owner[fleet->goals[i]] = i;
    }
    MAZE_TRY(distance_tables_fill(workspace, map, fleet->starts, fleet->goals, fleet->count,
                                  fleet->tables, visited));
    return sort_by_distance(workspace, fleet);
}

static maze_status write_route(maze_workspace *workspace, const roadmap *map,
                               const timed_path *path, maze_route *route) {
    maze_point *points = result_take(workspace, path->count, sizeof *points);
    char *moves = result_take(workspace, path->count, 1);
    if (!points || !moves) return MAZE_NO_MEMORY;
    LIST_OF(uint32_t) jumps = {0};
    const uint32_t ticks = path_ticks(path);
    points[0] = roadmap_point(map, path->items[0]);
    for (uint32_t tick = 0; tick < ticks; tick++) {
        points[tick + 1] = roadmap_point(map, path->items[tick + 1]);
        const bool is_jump = roadmap_is_jump(map, path->items[tick], path->items[tick + 1]);
        moves[tick] = is_jump ? 'J' : step_digit(points[tick], points[tick + 1]);
        if (is_jump && !LIST_PUSH(&workspace->results, &jumps, tick)) return MAZE_NO_MEMORY;
    }
    moves[ticks] = '\0';
    *route = (maze_route){.outcome = MAZE_SOLVED,
                          .distance = ticks,
                          .moves = moves,
                          .path = {points, path->count},
                          .jumps = jumps.items,
                          .jump_count = jumps.count};
    return MAZE_OK;
}

static maze_status write_routes(maze_workspace *workspace, const instance *fleet,
                                const fleet_plan *plan, maze_fleet *answer) {
    maze_route *routes = result_take(workspace, fleet->count, sizeof *routes);
    if (!routes) return MAZE_NO_MEMORY;
    for (uint32_t i = 0; i < fleet->count; i++) {
        MAZE_TRY(write_route(workspace, &fleet->map, &plan->paths[i], &routes[i]));
        answer->makespan = greater(answer->makespan, path_ticks(&plan->paths[i]));
    }
    answer->routes = routes;
    answer->total = plan->total;
    return MAZE_OK;
}

static maze_status find_fleet(maze_workspace *workspace, const maze_site *site,
                              maze_fleet_query query, maze_fleet *answer) {
    MAZE_TRY(check_site(workspace, site));
    MAZE_TRY(check_query(workspace, &site->ground->open, query));
    maze_site straight = *site;
    straight.mover.has_diagonal = true;
    straight.mover.diagonal = MAZE_DIAGONAL_NEVER;
    mover_ground mover;
    MAZE_TRY(mover_ground_create(workspace, &straight, &mover));
    for (size_t i = 0; i < query.pair_count; i++)
        MAZE_TRY(mover_ground_lift(&mover, (maze_points){&query.pairs[i].start, 1}, true));
    *answer = (maze_fleet){.outcome = MAZE_SOLVED};
    if (!query.pair_count || find_blocked_end(&mover.ground, query, answer)) return MAZE_OK;

    instance fleet;
    MAZE_TRY(create_instance(workspace, &mover.ground, query, &fleet, &answer->visited));
    if (find_cut_off_mover(&fleet, answer)) return MAZE_OK;
    answer->lower_bound = fleet.lower_bound;

    fleet_plan plan;
    MAZE_TRY(planner_run(workspace, &fleet, query.effort, &plan, &answer->visited));
    if (plan.total == NO_PLAN && give_up(answer, MAZE_NO_PLAN, 0)) return MAZE_OK;
    return write_routes(workspace, &fleet, &plan, answer);
}

maze_status maze_fleet_find(maze_workspace *workspace, const maze_site *site,
                            maze_fleet_query query, maze_fleet *fleet) {
    return workspace_finish(workspace, find_fleet(workspace, site, query, fleet));
}
