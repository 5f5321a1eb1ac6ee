/* The way that needs no search. */
#include "solver/search/straight_shot.h"

#include <stdlib.h>

bool straight_shot_is_clear(const maze_ground *ground, maze_point start, maze_point goal) {
    if (!ground_is_plain(ground) || ground->diagonal == MAZE_DIAGONAL_NEVER) return false;
    for (maze_point at = start, next; !point_equal(at, goal); at = next) {
        next = point_step_toward(at, goal);
        if (!ground_is_open(ground, next) || !ground_is_open(ground, (maze_point){next.x, at.y}) ||
            !ground_is_open(ground, (maze_point){at.x, next.y}))
            return false;
    }
    return true;
}

maze_status straight_shot_take(search *state, maze_point start, maze_point goal, trail *path,
                               search_result *result) {
    const int32_t run = abs(goal.x - start.x), rise = abs(goal.y - start.y);
    const double length = abs(run - rise) + lesser(run, rise) * ROOT_TWO;
    *result = (search_result){length * state->ground->cheapest, goal};
    state->visited += greater(run, rise) + 1;
    if (!path) return MAZE_OK;
    pool *memory = &state->workspace->scratch;
    return trail_begin(memory, path, start) && trail_walk(memory, path, goal) ? MAZE_OK
                                                                              : MAZE_NO_MEMORY;
}
