/* What each method supports, and when it pays. */
#include "solver/engine/method.h"

#include "solver/index/index.h"
#include "solver/jump/jump_space.h"
#include "solver/search/bfs_cells.h"
#include "solver/search/bfs_tiles.h"
#include "solver/search/both_ends.h"
#include "solver/search/detour.h"
#include "solver/search/dial.h"
#include "solver/search/direct.h"
#include "solver/search/grid_space.h"
#include "solver/search/plain.h"
#include "solver/search/slack.h"
#include "solver/search/staircase.h"
#include "solver/terrain/payoff.h"

/* Below these, a front has too few cells in a tile, or stops at portals too often. */
enum { LEAST_SIDE_FOR_TILES = 24, LEAST_CELLS_PER_PORTAL = 256 };

/* Past this, on the mean, tiles wait longer than a search cell by cell takes. */
enum { MOST_LEVELS_PER_CELL = 8 };

/* A detour search over one cell in so many takes half as long as a BFS by tiles. */
enum { CELLS_PER_DETOUR_VISIT = 24 };

/* Between nearer ends, a search is over as soon. */
enum { LEAST_SPAN_FOR_STAIRCASE = 96 };

static uint64_t span_of(const question *asked) {
    const box span = box_union(box_holding(asked->sources), box_holding(asked->targets));
    return span.right - span.left + span.bottom - span.top;
}

static bool hierarchy_pays(const question *asked) {
    const payoff *model = &(asked->index ? asked->index : asked->older)->payoff;
    return asked->kind == ASK_MATRIX
               ? payoff_favours_matrix(model, asked->sources, asked->targets)
               : payoff_favours_route(model, asked->sources.items[0], asked->targets);
}

static bool terrain_pays(const question *asked) {
    return asked->kind == ASK_MATRIX
               ? terrain_favours_matrix(asked->terrain, asked->sources, asked->targets)
               : terrain_favours_route(asked->terrain, asked->sources.items[0], asked->targets);
}

/* Not where the ground as it is has a search as fast. */
static bool plain_pays(const question *asked) {
    const maze_ground *ground = asked->ground;
    return !ground_has_only(ground, DETOUR_FEATURES) &&
           (ground->is_roomy || !ground_has_only(ground, BFS_CELLS_FEATURES));
}

static bool layers_pay(const question *asked) {
    return slack_pays(asked->ground);
}

static bool ends_pay(const question *asked) {
    return both_ends_pay(asked->ground, asked->sources.items[0], asked->targets);
}

static bool staircase_pays(const question *asked) {
    return span_of(asked) >= LEAST_SPAN_FOR_STAIRCASE;
}

static bool detours_pay(const question *asked) {
    return asked->ground->is_roomy;
}

static bool has_many_portals(const maze_ground *ground) {
    return ground->portals.count > ground_cell_count(ground) / LEAST_CELLS_PER_PORTAL;
}

/* Tiles are set up over the whole ground, which only pays when the ends lie well apart. */
static bool tiles_pay(const question *asked) {
    const maze_ground *ground = asked->ground;
    const uint64_t cells = ground_cell_count(ground);
    if ((!ground->is_roomy && !ground->layout) || /* only tiles take hexagons */
        lesser(ground->open.width, ground->open.height) < LEAST_SIDE_FOR_TILES ||
        has_many_portals(ground))
        return false;
    const uint64_t span = asked->targets.count ? span_of(asked) : 0;
    return asked->kind == ASK_FIELD || 64 * span * span > cells;
}

/* A BFS takes priced portals from one end only, and among many that reaches most of the ground. */
static bool cells_pay(const question *asked) {
    const maze_ground *ground = asked->ground;
    return !ground_has(ground, FEATURE_PRICED_PORTALS) || !has_many_portals(ground) ||
           !(asked->kind & (ASK_ONE_GOAL | ASK_GOALS)) ||
           !ground_has_only(ground, BOTH_ENDS_FEATURES) || !ends_pay(asked);
}

/* Where nearly all cells cost the least, an estimate serves a route better. */
static bool dial_pays(const question *asked) {
    const price_summary prices = ground_prices(asked->ground);
    const uint64_t span = span_of(asked);
    return tiles_pay(asked) && prices.mean < MOST_LEVELS_PER_CELL * prices.unit &&
           (asked->kind != ASK_ONE_GOAL ||
            (!prices.is_even && 8 * span * span > ground_cell_count(asked->ground)));
}

/* The ground is transposed first. That pays for ends well apart, or where other searches of the
 * batch would cost several times as much. */
