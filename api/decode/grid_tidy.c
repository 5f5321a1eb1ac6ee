/* The slow way through a grid: blanks, wide characters, and the exact words for what is wrong. */
#include "api/decode/grid.h"

#include "api/text/body.h"

#include <inttypes.h>

static api_code place_in_text(api_call *call, const grid_input *grid, maze_point at) {
    api_error *error = call->error;
    if (at.y < 0) return error->code;
    const text_span *lines = grid->lines.items;
    error->line = text_line_number(body_text(call), lines[at.y].start);
    if (at.x < 0) return api_error_state_place(error, "Line %zu", error->line);
    if (grid->form == GRID_PLAIN_FILE)
        return api_error_state_place(error, "Line %zu, column %d", error->line, at.x + 1);
    return api_error_state_place(error, "Line %zu (row %d, column %d)", error->line, at.y + 1,
                                 at.x + 1);
}

api_code grid_place_error(api_call *call, const grid_input *grid, maze_point at) {
    api_error *error = call->error;
    error->has_cell = at.x >= 0;
    error->cell = at;
    if (grid->form == GRID_PLAIN_FILE || grid->form == GRID_JUDGE_TEXT)
        return place_in_text(call, grid, at);
    if (at.x >= 0 && grid->form == GRID_NUMBERS) api_error_in_item(error, (size_t)at.x);
    if (at.y >= 0 && grid->form != GRID_ONE_STRING) api_error_in_item(error, (size_t)at.y);
    api_error_in_field(error, "grid");
    if (at.x < 0 && at.y >= 0 && grid->form == GRID_ONE_STRING)
        return api_error_state_place(error, "At /grid, y = %d", at.y);
    return api_error_state_pointer(error);
}

api_code grid_refuse_number(api_call *call, const grid_input *grid, maze_point at, int64_t number,
                            const char *advice) {
    api_fail(call->error, API_INVALID_GRID, "the number %" PRId64 " has no meaning. %s", number,
             advice);
    return grid_place_error(call, grid, at);
}

api_code grid_refuse_width(api_call *call, size_t width, size_t first_width) {
    if (width == 0) return api_fail(call->error, API_INVALID_GRID, "the row has no cells.");
    return api_fail(call->error, API_INVALID_GRID,
                    "the row is %zu wide, but the first is %zu. Rows must be of equal length.",
                    width, first_width);
}

static bool is_defined(const grid_alphabet *alphabet, uint64_t symbol) {
    return symbol < alphabet->legend_size && alphabet->legend[symbol].kind != MAZE_UNDEFINED;
}

static api_code check_numbers(api_call *call, grid_input *grid, const grid_alphabet *alphabet) {
    const text_span *lines = grid->lines.items;
    for (maze_point at = {0, 0}; at.y < grid->rows.height; at.y++) {
        for (at.x = 0; at.x < grid->rows.width; at.x++) {
            int64_t number = grid->numbers ? grid->numbers[(size_t)at.y * grid->rows.width + at.x]
                                           : (unsigned char)lines[at.y].start[at.x] - '0';
            if (!is_defined(alphabet, (uint64_t)number + '0'))
                return grid_refuse_number(call, grid, at, number, alphabet->advice);
        }
    }
    bool ready;
    return grid_try_rows(call, grid, &ready);
}

typedef struct {
    text_span cells;
    text_span unknown; /* the line from its first character with no meaning on; or empty */
    size_t unknown_x;
} tidy_row;

static bool is_tidy(text_span line, const grid_alphabet *alphabet) {
    const unsigned char *bytes = (const unsigned char *)line.start;
    for (size_t x = 0; x < line.size; x++)
        if (bytes[x] >= GRID_OTHER_SYMBOL || !is_defined(alphabet, bytes[x])) return false;
    return true;
}

