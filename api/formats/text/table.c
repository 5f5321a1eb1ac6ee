/* A table is respelled as a JSON array, so that its cells mean just what they would in a `grid`. */
#include "api/decode/grid_symbols.h"
#include "api/formats/text/sheet.h"
#include "api/json/writer.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#define DIGITS "0123456789"

api_code table_read_array(const text_map *text, text_span json, map_description *map) {
    api_call *call = text->call;
    json_input in = {call, json_skip_space(json.start), text_end(json)};
    grid_input grid = {.is_table = true};
    api_code code = grid_type.read(&in, &grid);
    if (code == API_TOO_LARGE || code == API_OVERLOADED) return code;
    if (code != API_OK || json_skip_space(in.at) < in.end) API_TRY(json_check_syntax(call, json));
    if (code != API_OK) return api_error_state_pointer(call->error);
    map->legend = *text->legend;
    return grid_describe(call, &grid, map);
}

/* The comma of a number such as -2,5 or 1,5e3; or NULL. */
static const char *find_decimal_comma(const char *cell) {
    const char *first = cell + (*cell == '-'), *comma = first + strspn(first, DIGITS);
    if (comma == first || *comma != ',' || !text_is_digit(comma[1])) return NULL;
    const char *end = json_number_end(comma + strspn(comma + 1, DIGITS));
    return end && !*end && !strchr(comma, '.') ? comma : NULL;
}

/* Those who save with semicolons have the comma for decimals. */
static bool may_be_thousands(const sheet *table, const char *cell, const char *comma) {
    const char *first = cell + (*cell == '-');
    return table->separator != ';' && *first != '0' && comma - first <= 3 && strlen(comma) == 4;
}

/* Numbers that JSON has no such spelling for: "1.", "+1" and ".5". */
static bool write_loose_number(const char *cell, buffer *out) {
    if (cell[strspn(cell, DIGITS "+-.eE")] || !isnan(symbol_number(cell))) return false;
    char *end, digits[SYMBOL_NUMBER_ROOM];
    double number = strtod(cell, &end);
    if (end == cell || *end || !isfinite(number)) return false;
    snprintf(digits, sizeof digits, "%.15g", number);
    json_put(out, digits);
    return true;
}

/* Of ASCII letters alone, so that it needs no other look. */
static bool write_plain_word(const char *cell, buffer *out) {
    size_t size = 0;
    while ((unsigned)((cell[size] | 0x20) - 'a') < 26) size++;
    if (!size || cell[size]) return false;
    const bool is_true = size == 4 && !strcasecmp(cell, "true");
    if (is_true || (size == 5 && (*cell | 0x20) == 'f' && !strcasecmp(cell, "false"))) {
        json_put(out, is_true ? "1" : "0");
        return true;
    }
    json_put(out, "\"");
    buffer_append(out, cell, size);
    json_put(out, "\"");
    return true;
}

static api_code write_cell(const sheet *table, const sheet_row *row, const char *cell,
                           buffer *out) {
    const char *end = json_number_end(cell);
    if (end && !*end) {
        buffer_append(out, cell, (size_t)(end - cell));
        return API_OK;
    }
    if (write_plain_word(cell, out)) return API_OK;
    const char *comma = find_decimal_comma(cell);
    if (comma && may_be_thousands(table, cell, comma))
        return TEXT_MAP_REFUSE(
            table->text, row->line,
            "The comma in %.20s may mark thousands or decimals. Write the number "
            "with no comma, or save the table with semicolons.",
            cell);
    if (comma) {
        buffer_append(out, cell, (size_t)(comma - cell));
        json_put(out, ".");
        json_put(out, comma + 1);
    } else if (!symbol_is_utf8(cell)) {
        return TEXT_MAP_REFUSE(table->text, row->line,
                               "The table is not UTF-8. Save it as \"CSV UTF-8\".");
    } else if (!write_loose_number(cell, out)) {
        json_write_text(out, cell);
    }
    return API_OK;
}

static api_code write_array(const sheet *table, size_t top, size_t left, buffer *out) {
    static const char padding[API_BODY_PADDING];
    buffer_reserve(out, table->size + 2 * table->rows.count + 2 * sizeof padding);
    json_put(out, "[");
    for (size_t y = top; y < table->rows.count && !out->failed; y++) {
        sheet_cursor row = sheet_open_row(table, y);
        if (left) sheet_take(&row);
        json_put(json_item(out), "[");
        for (size_t x = left; x < table->width; x++)
            API_TRY(write_cell(table, &table->rows.items[y], sheet_take(&row), json_item(out)));
        json_put(out, "]");
    }
    json_put(out, "]");
    buffer_append(out, padding, sizeof padding);
    return out->failed ? api_call_out_of_memory(table->text->call) : API_OK;
}

/* "costs" alone would give a blank cell no meaning. */
static api_code open_blanks(api_call *call, map_legend *legend) {
    static const legend_entry blank = {"", "", GRID_OPEN(1)};
    if (legend_meaning(legend, "").kind ||
        legend_overlay(legend, &(map_legend){.entries = &blank, .count = 1}, &call->scratch))
        return API_OK;
    return api_call_out_of_memory(call);
}

api_code table_read(const text_map *text, char separator, json_choice header,
                    map_description *map) {
    api_call *call = text->call;
    sheet table;
    API_TRY(sheet_read(text, separator, &table));
    size_t top = header.value == HEADER_ROW || header.value == HEADER_BOTH;
    size_t left = header.value == HEADER_COLUMN || header.value == HEADER_BOTH;
    if (table.rows.count == top || table.width == left)
        return api_fail(call->error, API_INVALID_GRID, "The table has no cells but its labels.");
    API_TRY(api_call_check_size(call, table.width - left, table.rows.count - top));
    if (!header.given) API_TRY(sheet_check_labels(&table));
    map_legend legend = *text->legend;
    if (table.has_blanks) API_TRY(open_blanks(call, &legend));
    buffer json = {.account = memory_account_of(&call->scratch)};
    api_code code = write_array(&table, top, left, &json);
    if (code == API_OK)
        code = table_read_array(&(text_map){call, .legend = &legend},
                                (text_span){json.data, json.size - API_BODY_PADDING}, map);
    buffer_free(&json);
    return code;
}