static bool jumps_pay(const question *asked) {
    const uint64_t cells = ground_cell_count(asked->ground), span = span_of(asked);
    return asked->jumps &&
           (jump_space_is_set_up(asked->jumps) || 64 * (span * span + asked->batch_work) > cells) &&
           jump_space_suits(asked->jumps, asked->ground, asked->targets.count);
}

enum { BFS_KINDS = ASK_ONE_GOAL | ASK_GOALS | ASK_WITHIN | ASK_ONE_TO_MANY | ASK_FIELD };

static const struct {
    feature_set features;
    unsigned kinds;
    bool (*pays)(const question *asked); /* NULL if always */
} ACCELERATORS[METHOD_GENERAL] = {
    [METHOD_HIERARCHY] = {HIERARCHY_FEATURES, ASK_ONE_GOAL | ASK_GOALS | ASK_MATRIX,
                          hierarchy_pays},
    [METHOD_REPAIR] = {HIERARCHY_FEATURES, ASK_ONE_GOAL, hierarchy_pays},
    [METHOD_DIRECT] = {DIRECT_FEATURES, ASK_ONE_GOAL, NULL},
    [METHOD_TERRAIN] = {TERRAIN_FEATURES, ASK_ONE_GOAL | ASK_GOALS | ASK_MATRIX, terrain_pays},
    [METHOD_STAIRCASE] = {STAIRCASE_FEATURES, ASK_ONE_GOAL, staircase_pays},
    [METHOD_PLAIN] = {PLAIN_FEATURES, ASK_ONE_GOAL, plain_pays},
    [METHOD_SMALL] = {SMALL_FEATURES, ASK_ONE_GOAL, NULL},
    [METHOD_DETOUR] = {DETOUR_FEATURES, ASK_ONE_GOAL, detours_pay},
    [METHOD_JUMP] = {JUMP_FEATURES, ASK_ONE_GOAL | ASK_ONE_TO_MANY, jumps_pay},
    [METHOD_SLACK] = {SLACK_FEATURES, ASK_ONE_GOAL, layers_pay},
    [METHOD_BFS_TILES] = {BFS_TILES_FEATURES, BFS_KINDS, tiles_pay},
    [METHOD_BFS_CELLS] = {BFS_CELLS_FEATURES, BFS_KINDS, cells_pay},
    [METHOD_DIAL] = {DIAL_FEATURES, ASK_ONE_GOAL | ASK_ONE_TO_MANY | ASK_FIELD, dial_pays},
    [METHOD_BOTH_ENDS] = {BOTH_ENDS_FEATURES, ASK_ONE_GOAL | ASK_GOALS, ends_pay},
    [METHOD_VECTOR] = {VECTOR_FEATURES, BFS_KINDS | ASK_ALL_TIES, NULL},
};

static bool supports(search_method method, const question *asked) {
    return ACCELERATORS[method].kinds & asked->kind &&
           ground_has_only(asked->ground, ACCELERATORS[method].features) &&
           (method != METHOD_TERRAIN || asked->terrain) &&
           (method != METHOD_PLAIN || plain_applies(asked->ground)) &&
           ((method != METHOD_SMALL && method != METHOD_SLACK) || small_fits(asked->ground)) &&
           (method != METHOD_DIAL || dial_counts_costs(asked->ground)) &&
           ((method != METHOD_JUMP && method != METHOD_SLACK) ||
            ground_has(asked->ground, FEATURE_DIAGONALS)) &&
           (method != METHOD_JUMP || asked->targets.count) &&
           (method != METHOD_REPAIR || asked->older) &&
           ((method != METHOD_BFS_TILES && method != METHOD_BFS_CELLS) ||
            bfs_counts_prices(asked->ground)) &&
           (method != METHOD_STAIRCASE ||
            asked->ground->portals.count <= STAIRCASE_MOST_PORTAL_CELLS) &&
           (method != METHOD_HIERARCHY || asked->index);
}

search_method method_choose(const maze_workspace *workspace, const question *asked,
                            search_method tried) {
    for (search_method method = tried + 1; method < METHOD_GENERAL; method++) {
        if (!supports(method, asked)) continue;
        if (workspace->only_method ? workspace->only_method == method
                                   : !ACCELERATORS[method].pays || ACCELERATORS[method].pays(asked))
            return method;
    }
    return METHOD_GENERAL;
}

uint64_t method_detour_allowance(const question *asked) {
    if (!supports(METHOD_BFS_TILES, asked) || !tiles_pay(asked)) return UINT32_MAX;
    return ground_cell_count(asked->ground) / CELLS_PER_DETOUR_VISIT + 4 * span_of(asked);
}
