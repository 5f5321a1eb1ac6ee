/* ASCII rows and small numbers are their own symbols. All else is numbered as it is met. */
#include "api/decode/grid_symbols.h"

#define SPACE_ADVICE                                                                               \
    "Beside '.' or digits, spaces may be separators. Remove them, or make them cells "             \
    "with \"legend\": {\" \": \"open\"}."

enum { MEMO_BITS = 10, MEMO_SLOTS = 1 << MEMO_BITS };

#define SHORT_SPELLING (GRID_SPELLED_CELL | GRID_SPELLED_CELL >> 1)

static const char *advice_for(const grid_input *grid, const map_legend *legend) {
    if (legend->costs)
        return "With \"legend\": \"costs\" a cell is a digit, one of . # S E G, or a number that "
               "is 0 or "
               "less (a wall) or from 0.01 to 10000.";
    if (grid->is_table)
        return "Name the walls, as in ?walls=1,17, and all else is open. Or read numbers as costs "
               "with ?legend=costs, or give a whole \"legend\".";
    if (grid->form == GRID_ARRAYS)
        return "Give it one in a legend, such as \"legend\": {\"5\": 2, \"17\": \"wall\"}, or "
               "read numbers as costs with \"legend\": \"costs\".";
    if (grid->form == GRID_PLAIN_FILE)
        return "Plain rows may hold . space 0 S E G (open), # 1 (walls) and < > ^ v (one-way). For "
               "other symbols name the walls, as in ?walls=X,T, or give a \"legend\".";
    return "Give it one in a legend, such as \"legend\": {\"~\": 3, \"T\": \"wall\"}.";
}

typedef struct {
    api_call *call;
    const grid_input *grid;
    const map_legend *legend;
    symbol_table symbols;
    bool drops_names; /* cells are to be bare terrains */
    arena passing;    /* for the key of one such cell */
    LIST_OF(char) unescaped;
} array_reader;

/* The name of a cell that is not null. It lasts until the next is asked for. */
static text_span name_of_cell(array_reader *self, int64_t number, char room[SYMBOL_NUMBER_ROOM]) {
    if (number < GRID_SPELLED_CELL) return text_of(symbol_of_whole(number, room));
    const char *at = self->grid->file.start + (number - GRID_SPELLED_CELL);
    if (*at != '"') return text_between(at, json_number_end(at));
    text_span name = text_between(at + 1, json_string_end(at + 1, text_end(self->grid->file)));
    if (!memchr(name.start, '\\', name.size)) return name;
    self->symbols.failed |= !LIST_RESERVE(&self->call->scratch, &self->unescaped, name.size);
    const char *end = self->symbols.failed ? NULL : json_unescape(name, self->unescaped.items);
    return end ? text_between(self->unescaped.items, end) : name;
}

static uint16_t bare_symbol(array_reader *self, text_span name) {
    char *copy = arena_allocate(&self->passing, name.size + 1, 1);
    if (copy) *(char *)mempcpy(copy, name.start, name.size) = '\0';
    const char *key = copy ? symbol_key(&self->passing, copy) : NULL;
    maze_terrain terrain = key ? legend_meaning(self->legend, key) : (maze_terrain){0};
    arena_recycle(&self->passing);
    self->symbols.failed |= !key;
    return symbol_table_put(&self->symbols, NULL, terrain);
}

static uint16_t symbol_of_cell(array_reader *self, int64_t number) {
    if (number >= GRID_SPELLED_CELL && self->grid->file.start[number - GRID_SPELLED_CELL] == 'n')
        return symbol_table_put(&self->symbols, NULL, (maze_terrain)GRID_WALL);
    char room[SYMBOL_NUMBER_ROOM];
    text_span name = name_of_cell(self, number, room);
    return self->drops_names ? bare_symbol(self, name)
                             : symbol_table_read(&self->symbols, name, self->legend);
}

/* Cells with one key are spelled alike. A short spelling is its own key, wherever it stands. */
static inline int64_t key_of_cell(const grid_input *grid, int64_t number) {
    if (number < GRID_SPELLED_CELL) return number;
    const char *at = grid->file.start + (number - GRID_SPELLED_CELL);
    const bool is_string = *at == '"';
    uint64_t bytes = 0;
    for (size_t i = is_string; i < sizeof bytes + is_string && at[i] != '\\'; i++) {
        if (is_string ? at[i] == '"' : at[i] == ',' || at[i] == ']')
            return (int64_t)(bytes << 1 | is_string) | SHORT_SPELLING;
        bytes = bytes << 8 | (uint8_t)at[i];
    }
    return number;
}

static api_code number_cells(array_reader *self, uint16_t *cells) {
    const grid_input *grid = self->grid;
    size_t width = (size_t)grid->rows.width, count = width * (size_t)grid->rows.height;
    /* The latest key seen with each hash. No cell has the first one. */
    int64_t seen[MEMO_SLOTS];
    uint16_t symbols[MEMO_SLOTS];
    for (size_t slot = 0; slot < MEMO_SLOTS; slot++) seen[slot] = INT64_MIN;
    self->symbols = (symbol_table){.pool = &self->call->scratch};
    for (size_t i = 0; i < count; i++) {
        const int64_t number = grid->numbers[i], key = key_of_cell(grid, number);
        const size_t slot = (uint64_t)key * UINT64_C(0x9E3779B97F4A7C15) >> (64 - MEMO_BITS);
        if (seen[slot] != key) {
            seen[slot] = key;
            symbols[slot] = symbol_of_cell(self, number);
            if (self->symbols.failed) return symbol_table_check(&self->symbols, self->call->error);
            if (self->symbols.terrains.items[symbols[slot]].kind == MAZE_UNDEFINED)
                return grid_refuse_cell(self->call, grid, (maze_point){i % width, i / width},
                                        advice_for(grid, self->legend));
        }
        cells[i] = symbols[slot]; /* NOLINT(clang-analyzer-core.uninitialized.Assign) */
    }
    return API_OK;
}

