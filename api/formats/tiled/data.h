/* The tiles of a layer, as its file encodes them. */
#pragma once

#include "api/call.h"
#include "api/formats/library_memory.h"

#include <zstd.h>

/* A rectangle of tiles: a layer of a finite map, or a chunk of an infinite one. */
typedef struct {
    const char *layer_name, *compression, *data;
    int64_t x, y, width, height;
} tiled_piece;

/* Turns pieces into tile ids, reusing its memory. Start it as {.call = call}. */
typedef struct {
    api_call *call;
    buffer packed, tiles;
    z_stream zlib;
    ZSTD_DCtx *zstd;
} tiled_decoder;

/* The piece's tiles, row by row, last until the next call. Check its size first. */
api_code tiled_decode(tiled_decoder *decoder, const tiled_piece *piece, const uint32_t **tiles);
void tiled_decoder_free(tiled_decoder *decoder);
