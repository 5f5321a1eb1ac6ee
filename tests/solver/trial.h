/* One round of a test on random ground. */
#pragma once

#include "tests/solver/naive.h"

typedef struct {
    dice random;
    sample *ground;
    maze_workspace *workspace;
    maze_site site;
    world rules; /* with every block in place */
    maze_point focus;
    int32_t radius; /* unless 0, trial_points keeps this near to the focus */
} trial;

/* The count, times MAZED_TEST_ROUNDS. */
int trial_rounds(int count);

/* Runs `check` on so many grounds with a random mix of features, one in ten of them `large` and
 * the rest `small`, on each instruction set in turn, with and without an index. */
void run_trials(int count, int32_t small, int32_t large, void (*check)(trial *));

/* The same on what the BFS by tiles takes: wide, 4-way, one cost, and portals of whole steps that
 * often plug a way. */
void run_wide_trials(int count, void (*check)(trial *));

/* The same on wide, 4-way ground whose costs are small multiples of one unit. */
void run_priced_trials(int count, void (*check)(trial *));

/* The same with points that lie close together on a long ground, of which a search sets up only a
 * part, and with chains of portals that lead far away and back. */
void run_local_trials(int count, void (*check)(trial *));

/* The same along straight corridors, from a snake of a few lanes to one of the greatest length. */
void run_lane_trials(int count, void (*check)(trial *));

/* The same with so many priced portals that routes are searched from both ends. */
void run_portal_trials(int count, void (*check)(trial *));

/* The same for wide, round and wary movers, each with an index that was built for its kind. */
void run_kind_trials(int count, void (*check)(trial *));

/* Once, on this ground, which it uses up. */
void run_trial_on(sample *ground, void (*check)(trial *));

/* Once, on a ground that the index holds a hierarchy for. */
void run_indexed_trial(int32_t side, void (*check)(trial *));

/* Mostly open cells, and often the end of a portal or a blocked cell. */
maze_points trial_points(trial *round, maze_point *points, size_t count);
