/* One round of a test on random ground. */
#include "tests/solver/trial.h"

#include <stdlib.h>

static int rounds(int count) {
    const char *factor = getenv("MAZED_TEST_ROUNDS");
    return factor ? count * (int)strtol(factor, NULL, 10) : count;
}

static void run_trial(int variant, dice random, sample *ground, bool indexed,
                      void (*check)(trial *)) {
    trial round = {random, ground, workspace_for(variant, NULL),
                   .rules = world_create(ground, NULL)};
    round.site = site_create(round.workspace, ground, indexed);
    check(&round);
    world_destroy(&round.rules);
    site_destroy(&round.site);
    sample_destroy(ground);
    maze_workspace_destroy(round.workspace);
}

void run_trials(int count, int32_t small, int32_t large, void (*check)(trial *)) {
    for (int seed = 0; seed < rounds(count); seed++) {
        dice random = {seed};
        sample *ground = sample_walls(&random, seed % 10 ? small : large);
        sample_add_features(&random, ground);
        const bool indexed = chance(&random, 25);
        run_trial(seed, random, ground, indexed, check);
    }
}

static sample *scatter(dice *random, int32_t width, int32_t height) {
    sample *ground = sample_create(width, height);
    for (int walls = width * height * (20 + roll(random, 28)) / 100; walls > 0; walls--)
        *sample_cell(ground, sample_point(random, ground)) = '#';
    return ground;
}

void run_wide_trials(int count, void (*check)(trial *)) {
    for (int seed = 0; seed < rounds(count); seed++) {
        dice random = {seed};
        sample *ground = scatter(&random, 60 + seed % 71, 60 + seed % 53);
        for (int portals = roll(&random, 16); portals > 0; portals--) {
            const maze_point from = sample_open_point(&random, ground);
            maze_portal portal = {from, sample_open_point(&random, ground), .two_way = seed % 2};
            portal.forced = chance(&random, 80);
            sample_add_portal(ground, portal);
        }
        if (seed % 5 == 0) ground->legend['.'].cost = 0.3;
        run_trial(seed, random, ground, false, check);
    }
}

void run_indexed_trial(int32_t side, void (*check)(trial *)) {
    dice random = {side};
    sample *ground = scatter(&random, side, side);
    ground->spec.diagonal = MAZE_DIAGONAL_NO_WALLS;
    run_trial(0, random, ground, true, check);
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
