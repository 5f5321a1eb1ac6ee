/* The user's pixels, tinted by any table of the answer, under the routes and the usual figures. */
#include "api/drawing/centre_line.h"
#include "api/drawing/draw.h"
#include "api/drawing/figures.h"
#include "api/image.h"

#include <nettle/base64.h>
#include <stdlib.h>

enum { PLAIN_GROUND = FILL_COST * INK_SHADES };
enum { LEAST_CENTRED_WIDTH = 3, LINES_ACROSS = 90, FINE_LINES_ACROSS = 300, BADGES_ACROSS = 30 };

typedef struct {
    raster tiles; /* first, since its figures find the rest through it */
    scene rest;   /* all but the routes that are `lines` */
    polyline *lines;
    size_t line_count;
    float line_width;
} overlay;

bool overlay_suits(const scene *picture) {
    return picture->map->picture && picture->map->spec.layout == MAZE_SQUARES;
}

static void draw_lines(const raster *tiles, pen *tool) {
    const overlay *self = (const overlay *)tiles;
    tool->style = (stroke_style){COLOUR_PATH, self->line_width, 1};
    for (const polyline *line = self->lines; line < self->lines + self->line_count; line++)
        for (size_t i = 1; i < line->count; i++)
            tool->stroke(tool, line->items[i - 1], line->items[i]);
}

static bool steps_to_neighbours(maze_points path) {
    for (size_t i = 1; i < path.count; i++)
        if (abs(path.items[i].x - path.items[i - 1].x) > 1 ||
            abs(path.items[i].y - path.items[i - 1].y) > 1)
            return false;
    return true;
}

static api_code trace_exactly(api_call *call, maze_points path, polyline *line) {
    for (size_t i = 0; i < path.count; i++) {
        const maze_point *at = &path.items[i];
        if (i && i + 1 < path.count && figures_goes_straight_on(at)) continue;
        if (!LIST_PUSH(&call->scratch, line, (spot){at->x + 0.5f, at->y + 0.5f}))
            return api_call_out_of_memory(call);
    }
    return API_OK;
}

static maze_points longest_path(route_list routes) {
    maze_points longest = {0};
    for (size_t i = 0; i < routes.count; i++)
        if (routes.items[i].path.count > longest.count) longest = routes.items[i].path;
    return longest;
}

/* A line keeps to ground of the lowest cost, as the path did where it could. */
static api_code find_corridors(api_call *call, const raster *tiles, corridors *ground) {
    size_t count = raster_tile_count(tiles);
    uint16_t *room = arena_allocate(&call->scratch, count, sizeof *room);
    if (!room) return api_call_out_of_memory(call);
    const uint8_t *inks = tiles->inks;
    for (size_t i = 0; i < count; i++) room[i] = inks[i] == PLAIN_GROUND;
    *ground = (corridors){room, tiles->plan.width, tiles->plan.height};
    return API_OK;
}

/* Routes that jump or cross a seam are left to the usual figures. */
static api_code lay_lines(api_call *call, overlay *self, float *corridor) {
    const route_list routes = self->rest.routes;
    const map_description *map = self->rest.map;
    maze_route *others = arena_allocate(&call->scratch, routes.count, sizeof *others);
    self->lines = arena_allocate_zeroed(&call->scratch, routes.count, sizeof *self->lines);
    if (!others || !self->lines) return api_call_out_of_memory(call);
    self->rest.routes = (route_list){others, 0};
    corridors ground = {0};
    API_TRY(find_corridors(call, &self->tiles, &ground));
    *corridor = corridors_width_along(&ground, longest_path(routes));
    bool centres = map->picture->is_maze && *corridor >= LEAST_CENTRED_WIDTH;
    if (centres) corridors_measure(&ground);

    for (const maze_route *route = routes.items; route < routes.items + routes.count; route++) {
        bool is_stepwise = steps_to_neighbours(route->path);
        if (route->jump_count || (map->spec.wrap && !is_stepwise)) {
            others[self->rest.routes.count++] = *route;
            continue;
        }
        polyline *line = &self->lines[self->line_count++];
        if (centres && is_stepwise)
            API_TRY(centre_line_find(call, &ground, route->path, *corridor / 2, line));
        if (!line->count) API_TRY(trace_exactly(call, route->path, line));
    }
    return API_OK;
}

