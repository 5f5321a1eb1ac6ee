/* Packs symbols and their legend into a ground. */
#include "solver/grid/ground.h"

#include "solver/grid/checks.h"
#include "solver/grid/neighbours.h"
#include "solver/grid/symbols.h"

#include <math.h>
#include <string.h>

/* What the cells that the grid really has add up to; the legend may name more. */
typedef struct {
    double cheapest, dearest;
    uint32_t unit; /* divides all the costs, in half thousandths; odd if one has more decimals */
    bool any_heading, any_lock;
    unsigned thin_walls;
} terrain_summary;

/* A test of terrain that makes one bitmap: open ground that has not this heading, and has these
 * thin walls and, if asked, a key or a door. */
typedef struct {
    maze_heading barred;
    unsigned thin_walls;
    bool has_lock;
    double costs_but[2]; /* unless 0: its scaled cost lies outside of these */
} terrain_test;

static float scaled_cost(double cost) {
    return (float)(cost * COST_SCALE);
}

static bool passes(maze_terrain terrain, terrain_test test) {
    if (test.costs_but[0] != 0 && scaled_cost(terrain.cost) >= test.costs_but[0] &&
        scaled_cost(terrain.cost) <= test.costs_but[1])
        return false;
    return terrain.kind == MAZE_OPEN && (!test.barred || terrain.heading != test.barred) &&
           (terrain.thin_walls & test.thin_walls) == test.thin_walls &&
           (!test.has_lock || terrain.key || terrain.door);
}

static uint32_t common_unit(uint32_t unit, float cost) {
    for (uint32_t other = cost == (float)(uint32_t)cost ? 2 * (uint32_t)cost : 1; other;) {
        const uint32_t rest = unit % other;
        unit = other, other = rest;
    }
    return unit;
}

static maze_status note_symbol(maze_workspace *workspace, const maze_ground_spec *spec,
                               size_t symbol, maze_point at, terrain_summary *found) {
    maze_terrain terrain = symbol < spec->legend_size ? spec->legend[symbol] : (maze_terrain){0};
    if (terrain.kind == MAZE_UNDEFINED)
        return workspace_fail_at(workspace, MAZE_UNKNOWN_SYMBOL, at,
                                 "The legend gives this cell's symbol no meaning");
    if (terrain.kind != MAZE_OPEN) return MAZE_OK;
    if (!(terrain.cost >= MAZE_MIN_COST && terrain.cost <= MAZE_MAX_COST))
        return workspace_fail(workspace, MAZE_INVALID_VALUE, "legend", (int64_t)symbol,
                              "A cell's cost must be from %g to %g", MAZE_MIN_COST, MAZE_MAX_COST);
    found->any_lock |= terrain.key || terrain.door;
    if (terrain.cost < found->cheapest) found->cheapest = terrain.cost;
    if (terrain.cost > found->dearest) found->dearest = terrain.cost;
    found->unit = common_unit(found->unit, scaled_cost(terrain.cost));
    found->any_heading |= terrain.heading != MAZE_ANY_WAY;
    found->thin_walls |= terrain.thin_walls;
    return MAZE_OK;
}

static maze_status select_bytes(maze_workspace *workspace, const maze_ground_spec *spec,
                                terrain_test test, arena *memory, bitmap *bits,
                                terrain_summary *found) {
    symbol_scan scan;
    const symbol_set none = {{0}}; /* symbols are judged as they turn up: a legend may be long */
    MAZE_TRY(symbol_scan_begin(workspace, memory, spec->grid, none, none, &scan));
    maze_point at;
    for (uint8_t symbol; symbol_scan_next(workspace, &scan, &at, &symbol);) {
        MAZE_TRY(note_symbol(workspace, spec, symbol, at, found));
        symbol_set_add(&scan.common, symbol);
        if (!passes(spec->legend[symbol], test)) symbol_set_add(&scan.excluded, symbol);
        symbol_scan_repeat_word(&scan);
    }
    *bits = scan.bits;
    return MAZE_OK;
}

static maze_status select_wide(maze_workspace *workspace, const maze_ground_spec *spec,
                               terrain_test test, arena *memory, bitmap *bits,
                               terrain_summary *found) {
    enum { FAILS = 1, PASSES = -1 }; /* or 0 until seen; halved, each is a mask */
    MAZE_TRY(check_size(workspace, spec->grid));
    int8_t *verdicts = scratch_take_zeroed(workspace, UINT16_MAX + 1, 1);
    if (!verdicts || !bitmap_create(memory, spec->grid.width, spec->grid.height, bits))
        return MAZE_NO_MEMORY;
    const uint16_t *symbol = spec->wide_cells;
    for (int32_t y = 0; y < bits->height; y++) {
        MAZE_TRY(workspace_poll_every(workspace, POLL_ROWS, y));
        for (int32_t left = 0; left < spec->grid.width; left += 64) {
            uint64_t word = 0, bit = 1;
            for (int32_t x = left, end = lesser(left + 64, spec->grid.width); x < end;
                 x++, symbol++, bit += bit) {
                if (!verdicts[*symbol]) {
                    MAZE_TRY(note_symbol(workspace, spec, *symbol, (maze_point){x, y}, found));
                    verdicts[*symbol] = passes(spec->legend[*symbol], test) ? PASSES : FAILS;
                }
                word |= bit & (uint64_t)(verdicts[*symbol] >> 1);
            }
            bitmap_row(bits, y)[left >> 6] = word;
        }
    }
    return MAZE_OK;
}

