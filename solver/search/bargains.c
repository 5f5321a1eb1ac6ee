/* Dijkstra's algorithm from the goals, on the complete graph of the bargains. */
#include "solver/search/bargains.h"

#include <math.h>

enum { CELLS_PER_PAIR = 8, ALWAYS_FEW = 4 };

typedef struct {
    maze_point at, exit;
    double price;  /* of the jump */
    double saving; /* on a straight step onto the cell */
    double rest;   /* from standing on it */
} offer;

bool bargains_are_few(const maze_ground *ground) {
    const size_t count = ground_prices(ground).cheap.count + ground->portals.jump_count;
    return ground_has_only(ground, BARGAIN_FEATURES) && count <= MOST_BARGAINS &&
           (count <= ALWAYS_FEW || CELLS_PER_PAIR * count * count <= ground_cell_count(ground));
}

static size_t list_offers(const maze_ground *ground, offer *offers) {
    const price_summary prices = ground_prices(ground);
    const portal_graph *portals = &ground->portals;
    size_t count = 0;
    for (const maze_point *at = prices.cheap.items; count < prices.cheap.count; at++)
        offers[count++] = (offer){
            *at, *at, .saving = prices.base - ground_cost(ground, ground_cell(ground, *at))};
    for (uint32_t i = 0; i < portals->link_count; i++) {
        const port_link *link = &portals->links[FORWARD][i];
        if (link->is_jump)
            offers[count++] =
                (offer){port_cell(portals, link->from)->at, port_cell(portals, link->to)->at,
                        .price = link->cost * ground->scale};
    }
    return count;
}

/* The least cost of a walk onto the offer's cell, past no other cheap one. */
static double walk_to(const estimate *guide, maze_point from, const offer *to) {
    const maze_point gap = {abs(from.x - to->at.x), abs(from.y - to->at.y)};
    const bool slants = gap.x && gap.y && guide->per_shorter < guide->per_longer;
    return gap.x || gap.y ? estimate_across(guide, gap) - to->saving * (slants ? ROOT_TWO : 1) : 0;
}

void bargains_survey(const maze_ground *ground, maze_point start, maze_points goals,
                     bargain_survey *survey) {
    estimate *guide = &survey->guide;
    *guide = estimate_at_cost(ground, goals, ground_prices(ground).base);
    offer offers[MOST_BARGAINS];
    size_t left = list_offers(ground, offers);
    for (size_t i = 0; i < left; i++)
        offers[i].rest = offers[i].price + estimate_from(guide, offers[i].exit);
    const double longest_step = ground_has(ground, FEATURE_DIAGONALS) ? ROOT_TWO : 1;
    guide->bargains = survey->useful;
    survey->least_with_any = INFINITY;
    while (left) {
        size_t best = 0;
        for (size_t i = 1; i < left; i++) best = offers[i].rest < offers[best].rest ? i : best;
        const offer taken = offers[best];
        offers[best] = offers[--left];
        for (offer *other = offers; other < offers + left; other++) {
            const double rest = other->price + walk_to(guide, other->exit, &taken) + taken.rest;
            other->rest = cheaper(rest, other->rest);
        }
        survey->least_with_any =
            fmin(survey->least_with_any, walk_to(guide, start, &taken) + taken.rest);
        const bargain found = {taken.at, taken.rest - taken.saving * longest_step};
        if (found.rest < estimate_signed(guide, found.at))
            survey->useful[guide->bargain_count++] = found;
    }
}
