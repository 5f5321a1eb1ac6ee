/* The judge's text, line by line, as people paste it. */
#include "api/decode/judge.h"

#include "api/text/body.h"

#include <inttypes.h>
#include <stdio.h>

enum { MOST_NUMBERS = 4, QUOTED_SIZE = 40 };

static api_code place_on_line(const judge_text *text) {
    api_error *error = text->call->error;
    error->line = text_line_number(text->body, text->line);
    return api_error_state_place(error, "Line %zu", error->line);
}

static text_span take_line(judge_text *text) {
    text_span line = text_take_filled_line(&text->rest);
    if (line.size) text->line = line.start;
    return line;
}

static api_code refuse_line(const judge_text *text, text_span line, const char *wanted) {
    api_error *error = text->call->error;
    if (line.size)
        api_fail(error, API_MALFORMED_TEXT, "expected %s, but found \"%.*s\".", wanted,
                 line.size < QUOTED_SIZE ? (int)line.size : QUOTED_SIZE, line.start);
    else
        api_fail(error, API_MALFORMED_TEXT, "the text ends after this line; expected %s.", wanted);
    return place_on_line(text);
}

/* Whether the line is exactly `count` numbers. One with too many digits comes out as huge. */
static bool parse_numbers(text_span line, size_t count, int64_t *numbers) {
    for (size_t i = 0; i < count; i++) {
        if (line.size == 0) return false;
        uint64_t digits;
        const char *first = line.start + (*line.start == '-');
        const char *end = text_read_digits(first, &digits);
        text_span rest = text_between(end, text_end(line));
        if (end == first || (rest.size && !text_blank_size(rest))) return false;
        numbers[i] = end - first > TEXT_MAX_DIGITS ? INT64_MAX : (int64_t)digits;
        if (first != line.start) numbers[i] = -numbers[i];
        line = text_trim(rest);
    }
    return line.size == 0;
}

static api_code begin(api_call *call, judge_text *text) {
    text_span body = body_text(call);
    API_TRY(body_check(call));
    API_TRY(body_mend_line_ends(call, &body));
    *text = (judge_text){.call = call, .body = body, .rest = body, .line = body.start};
    if (memchr(body.start, '\n', body.size)) return API_OK;
    return api_fail_on_line(call->error, API_MALFORMED_TEXT, 1,
                            "The body is not a JSON object, and as the judge's text it has no line "
                            "breaks. curl -d @FILE strips them: use --data-binary @FILE.");
}

/* JSON under a comment or inside a code fence looks like a caption at first. */
static api_code refuse_size_line(judge_text *text, text_span line, const char *brace,
                                 const char *meaning) {
    if (brace) {
        api_fail(text->call->error, API_MALFORMED_TEXT,
                 "JSON seems to begin here, after other text. Send the object alone.");
        text->line = brace;
        return place_on_line(text);
    }
    char wanted[96];
    snprintf(wanted, sizeof wanted, "the size line \"%s\"", meaning);
    return refuse_line(text, line, wanted);
}

/* Takes the first line that begins with a digit, and notes the first brace to begin one above. */
static text_span skip_caption(judge_text *text, const char **brace) {
    text_span line;
    *brace = NULL;
    while ((line = take_line(text)).size && !text_is_digit(*line.start))
        if (!*brace && *line.start == '{') *brace = line.start;
    return line;
}

/* Whether the body is rows of the alphabet at best, with no size line nor an attempt at one. */
static bool lacks_size_line(judge_text text, const grid_alphabet *alphabet) {
    const char *brace;
    int64_t numbers[2];
    text_span line = skip_caption(&text, &brace);
    if (brace || parse_numbers(line, 2, numbers)) return false;
    return line.size == 0 || grid_defines(alphabet, '0');
}

static bool is_row(text_span line, const grid_alphabet *alphabet) {
    for (; line.size; line = text_trim((text_span){line.start + 1, line.size - 1}))
        if (!grid_defines(alphabet, (unsigned char)*line.start)) return false;
    return true;
}

api_code judge_open(api_call *call, const char *meaning, const grid_alphabet *alphabet,
                    judge_text *text, uint64_t size[2]) {
    API_TRY(begin(call, text));
    text_span body = text->body;
    const char *brace;
    int64_t numbers[2] = {0};
    text_span line = skip_caption(text, &brace), rest = text->rest;
    bool is_size = parse_numbers(line, 2, numbers) && numbers[1] >= 0;
    text_span first = text_take_filled_line(&body);
    /* Rows with no size line pass for a caption, and the numbers below them for that line. */
    if (!line.size || (is_row(first, alphabet) && first.start != line.start &&
                       !(is_size && text_take_filled_line(&rest).size))) {
        text->line = first.start;
        return refuse_size_line(text, first, brace, meaning);
    }
    if (!is_size) return refuse_size_line(text, line, brace, meaning);
    size[0] = (uint64_t)numbers[0];
    size[1] = (uint64_t)numbers[1];
    return API_OK;
}