static api_code lay_out(api_call *call, const scene *picture, overlay *self) {
    *self = (overlay){.rest = *picture};
    API_TRY(raster_lay_out(call, &self->rest, RASTER_FULL_DETAIL, &self->tiles));
    float corridor = 1, side = fmaxf(self->tiles.plan.width, self->tiles.plan.height);
    if (picture->routes.count && !picture->routes_are_timed)
        API_TRY(lay_lines(call, self, &corridor));
    float widest = side / (picture->map->picture->is_maze ? LINES_ACROSS : FINE_LINES_ACROSS);
    self->line_width = corridor <= LEAST_CENTRED_WIDTH ? 1 : fmaxf(fminf(corridor / 3, widest), 2);
    self->tiles.zoom = 1;
    self->tiles.thin_walls = false;
    self->tiles.badge_pixels = fmaxf(side / BADGES_ACROSS, 2.5f * self->line_width - 1.5f);
    self->tiles.draw_ground_figures = draw_lines;
    return API_OK;
}

static pixel laid_over(rgba over, pixel under) {
    unsigned rest = UINT8_MAX - over.alpha;
    if (!rest) return (pixel){over.red, over.green, over.blue};
    return (pixel){(over.red * over.alpha + under.red * rest) / UINT8_MAX,
                   (over.green * over.alpha + under.green * rest) / UINT8_MAX,
                   (over.blue * over.alpha + under.blue * rest) / UINT8_MAX};
}

/* The picture no longer shows what these cells are, so they get a drawing's own colours. */
static api_code paint_edits(api_call *call, const raster *tiles, pixel *pixels) {
    const map_edits edits = tiles->picture->edits;
    for (const map_edit *edit = edits.items; edit < edits.items + edits.count; edit++) {
        API_TRY(api_call_check_time(call));
        const pixel tint = pixel_of(edit->terrain.kind == MAZE_WALL ? COLOUR_WALL : COLOUR_FLOOR);
        for (int32_t y = edit->at.y; y <= edit->to.y; y++)
            for (int32_t x = edit->at.x; x <= edit->to.x; x++)
                pixels[(size_t)y * tiles->plan.width + x] = tint;
    }
    return API_OK;
}

static api_code paint(api_call *call, const raster *tiles, canvas *painted) {
    const image own = *tiles->picture->map->picture;
    size_t count = image_pixel_count(&own);
    pixel *pixels = arena_allocate(&call->scratch, count, sizeof *pixels);
    if (!pixels) return api_call_out_of_memory(call);
    *painted = (canvas){pixels, own.width, own.height};
    pixel backdrop = {own.backdrop, own.backdrop, own.backdrop};
    for (size_t i = 0; i < count; i++) pixels[i] = laid_over(image_pixel(&own, i), backdrop);
    if (tiles->picture->edits.count) API_TRY(paint_edits(call, tiles, pixels));

    rgba tints[INK_COUNT] = {0};
    for (int ink = FILL_BLOCKED * INK_SHADES; ink < INK_COUNT; ink++) {
        colour tint = palette_colour(ink, COLOUR_WALL);
        if (ink != PLAIN_GROUND)
            tints[ink] = (rgba){tint >> 16, tint >> 8 & 0xff, tint & 0xff, 216};
    }
    const uint8_t *inks = tiles->inks;
    for (size_t i = 0; i < count; i++)
        if (tints[inks[i]].alpha) pixels[i] = laid_over(tints[inks[i]], pixels[i]);
    return API_OK;
}

static api_code write_svg(api_call *call, const raster *tiles, const buffer *png) {
    buffer *out = &call->reply->body;
    int32_t width = tiles->plan.width, height = tiles->plan.height;
    svg_put_head(out, tiles, width, height);
    buffer_print(out,
                 "<image width=\"%d\" height=\"%d\" style=\"image-rendering:pixelated\" "
                 "href=\"data:image/png;base64,",
                 width, height);
    char *text = buffer_reserve(out, BASE64_ENCODE_RAW_LENGTH(png->size));
    if (!text) return api_call_out_of_memory(call);
    base64_encode_raw(text, png->size, (const uint8_t *)png->data);
    out->size += BASE64_ENCODE_RAW_LENGTH(png->size);
    buffer_append_text(out, "\"/>\n<g fill=\"none\">\n");
    return svg_finish(call, tiles);
}

api_code overlay_draw(api_call *call, const scene *picture) {
    overlay self;
    canvas painted = {0};
    API_TRY(lay_out(call, picture, &self));
    API_TRY(paint(call, &self.tiles, &painted));
    if (call->format == API_FORMAT_PNG) {
        canvas_draw_figures(&self.tiles, painted, 0);
        return png_write_compactly(call, painted, &call->reply->body);
    }
    buffer png = {.account = memory_account_of(&call->scratch)};
    api_code code = png_write_compactly(call, painted, &png);
    if (code == API_OK) code = write_svg(call, &self.tiles, &png);
    buffer_free(&png);
    return code;
}
