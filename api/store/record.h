/* The stored form of one version of a map: a Zstandard frame with a checksum, which holds
 *
 *   u8 format (2), u64 the map's version, and then sections: a tag of four letters, u32 size, bytes
 *
 * A record of edits has the first of these sections alone, and a whole map has the others:
 *
 *   EDIT  u32 count; each: point top-left, point bottom-right, symbol
 *   FORM  u32 width, height, floors; u8 diagonal, layout, wrap, flags
 *         (1 in arrays, 2 no marks, 4 a maze of lines)
 *   SYMB  u32 count; each symbol
 *   LEGN  u8 costs, terrain default, u32 count; each: text, terrain
 *   PORT  u32 count; each: point from, point to, f64 cost, u8 two_way, forced
 *   PLAC  u32 count; each: text, point
 *   FRAM  f64 origin x, origin y, cell; u8 y_is_up. Left out where there is no frame.
 *   TILD  text absent file, u32 count; each key as text. Only for a Tiled map.
 *   CELL  u8 bytes per cell; each cell's symbol number, row by row
 *
 *   symbol:  u8 has_name, text if so, terrain         point: u16 x, y, with floors as stacked rows
 *   terrain: u8 parts, kind, heading, thin_walls;     text:  UTF-8 and a zero byte
 *            f64 cost; text key if `parts` has the bit 1, and text door if it has the bit 2
 *
 * Numbers are little-endian, lengths are in cells, and enums have libmaze's values. A new section
 * or part needs a new schema version, so that no earlier release meets it. */
#pragma once

#include "api/store/record_bytes.h"

/* Each appends a record. A lack of memory shows as packed->failed. */
void record_write_whole(buffer *packed, uint64_t version, const map_description *map);
void record_write_edits(buffer *packed, uint64_t version, map_edits edits);

record_decoder record_read;

api_code record_fail_damaged(const char *name, api_error *error);
