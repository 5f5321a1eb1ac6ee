/* Tells the kinds of text apart, which takes the legend, and reads rows of symbols. */
#include "api/formats/text/text.h"

#include "api/decode/grid_symbols.h"
#include "api/text/body.h"

static bool is_array(text_span grid) {
    const char *at = json_skip_space(grid.start);
    if (at >= text_end(grid) || *at != '[') return false;
    at = json_skip_space(at + 1);
    return *at == '[' || *at == '"' || *at == ']';
}

/* Blanks that indent all the rows alike are dropped, unless they may be floor. */
static void drop_indent(const text_map *text, grid_input *grid) {
    text_span *lines = grid->lines.items, indent = {0};
    for (size_t y = 0; y < grid->lines.count; y++) {
        size_t size = strspn(lines[y].start, " \t"), shared = 0;
        if (size >= lines[y].size) continue;
        if (!indent.start) indent = (text_span){lines[y].start, size};
        while (shared < indent.size && lines[y].start[shared] == indent.start[shared]) shared++;
        if (!(indent.size = shared)) return;
    }
    if (!indent.start || text_map_names(text, ' ')) return;
    text_span all = text->grid;
    if (!memchr(indent.start, '\t', indent.size) && !memchr(all.start, '.', all.size) &&
        !memchr(all.start, '0', all.size))
        return;
    for (size_t y = 0; y < grid->lines.count; y++)
        if (lines[y].size >= indent.size)
            lines[y] = text_between(lines[y].start + indent.size, text_end(lines[y]));
}

static api_code read_rows(const text_map *text, map_description *map) {
    grid_input grid = {0};
    map->legend = *text->legend;
    API_TRY(grid_read_plain(text->call, &grid, text->grid));
    grid.file = text->file;
    drop_indent(text, &grid);
    API_TRY(grid_describe(text->call, &grid, map));
    return text_refuse_spaced_out(text, map);
}

static api_code refuse_header(api_call *call, const char *body) {
    return api_fail(call->error, API_INVALID_VALUE,
                    "?header= is for tables with separators, and this body is %s. Leave it out.",
                    body);
}

static api_code read_text(api_call *call, const map_source *source, map_description *map,
                          map_findings *found) {
    static const map_legend built_in;
    const char *advice = foreign_file_advice(source->bytes);
    if (advice) return api_fail(call->error, API_INVALID_GRID, "%s", advice);
    text_span bytes = source->bytes;
    API_TRY(body_mend_line_ends(call, &bytes));
    text_map text = {call, bytes, bytes, source->legend ? source->legend : &built_in};
    json_choice header = source->options->header;
    API_TRY(text_drop_fence(&text));
    if (is_array(text.grid)) {
        found->format = "table";
        if (header.value != HEADER_NONE) return refuse_header(call, "a JSON array");
        return table_read_array(&text, text.grid, map);
    }
    API_TRY(map_file_check_lines(call, text.file));
    if (line_maze_recognize(&text)) {
        found->format = "line-maze";
        return header.given ? refuse_header(call, "a maze of lines") : line_maze_read(&text, map);
    }
    char separator = table_find_separator(&text);
    API_TRY(text_drop_captions(&text, separator));
    API_TRY(text_refuse_lookalike(&text));
    if (!separator)
        return header.given ? refuse_header(call, "rows of text") : read_rows(&text, map);
    found->format = "table";
    return table_read(&text, separator, header, map);
}

static bool is_anything(text_span bytes) {
    (void)bytes;
    return true;
}

const file_format text_format = {"text", "text", is_anything, read_text, .options = FOR_TABLES};
