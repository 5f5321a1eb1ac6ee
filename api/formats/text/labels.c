/* Whether a table's first row or column may be labels: numbers that count up, or words that are
 * found nowhere else. */
#include "api/formats/text/sheet.h"

#include <ctype.h>
#include <math.h>

enum { FEWEST_COUNTED = 3 };

typedef struct {
    legend_entry *cells; /* for legend_sort and legend_find; the key is the cell's text */
    size_t count;
    bool is_row;
} edge;

/* The corner may be blank, or a name for the other labels. */
static bool counts_up(edge side) {
    size_t first = isnan(symbol_number(side.cells[0].key)) ? 1 : 0;
    if (side.count < first + FEWEST_COUNTED) return false;
    double start = symbol_number(side.cells[first].key);
    for (size_t i = first; i < side.count; i++)
        if (symbol_number(side.cells[i].key) != start + (double)(i - first)) return false;
    return start == 0 || start == 1;
}

/* A blank corner is itself a sign of labels, so any even steps will do after it. */
static bool is_scale(edge side) {
    if (*side.cells[0].key || side.count < FEWEST_COUNTED) return false;
    double start = symbol_number(side.cells[1].key),
           step = symbol_number(side.cells[2].key) - start;
    for (size_t i = 2; i < side.count; i++)
        if (!(fabs(symbol_number(side.cells[i].key) - start - step * (double)(i - 1)) <
              fabs(step) / 100))
            return false;
    return true;
}

static bool is_word(const char *cell) {
    if (!isnan(symbol_number(cell))) return false;
    for (const char *at = cell; *at; at++)
        if (isalpha((unsigned char)*at) || (*at & 0x80 && strlen(cell) > 4)) return true;
    return false;
}

/* Columns are often lettered from A, and so have an E and a G of their own. */
static bool is_mark(const char *cell) {
    return *cell && !cell[1] && strchr("SEG", *cell);
}

static bool is_found_elsewhere(const sheet *table, const map_legend *words, bool is_row) {
    for (size_t y = is_row; y < table->rows.count; y++) {
        sheet_cursor row = sheet_open_row(table, y);
        if (!is_row) sheet_take(&row);
        while (row.left) {
            const char *cell = sheet_take(&row);
            if (!is_mark(cell) && legend_find(words, cell)) return true;
        }
    }
    return false;
}

static bool holds_lone_words(const sheet *table, edge side) {
    size_t first = *side.cells[0].key ? 0 : 1, unnamed = 0;
    for (size_t i = first; i < side.count; i++) {
        const char *cell = side.cells[i].key;
        if (!is_word(cell)) return false;
        unnamed += !is_mark(cell) && !legend_find(table->text->legend, cell);
    }
    const map_legend words = {.entries = side.cells + first, .count = side.count - first};
    return unnamed && words.count > 1 && !legend_sort(side.cells + first, words.count) &&
           !is_found_elsewhere(table, &words, side.is_row);
}

static api_code may_be_labels(const sheet *table, bool is_row, bool *may) {
    api_call *call = table->text->call;
    edge side = {.count = is_row ? table->width : table->rows.count, .is_row = is_row};
    *may = false;
    if ((is_row ? table->rows.count : table->width) < 2) return API_OK;
    side.cells = arena_allocate(&call->scratch, side.count, sizeof *side.cells);
    if (!side.cells) return api_call_out_of_memory(call);
    sheet_cursor row = sheet_open_row(table, 0);
    for (size_t i = 0; i < side.count; i++) {
        if (!is_row) row = sheet_open_row(table, i);
        side.cells[i] = (legend_entry){.key = sheet_take(&row)};
    }
    *may = counts_up(side) || is_scale(side) || holds_lone_words(table, side);
    return API_OK;
}

api_code sheet_check_labels(const sheet *table) {
    bool row, column;
    API_TRY(may_be_labels(table, true, &row));
    API_TRY(may_be_labels(table, false, &column));
    if (!row && !column) return API_OK;
    const char *choice = row && column ? "both" : row ? "row" : "column";
    return TEXT_MAP_REFUSE(table->text, table->rows.items[0].line,
                           "The table's first %s may be labels. Say ?header=%s to drop them, or "
                           "?header=none if they are cells.",
                           row && column ? "row and column" : choice, choice);
}
