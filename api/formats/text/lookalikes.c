/* Text that would pass for rows of cells, most of all where `walls` leaves all else open, but that
 * means something else. Naming the character in the legend says that it is a cell. */
#include "api/formats/text/text.h"

#include <stdio.h>

enum { FEWEST_SPACED_COLUMNS = 5 };

/* U+2500 to U+257F. */
static bool is_box_character(text_span line) {
    return text_begins_with(line, "\xE2\x94") || text_begins_with(line, "\xE2\x95");
}

/* The whole line is one string, with at most a comma after it. */
static bool is_quoted(text_span line) {
    if (line.size < 3 || (*line.start != '"' && *line.start != '\'')) return false;
    return memchr(line.start + 1, *line.start, line.size - 1) ==
           text_end(line) - 1 - (text_end(line)[-1] == ',');
}

static const char *advice_on(text_span first, text_span second) {
    if (is_box_character(first))
        return "Box characters are not read as lines. Redraw the maze with + - and |, or make each "
               "a whole cell of wall with \"legend\": {\"default\": \"wall\", \" \": \"open\", "
               "\"S\": \"open\", \"E\": \"open\"}.";
    if (*first.start == '_' && memchr(second.start, '|', second.size))
        return "A maze of _ and | is not read, since each _ is both a room and its wall. Redraw it "
               "with + - and |, or with #.";
    if ((is_quoted(first) && is_quoted(second)) ||
        (*first.start == '[' && text_begins_with(second, "[")))
        return "The rows seem to be a program's strings or lists. Remove the quotes and brackets, "
               "or send one JSON array of rows.";
    if (*first.start == '|' && text_begins_with(second, "|"))
        return "The rows seem to be a table with | between its cells. Save it as CSV; or if | is a "
               "cell, name it in \"walls\" or \"legend\".";
    return NULL;
}

api_code text_refuse_lookalike(const text_map *text) {
    text_span rest = text->grid, first = text_take_filled_line(&rest);
    const char *advice = first.size ? advice_on(first, text_take_filled_line(&rest)) : NULL;
    if (!advice) return API_OK;
    char sign[sizeof "┌"];
    snprintf(sign, sizeof sign, "%.*s", (int)text_character_size(first), first.start);
    if (legend_find(text->legend, sign) || text->legend->rest.kind == MAZE_WALL) return API_OK;
    return TEXT_MAP_REFUSE(text, first.start, "%s", advice);
}

/* How many of a row's cells are not spaces; 0 if one of them stands in the other columns. */
static int32_t count_spaced(const map_description *map, int32_t y, int32_t parity) {
    int32_t count = 0;
    for (int32_t x = 0; x < map->spec.grid.width; x++) {
        if (map_symbol_at(map, x, y) == ' ') continue;
        if (x % 2 != parity) return 0;
        count++;
    }
    return count;
}

/* As ' '.join(row) prints a maze. Pillars on open ground have free rows, or no wall round them. */
static bool is_spaced_out(const map_description *map, int32_t parity) {
    const maze_rows *grid = &map->spec.grid;
    for (int32_t y = 0; y < grid->height; y++) {
        int32_t count = count_spaced(map, y, parity);
        if (!count || ((y == 0 || y == grid->height - 1) && 4 * count <= grid->width + 1))
            return false;
    }
    return grid->height > 1 && grid->width >= FEWEST_SPACED_COLUMNS;
}

api_code text_refuse_spaced_out(const text_map *text, const map_description *map) {
    if (text_map_names(text, ' ') || !(is_spaced_out(map, 0) || is_spaced_out(map, 1)))
        return API_OK;
    return api_fail(text->call->error, API_INVALID_GRID,
                    "Every second column is blank, so the spaces may be separators. Remove those "
                    "columns, or make them floor with \"legend\": {\" \": \"open\"}.");
}
