/* A grid as the request gives it. Rows point into the body and are not looked at: the solver checks
 * their symbols as it packs them. Only a grid that is not ready, or that it refuses, is tidied. */
#ifndef API_DECODE_GRID_H
#define API_DECODE_GRID_H

#include "api/json/reader.h"

#include <maze/ground.h>

/* Stands for any character beyond ASCII. */
#define GRID_OTHER_SYMBOL 128
#define GRID_TEXT_SYMBOLS 129

/* In a grid of numbers the symbol is the number plus '0', so digits are the same in every form. */
#define GRID_NUMBER_SYMBOLS 256

/* Entries of a legend. */
/* clang-format off */
#define GRID_WALL {.kind = MAZE_WALL}
#define GRID_OPEN(price) {.kind = MAZE_OPEN, .cost = (price)}
/* clang-format on */

typedef enum {
    GRID_ROW_STRINGS,
    GRID_ONE_STRING,
    GRID_NUMBERS,
    GRID_PLAIN_FILE,
    GRID_JUDGE_TEXT,
} grid_form;

/* Start it zeroed. */
typedef struct {
    grid_form form;
    arena_list lines; /* of text_span: the rows as they were given */
    maze_rows rows;
    const int64_t *numbers; /* in place of both when some number has no symbol */
} grid_input;

typedef struct {
    const maze_terrain *legend; /* what each symbol means */
    size_t legend_size;
    bool ignores_blanks;
    const char *advice;       /* a sentence on what would be right in place of an unknown symbol */
    const char *space_advice; /* the same for a space, unless blanks are ignored */
} grid_alphabet;

json_reader grid_read;         /* row strings, one string, or rows of numbers */
json_reader grid_read_strings; /* the first two */
json_reader grid_read_numbers; /* the last, from its first row on */

/* Adds the lines of `text` that are not empty. */
api_code grid_add_lines(api_call *call, grid_input *grid, text_span text);
api_code grid_add_row(api_call *call, grid_input *grid, text_span row);

/* Sets grid->rows, and says whether the solver may have them: all alike and within the limits. The
 * width is the first row's, unless rows.width is set. */
api_code grid_try_rows(api_call *call, grid_input *grid, bool *ready);

/* Sets grid->rows to rows with no blanks and one symbol for each character, or refuses the grid. */
api_code grid_tidy(api_call *call, grid_input *grid, const grid_alphabet *alphabet);

/* As json_expected, but invalid_grid. */
api_code grid_expected(json_input *in, const char *wanted);

/* Refuses a row that is empty, or not as wide as the first. The place is left to the caller. */
api_code grid_refuse_width(api_call *call, size_t width, size_t first_width);

/* Refuses the number at a cell of a grid of numbers. */
api_code grid_refuse_number(api_call *call, const grid_input *grid, maze_point at, int64_t number,
                            const char *advice);

/* Adds to call->error the place of a cell, of a row (x is -1) or of the grid (both are). */
api_code grid_place_error(api_call *call, const grid_input *grid, maze_point at);

#endif
