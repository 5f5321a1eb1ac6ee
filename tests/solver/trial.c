/* One round of a test on random ground. */
#include "tests/solver/trial.h"

#include <stdlib.h>
#include <string.h>

int trial_rounds(int count) {
    const char *factor = getenv("MAZED_TEST_ROUNDS");
    return factor ? count * (int)strtol(factor, NULL, 10) : count;
}

/* As costs these bytes are tiny, and as moves they lead through walls. */
static void *allocate_soiled(void *context, size_t size) {
    (void)context;
    return memset(malloc(size), 0x3F, size);
}

static void release(void *context, void *block, size_t size) {
    (void)context, (void)size;
    free(block);
}

typedef enum { NO_INDEX, GROUNDS_INDEX, MOVERS_INDEX } index_choice;

/* `round` comes with its dice and its ground. */
static void run_trial(int variant, trial round, index_choice choice, void (*check)(trial *)) {
    const maze_workspace_options options = {.allocator = {allocate_soiled, release, NULL}};
    round.workspace = workspace_for(variant, &options);
    round.rules = world_create(round.ground, NULL);
    round.site = site_create(round.workspace, round.ground, choice == GROUNDS_INDEX);
    if (choice == MOVERS_INDEX) site_add_movers_index(round.workspace, &round.site);
    check(&round);
    world_destroy(&round.rules);
    site_destroy(&round.site);
    sample_destroy(round.ground);
    maze_workspace_destroy(round.workspace);
}

void run_trial_on(sample *ground, void (*check)(trial *)) {
    run_trial(0, (trial){.ground = ground}, NO_INDEX, check);
}

void run_trials(int count, int32_t small, int32_t large, void (*check)(trial *)) {
    for (int seed = 0; seed < trial_rounds(count); seed++) {
        dice random = {seed};
        sample *ground = sample_walls(&random, seed % 10 ? small : large);
        sample_add_features(&random, ground);
        const bool indexed = chance(&random, seed % 10 ? 25 : 4);
        run_trial(seed, (trial){.random = random, .ground = ground},
                  indexed ? GROUNDS_INDEX : NO_INDEX, check);
    }
}

static sample *scatter(dice *random, int32_t width, int32_t height, int least_percent) {
    sample *ground = sample_create(width, height);
    for (int walls = width * height * (least_percent + roll(random, 28)) / 100; walls > 0; walls--)
        *sample_cell(ground, sample_point(random, ground)) = '#';
    return ground;
}

void run_wide_trials(int count, void (*check)(trial *)) {
    for (int seed = 0; seed < trial_rounds(count); seed++) {
        dice random = {seed};
        sample *ground = scatter(&random, 60 + seed % 71, 60 + seed % 53, 20);
        for (int portals = roll(&random, 16); portals > 0; portals--) {
            const maze_point from = sample_open_point(&random, ground);
            maze_portal portal = {from, sample_open_point(&random, ground), .two_way = seed % 2};
            portal.forced = chance(&random, 80);
            if (seed % 3 == 0) portal.cost = (double[]){0, 1, 2, 3, 7, 400}[roll(&random, 6)];
            sample_add_portal(ground, portal);
        }
        if (seed % 5 == 0) ground->legend['.'].cost = 0.3;
        if (seed % 3 == 0) sample_add_shape(&random, ground);
        run_trial(seed, (trial){.random = random, .ground = ground}, NO_INDEX, check);
    }
}

void run_priced_trials(int count, void (*check)(trial *)) {
    for (int seed = 0; seed < trial_rounds(count); seed++) {
        dice random = {seed};
        sample *ground = scatter(&random, 30 + seed * 7 % 111, 30 + seed * 5 % 53, 0);
        const double unit = seed % 3 ? 1 : 0.3;
        const int kinds = 2 + roll(&random, 9), run = seed % 2 ? 1 : 13;
        for (int kind = 0; kind < kinds; kind++)
            ground->legend['0' + kind].cost = unit * (1 + roll(&random, kind < 9 ? 12 : 64));
        for (int cell = 0, kind = 0; cell < ground->spec.grid.width * ground->spec.grid.height;
             cell++) {
            if (cell % run == 0) kind = roll(&random, kinds);
            if (ground->cells[cell] != '#') ground->cells[cell] = (char)('0' + kind);
        }
        run_trial(seed, (trial){.random = random, .ground = ground}, NO_INDEX, check);
    }
}

static int32_t coordinate_near(trial *round, int32_t centre, int32_t side) {
    return abs(centre - round->radius + roll(&round->random, 2 * round->radius + 1)) % side;
}

static maze_point point_near_focus(trial *round) {
    const maze_rows grid = round->ground->spec.grid;
    const int32_t x = coordinate_near(round, round->focus.x, grid.width);
    return (maze_point){x, coordinate_near(round, round->focus.y, grid.height)};
}

