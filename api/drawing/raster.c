/* Decides a drawing's scale, marks its tiles, and tells what lies on each. */
#include "api/drawing/raster.h"

#include "api/frame.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { WANTED_PIXELS = 1400, MOST_ZOOM = 40, LEAST_DARK_WALL_ZOOM = 6 };
enum { LEAST_HEXAGON_ZOOM = 4, LEAST_THIN_WALL_ZOOM = 3, MOST_THIN_WALL_TILES = 1024 };

static bool is_open(const maze_ground_spec *ground, size_t symbol) {
    return symbol < ground->legend_size && ground->legend[symbol].kind == MAZE_OPEN;
}

static void mark_points(raster *tiles, maze_points points, mark kind) {
    for (size_t i = 0; i < points.count; i++)
        tiles->marks[raster_tile_of(tiles, points.items[i])] |= kind;
}

static uint8_t lock_marks(const maze_ground_spec *ground, size_t symbol) {
    if (!is_open(ground, symbol)) return 0;
    return (ground->legend[symbol].key ? MARK_KEY : 0) |
           (ground->legend[symbol].door ? MARK_DOOR : 0);
}

static void mark_locks(raster *tiles) {
    const map_description *map = tiles->picture->map;
    uint8_t any = 0;
    for (size_t symbol = 0; symbol < map->spec.legend_size; symbol++)
        any |= lock_marks(&map->spec, symbol);
    for (maze_point at = {0, 0}; any && at.y < map->spec.grid.height; at.y++) {
        for (at.x = 0; at.x < map->spec.grid.width; at.x++) {
            uint8_t marks = lock_marks(&map->spec, map_symbol_at(map, at.x, at.y));
            if (marks) tiles->marks[raster_tile_of(tiles, at)] |= marks;
        }
    }
}

static void place_marks(raster *tiles) {
    const scene *picture = tiles->picture;
    mark_points(tiles, picture->starts, MARK_START);
    mark_points(tiles, picture->goals, MARK_GOAL);
    mark_points(tiles, picture->marked, MARK_MARKED);
    mark_locks(tiles);
    for (size_t i = 0; i < picture->routes.count; i++)
        mark_points(tiles, picture->routes.items[i].broken, MARK_BROKEN);
    for (size_t i = 0; i < picture->map->spec.portals.count; i++) {
        const maze_portal *portal = &picture->map->spec.portals.items[i];
        tiles->marks[raster_tile_of(tiles, portal->from)] |= MARK_ENTRANCE;
        tiles->marks[raster_tile_of(tiles, portal->to)] |=
            portal->two_way ? MARK_ENTRANCE : MARK_EXIT;
    }
    for (size_t i = 0; i < picture->blocked.count; i++)
        tiles->inks[raster_tile_of(tiles, picture->blocked.items[i])] = FILL_BLOCKED * INK_SHADES;
}

static int32_t divide_up(int32_t whole, int32_t part) {
    return (whole + part - 1) / part;
}

static int32_t longest_side(const layout *plan) {
    spot extent = layout_extent(plan);
    return (int32_t)ceilf(fmaxf(extent.x, extent.y));
}

static bool names_thin_walls(const maze_ground_spec *ground) {
    for (size_t symbol = 0; symbol < ground->legend_size; symbol++)
        if (is_open(ground, symbol) && ground->legend[symbol].thin_walls) return true;
    return false;
}

static bool has_thin_walls(const map_description *map) {
    if (!names_thin_walls(&map->spec)) return false;
    for (int32_t y = 0; y < map->spec.grid.height; y++)
        for (int32_t x = 0; x < map->spec.grid.width; x++)
            if (map_terrain_of(map, map_symbol_at(map, x, y)).thin_walls) return true;
    return false;
}

static bool has_path(route_list routes) {
    for (size_t i = 0; i < routes.count; i++)
        if (routes.items[i].path.count) return true;
    return false;
}

static raster measure(const scene *picture, int32_t most_tiles) {
    const maze_ground_spec *ground = &picture->map->spec;
    int32_t rows = map_floor_height(picture->map), floors = map_floor_count(picture->map);
    layout plan = layout_arrange(ground->layout, ground->grid.width, rows, floors);
    bool full = most_tiles == RASTER_FULL_DETAIL;
    if (!full && WANTED_PIXELS / longest_side(&plan) < LEAST_HEXAGON_ZOOM)
        plan.shape = MAZE_SQUARES;
    int32_t longest = longest_side(&plan), zoom = WANTED_PIXELS / longest;
    int32_t shrink = full ? 1 : divide_up(longest, most_tiles);
    if (shrink > 1)
        plan = layout_arrange(MAZE_SQUARES, divide_up(plan.width, shrink), divide_up(rows, shrink),
                              floors);
    bool thin_walls = (full || longest <= MOST_THIN_WALL_TILES) && has_thin_walls(picture->map);
    int32_t least_zoom = thin_walls ? LEAST_THIN_WALL_ZOOM : 1;
    zoom = zoom > MOST_ZOOM ? MOST_ZOOM : zoom < least_zoom ? least_zoom : zoom;
    /* A thin line gets lost among fine dark walls. */
    bool pale = zoom < LEAST_DARK_WALL_ZOOM && has_path(picture->routes);
    return (raster){.picture = picture,
                    .shrink = shrink,
                    .zoom = zoom,
                    .plan = plan,
                    .floor_rows = rows,
                    .thin_walls = thin_walls,
                    .wall = pale ? COLOUR_PALE_WALL : COLOUR_WALL};
}

