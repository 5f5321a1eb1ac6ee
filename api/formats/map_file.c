/* Knows a map file by its content, holds the options against its format, and has it read. */
#include "api/formats/map_file.h"

#include "api/decode/ground.h"
#include "api/decode/query.h"
#include "api/formats/readers.h"

#include <string.h>

typedef enum { FOR_NONE, FOR_PICTURES, FOR_TILED } option_group;

typedef struct {
    const char *name;
    map_reader *read;
    option_group options;
} file_format;

static const struct {
    const char *name, *formats;
    option_group group;
} options[] = {
    {"open_above", "PNG and PGM pictures", FOR_PICTURES},
    {"wall_layer", "Tiled maps", FOR_TILED},
    {"wall_property", "Tiled maps", FOR_TILED},
};

static api_code rows_read(api_call *call, map_file *file) {
    return ground_describe_plain_rows(call, &file->spec);
}

static const file_format png = {"a PNG", png_read, FOR_PICTURES};
static const file_format pgm = {"a PGM", pgm_read, FOR_PICTURES};
static const file_format tiled = {"a Tiled map", tiled_read, FOR_TILED};
static const file_format moving_ai = {"a Moving AI map", moving_ai_read, FOR_NONE};
static const file_format rows = {"rows of text", rows_read, FOR_NONE};

static bool mentions(text_span text, const char *word) {
    return memmem(text.start, text.size, word, strlen(word)) != NULL;
}

bool map_file_recognize(const api_call *call) {
    static const char *const own_fields[] = {"\"grid\"", "\"legend\"", "\"portals\"",
                                             "\"diagonal\""};
    if (!json_is_document(call)) return true;
    /* The first field settles every body that could be a valid one of our own, however large. */
    text_span body = body_text(call);
    const char *first_field = json_skip_space(json_skip_space(body.start) + 1);
    for (size_t i = 0; i < sizeof own_fields / sizeof *own_fields; i++)
        if (text_begins_with(text_between(first_field, text_end(body)), own_fields[i]))
            return false;
    return mentions(body, "\"compressionlevel\"") || mentions(body, "\"layers\"") ||
           mentions(body, "\"tilewidth\"");
}

static const file_format *identify(const api_call *call, text_span body) {
    if (text_begins_with(body, "\x89PNG")) return &png;
    if (text_begins_with(body, "P5") || text_begins_with(body, "P2")) return &pgm;
    if (json_is_document(call)) return &tiled;
    bool is_form = map_file_find_line(body, FORM_PART_HEADER);
    return !is_form && map_file_find_line(body, "type ") ? &moving_ai : &rows;
}

static api_code check_text(api_call *call, text_span body, const file_format *format) {
    const char *advice = format == &rows ? foreign_file_advice(body) : NULL;
    if (advice) return api_fail(call->error, API_INVALID_GRID, "%s", advice);
    API_TRY(body_check(call));
    if (memchr(body.start, '\n', body.size)) return API_OK;
    if (memchr(body.start, '\r', body.size))
        return api_fail(call->error, API_INVALID_GRID,
                        "The file's lines end in CR alone. Save it with LF or CRLF line ends.");
    return api_fail(call->error, API_INVALID_GRID,
                    "The file has no line break. curl -d strips them: send it with --data-binary "
                    "@FILE. A map of one row needs a line break at its end.");
}

static api_code check_options(api_call *call, const file_format *format) {
    for (size_t i = 0; i < sizeof options / sizeof *options; i++)
        if (options[i].group != format->options && api_call_parameter(call, options[i].name))
            return api_fail(call->error, API_INVALID_VALUE,
                            "?%s= is for %s, and this body is %s. Leave it out.", options[i].name,
                            options[i].formats, format->name);
    return API_OK;
}

api_code map_file_refuse_options(api_call *call) {
    return check_options(call, &(file_format){"a JSON grid", NULL, FOR_NONE});
}

api_code map_file_read(api_call *call, map_file *file) {
    text_span body = body_text(call);
    const file_format *format = identify(call, body);
    if (format == &rows || format == &moving_ai) API_TRY(check_text(call, body, format));
    API_TRY(check_options(call, format));
    json_choice diagonal = {.names = ground_diagonal_names};
    API_TRY(query_read_choice(call, "diagonal", &diagonal));
    *file = (map_file){0};
    API_TRY(format->read(call, file));
    if (diagonal.given) file->spec.diagonal = diagonal.value;
    return API_OK;
}
