/* Reads a contest judge's input: a size line, the grid's rows, and lines of numbers.
 * The judge counts rows and columns from 1, row first; all that is handed on is [x, y] from 0. */
#pragma once

#include "api/decode/grid.h"

typedef struct {
    api_call *call;
    text_span body, rest;
    const char *line;      /* in the line that was read last */
    int32_t width, height; /* once the grid is read */
} judge_text;

/* Reads a text that is a grid and no more, with or without its size line. */
api_code judge_read_lone_grid(api_call *call, const grid_alphabet *alphabet, grid_input *grid);

/* Reads `rows cols` and the rows, and leaves the text open. */
api_code judge_open_grid(api_call *call, const grid_alphabet *alphabet, judge_text *text,
                         grid_input *grid);

/* Skips any caption, and reads the size line's two numbers, which `meaning` names. */
api_code judge_open(api_call *call, const char *meaning, const grid_alphabet *alphabet,
                    judge_text *text, uint64_t size[2]);

api_code judge_read_grid(judge_text *text, uint64_t width, uint64_t height,
                         const grid_alphabet *alphabet, grid_input *grid);

/* A line with one number, which `meaning` names. */
api_code judge_read_count(judge_text *text, const char *meaning, uint64_t *count);

/* A list of lines that each hold `cells_each` times `row col`. */
typedef struct {
    const char *noun; /* what one line is, such as "query" */
    size_t cells_each;
    uint64_t count;
    size_t limit;
    const char *limit_flag;
} judge_list;

/* Gives count * cells_each cells, all inside the grid. */
api_code judge_read_cells(judge_text *text, judge_list list, const maze_point **cells);

/* Refuses anything that is left. */
api_code judge_close(judge_text *text);

/* Adds to the error the line of an item, in a list that begins where `text` stands. */
api_code judge_place_error(judge_text text, size_t item);
