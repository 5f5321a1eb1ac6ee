/* Paints tiles and smooth-edged strokes. */
#include "api/drawing/canvas.h"

#include "api/drawing/figures.h"

#include <math.h>
#include <string.h>

typedef struct {
    pen tool;
    canvas image;
    int32_t zoom, margin;
} canvas_pen;

static void paint_squares(const raster *tiles, const pixel *colours, int32_t floor, canvas image) {
    const layout *plan = &tiles->plan;
    spot corner = layout_floor_corner(plan, floor);
    size_t left = RASTER_MARGIN + (size_t)corner.x * tiles->zoom;
    const uint8_t *ink = tiles->inks + layout_tile(plan, (tile_place){.floor = floor});
    for (int32_t y = 0; y < plan->height; y++) {
        size_t top = RASTER_MARGIN + ((size_t)corner.y + y) * tiles->zoom;
        pixel *row = image.pixels + top * image.width + left, *at = row;
        for (int32_t x = 0; x < plan->width; x++, ink++)
            for (int32_t i = 0; i < tiles->zoom; i++) *at++ = colours[*ink];
        for (int32_t i = 1; i < tiles->zoom; i++)
            memcpy(row + (size_t)i * image.width, row, (size_t)(at - row) * sizeof *row);
    }
}

/* A little too large, so that rounding leaves no pixel between two hexagons. */
static void paint_hexagon(const raster *tiles, spot centre, pixel tint, canvas image) {
    float zoom = tiles->zoom, reach = HEXAGON_RADIUS * zoom, half = zoom / 2 + 0.01f;
    spot middle = {centre.x * zoom + RASTER_MARGIN, centre.y * zoom + RASTER_MARGIN};
    bool in_rows = layout_pushes_rows(&tiles->plan);
    for (int y = (int)(middle.y - reach); y <= (int)(middle.y + reach); y++) {
        for (int x = (int)(middle.x - reach); x <= (int)(middle.x + reach); x++) {
            float off_x = fabsf(x + 0.5f - middle.x), off_y = fabsf(y + 0.5f - middle.y);
            float along = in_rows ? off_x : off_y, across = in_rows ? off_y : off_x;
            if (along <= half && along / 2 + across * HEXAGON_PITCH <= half)
                image.pixels[(size_t)y * image.width + x] = tint;
        }
    }
}

static void paint_tiles(const raster *tiles, canvas image) {
    pixel colours[INK_COUNT];
    for (int ink = 0; ink < INK_COUNT; ink++)
        colours[ink] = pixel_of(palette_colour(ink, tiles->wall));
    _Static_assert(COLOUR_PAPER == 0xffffff, "the paper is filled byte by byte");
    memset(image.pixels, 0xff, (size_t)image.width * image.height * sizeof(pixel));
    if (tiles->plan.shape == MAZE_SQUARES)
        for (int32_t floor = 0; floor < tiles->plan.floors; floor++)
            paint_squares(tiles, colours, floor, image);
    else
        for (size_t tile = 0; tile < raster_tile_count(tiles); tile++)
            paint_hexagon(tiles, raster_tile_centre(tiles, tile), colours[tiles->inks[tile]],
                          image);
}

static inline float clamp(float value, float least, float most) {
    return value < least ? least : value > most ? most : value;
}

static inline void blend(pixel *under, pixel over, float cover) {
    int share = (int)(cover * 256);
    under->red += (over.red - under->red) * share / 256;
    under->green += (over.green - under->green) * share / 256;
    under->blue += (over.blue - under->blue) * share / 256;
}

/* To pixels, with each pixel's centre on a whole number. */
static spot in_pixels(const canvas_pen *brush, spot at) {
    return (spot){at.x * brush->zoom + brush->margin - 0.5f,
                  at.y * brush->zoom + brush->margin - 0.5f};
}

/* A pixel is covered by how far its centre lies within `reach` of the segment. Each row visits
 * only the stretch of the segment that comes near it, so a long slant costs its length. */
static void stroke(pen *tool, spot from, spot to) {
    const canvas_pen *brush = (const canvas_pen *)tool;
    canvas image = brush->image;
    from = in_pixels(brush, from);
    to = in_pixels(brush, to);
    pixel tint = pixel_of(tool->style.tint);
    float reach = tool->style.width * brush->zoom / 2 + 0.5f, opacity = tool->style.opacity;
    float dx = to.x - from.x, dy = to.y - from.y;
    float inverse_square = dx != 0 || dy != 0 ? 1 / (dx * dx + dy * dy) : 0;

    int top = clamp((dy < 0 ? to.y : from.y) - reach + 1, 0, image.height);
    int bottom = clamp((dy < 0 ? from.y : to.y) + reach + 1, 0, image.height);
    for (int y = top; y < bottom; y++) {
        float down = y - from.y;
        float enters = dy != 0 ? dx * clamp((down - reach) / dy, 0, 1) : 0;
        float leaves = dy != 0 ? dx * clamp((down + reach) / dy, 0, 1) : dx;
        int left = clamp(from.x + (enters < leaves ? enters : leaves) - reach + 1, 0, image.width);
        int right = clamp(from.x + (enters < leaves ? leaves : enters) + reach + 1, 0, image.width);
        for (int x = left; x < right; x++) {
            float across = x - from.x;
            float nearest = clamp((across * dx + down * dy) * inverse_square, 0, 1);
            float off_x = across - nearest * dx, off_y = down - nearest * dy;
            float cover = clamp(reach - sqrtf(off_x * off_x + off_y * off_y), 0, 1);
            blend(&image.pixels[(size_t)y * image.width + x], tint, cover * opacity);
        }
    }
}

void canvas_draw_figures(const raster *tiles, canvas image, int32_t margin) {
    canvas_pen brush = {{.stroke = stroke}, image, tiles->zoom, margin};
    figures_draw(tiles, &brush.tool);
}

api_code canvas_paint(api_call *call, const raster *tiles, canvas *image) {
    spot extent = layout_extent(&tiles->plan);
    image->width = raster_pixels(tiles, extent.x);
    image->height = raster_pixels(tiles, extent.y);
    image->pixels =
        arena_allocate(&call->scratch, (size_t)image->width * image->height, sizeof(pixel));
    if (!image->pixels) return api_call_out_of_memory(call);
    paint_tiles(tiles, *image);
    canvas_draw_figures(tiles, *image, RASTER_MARGIN);
    return API_OK;
}
