/* The slow way through a grid: blanks, wide characters, and the exact words for what is wrong. */
#include "api/decode/grid.h"

#include "api/text/glyph.h"

enum { NO_SYMBOL = 1 << 16 };

static api_code check_numbers(api_call *call, grid_input *grid, const grid_alphabet *alphabet) {
    const text_span *lines = grid->lines.items;
    for (maze_point at = {0, 0}; at.y < grid->rows.height; at.y++) {
        for (at.x = 0; at.x < grid->rows.width; at.x++) {
            int64_t number = grid->numbers ? grid->numbers[(size_t)at.y * grid->rows.width + at.x]
                                           : (unsigned char)lines[at.y].start[at.x] - '0';
            if (!grid_defines(alphabet, (uint64_t)number + '0'))
                return grid_refuse_cell(call, grid, at, alphabet->advice);
        }
    }
    bool ready;
    return grid_try_rows(call, grid, &ready);
}

/* The first glyph brings in the bytes before it, so that each keeps its number. */
static unsigned symbol_of_glyph(const grid_alphabet *alphabet, text_span glyph) {
    symbol_table *table = alphabet->glyphs;
    for (size_t byte = table->names.count; byte < ASCII_SYMBOLS; byte++)
        symbol_table_put(table, (char[]){(char)byte, '\0'}, alphabet->legend[byte]);
    uint16_t symbol = symbol_table_read(table, glyph, alphabet->glyph_legend);
    return !table->failed && table->terrains.items[symbol].kind ? symbol : NO_SYMBOL;
}

/* Reads the cell that the text begins with, and returns its size. Its symbol is NO_SYMBOL if it has
 * no meaning, as a byte that is not UTF-8 never has. */
static inline size_t read_cell(text_span text, const grid_alphabet *alphabet, unsigned *symbol) {
    const unsigned char *bytes = (const unsigned char *)text.start;
    bool plain = (bytes[0] | bytes[text.size > 1]) < ASCII_SYMBOLS;
    text_span glyph = {text.start, plain ? 1 : glyph_size(text)};
    if (glyph.size > 1 && alphabet->glyphs) {
        *symbol = symbol_of_glyph(alphabet, glyph);
        return glyph.size;
    }
    int byte = plain ? bytes[0] : glyph_ascii(glyph);
    *symbol = grid_defines(alphabet, (uint64_t)byte) ? (unsigned)byte : NO_SYMBOL;
    return glyph.size ? glyph.size : 1;
}

/* What read_cell made of texts that began with these bytes, which spares most of its work. */
typedef struct {
    uint64_t bytes[2];
    unsigned symbol, size;
} cell_memo;

enum { MEMO_BITS = 9, LONGEST_CHARACTER = 4 };

static inline cell_memo *find_memo(cell_memo *memos, uint64_t bytes) {
    return &memos[bytes * UINT64_C(0x9E3779B97F4A7C15) >> (64 - MEMO_BITS)];
}

/* Where a glyph ends depends on no more than itself and the character after it. Most are settled by
 * one word of bytes, which has fewer values than two; an emoji with a selector takes both. */
static inline size_t recall_cell(text_span text, const grid_alphabet *alphabet, cell_memo *memos,
                                 unsigned *symbol) {
    uint64_t first, second;
    if (text.size < sizeof memos->bytes) return read_cell(text, alphabet, symbol);
    memcpy(&first, text.start, sizeof first);
    if (!(first & 0x8080)) return read_cell(text, alphabet, symbol);
    cell_memo *memo = find_memo(memos, first);
    if (memo->bytes[0] != first || memo->bytes[1]) {
        memcpy(&second, text.start + sizeof first, sizeof second);
        cell_memo *longer = find_memo(memos, first + 3 * second);
        if (longer->bytes[0] != first || longer->bytes[1] != second) {
            size_t size = read_cell(text, alphabet, symbol), settling = size + LONGEST_CHARACTER;
            if (settling <= sizeof first)
                *memo = (cell_memo){{first, 0}, *symbol, (unsigned)size};
            else if (settling <= sizeof memo->bytes && second)
                *longer = (cell_memo){{first, second}, *symbol, (unsigned)size};
            return size;
        }
        memo = longer;
    }
    *symbol = memo->symbol;
    return memo->size;
}

/* A CR goes too, since a tool that knows only LF adds its blanks after it. */
static text_span without_final_blanks(text_span line, const grid_alphabet *alphabet) {
    while (line.size) {
        size_t size = text_end(line)[-1] == '\r' ? 1 : text_final_blank_size(line);
        if (size == 0) break;
        unsigned symbol;
        read_cell((text_span){text_end(line) - size, size}, alphabet, &symbol);
        if (symbol != NO_SYMBOL) break;
        line.size -= size;
    }
    return line;
}