static maze_status select_cells(maze_workspace *workspace, const maze_ground_spec *spec,
                                terrain_test test, arena *memory, bitmap *bits,
                                terrain_summary *found) {
    if ((int64_t)spec->grid.width * spec->grid.height > POLL_NODES)
        MAZE_TRY(workspace_poll(workspace));
    return (spec->wide_cells ? select_wide : select_bytes)(workspace, spec, test, memory, bits,
                                                           found);
}

static size_t symbol_at(const maze_ground_spec *spec, maze_point at) {
    return spec->wide_cells ? spec->wide_cells[(size_t)at.y * spec->grid.width + at.x]
                            : (uint8_t)spec->grid.rows[at.y][at.x];
}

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

static maze_status price_cells(maze_workspace *workspace, const maze_ground_spec *spec,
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

/* One on a cell's west or north side is kept as its neighbour's on the east or south. */
static maze_status select_thin_walls(maze_workspace *workspace, const maze_ground_spec *spec,
                                     terrain_summary *found, maze_ground *ground) {
    ground->features |= FEATURE_THIN_WALLS;
    for (unsigned axis = 0; axis < AXIS_COUNT; axis++) {
        const terrain_test own = {.thin_walls = 1 << (axis == AXIS_X ? MAZE_EAST : MAZE_SOUTH)};
        const terrain_test facing = {.thin_walls = 1 << (axis == AXIS_X ? MAZE_WEST : MAZE_NORTH)};
        bitmap *walls = &ground->thin_walls[axis], others;
        MAZE_TRY(select_cells(workspace, spec, own, &ground->memory, walls, found));
        if (!(found->thin_walls & facing.thin_walls)) continue;
        MAZE_TRY(select_cells(workspace, spec, facing, &workspace->scratch, &others, found));
        for (int32_t y = 0; y < walls->height; y++)
            for (size_t word = 0; word < walls->row_words; word++)
                bitmap_row(walls, y)[word] |=
                    bits_at(&others, word_place_at(ground, ground->features, y, word),
                            axis == AXIS_X, axis == AXIS_Y);
    }
    ground_sample_room(ground);
    return MAZE_OK;
}

/* Kinds are numbered as they are met. */
static maze_status number_kind(maze_workspace *workspace, maze_ground *ground, const char *name,
                               key_set *kind) {
    lock_list *locks = &ground->locks;
    *kind = name ? ground_kind_named(ground, name) : 0;
    if (*kind || !name) return MAZE_OK;
    if (locks->kind_count == MAZE_MAX_KEY_KINDS)
        return workspace_fail(workspace, MAZE_INVALID_VALUE, "legend", -1,
                              "The keys and doors are of more than %d kinds", MAZE_MAX_KEY_KINDS);
    char *copy = arena_allocate(&ground->memory, strlen(name) + 1, 1);
    if (!copy) return MAZE_NO_MEMORY;
    *kind = 1U << locks->kind_count;
    locks->names[locks->kind_count++] = memcpy(copy, name, strlen(name) + 1);
    return MAZE_OK;
}

static maze_status add_lock(maze_workspace *workspace, const maze_ground_spec *spec, maze_point at,
                            maze_ground *ground) {
    const maze_terrain *terrain =
        &spec->legend[spec->wide_cells ? spec->wide_cells[ground_cell(ground, at)]
                                       : (uint8_t)spec->grid.rows[at.y][at.x]];
    lock_list *locks = &ground->locks;
    lock_cell *lock = &locks->items[locks->count++];
    lock->at = at;
    MAZE_TRY(number_kind(workspace, ground, terrain->key, &lock->key));
    MAZE_TRY(number_kind(workspace, ground, terrain->door, &lock->door));
    locks->keys |= lock->key;
    locks->doors |= lock->door;
    return workspace_poll_every(workspace, POLL_NODES, locks->count);
}

static maze_status list_locks(maze_workspace *workspace, const maze_ground_spec *spec,
                              terrain_summary *found, maze_ground *ground) {
    bitmap cells;
    MAZE_TRY(select_cells(workspace, spec, (terrain_test){.has_lock = true}, &workspace->scratch,
                          &cells, found));
    lock_list *locks = &ground->locks;
    locks->items = arena_allocate(&ground->memory, bitmap_count(&cells), sizeof *locks->items);
    locks->names = arena_allocate(&ground->memory, MAZE_MAX_KEY_KINDS, sizeof *locks->names);
    if (!locks->items || !locks->names) return MAZE_NO_MEMORY;
    for (int32_t y = 0; y < cells.height; y++)
        for (int32_t word = 0; word < (int32_t)cells.row_words; word++)
            for (uint64_t bits = bitmap_row(&cells, y)[word]; bits; bits &= bits - 1)
                MAZE_TRY(add_lock(workspace, spec,
                                  (maze_point){word * 64 + __builtin_ctzll(bits), y}, ground));
    ground->features |= (locks->keys ? FEATURE_KEYS : 0) | (locks->doors ? FEATURE_DOORS : 0);
    return MAZE_OK;
}

static maze_status set_shape(maze_workspace *workspace, const maze_ground_spec *spec,
                             maze_ground *ground) {
    const int32_t floors = spec->floors ? spec->floors : 1;
    if (floors < 1 || spec->grid.height % floors)
        return workspace_fail(workspace, MAZE_INVALID_VALUE, "floors", -1,
                              "The grid's %d rows do not make %d floors of one height",
                              spec->grid.height, floors);
    ground->floor_height = spec->grid.height / floors;
    ground->layout = spec->layout;
    ground->wrap = spec->wrap;
    if ((spec->wrap & MAZE_WRAP_X && spec->grid.width < 3) ||
        (spec->wrap & MAZE_WRAP_Y && ground->floor_height < 3))
        return workspace_fail(workspace, MAZE_INVALID_VALUE, "wrap", -1,
                              "A wrapped side needs 3 cells or more, and the grid is %d x %d",
                              spec->grid.width, ground->floor_height);
    ground->features |= (floors > 1 ? FEATURE_FLOORS : 0) | (spec->layout ? FEATURE_HEXAGONS : 0) |
                        (spec->wrap ? FEATURE_WRAP : 0) |
                        (floors > 1 && spec->wrap & MAZE_WRAP_Y ? FEATURE_INNER_SEAMS : 0);
    return MAZE_OK;
}

static maze_status build(maze_workspace *workspace, const maze_ground_spec *spec,
                         maze_ground *ground) {
    static const maze_heading AGAINST[STRAIGHT_COUNT] = {
        [EAST] = MAZE_WEST, [WEST] = MAZE_EAST, [SOUTH] = MAZE_NORTH, [NORTH] = MAZE_SOUTH};
    arena *memory = &ground->memory;
    terrain_summary found = {.cheapest = INFINITY};
    bitmap open;
    MAZE_TRY(select_cells(workspace, spec, (terrain_test){0}, memory, &open, &found));
    ground_begin(ground, open);
    MAZE_TRY(set_shape(workspace, spec, ground));
    if (found.thin_walls) MAZE_TRY(select_thin_walls(workspace, spec, &found, ground));
    if (found.any_heading) ground->features |= FEATURE_HEADINGS;
    for (unsigned dir = 0; found.any_heading && dir < STRAIGHT_COUNT; dir++)
        MAZE_TRY(select_cells(workspace, spec, (terrain_test){.barred = AGAINST[dir]}, memory,
                              &ground->allows[dir], &found));
    if (found.dearest > 0) ground->cheapest = found.cheapest, ground->dearest = found.dearest;
    if (ground->cheapest != ground->dearest) MAZE_TRY(price_cells(workspace, spec, ground));
    ground->prices.unit = found.unit % 2 ? 0 : found.unit / 2.0;
    ground_set_diagonal(ground, spec->diagonal);
    if (spec->layout)
        MAZE_TRY(check_combination(workspace, ground->features, "layout", "a layout of hexagons",
                                   FEATURE_DIAGONALS | FEATURE_HEADINGS | FEATURE_THIN_WALLS |
                                       FEATURE_WRAP));
    if (found.any_lock) MAZE_TRY(list_locks(workspace, spec, &found, ground));
    return ground_add_portals(workspace, memory, ground, spec->portals);
}

maze_status maze_ground_create(maze_workspace *workspace, const maze_ground_spec *spec,
                               maze_ground **ground) {
    maze_ground built = {.memory.allocator = workspace->options.allocator};
    return workspace_keep(workspace, build(workspace, spec, &built), &built, sizeof built, ground);
}

maze_status ground_create_in(arena *lender, maze_workspace *workspace, const maze_ground_spec *spec,
                             maze_ground **ground) {
    enum { ROOM = 1280 }; /* for 64 x 64 cells */
    maze_ground *built = arena_allocate(lender, 1, sizeof *built);
    char *room = arena_allocate(lender, 1, ROOM);
    if (!built || !room) return workspace_finish(workspace, MAZE_NO_MEMORY);
    *built = (maze_ground){.memory.allocator = workspace->options.allocator};
    arena_lend(&built->memory, room, ROOM);
    const maze_status status = build(workspace, spec, built);
    if (status != MAZE_OK) maze_ground_destroy(built);
    *ground = status == MAZE_OK ? built : NULL;
    return workspace_finish(workspace, status);
}

void maze_ground_destroy(maze_ground *ground) {
    if (ground)
        arena_free((arena[]){ground->memory}); /* a copy, since the ground itself lies in it */
}