static void add_round_trip(trial *round) {
    dice *random = &round->random;
    maze_point from = point_near_focus(round);
    for (int left = roll(random, 4); left >= 0; left--) {
        maze_portal portal = {.from = from, .cost = chance(random, 30) ? 0.5 : 0};
        portal.to = from =
            left ? sample_open_point(random, round->ground) : point_near_focus(round);
        portal.forced = chance(random, 70);
        portal.two_way = chance(random, 20);
        sample_add_portal(round->ground, portal);
    }
}

void run_local_trials(int count, void (*check)(trial *)) {
    static const maze_point SIZES[] = {{12, 500}, {700, 10}, {12, 500}, {700, 10}, {300, 170}};
    for (int seed = 0; seed < trial_rounds(count); seed++) {
        trial round = {.random = {seed}, .radius = 3 + seed % 29};
        round.ground = scatter(&round.random, SIZES[seed % 5].x, SIZES[seed % 5].y, 0);
        round.focus = sample_point(&round.random, round.ground);
        for (int trips = roll(&round.random, 4); trips > 0; trips--) add_round_trip(&round);
        if (seed % 4) sample_add_features(&round.random, round.ground);
        run_trial(seed, round, seed % 7 ? NO_INDEX : GROUNDS_INDEX, check);
    }
}

void run_lane_trials(int count, void (*check)(trial *)) {
    for (int seed = 0; seed < trial_rounds(count); seed++) {
        trial round = {.random = {seed}};
        const bool is_longest = seed % 50 < 2;
        const int32_t length = is_longest ? MAZE_MAX_SIDE : 20 + roll(&round.random, 200);
        round.ground = sample_snake(length, is_longest ? 1 : 1 + roll(&round.random, 6), seed % 2);
        for (int doors = roll(&round.random, 4); doors > 0; doors--)
            *sample_cell(round.ground, sample_point(&round.random, round.ground)) = '.';
        sample_add_features(&round.random, round.ground);
        run_trial(seed, round, seed % 7 ? NO_INDEX : GROUNDS_INDEX, check);
    }
}

void run_portal_trials(int count, void (*check)(trial *)) {
    for (int seed = 0; seed < trial_rounds(count); seed++) {
        dice random = {seed};
        sample *ground = seed % 4 ? scatter(&random, 60 + seed % 41, 40 + seed % 23, seed % 20)
                                  : sample_snake(90, 20, seed % 8);
        for (int portals = SAMPLE_PORTALS; portals > 0; portals--) {
            maze_portal portal = {.from = sample_open_point(&random, ground)};
            portal.to = sample_open_point(&random, ground);
            portal.cost = (double[]){0, 1, 2, 3, 7, 40}[roll(&random, 6)];
            portal.two_way = chance(&random, 50);
            portal.forced = chance(&random, 30);
            sample_add_portal(ground, portal);
        }
        if (seed % 3 == 0) sample_add_shape(&random, ground);
        run_trial(seed, (trial){.random = random, .ground = ground}, NO_INDEX, check);
    }
}

void run_kind_trials(int count, void (*check)(trial *)) {
    for (int seed = 0; seed < trial_rounds(count); seed++) {
        dice random = {seed};
        const int32_t width = 4 + roll(&random, seed % 8 ? 30 : 70);
        sample *ground = sample_create(width, 4 + roll(&random, 30));
        for (int walls = roll(&random, width); walls > 0; walls--)
            *sample_cell(ground, sample_point(&random, ground)) = '#';
        ground->spec.diagonal = roll(&random, 4);
        if (chance(&random, 50)) sample_add_features(&random, ground);
        maze_mover *mover = &ground->mover;
        /* A round mover is refused these shapes, and a wide one the first two. */
        if (!ground->spec.layout && !ground->spec.wrap && !ground->legend['a'].thin_walls) {
            mover->size = seed % 3 == 0 ? 2 + roll(&random, 2) : 0;
            mover->radius = seed % 3 == 1 ? 0.6 + 0.5 * roll(&random, 3) : 0;
            if (seed % 3 == 2 || chance(&random, 30)) mover->keep_away = (maze_keep_away){2.5, 6};
        }
        run_trial(seed, (trial){.random = random, .ground = ground}, MOVERS_INDEX, check);
    }
}

void run_indexed_trial(int32_t side, void (*check)(trial *)) {
    dice random = {side};
    sample *ground = scatter(&random, side, side, 20);
    ground->spec.diagonal = MAZE_DIAGONAL_NO_WALLS;
    run_trial(0, (trial){.random = random, .ground = ground}, GROUNDS_INDEX, check);
}

maze_points trial_points(trial *round, maze_point *points, size_t count) {
    const sample *ground = round->ground;
    dice *random = &round->random;
    for (size_t i = 0; i < count; i++) {
        points[i] = round->radius ? point_near_focus(round) : sample_open_point(random, ground);
        if (round->radius && chance(random, 80)) continue;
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
