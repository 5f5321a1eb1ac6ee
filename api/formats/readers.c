/* What the readers share. */
#include "api/formats/readers.h"

/* ROS paints unknown ground 205, and a robot should not plan through that. */
enum { DEFAULT_OPEN_ABOVE = 205, HEADER_BYTES = 1024 };

static const maze_terrain walls_and_floor[] = {
    [CELL_WALL] = {.kind = MAZE_WALL},
    [CELL_OPEN] = {.kind = MAZE_OPEN, .cost = 1},
};

const char *map_file_find_line(text_span text, const char *start) {
    if (text.size > HEADER_BYTES) text.size = HEADER_BYTES;
    for (text_span line; (line = text_take_filled_line(&text)).size;)
        if (text_begins_with(line, start)) return line.start;
    return NULL;
}

api_code map_file_make_grid(api_call *call, uint64_t width, uint64_t height, map_file *file,
                            char **cells) {
    API_TRY(api_call_check_size(call, width, height));
    *cells = arena_allocate(&call->scratch, height, width);
    const char **rows = arena_allocate(&call->scratch, height, sizeof *rows);
    if (!*cells || !rows) return api_call_out_of_memory(call);
    for (size_t y = 0; y < height; y++) rows[y] = *cells + y * width;
    file->spec.grid = (maze_rows){rows, (int32_t)width, (int32_t)height};
    file->spec.legend = walls_and_floor;
    file->spec.legend_size = sizeof walls_and_floor / sizeof *walls_and_floor;
    return API_OK;
}

api_code map_file_threshold(api_call *call, unsigned *open_above) {
    const char *text = api_call_parameter(call, "open_above");
    uint64_t value = DEFAULT_OPEN_ABOVE;
    if (text) {
        const char *end = text_read_digits(text, &value);
        if (end == text || *end || end - text > 3 || value > UINT8_MAX)
            return api_fail(call->error, API_INVALID_VALUE,
                            "?open_above= must be a whole brightness from 0 (black) to 255 "
                            "(white), not \"%.40s\".",
                            text);
    }
    *open_above = (unsigned)value;
    return API_OK;
}
