/* The one way through a solving endpoint:
 *
 *   body   -> map description -> ground -----.
 *   fields -> question -> points in cells -> solver -> answer -> points out -> bytes
 *
 * An endpoint brings a table of fields and its steps. */
#pragma once

#include "api/pipeline/problem.h"
#include "api/pipeline/reply.h"

/* Rows for a table of fields. */
#define ANY_GRID_FIELDS(asked)                                                                     \
    MAP_FIELDS(&(asked)->input), FIELD_OPTIONAL("map", text_type, &(asked)->map_name),             \
        FIELD_OPTIONAL("min_version", whole_type, &(asked)->min_version),                          \
        MOVER_FIELDS(&(asked)->mover), FIELD_OPTIONAL("units", units_type, &(asked)->input.units), \
        FIELD_OPTIONAL("snap", length_type, &(asked)->snap)

/* The json_number of a plan's `effort`. */
#define DEFAULT_EFFORT                                                                             \
    { 0, MAZE_MAX_EFFORT, MAZE_DEFAULT_EFFORT }

/* `asked` need not be set, and is the one that `fields` point into. */
api_code pipeline_run(api_call *call, question *asked, api_field *fields,
                      const endpoint_steps *steps, void *job);

/* A length or a cost that the request gives, in cells. For the steps from `solve` on. */
static inline double question_length(const question *asked, double length) {
    return frame_to_cells(&asked->map.frame, length);
}