/* In a list, an item above the last row is a row even if it is blank. */
static void drop_blank_lines(grid_input *grid, const grid_alphabet *alphabet) {
    text_span *lines = grid->lines.items;
    size_t kept = 0;
    for (size_t i = 0; i < grid->lines.count; i++) {
        if (without_final_blanks(lines[i], alphabet).size == 0) continue;
        if (grid->form == GRID_ROW_STRINGS) kept = i;
        lines[kept++] = lines[i];
    }
    if (kept || grid->form != GRID_ROW_STRINGS) grid->lines.count = kept;
}

static api_code restore_empty_lines(api_call *call, grid_input *grid) {
    const text_span *lines = grid->lines.items;
    const grid_gap *gaps = grid->gaps.items;
    size_t count = grid->lines.count, gap_count = grid->gaps.count;
    if (gap_count == 0) return API_OK;
    grid->lines.count = grid->lines.capacity = grid->gaps.count = 0;
    for (size_t i = 0, gap = 0; i < count; i++) {
        size_t empty = gap < gap_count && gaps[gap].next_line == i ? gaps[gap++].size : 0;
        for (; empty; empty--) API_TRY(grid_add_row(call, grid, (text_span){lines[i].start, 0}));
        API_TRY(grid_add_row(call, grid, lines[i]));
    }
    return API_OK;
}

typedef struct {
    text_span cells;
    uint8_t *high_bytes; /* of the cells' symbols; NULL for a row that was tidy */
    text_span unknown;   /* the line from its first character with no meaning on; or empty */
    size_t unknown_x;
    size_t indent;                  /* in bytes */
    size_t separators, separator_x; /* how many cells follow blanks inside the row, and the first */
} tidy_row;

static bool is_tidy(text_span line, const grid_alphabet *alphabet) {
    const unsigned char *bytes = (const unsigned char *)line.start;
    for (size_t x = 0; x < line.size; x++)
        if (bytes[x] >= ASCII_SYMBOLS || !grid_defines(alphabet, bytes[x])) return false;
    return true;
}

/* Stops once the row has more than `most` cells. */
static void copy_cells(const grid_alphabet *alphabet, cell_memo *memos, char *cells, size_t most,
                       tidy_row *row) {
    text_span line = row->cells;
    size_t x = 0, separators = 0;
    for (bool after_blank = false; line.size && x <= most;) {
        unsigned symbol;
        size_t size = recall_cell(line, alphabet, memos, &symbol);
        bool known = symbol != NO_SYMBOL;
        bool blank =
            !known && alphabet->blanks == GRID_BLANKS_SEPARATE && text_blank_size(line) == size;
        if (!blank) {
            if (after_blank && separators++ == 0) row->separator_x = x;
            if (!known && !row->unknown.size) {
                row->unknown = line;
                row->unknown_x = x;
            }
            row->high_bytes[x] = (uint8_t)(symbol >> 8);
            cells[x++] = (char)symbol;
        }
        after_blank = blank;
        line = (text_span){line.start + size, line.size - size};
    }
    row->cells = (text_span){cells, x};
    row->separators = separators;
}

static api_code tidy_line(api_call *call, text_span line, const grid_alphabet *alphabet,
                          cell_memo *memos, tidy_row *row) {
    line = without_final_blanks(line, alphabet);
    *row = (tidy_row){.cells = alphabet->blanks == GRID_BLANKS_SEPARATE ? text_trim(line) : line};
    row->indent = line.size - row->cells.size;
    if (is_tidy(row->cells, alphabet)) return API_OK;
    size_t most = call->service->limits.side;
    size_t room = line.size > most ? most + 1 : line.size;
    char *cells = arena_allocate(&call->scratch, room, 2);
    if (!cells) return api_call_out_of_memory(call);
    row->high_bytes = (uint8_t *)cells + room;
    copy_cells(alphabet, memos, cells, most, row);
    return API_OK;
}

/* With no size line to settle it, blanks may be floor unless they stand between every two cells,
 * or indent all rows alike. Holds row y against the first. */
static api_code check_blanks(api_call *call, const grid_input *grid, const grid_alphabet *alphabet,
                             const tidy_row *rows, int32_t y) {
    const tidy_row *row = &rows[y];
    if (grid->form == GRID_JUDGE_TEXT || row->unknown.size || !row->cells.size) return API_OK;
    if (rows->separators ? row->separators + 1 == row->cells.size
                         : !row->separators && row->indent == rows->indent)
        return API_OK;
    if (!row->separators && (rows->separators || rows->indent > row->indent)) y = 0;
    api_fail(call->error, API_INVALID_GRID,
             "a blank here may be floor, since blanks neither stand between every two cells nor "
             "indent all rows alike. %s",
             alphabet->advice);
    return grid_place_error(call, grid, (maze_point){(int32_t)rows[y].separator_x, y});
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
                 *row->unknown.start == ' ' && alphabet->space_advice ? alphabet->space_advice
                                                                      : alphabet->advice);
        at.x = (int32_t)row->unknown_x;
    } else {
        grid_refuse_width(call, row->cells.size, width);
    }
    return grid_place_error(call, grid, at);
}

