/* Maps that are plain text: rows of symbols, tables, and mazes of posts and lines. */
#pragma once

#include "api/formats/readers.h"

typedef struct {
    api_call *call;
    text_span file;           /* all of it, for line numbers */
    text_span grid;           /* the part that is the map */
    const map_legend *legend; /* the request's, or the built-in one */
} text_map;

#define TEXT_MAP_REFUSE(text, at, ...)                                                             \
    api_fail_on_line((text)->call->error, API_INVALID_GRID, text_line_number((text)->file, at),    \
                     __VA_ARGS__)

/* Whether the legend has an entry for just this character. */
static inline bool text_map_names(const text_map *text, char character) {
    return legend_find(text->legend, (char[]){character, '\0'}) != NULL;
}

/* Each narrows text->grid: to the inside of a Markdown fence, and by the captions above and below.
 * `separator` is that of a table, or 0. */
api_code text_drop_fence(text_map *text);
api_code text_drop_captions(text_map *text, char separator);

/* Each refuses text that only looks like rows of cells: by its first lines, and once it is read. */
api_code text_refuse_lookalike(const text_map *text);
api_code text_refuse_spaced_out(const text_map *text, const map_description *map);

/* The character between a table's cells; 0 if the text is no table. */
char table_find_separator(const text_map *text);
api_code table_read(const text_map *text, char separator, json_choice header, map_description *map);

/* Of a JSON array of rows, which stands in `json`. */
api_code table_read_array(const text_map *text, text_span json, map_description *map);

bool line_maze_recognize(const text_map *text);
api_code line_maze_read(const text_map *text, map_description *map);