api_code raster_lay_out(api_call *call, const scene *picture, int32_t most_tiles, raster *tiles) {
    *tiles = measure(picture, most_tiles);
    tiles->marks = arena_allocate_zeroed(&call->scratch, raster_tile_count(tiles), 1);
    if (!tiles->marks) return api_call_out_of_memory(call);
    API_TRY(raster_ink(call, tiles));
    place_marks(tiles);
    return API_OK;
}

bool raster_find_mark(const raster *tiles, unsigned kinds, size_t *tile) {
    size_t at = *tile, count = raster_tile_count(tiles);
    /* Marks are sparse, so look at eight tiles at a time. */
    for (uint64_t eight; at + sizeof eight <= count; at += sizeof eight) {
        memcpy(&eight, tiles->marks + at, sizeof eight);
        if (eight & kinds * UINT64_C(0x0101010101010101)) break;
    }
    while (at < count && !(tiles->marks[at] & kinds)) at++;
    *tile = at;
    return at < count;
}

spot raster_cell_centre(const raster *tiles, maze_point cell) {
    if (tiles->shrink == 1) return raster_tile_centre(tiles, raster_tile_of(tiles, cell));
    spot corner = layout_floor_corner(&tiles->plan, cell.y / tiles->floor_rows);
    return (spot){corner.x + (cell.x + 0.5f) / tiles->shrink,
                  corner.y + (cell.y % tiles->floor_rows + 0.5f) / tiles->shrink};
}

bool raster_crosses_seam(const raster *tiles, maze_point from, maze_point to) {
    return tiles->picture->map->spec.wrap && (abs(to.x - from.x) > 1 || abs(to.y - from.y) > 1);
}

unsigned raster_symbol(const raster *tiles, size_t tile) {
    return map_symbol_at(tiles->picture->map, tile % tiles->plan.width, tile / tiles->plan.width);
}

char raster_letter(const raster *tiles, size_t tile) {
    return tiles->picture->map->lettered ? (char)raster_symbol(tiles, tile) : 0;
}

char raster_lock_letter(const raster *tiles, size_t tile) {
    char room[SYMBOL_NUMBER_ROOM];
    const char *name = map_name_of(tiles->picture->map, raster_symbol(tiles, tile), room);
    return name && isalnum((uint8_t)name[0]) && !name[1] ? name[0] : 0;
}

char raster_flow(const raster *tiles, size_t tile) {
    char move = tiles->picture->flow ? tiles->picture->flow[tile] : 0;
    return move >= '1' && move <= '9' && move != '5' ? move : 0;
}

char raster_heading(const raster *tiles, size_t tile) {
    static const char digits[] = {
        [MAZE_EAST] = '6', [MAZE_WEST] = '4', [MAZE_SOUTH] = '2', [MAZE_NORTH] = '8'};
    const maze_ground_spec *ground = &tiles->picture->map->spec;
    unsigned symbol = raster_symbol(tiles, tile);
    return is_open(ground, symbol) ? digits[ground->legend[symbol].heading] : 0;
}

bool raster_step(const raster *tiles, tile_place at, int side, tile_place *beyond) {
    const layout *plan = &tiles->plan;
    maze_wrap wrap = tiles->picture->map->spec.wrap;
    *beyond = layout_neighbour(plan, at, side);
    if (wrap & MAZE_WRAP_X) beyond->x = (beyond->x + plan->width) % plan->width;
    if (wrap & MAZE_WRAP_Y) beyond->y = (beyond->y + plan->height) % plan->height;
    return layout_holds(plan, *beyond);
}

static bool names_thin_wall(const raster *tiles, tile_place at, int side) {
    static const maze_heading sides[] = {MAZE_NORTH, MAZE_EAST, MAZE_SOUTH, MAZE_WEST};
    const maze_ground_spec *ground = &tiles->picture->map->spec;
    unsigned symbol = raster_symbol(tiles, layout_tile(&tiles->plan, at));
    return is_open(ground, symbol) && ground->legend[symbol].thin_walls >> sides[side % 4] & 1;
}

bool raster_has_thin_wall(const raster *tiles, tile_place at, int side) {
    tile_place beyond;
    return names_thin_wall(tiles, at, side) ||
           (raster_step(tiles, at, side, &beyond) && names_thin_wall(tiles, beyond, side + 2));
}
