/* Reads libyaml's events, so no tree is built and no alias is expanded. */
#include "api/formats/pictures/ros_yaml.h"

#include <math.h>
#include <stdlib.h>
#include <strings.h>
#include <yaml.h>

/* These bound libyaml's time, and its memory, which is outside the budget. */
enum { MOST_BYTES = 64 << 10, MOST_DEPTH = 16 };

enum { IMAGE, RESOLUTION, ORIGIN, NEGATE, OCCUPIED_THRESH, FREE_THRESH, MODE, KEY_COUNT };
enum { MOST_ITEMS = 3 };

static const struct {
    const char *name, *wanted;
} keys[KEY_COUNT] = {
    {"image", "the name of the picture, such as map.pgm"},
    {"resolution", "a pixel's side in metres, such as 0.05"},
    {"origin", "[x, y, yaw], such as [-10.0, -10.0, 0.0]"},
    {"negate", "0 or 1"},
    {"occupied_thresh", "a number such as 0.65"},
    {"free_thresh", "a number such as 0.196, and above neither occupied_thresh nor 1"},
    {"mode", "trinary, scale or raw"},
};

/* A key's value: one scalar, or a list of them. */
typedef struct {
    size_t line; /* 0 when it is not given */
    const char *items[MOST_ITEMS];
    size_t count;
} entry;

typedef struct {
    api_call *call;
    yaml_parser_t parser;
    yaml_event_t event;
    size_t depth;
    entry entries[KEY_COUNT];
} reader;

static api_code next_event(reader *in) {
    yaml_event_delete(&in->event);
    if (!yaml_parser_parse(&in->parser, &in->event)) {
        if (in->parser.error == YAML_MEMORY_ERROR) return api_call_out_of_memory(in->call);
        size_t line = in->parser.error == YAML_READER_ERROR ? 0 : in->parser.problem_mark.line + 1;
        return api_fail_on_line(in->call->error, API_INVALID_GRID, line,
                                "The ROS map is not valid YAML: %s. With curl, send it as -F "
                                "map=@FILE.yaml -F image=@PICTURE.",
                                in->parser.problem);
    }
    yaml_event_type_t type = in->event.type;
    in->depth += type == YAML_MAPPING_START_EVENT || type == YAML_SEQUENCE_START_EVENT;
    in->depth -= type == YAML_MAPPING_END_EVENT || type == YAML_SEQUENCE_END_EVENT;
    if (in->depth <= MOST_DEPTH) return API_OK;
    return api_fail_on_line(in->call->error, API_INVALID_GRID, in->event.start_mark.line + 1,
                            "The ROS map's YAML nests more than %d deep.", MOST_DEPTH);
}

static text_span scalar_of(const yaml_event_t *event) {
    if (event->type != YAML_SCALAR_EVENT) return text_of("");
    return (text_span){(const char *)event->data.scalar.value, event->data.scalar.length};
}

static api_code refuse_value(const reader *in, int key) {
    return api_fail_on_line(
        in->call->error, API_INVALID_GRID, in->entries[key].line, "The ROS map's \"%s\" %s be %s.",
        keys[key].name, in->entries[key].line ? "must" : "is missing. It should", keys[key].wanted);
}

/* From a node's first event to its last. It is kept unless `key` is KEY_COUNT. */
static api_code read_node(reader *in, int key) {
    for (;;) {
        yaml_event_type_t type = in->event.type;
        if (key < KEY_COUNT && type != YAML_SEQUENCE_START_EVENT &&
            type != YAML_SEQUENCE_END_EVENT) {
            entry *value = &in->entries[key];
            if (type == YAML_ALIAS_EVENT)
                return api_fail_on_line(in->call->error, API_INVALID_GRID, value->line,
                                        "The ROS map's \"%s\" holds an alias. Write the value out.",
                                        keys[key].name);
            if (type != YAML_SCALAR_EVENT || value->count == MOST_ITEMS)
                return refuse_value(in, key);
            API_TRY(
                api_call_copy_text(in->call, scalar_of(&in->event), &value->items[value->count++]));
        }
        if (in->depth <= 1) return API_OK;
        API_TRY(next_event(in));
    }
}

static api_code read_pair(reader *in) {
    int key = 0;
    while (key < KEY_COUNT && strcmp(scalar_of(&in->event).start, keys[key].name) != 0) key++;
    size_t line = in->event.start_mark.line + 1;
    if (key < KEY_COUNT && in->entries[key].line)
        return api_fail_on_line(in->call->error, API_INVALID_GRID, line,
                                "The ROS map gives \"%s\" twice. Keep one.", keys[key].name);
    if (key < KEY_COUNT) in->entries[key].line = line;
    API_TRY(read_node(in, KEY_COUNT));
    API_TRY(next_event(in));
    return read_node(in, key);
}

