/* The fields that describe a ground: grid, legend, portals and diagonal. */
#ifndef API_DECODE_GROUND_H
#define API_DECODE_GROUND_H

#include "api/decode/legend.h"
#include "api/decode/points.h"
#include "api/json/values.h"

/* Start it zeroed. */
typedef struct {
    grid_input grid;
    const legend *legend; /* NULL for the built-in one */
    maze_portals portals;
    json_choice diagonal;
} ground_input;

/* Indexed by maze_diagonal, and ending in NULL. */
extern const char *const ground_diagonal_names[];

json_reader ground_read_diagonal; /* into a json_choice */

/* Rows for a table of fields. `grid_field` is JSON_REQUIRED or JSON_OPTIONAL. */
#define GROUND_FIELDS(input, grid_field)                                                           \
    grid_field("grid", grid_read, &(input)->grid),                                                 \
        JSON_OPTIONAL("legend", legend_read, &(input)->legend),                                    \
        JSON_OPTIONAL("portals", portals_read, &(input)->portals),                                 \
        JSON_OPTIONAL("diagonal", ground_read_diagonal, &(input)->diagonal)

/* Reads a body of plain rows with the built-in legend. The spec lasts for the call, is within the
 * limits, and defines every symbol that it uses. */
api_code ground_describe_plain_rows(api_call *call, maze_ground_spec *spec);

/* Describes the ground and builds it, with no pass over the rows but the solver's. */
api_code ground_create(api_call *call, ground_input *input, maze_ground_spec *spec,
                       maze_ground **ground);

#endif
