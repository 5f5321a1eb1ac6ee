/* Checks a site's mover, and says what it makes of the ground. */
#include "solver/grid/site.h"

#include "solver/grid/checks.h"

key_set site_keys(const maze_site *site) {
    key_set held = site->ground->locks.granted;
    for (size_t i = 0; i < site->mover.keys.count; i++)
        held |= ground_kind_named(site->ground, site->mover.keys.items[i]);
    return held;
}

static maze_status check_round(maze_workspace *workspace, const maze_site *site) {
    const maze_mover *mover = &site->mover;
    const maze_keep_away away = mover->keep_away;
    if (!(mover->radius >= 0))
        return workspace_fail(workspace, MAZE_INVALID_VALUE, "radius", -1,
                              "The radius must be 0 or more");
    if (away.distance != 0 &&
        !(away.distance > 0 && away.cost >= MAZE_MIN_COST && away.cost <= MAZE_MAX_COST))
        return workspace_fail(workspace, MAZE_INVALID_VALUE, "keep_away", -1,
                              "The distance must be 0 or more, and the cost from %g to %g",
                              MAZE_MIN_COST, MAZE_MAX_COST);
    if (mover->radius > 0 && mover->size > 1)
        return workspace_fail(workspace, MAZE_INVALID_VALUE, "radius", -1,
                              "A mover is round or square: give radius or size, not both");
    return check_combination(workspace, site->ground->features,
                             mover->radius > 0 ? "radius" : "keep_away", NULL,
                             FEATURE_HEXAGONS | FEATURE_WRAP | FEATURE_THIN_WALLS);
}

maze_status check_mover(maze_workspace *workspace, const maze_site *site) {
    const feature_set features = site->ground->features;
    if (site->mover.size < 0 || site->mover.size > MAZE_MAX_SIZE)
        return workspace_fail(workspace, MAZE_INVALID_VALUE, "size", -1,
                              "The size must be from 1 to %d", MAZE_MAX_SIZE);
    if (site->mover.size > 1)
        MAZE_TRY(
            check_combination(workspace, features, "size", NULL, FEATURE_HEXAGONS | FEATURE_WRAP));
    if (diagonal_is_allowed(site_diagonal(site)))
        MAZE_TRY(check_combination(workspace, features, "diagonal", NULL, FEATURE_HEXAGONS));
    if (mover_is_round(&site->mover)) MAZE_TRY(check_round(workspace, site));
    return check_points(workspace, &site->ground->open, site->mover.block, "block");
}

maze_status check_no_memory(maze_workspace *workspace, const maze_site *site, const char *what) {
    const maze_mover *mover = &site->mover;
    const char *rule = mover->turn_cost != 0 ? "turn_cost"
                       : mover->facing       ? "facing"
                       : mover->break_walls  ? "break_walls"
                                             : NULL;
    if (rule) return refuse_combination(workspace, rule, NULL, what);
    return check_combination(workspace, site->ground->features, "legend", what, FEATURE_KEYS);
}

maze_site site_without_memory(const maze_site *site, bool has_all_keys, maze_ground *copy) {
    maze_site plain = *site;
    plain.mover.turn_cost = plain.mover.break_walls = 0;
    plain.mover.facing = MAZE_FACING_ANY;
    if (site->mover.break_walls) plain.index = NULL; /* whose islands it may leave */
    if (!ground_has(site->ground, FEATURE_KEYS)) return plain;
    *copy = *site->ground;
    copy->features &= ~FEATURE_KEYS;
    if (has_all_keys) copy->locks.granted = copy->locks.keys;
    plain.ground = copy;
    return plain;
}

bool mover_changes_nothing(const maze_site *site) {
    return !ground_has(site->ground, FEATURE_DOORS) && !site->mover.block.count &&
           site->mover.size <= 1 && !mover_is_round(&site->mover) &&
           site_diagonal(site) == site->ground->diagonal;
}
