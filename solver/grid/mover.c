/* Derives the ground that one mover finds. */
#include "solver/grid/mover.h"

#include "solver/grid/footprint.h"

#include <math.h>
#include <string.h>

static maze_status shut_doors(maze_workspace *workspace, key_set held, mover_ground *mover) {
    maze_ground *ground = &mover->ground;
    if (!bitmap_copy(&workspace->scratch, &ground->open, &mover->clear)) return MAZE_NO_MEMORY;
    for (size_t i = 0; i < ground->locks.count; i++)
        if (ground->locks.items[i].door & ~held)
            bitmap_put(&mover->clear, ground->locks.items[i].at, false);
    ground->open = mover->clear;
    ground->features &= ~FEATURE_DOORS;
    return MAZE_OK;
}

static maze_status block_cells(maze_workspace *workspace, maze_points block, mover_ground *mover) {
    const bitmap open = mover->clear;
    if (!bitmap_create(&workspace->scratch, open.width, open.height, &mover->blocked) ||
        !bitmap_copy(&workspace->scratch, &open, &mover->clear))
        return MAZE_NO_MEMORY;
    for (size_t i = 0; i < block.count; i++) {
        bitmap_put(&mover->blocked, block.items[i], bitmap_get(&open, block.items[i]));
        bitmap_put(&mover->clear, block.items[i], false);
    }
    mover->ground.open = mover->clear;
    return MAZE_OK;
}

static maze_status make_round(maze_workspace *workspace, const maze_site *site,
                              mover_ground *mover) {
    maze_ground *ground = &mover->ground;
    MAZE_TRY(clearance_create(workspace, site->ground, &site->mover, &mover->round));
    ground->open = mover->round.stands;
    if (!mover->round.costs) return MAZE_OK;
    const double rescale = COST_SCALE / ground->scale, factor = site->mover.keep_away.cost;
    ground->features |= FEATURE_COSTS;
    ground->costs = mover->round.costs;
    ground->scale = COST_SCALE;
    ground->cheapest = (float)(ground->cheapest * rescale * fmin(factor, 1));
    ground->dearest = (float)(ground->dearest * rescale * fmax(factor, 1));
    return MAZE_OK;
}

static maze_status make_wide(maze_workspace *workspace, mover_ground *mover) {
    maze_ground *ground = &mover->ground;
    if (!bitmap_create(&workspace->scratch, mover->clear.width, mover->clear.height, &ground->open))
        return MAZE_NO_MEMORY;
    MAZE_TRY(footprint_widen_markings(workspace, mover->size, ground, &mover->fits));
    if (!ground->costs || mover->round.costs) return MAZE_OK;
    float *costs = ground_take_costs(&workspace->scratch, ground);
    if (!costs) return MAZE_NO_MEMORY;
    ground->costs = memcpy(costs, ground->costs, ground_cell_count(ground) * sizeof *costs);
    return footprint_widen_costs(workspace, ground, mover->size, costs);
}

/* Costs are widened in place, so those that depend on the blocks cannot be mended in part. */
static bool updates_only_whole(const mover_ground *mover) {
    return mover->size > 1 && mover->round.costs;
}

/* Brings the positions and their costs up to date with the clear cells. */
static maze_status update(mover_ground *mover, box changed) {
    const maze_ground *ground = &mover->ground;
    if (mover->round.base)
        MAZE_TRY(clearance_update(mover->workspace, &mover->round, &mover->clear, changed));
    if (mover->size == 1) return MAZE_OK;
    changed.top = greater(changed.top - mover->size + 1, 0);
    footprint_erode(ground, &mover->clear, mover->size, mover->size, changed, &ground->open);
    for (int32_t y = changed.top; mover->fits.words && y < changed.bottom; y++)
        for (size_t word = 0; word < mover->fits.row_words; word++)
            bitmap_row(&ground->open, y)[word] &= bitmap_row(&mover->fits, y)[word];
    return mover->round.costs
               ? footprint_widen_costs(mover->workspace, ground, mover->size, mover->round.costs)
               : MAZE_OK;
}

maze_status mover_ground_create(maze_workspace *workspace, const maze_site *site,
                                mover_ground *mover) {
    const maze_mover *given = &site->mover;
    mover->ground = *site->ground;
    mover->workspace = workspace;
    mover->size = greater(given->size, 1);
    mover->clear = site->ground->open;
    mover->blocked = mover->fits = (bitmap){0};
    mover->round = (clearance){0};
    mover->lifted = (box){0};
    MAZE_TRY(check_mover(workspace, site));
    MAZE_TRY(check_no_memory(workspace, site, "this question"));
    if (mover_changes_nothing(site)) return MAZE_OK;
    if (given->has_diagonal) ground_set_diagonal(&mover->ground, given->diagonal);
    if (ground_has(site->ground, FEATURE_DOORS))
        MAZE_TRY(shut_doors(workspace, site_keys(site), mover));
    if (given->block.count) MAZE_TRY(block_cells(workspace, given->block, mover));
    if (mover_is_round(given)) MAZE_TRY(make_round(workspace, site, mover));
    if (mover->size > 1) MAZE_TRY(make_wide(workspace, mover));
    return update(mover, ground_box(site->ground));
}

static box cells_under(const mover_ground *mover, maze_point position) {
    const box floor = ground_floor(&mover->ground, position.y);
    return (box){position.x, position.y, lesser(position.x + mover->size, floor.right),
                 lesser(position.y + mover->size, floor.bottom)};
}

/* The positions where these cells make a difference to the mover. */
static box positions_near(const mover_ground *mover, box cells) {
    const int32_t after = mover->round.reach, before = after + mover->size - 1;
    return (box){greater(cells.left - before, 0), greater(cells.top - before, 0),
                 lesser(cells.right + after, mover->clear.width),
                 lesser(cells.bottom + after, mover->clear.height)};
}

bool mover_stands_on_block(const mover_ground *mover, maze_point position) {
    if (!mover->blocked.words) return false;
    const box under = cells_under(mover, position);
    for (maze_point at = position; at.y < under.bottom; at.y++)
        for (at.x = under.left; at.x < under.right; at.x++)
            if (bitmap_get(&mover->blocked, at)) return true;
    return false;
}

maze_status mover_ground_lift(mover_ground *mover, maze_points positions, bool lifted) {
    bool is_stale = false;
    if (!lifted) mover->lifted = (box){0};
    for (size_t i = 0; i < positions.count; i++) {
        MAZE_TRY(workspace_poll_every(mover->workspace, POLL_ROWS, i));
        if (!mover_stands_on_block(mover, positions.items[i])) continue;
        const box under = cells_under(mover, positions.items[i]);
        for (maze_point at = positions.items[i]; at.y < under.bottom; at.y++)
            for (at.x = under.left; at.x < under.right; at.x++)
                if (bitmap_get(&mover->blocked, at)) bitmap_put(&mover->clear, at, lifted);
        if (lifted) mover->lifted = box_union(mover->lifted, positions_near(mover, under));
        is_stale = updates_only_whole(mover);
        if (!is_stale) MAZE_TRY(update(mover, under));
    }
    return is_stale ? update(mover, ground_box(&mover->ground)) : MAZE_OK;
}