/* As for map_server, only the first document counts. */
static api_code read_document(reader *in) {
    do API_TRY(next_event(in));
    while (in->event.type == YAML_STREAM_START_EVENT ||
           in->event.type == YAML_DOCUMENT_START_EVENT);
    if (in->event.type != YAML_MAPPING_START_EVENT)
        return api_fail(
            in->call->error, API_INVALID_GRID,
            "A ROS map's YAML must be lines of \"key: value\", with a plain space after "
            "each colon, and no title above.");
    for (;;) {
        API_TRY(next_event(in));
        if (in->depth == 0) return API_OK;
        API_TRY(read_pair(in));
    }
}

static api_code take_numbers(const reader *in, int key, size_t count, double *numbers) {
    if (in->entries[key].count != count) return refuse_value(in, key);
    for (size_t i = 0; i < count; i++) {
        const char *text = in->entries[key].items[i];
        char *end;
        numbers[i] = strtod(text, &end);
        if (end == text || *end || !isfinite(numbers[i])) return refuse_value(in, key);
    }
    return API_OK;
}

/* The place of the key's value among `words`, in any case; or -1. */
static int find_word(const reader *in, int key, const char *const *words) {
    for (int i = 0; in->entries[key].count == 1 && words[i]; i++)
        if (strcasecmp(in->entries[key].items[0], words[i]) == 0) return i;
    return -1;
}

static api_code take_settings(const reader *in, ros_settings *settings) {
    static const char *const truths[] = {"0",   "1",  "false", "true", "no", "yes",
                                         "off", "on", "n",     "y",    NULL};
    static const char *const modes[] = {"raw", "trinary", "scale", NULL};
    settings->image = in->entries[IMAGE].items[0];
    if (in->entries[IMAGE].count != 1 || !*settings->image) return refuse_value(in, IMAGE);
    API_TRY(take_numbers(in, RESOLUTION, 1, &settings->resolution));
    if (settings->resolution <= 0) return refuse_value(in, RESOLUTION);
    API_TRY(take_numbers(in, ORIGIN, MOST_ITEMS, settings->origin));
    API_TRY(take_numbers(in, OCCUPIED_THRESH, 1, &settings->occupied_thresh));
    API_TRY(take_numbers(in, FREE_THRESH, 1, &settings->free_thresh));
    if (settings->free_thresh > fmin(settings->occupied_thresh, 1))
        return refuse_value(in, FREE_THRESH);
    int truth = find_word(in, NEGATE, truths), mode = find_word(in, MODE, modes);
    if (truth < 0) return refuse_value(in, NEGATE);
    if (mode < 0 && in->entries[MODE].line) return refuse_value(in, MODE);
    settings->negate = truth % 2;
    settings->is_raw = mode == 0;
    return API_OK;
}

/* Whether the key stands in the text with a colon after it, quoted or not. */
static bool names_key(text_span text, const char *key) {
    const char *at = text.start, *end = text_end(text);
    while ((at = memmem(at, (size_t)(end - at), key, strlen(key)))) {
        at += strlen(key);
        if (at[strspn(at, "\"' ")] == ':') return true;
    }
    return false;
}

/* Two keys, since one could be a word in a maze's title. Other JSON or XML may hold two. */
bool ros_yaml_recognize(text_span bytes) {
    if (bytes.size > MOST_BYTES) return false;
    int named = 0;
    for (int key = 0; key < MODE; key++) named += names_key(bytes, keys[key].name);
    bool has_brackets = strchr("{<", bytes.start[strspn(bytes.start, " \t\r\n")]);
    return named >= 2 && (!has_brackets || names_key(bytes, keys[FREE_THRESH].name));
}

api_code ros_yaml_read(api_call *call, text_span bytes, ros_settings *settings) {
    reader in = {.call = call};
    if (!yaml_parser_initialize(&in.parser)) return api_call_out_of_memory(call);
    yaml_parser_set_input_string(&in.parser, (const unsigned char *)bytes.start, bytes.size);
    api_code code = read_document(&in);
    yaml_event_delete(&in.event);
    yaml_parser_delete(&in.parser);
    return code == API_OK ? take_settings(&in, settings) : code;
}
