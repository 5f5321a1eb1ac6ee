/* Builds a ground's index, and says what it knows about a site. */
#include "solver/index/index.h"

#include "solver/index/hierarchy_data.h"

static maze_status build(maze_workspace *workspace, const maze_ground *ground, maze_index *index) {
    if (ground_has_only(ground, FEATURES_OF_SQUARES))
        MAZE_TRY(
            labelling_create(workspace, &index->memory, &index->memory, ground, &index->islands));
    if (!ground_has_only(ground, HIERARCHY_FEATURES))
        return terrain_build(workspace, &index->memory, ground, &index->terrain);
    MAZE_TRY(
        hierarchy_build(workspace, &index->memory, &ground->open, ground->diagonal, &index->graph));
    return index->graph ? payoff_sample(workspace, index->graph, &index->payoff) : MAZE_OK;
}

maze_mover maze_mover_kind(const maze_ground *ground, maze_mover mover) {
    return (maze_mover){.size = greater(mover.size, 1),
                        .has_diagonal = true,
                        .diagonal = mover.has_diagonal ? mover.diagonal : ground->diagonal,
                        .radius = mover.radius,
                        .keep_away =
                            mover.keep_away.distance != 0 ? mover.keep_away : (maze_keep_away){0}};
}

bool maze_movers_match(const maze_ground *ground, maze_mover one, maze_mover other) {
    one = maze_mover_kind(ground, one), other = maze_mover_kind(ground, other);
    return one.size == other.size && one.diagonal == other.diagonal && one.radius == other.radius &&
           one.keep_away.distance == other.keep_away.distance &&
           one.keep_away.cost == other.keep_away.cost;
}

/* The mover's ground is made in a scratch of its own, which the index then keeps. */
static maze_status build_for_mover(maze_workspace *workspace, const maze_ground *ground,
                                   maze_index *index) {
    const arena scratch = workspace->scratch;
    workspace->scratch = index->memory;
    mover_ground *mover = scratch_take(workspace, 1, sizeof *mover);
    const maze_status status =
        mover ? mover_ground_create(workspace, &(maze_site){ground, .mover = index->mover}, mover)
              : MAZE_NO_MEMORY;
    index->memory = workspace->scratch;
    workspace->scratch = scratch;
    index->positions = mover;
    return status == MAZE_OK ? build(workspace, &mover->ground, index) : status;
}

maze_status maze_index_create_for(maze_workspace *workspace, const maze_ground *ground,
                                  maze_mover mover, maze_index **index) {
    maze_index built = {.memory.allocator = workspace->options.allocator,
                        .mover = maze_mover_kind(ground, mover)};
    /* With keys or doors the ground differs from one mover of a kind to the next. */
    const maze_status status =
        ground->locks.count || maze_movers_match(ground, mover, (maze_mover){0})
            ? build(workspace, ground, &built)
            : build_for_mover(workspace, ground, &built);
    return workspace_keep(workspace, status, &built, sizeof built, index);
}

maze_status maze_index_create(maze_workspace *workspace, const maze_ground *ground,
                              maze_index **index) {
    return maze_index_create_for(workspace, ground, (maze_mover){0}, index);
}

void maze_index_destroy(maze_index *index) {
    if (index) arena_free((arena[]){index->memory}); /* a copy, since the index itself lies in it */
}

bool maze_index_outlasts_edits(const maze_index *index) {
    return index->graph;
}

const maze_index *index_for_mover(const maze_site *site) {
    return site->index && maze_movers_match(site->ground, site->index->mover, site->mover)
               ? site->index
               : NULL;
}

maze_status index_mover_ground(maze_workspace *workspace, const maze_site *site,
                               mover_ground *mover) {
    const maze_index *index = site->index;
    if (!index || !index->positions || site->mover.block.count || !index_for_mover(site))
        return mover_ground_create(workspace, site, mover);
    *mover = *index->positions;
    mover->workspace = workspace;
    MAZE_TRY(check_mover(workspace, site));
    return check_no_memory(workspace, site, "this question");
}

const maze_index *index_for_hierarchy(const maze_site *site) {
    const maze_index *index = site->mover.block.count ? NULL : index_for_mover(site);
    return index && index->graph ? index : NULL;
}

const maze_index *index_for_repair(const maze_site *site) {
    const maze_index *own = index_for_mover(site), *older = site->older;
    if (own) return own->graph && site->mover.block.count ? own : NULL;
    if (!older || !older->graph || older == site->index || site->ground->locks.count) return NULL;
    const bitmap *then = &older->graph->map.open, *now = &site->ground->open;
    return then->width == now->width && then->height == now->height &&
                   maze_movers_match(site->ground, older->mover, site->mover)
               ? older
               : NULL;
}

const terrain *index_terrain(const maze_site *site) {
    const maze_index *index = site->mover.block.count ? NULL : index_for_mover(site);
    return index ? index->terrain : NULL;
}

/* Beside a mover of one cell, any other only takes ways away, but for a diagonal rule that
 * squeezes. */
uint32_t site_island(const maze_site *site, maze_point at) {
    const maze_index *index = site->index;
    if (!index || index->islands.count < 2 ||
        diagonal_squeezes(site_diagonal(site)) > index->islands.joins_corners ||
        ((index->mover.size > 1 || index->mover.radius > 0) && !index_for_mover(site)))
        return 0;
    return index->islands.labels[labelling_run_at(&index->islands, at)];
}