api_code judge_read_grid(judge_text *text, uint64_t width, uint64_t height,
                         const grid_alphabet *alphabet, grid_input *grid) {
    api_call *call = text->call;
    if (width == 0 || height == 0) {
        api_fail(call->error, API_INVALID_GRID, "a grid needs one row and one column at least.");
        return place_on_line(text);
    }
    if (api_call_check_size(call, width, height) != API_OK) return place_on_line(text);
    grid->form = GRID_JUDGE_TEXT;
    grid->file = text->body;
    grid->rows.width = text->width = (int32_t)width;
    text->height = (int32_t)height;
    bool even = true;
    for (uint64_t y = 0; y < height; y++) {
        text_span line = take_line(text);
        if (line.size == 0) {
            api_fail(call->error, API_MALFORMED_TEXT,
                     "the text ends with row %" PRIu64 ", but the size line says %" PRIu64 " rows.",
                     y, height);
            return place_on_line(text);
        }
        even &= line.size == width;
        API_TRY(grid_add_row(call, grid, line));
    }
    /* A wrong row count shows here first, and would only confuse the lines that follow. */
    return even ? API_OK : grid_tidy(call, grid, alphabet);
}

api_code judge_read_count(judge_text *text, const char *meaning, uint64_t *count) {
    int64_t number;
    text_span line = take_line(text);
    if (!parse_numbers(line, 1, &number) || number < 0) return refuse_line(text, line, meaning);
    *count = (uint64_t)number;
    return API_OK;
}

/* Takes a line of cells inside the grid, spelled as a program prints it; or leaves the text be. */
static inline bool take_plain_cells(judge_text *text, size_t count, maze_point *cells) {
    const char *at = text->rest.start;
    for (size_t i = 0; i < count; i++) {
        uint64_t row, column;
        const char *gap = text_read_few_digits(at, &row);
        if (gap == at || *gap != ' ') return false;
        const char *end = text_read_few_digits(gap + 1, &column);
        if (end == gap + 1 || row - 1 >= (uint64_t)text->height ||
            column - 1 >= (uint64_t)text->width)
            return false;
        end += *end == '\r' && end[1] == '\n';
        if (*end != (i + 1 < count ? ' ' : '\n')) return false;
        cells[i] = (maze_point){(int32_t)column - 1, (int32_t)row - 1};
        at = end + 1;
    }
    text->line = at - 1;
    text->rest = text_between(at, text_end(text->rest));
    return true;
}

static api_code read_item(judge_text *text, const judge_list *list, size_t item,
                          maze_point *cells) {
    int64_t numbers[MOST_NUMBERS] = {0};
    text_span line = take_line(text);
    if (!parse_numbers(line, 2 * list->cells_each, numbers)) {
        char wanted[96];
        snprintf(wanted, sizeof wanted, "\"row col%s\" for %s %zu of %" PRIu64,
                 list->cells_each > 1 ? " row col" : "", list->noun, item + 1, list->count);
        return refuse_line(text, line, wanted);
    }
    for (size_t i = 0; i < list->cells_each; i++) {
        int64_t row = numbers[2 * i], column = numbers[2 * i + 1];
        if (row < 1 || row > text->height || column < 1 || column > text->width) {
            api_fail(text->call->error, API_OUT_OF_BOUNDS,
                     "row %" PRId64 ", column %" PRId64 " is outside the grid; rows run from 1 to "
                     "%d and columns from 1 to %d.",
                     row, column, text->height, text->width);
            return place_on_line(text);
        }
        cells[i] = (maze_point){(int32_t)column - 1, (int32_t)row - 1};
    }
    return API_OK;
}

api_code judge_read_cells(judge_text *text, judge_list list, const maze_point **cells) {
    api_call *call = text->call;
    if (list.count > list.limit) {
        json_refuse_long_list(call, list.limit, list.limit_flag);
        return place_on_line(text);
    }
    /* The count may be a lie, but each item takes some of the text. */
    size_t room = list.count < text->rest.size ? list.count : text->rest.size + 1;
    maze_point *next = arena_allocate(&call->scratch, room, list.cells_each * sizeof *next);
    if (!next) return api_call_out_of_memory(call);
    *cells = next;
    for (size_t item = 0; item < list.count; item++, next += list.cells_each)
        if (!take_plain_cells(text, list.cells_each, next))
            API_TRY(read_item(text, &list, item, next));
    return API_OK;
}

api_code judge_close(judge_text *text) {
    text_span line = take_line(text);
    if (line.size == 0) return API_OK;
    return refuse_line(text, line, "the end of the text, going by the size line and the counts");
}

api_code judge_open_grid(api_call *call, const grid_alphabet *alphabet, judge_text *text,
                         grid_input *grid) {
    uint64_t size[2] = {0};
    API_TRY(judge_open(call, "rows cols", alphabet, text, size));
    return judge_read_grid(text, size[1], size[0], alphabet, grid);
}

api_code judge_read_lone_grid(api_call *call, const grid_alphabet *alphabet, grid_input *grid) {
    judge_text text;
    API_TRY(begin(call, &text));
    if (lacks_size_line(text, alphabet)) return grid_read_plain(call, grid, text.body);
    API_TRY(judge_open_grid(call, alphabet, &text, grid));
    return judge_close(&text);
}

api_code judge_place_error(judge_text text, size_t item) {
    for (size_t i = 0; i <= item; i++) take_line(&text);
    return place_on_line(&text);
}
