/* Has libcsv split the lines into cells, and holds the rows to one width. */
#include "api/formats/text/sheet.h"

#include "api/formats/library_memory.h"

#include <csv.h>
#include <stdio.h>

typedef struct {
    sheet *table;
    sheet_row row;
} row_reader;

static void take_cell(void *bytes, size_t size, void *context) {
    row_reader *self = context;
    sheet *table = self->table;
    text_span cell = {size ? bytes : "", size};
    if (size != 1 || *cell.start <= ' ') cell = text_trim(cell);
    if (!cell.size && table->separator == ' ') return;
    char *end = mempcpy(table->cells + table->size, cell.start, cell.size);
    *end = '\0';
    table->size += cell.size + 1;
    self->row.count++;
    if (!cell.size) return;
    table->has_blanks |= self->row.filled + 1 < self->row.count;
    self->row.filled = self->row.count;
}

static int is_space(unsigned char byte) {
    return byte == ' ' || byte == '\r';
}

static int is_nothing(unsigned char byte) {
    (void)byte;
    return false;
}

static api_code read_row(struct csv_parser *parser, text_span line, sheet *table) {
    api_call *call = table->text->call;
    row_reader reader = {table, {.offset = table->size, .line = line.start}};
    bool is_sound =
        csv_parse(parser, line.start, line.size, take_cell, NULL, &reader) == line.size &&
        csv_fini(parser, take_cell, NULL, &reader) == 0;
    if (library_memory_ran_out()) return api_call_out_of_memory(call);
    if (!is_sound)
        return TEXT_MAP_REFUSE(table->text, line.start,
                               "Line %zu of the table has a quote that is not closed, or that "
                               "stands inside a cell. Write such a cell as \"a\"\"b\".",
                               text_line_number(table->text->file, line.start));
    if (!reader.row.count) return API_OK;
    /* One row and one column may yet be labels. */
    if (reader.row.filled > 1 && table->rows.count)
        API_TRY(api_call_check_size(call, reader.row.filled - 1, table->rows.count));
    if (table->rows.count > call->service->limits.side && !reader.row.filled) return API_OK;
    if (table->rows.count > call->service->limits.side)
        return api_call_check_size(call, 1, table->rows.count);
    return LIST_PUSH(&call->scratch, &table->rows, reader.row) ? API_OK
                                                               : api_call_out_of_memory(call);
}

static api_code read_rows(sheet *table) {
    api_call *call = table->text->call;
    text_span rest = table->text->grid;
    table->cells = arena_allocate(&call->scratch, rest.size + 2, 1);
    if (!table->cells) return api_call_out_of_memory(call);
    library_memory_use(&call->scratch);
    struct csv_parser parser;
    csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI);
    csv_set_delim(&parser, (unsigned char)table->separator);
    csv_set_space_func(&parser, table->separator == ' ' ? is_nothing : is_space);
    csv_set_term_func(&parser, is_nothing);
    csv_set_realloc_func(&parser, library_reallocate);
    csv_set_free_func(&parser, library_release);
    while (rest.size) {
        text_span line = text_take_line(&rest);
        if (table->separator != '\t') line = text_trim(line);
        bool is_excel_hint = line.size == strlen("sep=;") && text_begins_with(line, "sep=");
        if (line.size && !is_excel_hint) API_TRY(read_row(&parser, line, table));
    }
    return API_OK;
}

static api_code refuse_ragged(const sheet *table, const sheet_row *row) {
    char advice[80] = "";
    if (table->separator == ',' || table->separator == ';')
        snprintf(advice, sizeof advice, " If '%c' is a cell, name it in \"legend\".",
                 table->separator);
    return TEXT_MAP_REFUSE(table->text, row->line,
                           "Line %zu of the table has %zu cells, but its first row has %zu. Rows "
                           "must be of equal length.%s",
                           text_line_number(table->text->file, row->line), row->count,
                           table->rows.items[0].count, advice);
}

/* Where no other cell is blank, separators at the ends of the lines begin no cell. Tabs there are
 * what editors trim. */
static api_code settle_width(sheet *table) {
    const sheet_row *rows = table->rows.items, *end = rows + table->rows.count;
    bool end_alike = !table->has_blanks;
    for (const sheet_row *row = rows; row < end; row++) {
        end_alike &= row->filled == rows->filled;
        if (row->count > table->width) table->width = row->count;
    }
    if (end_alike) {
        table->width = rows->filled;
        return API_OK;
    }
    for (const sheet_row *row = rows; row < end; row++)
        if (row->count != rows->count && !(table->separator == '\t' && table->has_blanks))
            return refuse_ragged(table, row);
    table->has_blanks = true;
    return API_OK;
}

api_code sheet_read(const text_map *text, char separator, sheet *table) {
    *table = (sheet){.text = text, .separator = separator};
    API_TRY(read_rows(table));
    while (table->rows.count && !table->rows.items[table->rows.count - 1].filled)
        table->rows.count--;
    if (table->rows.count) return settle_width(table);
    return api_fail(text->call->error, API_INVALID_GRID, "Every cell of the table is blank.");
}