/* Stops once the row has more than `most` cells. */
static tidy_row copy_cells(text_span line, const grid_alphabet *alphabet, char *cells,
                           size_t most) {
    tidy_row row = {.cells = {cells, 0}};
    while (line.size && row.cells.size <= most) {
        size_t size = alphabet->ignores_blanks ? text_blank_size(line) : 0;
        if (size == 0) {
            unsigned char first = (unsigned char)*line.start;
            size = first < GRID_OTHER_SYMBOL ? 1 : text_character_size(line);
            unsigned symbol = size == 1 ? first : GRID_OTHER_SYMBOL;
            if (!row.unknown.size && (size == 0 || !is_defined(alphabet, symbol))) {
                row.unknown = line;
                row.unknown_x = row.cells.size;
            }
            cells[row.cells.size++] = (char)symbol;
            size += size == 0;
        }
        line = (text_span){line.start + size, line.size - size};
    }
    return row;
}

static api_code tidy_line(api_call *call, text_span line, const grid_alphabet *alphabet,
                          tidy_row *row) {
    *row = (tidy_row){.cells = alphabet->ignores_blanks ? text_trim(line) : line};
    if (is_tidy(row->cells, alphabet)) return API_OK;
    size_t most = call->service->limits.side;
    char *cells = arena_allocate(&call->scratch, line.size > most ? most + 1 : line.size, 1);
    if (!cells) return api_call_out_of_memory(call);
    *row = copy_cells(line, alphabet, cells, most);
    return API_OK;
}

static api_code refuse_row(api_call *call, const grid_input *grid, const grid_alphabet *alphabet,
                           const tidy_row *row, size_t width, int32_t y) {
    maze_point at = {-1, y};
    text_name unknown = row->unknown.size ? text_name_character(row->unknown) : (text_name){""};
    if (grid->form == GRID_JUDGE_TEXT && row->cells.size != width) {
        api_fail(call->error, API_MALFORMED_TEXT,
                 "row %d of %zu is %zu wide, but the size line says %zu.%s%s%s", y + 1,
                 grid->lines.count, row->cells.size, width, *unknown.text ? " It holds " : "",
                 unknown.text, *unknown.text ? ", which is no cell." : "");
    } else if (row->unknown.size) {
        api_fail(call->error, API_INVALID_GRID, "%s has no meaning. %s", unknown.text,
                 *row->unknown.start == ' ' ? alphabet->space_advice : alphabet->advice);
        at.x = (int32_t)row->unknown_x;
    } else {
        grid_refuse_width(call, row->cells.size, width);
    }
    return grid_place_error(call, grid, at);
}

api_code grid_tidy(api_call *call, grid_input *grid, const grid_alphabet *alphabet) {
    if (grid->form == GRID_NUMBERS) return check_numbers(call, grid, alphabet);
    const text_span *lines = grid->lines.items;
    const char **rows = arena_allocate(&call->scratch, grid->lines.count, sizeof *rows);
    if (!rows) return api_call_out_of_memory(call);
    size_t width = grid->form == GRID_JUDGE_TEXT ? (size_t)grid->rows.width : 0;
    int32_t height = 0;
    for (size_t i = 0; i < grid->lines.count; i++) {
        tidy_row row;
        API_TRY(tidy_line(call, lines[i], alphabet, &row));
        if (row.cells.size == 0 && grid->form == GRID_ONE_STRING) continue;
        if (width == 0) width = row.cells.size;
        if (row.unknown.size || row.cells.size != width || width == 0)
            return refuse_row(call, grid, alphabet, &row, width, height);
        API_TRY(api_call_check_size(call, width, height + grid->lines.count - i));
        rows[height++] = row.cells.start;
    }
    if (height == 0) {
        api_fail(call->error, API_INVALID_GRID,
                 "There are no rows. A grid needs one cell or more.");
        return grid_place_error(call, grid, (maze_point){-1, -1});
    }
    grid->rows = (maze_rows){rows, (int32_t)width, height};
    return API_OK;
}