/* A row of floor is whole or trimmed to nothing, so fewer blanks than that above or below a text
 * are no row. Returns the first row that is left. */
static tidy_row *drop_margins(grid_input *grid, tidy_row *rows, size_t width) {
    text_span *lines = grid->lines.items;
    size_t first = 0, end = grid->lines.count;
    while (rows[first].cells.size < width && !text_trim(lines[first]).size) first++;
    while (rows[end - 1].cells.size < width && !text_trim(lines[end - 1]).size) end--;
    grid->lines.items += first;
    grid->lines.count = grid->lines.capacity = end - first;
    return rows + first;
}

static api_code set_rows(api_call *call, grid_input *grid, const tidy_row *rows, size_t width) {
    const char **starts = arena_allocate(&call->scratch, grid->lines.count, sizeof *starts);
    if (!starts) return api_call_out_of_memory(call);
    for (size_t y = 0; y < grid->lines.count; y++) {
        text_span cells = rows[y].cells;
        starts[y] = cells.start;
        if (cells.size == width) continue;
        char *padded = arena_allocate(&call->scratch, width, 1);
        if (!padded) return api_call_out_of_memory(call);
        starts[y] = memcpy(memset(padded, ' ', width), cells.start, cells.size);
    }
    grid->rows = (maze_rows){starts, (int32_t)width, (int32_t)grid->lines.count};
    return API_OK;
}

static api_code widen_rows(api_call *call, grid_input *grid, const tidy_row *rows) {
    size_t width = (size_t)grid->rows.width, height = (size_t)grid->rows.height;
    uint16_t *cell = arena_allocate(&call->scratch, width * height, sizeof *cell);
    if (!cell) return api_call_out_of_memory(call);
    grid->wide_cells = cell;
    for (size_t y = 0; y < height; y++) {
        for (size_t x = 0; x < width; x++, cell++) {
            *cell = (uint8_t)grid->rows.rows[y][x];
            if (rows[y].high_bytes && x < rows[y].cells.size) *cell |= rows[y].high_bytes[x] << 8;
        }
    }
    return API_OK;
}

api_code grid_tidy(api_call *call, grid_input *grid, const grid_alphabet *alphabet) {
    if (grid->form == GRID_ARRAYS) return check_numbers(call, grid, alphabet);
    bool pads = alphabet->blanks == GRID_BLANKS_TRIMMED;
    if (pads)
        API_TRY(restore_empty_lines(call, grid));
    else
        drop_blank_lines(grid, alphabet);
    if (grid->lines.count == 0) {
        api_fail(call->error, API_INVALID_GRID,
                 "There are no rows. A grid needs one cell or more.");
        return grid_place_error(call, grid, (maze_point){-1, -1});
    }
    const text_span *lines = grid->lines.items;
    tidy_row *rows = arena_allocate(&call->scratch, grid->lines.count, sizeof *rows);
    if (!rows) return api_call_out_of_memory(call);
    cell_memo memos[1 << MEMO_BITS] = {0};
    size_t width = grid->form == GRID_JUDGE_TEXT ? (size_t)grid->rows.width : 0;
    for (int32_t y = 0; (size_t)y < grid->lines.count; y++) {
        tidy_row *row = &rows[y];
        API_TRY(tidy_line(call, lines[y], alphabet, memos, row));
        if (alphabet->glyphs) API_TRY(symbol_table_check(alphabet->glyphs, call->error));
        API_TRY(check_blanks(call, grid, alphabet, rows, y));
        if (width == 0 || (pads && row->cells.size > width)) width = row->cells.size;
        if (row->unknown.size || (!pads && (row->cells.size != width || width == 0)))
            return refuse_row(call, grid, alphabet, row, width, y);
        API_TRY(api_call_check_size(call, width, grid->lines.count));
    }
    if (pads && grid->form != GRID_ROW_STRINGS) rows = drop_margins(grid, rows, width);
    API_TRY(set_rows(call, grid, rows, width));
    bool wide = alphabet->glyphs && alphabet->glyphs->names.count > BYTE_SYMBOLS;
    return wide ? widen_rows(call, grid, rows) : API_OK;
}
