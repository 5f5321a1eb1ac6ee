/* Joins a grid and its legend into the solver's description of a ground. */
#include "api/decode/ground.h"

#include "api/text/body.h"

#define SPACE_ADVICE                                                                               \
    "In a grid that has '.', '0' or '1', spaces may be separators. Remove them, or make them "     \
    "cells "                                                                                       \
    "in JSON with \"legend\": {\" \": \"open\"}."

const char *const ground_diagonal_names[] = {"never", "no_walls", "one_wall", "always", NULL};

api_code ground_read_diagonal(json_input *in, void *target) {
    ((json_choice *)target)->names = ground_diagonal_names;
    return json_read_choice(in, target);
}

static const legend *legend_of(const ground_input *input) {
    return input->legend ? input->legend : &legend_built_in;
}

static const char *advice_for(const ground_input *input) {
    if (legend_of(input)->costs)
        return "With \"legend\": \"costs\" a cell is a digit, '.', '#' or a number up to 10000.";
    if (input->grid.form == GRID_NUMBERS)
        return "Give it one in a legend, such as \"legend\": {\"5\": 2, \"17\": \"wall\"}, or "
               "read numbers as costs with \"legend\": \"costs\".";
    if (input->grid.form == GRID_PLAIN_FILE)
        return "Plain rows may hold . space 0 (open), # 1 (walls) and < > ^ v (one-way). For "
               "other symbols send JSON with a \"legend\".";
    return "Give it one in a legend, such as \"legend\": {\"~\": 3, \"T\": \"wall\"}.";
}

/* Symbol s stands for the number s - '0', or in a grid of wide numbers for the class s. */
static api_code set_number_legend(api_call *call, const ground_input *input, size_t size,
                                  maze_ground_spec *spec) {
    const legend *meanings = legend_of(input);
    maze_terrain *table = arena_allocate(&call->scratch, size, sizeof *table);
    if (!table) return api_call_out_of_memory(call);
    for (int symbol = 0; symbol < (int)size; symbol++) {
        int number_class = input->grid.numbers ? symbol : legend_class_of(meanings, symbol - '0');
        table[symbol] = legend_class_terrain(meanings, (uint16_t)number_class);
    }
    spec->legend = table;
    spec->legend_size = size;
    return API_OK;
}

enum { MEMO_SLOTS = 1024 };

/* The latest number seen with each remainder. A slot starts with one that cannot fall in it. */
typedef struct {
    int64_t numbers[MEMO_SLOTS];
    uint16_t classes[MEMO_SLOTS];
} class_memo;

static api_code classify_wide_numbers(api_call *call, const ground_input *input,
                                      maze_ground_spec *spec) {
    const grid_input *grid = &input->grid;
    size_t width = (size_t)grid->rows.width, count = width * (size_t)grid->rows.height;
    uint16_t *cells = arena_allocate(&call->scratch, count, sizeof *cells);
    if (!cells) return api_call_out_of_memory(call);
    class_memo memo;
    for (size_t slot = 0; slot < MEMO_SLOTS; slot++) memo.numbers[slot] = (int64_t)slot + 1;
    uint16_t highest = 0;
    for (size_t i = 0; i < count; i++) {
        int64_t number = grid->numbers[i];
        size_t slot = (uint64_t)number % MEMO_SLOTS;
        if (memo.numbers[slot] != number) {
            uint16_t found = legend_class_of(legend_of(input), number);
            if (legend_class_terrain(legend_of(input), found).kind == MAZE_UNDEFINED)
                return grid_refuse_number(call, grid, (maze_point){i % width, i / width}, number,
                                          advice_for(input));
            if (found > highest) highest = found;
            memo.numbers[slot] = number;
            memo.classes[slot] = found;
        }
        cells[i] = memo.classes[slot];
    }
    spec->grid = grid->rows;
    spec->wide_cells = cells;
    return set_number_legend(call, input, (size_t)highest + 1, spec);
}

/* All of the spec but its rows, unless the grid is of wide numbers. */
static api_code begin_spec(api_call *call, const ground_input *input, maze_ground_spec *spec) {
    *spec = (maze_ground_spec){.legend = legend_of(input)->characters,
                               .legend_size = GRID_TEXT_SYMBOLS,
                               .portals = input->portals,
                               .diagonal = (maze_diagonal)input->diagonal.value};
    if (input->grid.numbers) return classify_wide_numbers(call, input, spec);
    if (input->grid.form != GRID_NUMBERS) return API_OK;
    return set_number_legend(call, input, GRID_NUMBER_SYMBOLS, spec);
}

static bool holds(const grid_input *grid, char byte) {
    const text_span *lines = grid->lines.items;
    for (size_t y = 0; y < grid->lines.count; y++)
        if (memchr(lines[y].start, byte, lines[y].size)) return true;
    return false;
}

/* A space that the legend does not name is a cell only where it cannot be a separator. */
static api_code settle_spaces(api_call *call, const ground_input *input, maze_ground_spec *spec) {
    const grid_input *grid = &input->grid;
    if (grid->form == GRID_NUMBERS || spec->legend[' '].kind != MAZE_UNDEFINED) return API_OK;
    if (!holds(grid, ' ') || holds(grid, '.') || holds(grid, '0') || holds(grid, '1'))
        return API_OK;
    maze_terrain *table = arena_allocate(&call->scratch, GRID_TEXT_SYMBOLS, sizeof *table);
    if (!table) return api_call_out_of_memory(call);
    spec->legend = memcpy(table, spec->legend, GRID_TEXT_SYMBOLS * sizeof *table);
    table[' '] = legend_of(input)->space;
    return API_OK;
}

static api_code tidy_rows(api_call *call, ground_input *input, maze_ground_spec *spec) {
    if (spec->wide_cells) return API_OK;
    API_TRY(settle_spaces(call, input, spec));
    grid_alphabet alphabet = {spec->legend, spec->legend_size, false, advice_for(input),
                              legend_of(input)->costs ? "Remove the spaces." : SPACE_ADVICE};
    API_TRY(grid_tidy(call, &input->grid, &alphabet));
    spec->grid = input->grid.rows;
    return API_OK;
}

api_code ground_describe_plain_rows(api_call *call, maze_ground_spec *spec) {
    ground_input input = {.grid.form = GRID_PLAIN_FILE};
    API_TRY(grid_add_lines(call, &input.grid, body_text(call)));
    API_TRY(begin_spec(call, &input, spec));
    return tidy_rows(call, &input, spec);
}

api_code ground_create(api_call *call, ground_input *input, maze_ground_spec *spec,
                       maze_ground **ground) {
    bool ready;
    API_TRY(begin_spec(call, input, spec));
    API_TRY(grid_try_rows(call, &input->grid, &ready));
    if (ready) {
        spec->grid = input->grid.rows;
        maze_status status = maze_ground_create(call->workspace, spec, ground);
        if (status != MAZE_UNKNOWN_SYMBOL) return api_call_check(call, status);
    }
    API_TRY(tidy_rows(call, input, spec));
    return api_call_check(call, maze_ground_create(call->workspace, spec, ground));
}
