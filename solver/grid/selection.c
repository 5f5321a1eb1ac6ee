/* Judges each symbol once, when it first turns up. */
#include "solver/grid/selection.h"

#include "solver/grid/checks.h"
#include "solver/grid/symbols.h"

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

maze_status select_cells(maze_workspace *workspace, const maze_ground_spec *spec, terrain_test test,
                         arena *memory, bitmap *bits, terrain_summary *found) {
    if ((int64_t)spec->grid.width * spec->grid.height > POLL_NODES)
        MAZE_TRY(workspace_poll(workspace));
    return (spec->wide_cells ? select_wide : select_bytes)(workspace, spec, test, memory, bits,
                                                           found);
}
