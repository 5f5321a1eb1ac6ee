/* Moving AI maps: the lines "type octile", "height H", "width W" and "map", then the rows. */
#include "api/formats/readers.h"

#include "api/text/body.h"

#include <inttypes.h>
#include <string.h>

static const bool is_symbol[UINT8_MAX + 1] = {
    ['.'] = true, ['G'] = true, ['S'] = true, ['E'] = true,
    ['@'] = true, ['O'] = true, ['T'] = true, ['W'] = true};

static const legend_entry walls[] = {
    {"@", "@", GRID_WALL}, {"O", "O", GRID_WALL}, {"T", "T", GRID_WALL}, {"W", "W", GRID_WALL}};

typedef struct {
    api_call *call;
    text_span body, rest;
    text_span line; /* the latest one taken, trimmed */
} reader;

/* Skips blank lines. False at the end of the file. */
static bool next_line(reader *in) {
    text_span line = text_take_filled_line(&in->rest);
    if (line.size) in->line = line;
    return line.size > 0;
}

#define REFUSE(in, ...)                                                                            \
    api_fail_on_line((in)->call->error, API_INVALID_GRID,                                          \
                     text_line_number((in)->body, (in)->line.start), __VA_ARGS__)

/* Whether the line is the word and then a side, which goes to `side`. */
static bool read_side(text_span line, const char *word, uint64_t *side) {
    if (!text_begins_with(line, word)) return false;
    text_span digits = text_trim(text_between(line.start + strlen(word), text_end(line)));
    return digits.size <= TEXT_MAX_DIGITS &&
           text_read_digits(digits.start, side) == text_end(digits) && *side > 0;
}

static api_code read_header(reader *in, uint64_t *width, uint64_t *height) {
    next_line(in); /* the type, which is always octile */
    for (int sides = 0; sides < 2; sides++) {
        bool read = next_line(in) && ((!*height && read_side(in->line, "height", height)) ||
                                      (!*width && read_side(in->line, "width", width)));
        if (!read)
            return REFUSE(in, "A Moving AI map gives \"height H\" and \"width W\" after its type, "
                              "each a whole number from 1 on a line of its own.");
    }
    if (!next_line(in) || in->line.size != 3 || !text_begins_with(in->line, "map"))
        return REFUSE(in, "A Moving AI map has the line \"map\" between its size and its rows.");
    return API_OK;
}

static api_code read_row(reader *in, char *cells, size_t width) {
    text_span row = in->line;
    for (size_t x = 0; x < row.size; x++) {
        char cell = row.start[x];
        if (!is_symbol[(unsigned char)cell])
            return REFUSE(in,
                          "Column %zu of this Moving AI row holds %s. Use . G S or E for open "
                          "ground, and @ O T or W for walls.",
                          x + 1,
                          text_name_character(text_between(row.start + x, text_end(row))).text);
        if (x < width) cells[x] = cell;
    }
    if (row.size == width) return API_OK;
    return REFUSE(in, "This row has %zu cells, but the Moving AI header says width %zu.", row.size,
                  width);
}

static api_code read_map(api_call *call, const map_source *source, map_description *map,
                         map_findings *found) {
    (void)found;
    text_span bytes = source->bytes;
    API_TRY(body_mend_line_ends(call, &bytes));
    API_TRY(map_file_check_lines(call, bytes));
    /* Whatever stands above the type is a caption. Mended line ends may have left it bare. */
    const char *type = map_file_find_line(bytes, "type ");
    reader in = {call, bytes, text_between(type ? type : bytes.start, text_end(bytes)), bytes};
    uint64_t width = 0, height = 0;
    API_TRY(read_header(&in, &width, &height));
    char *cells;
    map->legend = (map_legend){.entries = walls, .count = sizeof walls / sizeof *walls};
    API_TRY(map_file_make_grid(call, width, height, map, &cells));
    for (uint64_t y = 0; y < height; y++) {
        if (!next_line(&in))
            return REFUSE(&in,
                          "The Moving AI map ends after %" PRIu64 " rows, but its header says "
                          "height %" PRIu64 ".",
                          y, height);
        API_TRY(read_row(&in, cells + y * width, width));
    }
    if (next_line(&in))
        return REFUSE(&in, "The Moving AI map has more rows than its header's height %" PRIu64 ".",
                      height);
    map->has_no_marks = true;
    map->spec.diagonal = MAZE_DIAGONAL_NO_WALLS;
    return API_OK;
}

static bool is_moving_ai(text_span bytes) {
    return map_file_find_line(bytes, "type ");
}

const file_format moving_ai_format = {"moving-ai", "a Moving AI map", is_moving_ai, read_map,
                                      .options = FOR_NONE};
