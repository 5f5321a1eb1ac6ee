/* The way that needs no search. */
#include "solver/search/direct.h"

#include "solver/grid/sight.h"

#include <math.h>

void direct_way_plan(const maze_ground *ground, maze_point start, maze_point goal,
                     direct_way *way) {
    const bool diagonals = ground_has(ground, FEATURE_DIAGONALS);
    const maze_point bend = point_bend(start, goal, diagonals);
    const int32_t first_leg = abs(bend.y - start.y),
                  rest = abs(goal.x - bend.x) + abs(goal.y - bend.y);
    way->corners[0] = start;
    way->corners[1] = first_leg ? bend : goal;
    way->corners[2] = goal;
    way->count = 1 + (first_leg != 0) + (rest != 0);
    way->length = first_leg * (diagonals ? ROOT_TWO : 1) + rest;
}

bool direct_way_serves(const maze_ground *ground, const direct_way *way, double distance) {
    const double cost = ground_cost(ground, ground_cell(ground, way->corners[0])) / ground->scale;
    bool serves = fabs(way->length * cost - distance) <= distance * TIE;
    for (size_t i = 1; serves && i < way->count; i++)
        serves = sight_is_clear(ground, way->corners[i - 1], way->corners[i]);
    return serves;
}
