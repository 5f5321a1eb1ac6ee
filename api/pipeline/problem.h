/* What the endpoints of the four problems share. */
#pragma once

#include "api/pipeline/question.h"

#define PROBLEM_FIELDS(asked, type_of_grid)                                                        \
    FIELD_REQUIRED("grid", type_of_grid, &(asked)->input.grid),                                    \
        FIELD_OPTIONAL("path", choice_type, &(asked)->path)

/* From an array of terrains by symbol, and the solver's words for them. */
#define PROBLEM_ALPHABET(terrains, in_words)                                                       \
    {                                                                                              \
        .legend = (terrains), .legend_size = sizeof(terrains) / sizeof *(terrains),                \
        .blanks = GRID_BLANKS_SEPARATE, .advice = "Use " in_words "."                              \
    }

extern const char *const problem_path_names[];

/* The form of path that a problem is to find. */
maze_path_form problem_path_form(const question *asked);

/* Steps for a problem that asks for a way and no more. Its job begins with that maze_route. */
endpoint_step problem_write_route, problem_write_distance;

/* The judge's output: the number, or that there is none; and numbers, one on each line. */
api_code problem_write_verdict(api_call *call, const maze_route *route, double number);
api_code problem_write_lines(api_call *call, const uint32_t *numbers, size_t count);
