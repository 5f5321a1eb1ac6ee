/* Tries a few tolls, each with one plain search. */
#include "solver/rules/toll.h"

#include "solver/search/frontier.h"
#include "solver/search/trace.h"

#include <math.h>

enum { MOST_TRIES = 5 };

/* In the cheapest cell's costs. Dearer walls would only slow the plain search down. */
enum { HIGHEST_TOLL = 1 << 20 };

/* The share of a way's cost by which the bound may miss it. The labels that a search needs grow
 * steeply with that gap. */
static const double WIDEST_GAP = 0.15;

/* The way that one toll leads to. */
typedef struct {
    double toll, cost; /* the cost is without the tolls */
    uint32_t breaks;
} tolled_way;

static maze_status set_up(toll_field *field, const walker *mover) {
    maze_workspace *workspace = mover->workspace;
    field->ground = *mover->walkable;
    field->ground.features |= FEATURE_COSTS;
    field->ground.costs = field->costs = ground_take_costs(&workspace->scratch, &field->ground);
    field->searches = scratch_take(workspace, 1, sizeof *field->searches);
    if (!field->costs || !field->searches) return MAZE_NO_MEMORY;
    return engine_init(field->searches, workspace, &(maze_site){.ground = &field->ground});
}

static maze_status charge(toll_field *field, const walker *mover, double toll) {
    const maze_ground *ground = mover->ground;
    const float wall = (float)(ground->scale + toll), nearest = (float)ground->cheapest;
    const float open = nearest > ground->cheapest ? nextafterf(nearest, 0) : nearest;
    uint32_t cell = 0;
    for (maze_point at = {0, 0}; at.y < ground->open.height; at.y++) {
        MAZE_TRY(workspace_poll_every(mover->workspace, POLL_ROWS, at.y));
        for (at.x = 0; at.x < ground->open.width; at.x++, cell++) {
            const float choices[] = {wall, ground->costs ? ground->costs[cell] : open};
            field->costs[cell] = choices[ground_is_open(ground, at)];
        }
    }
    field->toll = wall - ground->scale;
    maze_ground *searched = &field->searches->mover.ground;
    searched->cheapest = fminf(open, wall);
    searched->dearest = fmax(ground->dearest, wall);
    return MAZE_OK;
}

static maze_status try_toll(toll_field *field, const walker *mover, maze_point start,
                            maze_points goals, tolled_way *tried) {
    const search_planes *planes = &field->searches->planes;
    MAZE_TRY(charge(field, mover, tried->toll));
    MAZE_TRY(engine_one_to_many(field->searches,
                                (one_to_many){goals, BACKWARD, INFINITY, .is_dense = true}));
    *tried = (tolled_way){field->toll, planes_cost(planes, start), 0};
    if (tried->cost == INFINITY) return MAZE_OK;
    if (!path_begin(&mover->workspace->scratch, &field->path, start)) return MAZE_NO_MEMORY;
    const uint32_t via = planes_via(planes, planes_node_at(planes, start));
    MAZE_TRY(trace_to_root(planes, BACKWARD, via, &start, &field->path));
    for (size_t i = 0; i < field->path.points.count; i++)
        tried->breaks += !ground_is_open(mover->ground, field->path.points.items[i]);
    tried->cost -= tried->toll * tried->breaks;
    return MAZE_OK;
}

/* Among corridors a wall saves far more than a few steps: about its share of a way twice the
 * estimate. The guess stays within the frontier's ring, past which a search is far slower. */
static double first_toll(const walker *mover, double estimated) {
    const maze_ground *ground = mover->walkable;
    const double share = mover->ground->is_roomy ? 0 : 2 * estimated / mover->most_breaks;
    return fmax(4 * ground->dearest, fmin(share, (MOST_BUCKETS - 16) * ground->cheapest));
}

static bool is_near_enough(tolled_way tried, double limit) {
    return 2 * tried.breaks >= limit && tried.breaks <= 2 * limit &&
           tried.toll * fabs(tried.breaks - limit) <= WIDEST_GAP * tried.cost;
}

maze_status toll_find(toll_field *field, const walker *mover, maze_point start, maze_points goals,
                      double estimated, uint64_t *visited) {
    if (!field->searches) MAZE_TRY(set_up(field, mover));
    const maze_ground *ground = mover->walkable;
    const double limit = mover->most_breaks;
    tolled_way low = {0}, high = {0}, next = {.toll = first_toll(mover, estimated)};
    for (int tries = 0; tries < MOST_TRIES; tries++) {
        next.toll = fmin(next.toll, HIGHEST_TOLL * ground->cheapest);
        MAZE_TRY(try_toll(field, mover, start, goals, &next));
        if (next.cost == INFINITY || is_near_enough(next, limit)) break;
        tolled_way *side = next.breaks > limit ? &low : &high;
        /* No way lies between the two, so no toll is better. */
        if (low.toll > 0 && high.toll > 0 && next.breaks == side->breaks) break;
        *side = next;
        /* Between two ways, the toll that makes them equally dear. */
        if (low.toll > 0 && high.toll > 0)
            next.toll = fmax((high.cost - low.cost) / (low.breaks - high.breaks), low.toll);
        else
            next.toll *= fmin(fmax(pow(next.breaks / limit, 2), 0.2), 16);
        if (next.toll == low.toll) break;
    }
    *visited += field->searches->planes.visited;
    field->searches->planes.visited = 0;
    return MAZE_OK;
}
