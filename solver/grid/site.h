/* What a site's mover is, and what it may be combined with. */
#pragma once

#include "solver/grid/ground.h"

#include <maze/index.h>

static inline bool mover_is_round(const maze_mover *mover) {
    return mover->radius != 0 || mover->keep_away.distance != 0;
}

static inline maze_diagonal site_diagonal(const maze_site *site) {
    return site->mover.has_diagonal ? site->mover.diagonal : site->ground->diagonal;
}

/* The kinds that the mover holds at the outset. */
key_set site_keys(const maze_site *site);

maze_status check_mover(maze_workspace *workspace, const maze_site *site);

/* Refuses the rules with memory, and keys on the ground, for a question that `what` words. */
maze_status check_no_memory(maze_workspace *workspace, const maze_site *site, const char *what);

/* The site as it is for a mover who has no rule with memory, and picks up no key but perhaps has
 * all that lie about. Its ground may be `copy`. */
maze_site site_without_memory(const maze_site *site, bool has_all_keys, maze_ground *copy);

/* Whether the mover finds the site's ground as it was built. */
bool mover_changes_nothing(const maze_site *site);
