/* A raster painted in pixels. */
#pragma once

#include "api/drawing/raster.h"

typedef struct {
    uint8_t red, green, blue;
} pixel;

static inline pixel pixel_of(colour tint) {
    return (pixel){tint >> 16, tint >> 8 & 0xff, tint & 0xff};
}

typedef struct {
    pixel *pixels; /* row by row; they last for the call */
    int32_t width, height;
} canvas;

api_code canvas_paint(api_call *call, const raster *tiles, canvas *image);

/* Over pixels that are painted already, whose tiles begin `margin` pixels in. */
void canvas_draw_figures(const raster *tiles, canvas image, int32_t margin);
