/* What fills each tile: a region's colour, a field's heat, or the cost of its ground. */
#include "api/drawing/raster.h"
#include "api/drawing/region_colours.h"

#include <string.h>

typedef struct {
    const scene *picture;
    uint8_t *symbol_fills;
    double heat_scale; /* steps for each unit of distance */
    const uint8_t *region_steps;
} colouring;

static size_t symbol_count(const maze_ground_spec *ground) {
    return ground->wide_cells ? UINT16_MAX + 1 : UINT8_MAX + 1;
}

/* From 1 to `steps`, by how far the cost's ratio to plain floor goes towards the extreme's. */
static uint8_t cost_step(double cost, double plain, double extreme, unsigned steps) {
    return (uint8_t)ceil(log(cost / plain) / log(extreme / plain) * steps);
}

/* Plain floor costs 1, or as near to that as the grid's costs come. Others are shaded from there to
 * the cheapest and the dearest that the grid really uses. */
static void choose_symbol_fills(const map_description *map, uint8_t *fills) {
    const maze_ground_spec *ground = &map->spec;
    size_t count = symbol_count(ground);
    memset(fills, FILL_WALL, count);
    for (int32_t y = 0; y < ground->grid.height; y++)
        for (int32_t x = 0; x < ground->grid.width; x++)
            fills[map_symbol_at(map, x, y)] = FILL_COST;

    double cheapest = INFINITY, dearest = 0;
    for (size_t symbol = 0; symbol < count; symbol++) {
        if (map_terrain_of(map, symbol).kind != MAZE_OPEN) fills[symbol] = FILL_WALL;
        if (fills[symbol] == FILL_WALL) continue;
        cheapest = fmin(cheapest, ground->legend[symbol].cost);
        dearest = fmax(dearest, ground->legend[symbol].cost);
    }
    if (dearest <= cheapest) return;
    double plain = fmin(fmax(1, cheapest), dearest);
    for (size_t symbol = 0; symbol < count; symbol++) {
        if (fills[symbol] == FILL_WALL) continue;
        double cost = ground->legend[symbol].cost;
        if (cost > plain) fills[symbol] += cost_step(cost, plain, dearest, COST_STEPS - 1);
        if (cost < plain)
            fills[symbol] = FILL_ROAD - 1 + cost_step(cost, plain, cheapest, ROAD_STEPS);
    }
}

static double heat_scale(const scene *picture) {
    if (!picture->distances) return 0;
    size_t cells = (size_t)picture->map->spec.grid.width * picture->map->spec.grid.height;
    double farthest = 0;
    for (size_t cell = 0; cell < cells; cell++) {
        double distance = picture->distances[cell];
        if (distance > farthest && distance < INFINITY) farthest = distance;
    }
    return isnormal(farthest) ? (HEAT_STEPS - 1) / farthest : 0;
}

static inline fill cell_fill(const colouring *colours, int32_t x, int32_t y) {
    const scene *picture = colours->picture;
    size_t cell = (size_t)y * picture->map->spec.grid.width + x;
    if (picture->labels && picture->labels[cell] != MAZE_NO_REGION)
        return FILL_REGION + colours->region_steps[picture->labels[cell]];
    if (picture->distances && picture->distances[cell] < INFINITY)
        return FILL_HEAT + (int)(picture->distances[cell] * colours->heat_scale + 0.5);
    return colours->symbol_fills[map_symbol_at(picture->map, x, y)];
}

static uint8_t shrunk_ink(const colouring *colours, maze_point corner, int32_t side,
                          int32_t floor_end) {
    maze_rows grid = colours->picture->map->spec.grid;
    unsigned cells = 0, walls = 0;
    fill shown = FILL_WALL;
    for (int32_t y = corner.y; y < corner.y + side && y < floor_end; y++) {
        for (int32_t x = corner.x; x < corner.x + side && x < grid.width; x++, cells++) {
            fill filling = cell_fill(colours, x, y);
            walls += filling == FILL_WALL;
            shown = filling > shown ? filling : shown;
        }
    }
    /* Rounded up, so that a thin wall across open ground still shows. */
    unsigned shade = cells ? (walls * (INK_SHADES - 1) + cells - 1) / cells : 0;
    return shown * INK_SHADES + shade;
}

static void ink_row(const colouring *colours, raster *tiles, int32_t y) {
    int32_t width = tiles->plan.width, side = tiles->shrink;
    int32_t floor_top = y / tiles->plan.height * tiles->floor_rows;
    int32_t top = floor_top + y % tiles->plan.height * side;
    uint8_t *restrict inks = tiles->inks + (size_t)y * width;
    if (side == 1)
        for (int32_t x = 0; x < width; x++) inks[x] = cell_fill(colours, x, y) * INK_SHADES;
    else
        for (int32_t x = 0; x < width; x++)
            inks[x] = shrunk_ink(colours, (maze_point){x * side, top}, side,
                                 floor_top + tiles->floor_rows);
}

api_code raster_ink(api_call *call, raster *tiles) {
    const scene *picture = tiles->picture;
    tiles->inks = arena_allocate(&call->scratch, raster_tile_count(tiles), 1);
    uint8_t *symbol_fills = arena_allocate(&call->scratch, symbol_count(&picture->map->spec), 1);
    if (!tiles->inks || !symbol_fills) return api_call_out_of_memory(call);

    choose_symbol_fills(picture->map, symbol_fills);
    colouring colours = {picture, symbol_fills, heat_scale(picture), NULL};
    if (picture->labels) API_TRY(region_colours_choose(call, picture, &colours.region_steps));
    for (int32_t y = 0; y < tiles->plan.height * tiles->plan.floors; y++) {
        API_TRY(api_call_check_time(call));
        ink_row(&colours, tiles, y);
    }
    return API_OK;
}