/* Where there are too many different cells to name, they keep only their meanings. */
static api_code describe_wide_arrays(api_call *call, const grid_input *grid, map_description *map) {
    size_t count = (size_t)grid->rows.width * (size_t)grid->rows.height;
    uint16_t *cells = arena_allocate(&call->scratch, count, sizeof *cells);
    if (!cells) return api_call_out_of_memory(call);
    array_reader reader = {call, grid, &map->legend, .passing.allocator = call->scratch.allocator};
    api_code code = number_cells(&reader, cells);
    reader.drops_names = reader.symbols.is_full;
    if (reader.drops_names) code = number_cells(&reader, cells);
    arena_free(&reader.passing);
    if (reader.symbols.is_full) return grid_place_error(call, grid, (maze_point){-1, -1});
    if (code == API_OK) *call->error = (api_error){.code = API_OK};
    map->spec.grid = grid->rows;
    map->spec.wide_cells = cells;
    symbol_table_describe(&reader.symbols, map);
    return code;
}

/* The legend of a text stops at ASCII, so that the solver refuses the bytes of wider characters. */
static api_code begin(api_call *call, const grid_input *grid, map_description *map) {
    map->in_arrays = grid->form == GRID_ARRAYS;
    map->names = NULL;
    map->spec.wide_cells = NULL;
    map->spec.legend = legend_of_bytes(&map->legend, map->in_arrays, &call->scratch);
    map->spec.legend_size = map->in_arrays ? BYTE_SYMBOLS : ASCII_SYMBOLS;
    return map->spec.legend ? API_OK : api_call_out_of_memory(call);
}

static bool holds(const grid_input *grid, const char *text) {
    const text_span *lines = grid->lines.items;
    for (size_t y = 0; y < grid->lines.count; y++)
        if (memmem(lines[y].start, lines[y].size, text, strlen(text))) return true;
    return false;
}

static bool holds_any(const grid_input *grid, const char *bytes) {
    for (; *bytes; bytes++)
        if (holds(grid, (char[]){*bytes, '\0'})) return true;
    return false;
}

/* A space that the legend does not name is a cell only where it cannot be a separator: beside no
 * other floor, and among no numbers. A 1 that only draws walls is not a number. */
static bool spaces_are_cells(const grid_input *grid, const map_legend *legend) {
    if (grid->form == GRID_ARRAYS || !holds(grid, " ")) return false;
    if (legend_find(legend, " ")) return true;
    if (legend->costs || holds_any(grid, ".0")) return false;
    if (!legend->rest.kind && !legend_find(legend, "⬜") && holds(grid, "⬜")) return false;
    return !holds(grid, "1") ||
           (legend_meaning(legend, "1").kind == MAZE_WALL && !holds_any(grid, "23456789"));
}

static api_code define_space(api_call *call, map_description *map) {
    maze_terrain *table = arena_allocate(&call->scratch, ASCII_SYMBOLS, sizeof *table);
    if (!table) return api_call_out_of_memory(call);
    map->spec.legend = memcpy(table, map->spec.legend, ASCII_SYMBOLS * sizeof *table);
    table[' '] = legend_meaning(&map->legend, " ");
    return API_OK;
}

api_code grid_describe(api_call *call, grid_input *grid, map_description *map) {
    API_TRY(begin(call, grid, map));
    if (grid->numbers) return describe_wide_arrays(call, grid, map);
    bool spaced = spaces_are_cells(grid, &map->legend);
    if (spaced) API_TRY(define_space(call, map));
    symbol_table glyphs = {.pool = &call->scratch};
    grid_alphabet alphabet = {
        .legend = map->spec.legend,
        .legend_size = map->spec.legend_size,
        .glyphs = &glyphs,
        .glyph_legend = &map->legend,
        .blanks = spaced ? GRID_BLANKS_TRIMMED : GRID_BLANKS_STRAY,
        .advice = advice_for(grid, &map->legend),
        .space_advice = map->legend.costs ? "Remove the spaces." : SPACE_ADVICE,
    };
    API_TRY(grid_tidy(call, grid, &alphabet));
    map->spec.grid = grid->rows;
    map->spec.wide_cells = grid->wide_cells;
    if (glyphs.names.count) symbol_table_describe(&glyphs, map);
    return API_OK;
}

api_code grid_describe_unseen(api_call *call, grid_input *grid, map_description *map, bool *ready) {
    /* The solver would take named spaces, and so never show that empty lines are rows. */
    *ready = !grid->numbers && !(grid->gaps.count && legend_find(&map->legend, " "));
    if (*ready) API_TRY(grid_try_rows(call, grid, ready));
    map->spec.grid = grid->rows;
    return *ready ? begin(call, grid, map) : API_OK;
}
