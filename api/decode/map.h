/* The fields that describe a map, or that change a stored one for one request. */
#pragma once

#include "api/decode/edits.h"
#include "api/decode/fields.h"
#include "api/decode/floors.h"
#include "api/decode/legend.h"
#include "api/decode/places.h"
#include "api/decode/points.h"
#include "api/decode/portals.h"

/* Start it zeroed. */
typedef struct {
    grid_input grid;
    floor_grids floors;
    legend_input legend;
    map_edits cells;
    maze_portals portals;
    json_choice diagonal, wrap, layout;
    map_frame frame;
    map_places places;
    json_choice units;
} map_input;

/* Each is indexed by the solver's enum, and ends in NULL. */
extern const char *const diagonal_names[], *const wrap_names[], *const layout_names[];

/* Each into a json_choice. */
extern const field_type diagonal_type, wrap_type, layout_type, units_type;

/* Rows for a table of fields. */
#define MAP_FIELDS(input)                                                                          \
    FIELD_OPTIONAL("grid", grid_type, &(input)->grid), LEGEND_FIELDS(&(input)->legend),            \
        FIELD_OPTIONAL("portals", portals_type, &(input)->portals),                                \
        FIELD_OPTIONAL("diagonal", diagonal_type, &(input)->diagonal),                             \
        FIELD_OPTIONAL("floors", floors_type, &(input)->floors),                                   \
        FIELD_OPTIONAL("cells", edits_type, &(input)->cells),                                      \
        FIELD_OPTIONAL("wrap", wrap_type, &(input)->wrap),                                         \
        FIELD_OPTIONAL("layout", layout_type, &(input)->layout),                                   \
        FIELD_OPTIONAL("frame", frame_type, &(input)->frame),                                      \
        FIELD_OPTIONAL("places", places_type, &(input)->places)

/* Describes the map of `grid` or `floors` and builds its ground. Plain rows get no pass but the
 * solver's. */
api_code map_build(api_call *call, map_input *input, map_description *map, maze_ground **ground);

/* Lays the other fields over a map that was stored or read from a file, for this call. */
api_code map_overlay(api_call *call, map_input *input, map_description *map);

/* The part of that which adds `places` and `portals`, and resolves `cells` but does not apply them.
 * It leaves the map with the frame of the request's other points: none with "units": "cells". */
api_code map_resolve_parts(api_call *call, map_input *input, map_description *map);

/* Whether a map is still the ground that it was before map_overlay, the diagonal rule apart. */
bool map_keeps_ground(const map_description *before, const map_description *after);
/* Whether it would, but for the legend. */
bool map_keeps_cells(const map_description *before, const map_description *after);

api_code map_pack(api_call *call, const map_description *map, maze_ground **ground);
