/* Where a sample shows one cost nearly everywhere, fills that in and then writes the odd cells. */
#include "solver/grid/pack_costs.h"

#include "solver/grid/selection.h"

#include <math.h>

static void sample_prices(const maze_ground_spec *spec, const float *prices, maze_ground *ground) {
    enum { TRIES = 64, EVEN_BUT_ONE_IN = 16 };
    double least = ground->dearest, sum = 0;
    size_t count = 0, at_least = 0;
    for (uint32_t try = 1; try <= TRIES; try++) {
        const double price = prices[symbol_at(spec, box_spread(ground_box(ground), try))];
        if (price == 0) continue;
        if (price < least) least = price, at_least = 0;
        at_least += price == least;
        sum += price;
        count++;
    }
    ground->prices = (price_summary){ground->costs, least, count ? sum / (double)count : least,
                                     .is_even = count - at_least <= count / EVEN_BUT_ONE_IN};
}

/* Writes the costs of the odd cells, and lists those below the base, or else lowers it. */
static maze_status price_odd_cells(maze_workspace *workspace, const maze_ground_spec *spec,
                                   const float *prices, float *costs, maze_ground *ground) {
    price_summary *summary = &ground->prices;
    const terrain_test is_odd = {
        .costs_but = {summary->base, summary->is_even ? summary->base : INFINITY}};
    bitmap odd;
    MAZE_TRY(
        select_cells(workspace, spec, is_odd, &workspace->scratch, &odd, &(terrain_summary){0}));
    maze_point *cheap = arena_allocate(&ground->memory, MOST_CHEAP_CELLS, sizeof *cheap);
    if (!cheap) return MAZE_NO_MEMORY;
    size_t count = 0;
    for (int32_t y = 0; y < odd.height; y++) {
        for (int32_t word = 0; word < (int32_t)odd.row_words; word++) {
            for (uint64_t bits = bitmap_row(&odd, y)[word]; bits; bits &= bits - 1) {
                const maze_point at = {word * 64 + __builtin_ctzll(bits), y};
                const float price = costs[ground_cell(ground, at)] = prices[symbol_at(spec, at)];
                if (price < summary->base && count++ < MOST_CHEAP_CELLS) cheap[count - 1] = at;
            }
        }
    }
    if (count <= MOST_CHEAP_CELLS)
        summary->cheap = (maze_points){cheap, count};
    else
        summary->base = ground->cheapest, summary->is_even = false;
    return MAZE_OK;
}

maze_status pack_costs(maze_workspace *workspace, const maze_ground_spec *spec,
                       maze_ground *ground) {
    float *prices = scratch_take(workspace, spec->legend_size, sizeof *prices);
    float *costs = ground_take_costs(&ground->memory, ground);
    if (!prices || !costs) return MAZE_NO_MEMORY;
    for (size_t symbol = 0; symbol < spec->legend_size; symbol++)
        prices[symbol] =
            spec->legend[symbol].kind == MAZE_OPEN ? scaled_cost(spec->legend[symbol].cost) : 0;
    ground->features |= FEATURE_COSTS;
    ground->costs = costs;
    ground->scale = COST_SCALE;
    ground->cheapest = scaled_cost(ground->cheapest);
    ground->dearest = scaled_cost(ground->dearest);
    sample_prices(spec, prices, ground);
    const price_summary summary = ground->prices;
    size_t width = spec->grid.width;
    for (int32_t y = 0; y < spec->grid.height; y++) {
        MAZE_TRY(workspace_poll_every(workspace, POLL_ROWS, y));
        float *restrict row = costs + y * width;
        if (summary.is_even) {
            for (size_t x = 0; x < width; x++) row[x] = (float)summary.base;
        } else if (spec->wide_cells) {
            for (size_t x = 0; x < width; x++) row[x] = prices[spec->wide_cells[y * width + x]];
        } else {
            const uint8_t *symbols = (const uint8_t *)spec->grid.rows[y];
            for (size_t x = 0; x < width; x++) row[x] = prices[symbols[x]];
        }
    }
    return summary.is_even || summary.base > ground->cheapest
               ? price_odd_cells(workspace, spec, prices, costs, ground)
               : MAZE_OK;
}
