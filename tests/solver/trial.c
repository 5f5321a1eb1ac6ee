/* One round of a test on random ground. */
#include "tests/solver/trial.h"

#include <stdlib.h>

void run_trials(int count, int32_t small, int32_t large, void (*check)(trial *)) {
    const char *factor = getenv("MAZED_TEST_ROUNDS");
    if (factor) count *= (int)strtol(factor, NULL, 10);
    for (int seed = 0; seed < count; seed++) {
        trial round = {.random = {seed}, .workspace = workspace_for(seed, NULL)};
        round.ground = sample_walls(&round.random, seed % 10 ? small : large);
        sample_add_features(&round.random, round.ground);
        round.site = site_create(round.workspace, round.ground, chance(&round.random, 25));
        round.rules = world_create(round.ground, NULL);
        check(&round);
        world_destroy(&round.rules);
        site_destroy(&round.site);
        sample_destroy(round.ground);
        maze_workspace_destroy(round.workspace);
    }
}

maze_points trial_points(trial *round, maze_point *points, size_t count) {
    const sample *ground = round->ground;
    dice *random = &round->random;
    for (size_t i = 0; i < count; i++) {
        points[i] = sample_open_point(random, ground);
        if (ground->spec.portals.count && chance(random, 25)) {
            const maze_portal *portal =
                &ground->portals[roll(random, (int)ground->spec.portals.count)];
            points[i] = chance(random, 50) ? portal->from : portal->to;
        } else if (ground->mover.block.count && chance(random, 15)) {
            points[i] = ground->blocks[roll(random, (int)ground->mover.block.count)];
        }
    }
    return (maze_points){points, count};
}
