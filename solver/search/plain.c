/* Strips a ground of its unusual cells, and checks a way against them. */
#include "solver/search/plain.h"

#include "solver/grid/sight.h"

#include <math.h>

static const feature_set LEFT_OUT = FEATURE_COSTS | FEATURE_HEADINGS | FEATURES_OF_PORTALS;

/* Walls make most ways at least so much longer than they look. */
static const double LEAST_DETOUR = 1.05;

bool plain_applies(const maze_ground *ground) {
    return ground_has(ground, LEFT_OUT) && ground_prices(ground).is_even &&
           bargains_are_few(ground);
}

maze_ground plain_ground_of(const maze_ground *ground) {
    maze_ground plain = ground_without_costs(ground);
    plain.features &= ~LEFT_OUT;
    plain.cheapest = plain.dearest = ground_prices(ground).base / ground->scale;
    plain.portals = portals_none(&ground->open);
    return plain;
}

bool plain_is_promising(const maze_ground *ground, maze_point start, const bargain_survey *survey) {
    return survey->least_with_any == INFINITY ||
           (ground->is_roomy &&
            survey->least_with_any >= LEAST_DETOUR * estimate_on_squares(&survey->guide, start));
}

bool plain_way_stands(const maze_ground *ground, const bargain_survey *survey,
                      const search_result *found, const path_buffer *path) {
    if (found->distance == INFINITY) return !ground->portals.count;
    if (found->distance * ground->scale > survey->least_with_any * (1 + TIE)) return false;
    const maze_points way = found->corners.count
                                ? found->corners
                                : (maze_points){path->points.items, path->points.count};
    const double base = ground_prices(ground).base;
    maze_point at = way.items[0];
    bool stands = sight_is_uniform(ground, at, base);
    for (size_t i = 1; stands && i < way.count; i++) {
        for (const maze_point to = way.items[i]; stands && !point_equal(at, to);) {
            const maze_point step = leg_step(at, to);
            at = (maze_point){at.x + step.x, at.y + step.y};
            stands = sight_is_uniform(ground, at, base);
        }
    }
    return stands;
}
