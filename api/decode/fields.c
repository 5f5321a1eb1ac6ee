/* A value in the query is respelled as JSON, so that each type of field has one reader. */
#include "api/decode/fields.h"

static api_code respell_switch(const char **value, api_error *error) {
    static const char *const names[] = {"false", "true", NULL};
    if (!**value || strcmp(*value, "1") == 0) *value = "true";
    if (strcmp(*value, "0") == 0) *value = "false";
    return json_choose(&(json_choice){.names = names}, *value, error);
}

static char *put_quoted(char *at, text_span text) {
    *at++ = '"';
    for (size_t i = 0; i < text.size; i++) {
        if (text.start[i] == '"' || text.start[i] == '\\') *at++ = '\\';
        *at++ = text.start[i];
    }
    *at++ = '"';
    return at;
}

/* Blanks round a name are dropped, unless they are all of it. */
static text_span take_item(text_span *rest, char separator) {
    const char *mark = memchr(rest->start, separator, rest->size), *end = text_end(*rest);
    text_span item = text_between(rest->start, mark ? mark : end), trimmed = text_trim(item);
    *rest = text_between(mark ? mark + 1 : end, end);
    return trimmed.size ? trimmed : item;
}

/* A number of JSON's, or one such as .4 or -.4, whose nought is left out. */
static bool is_number(text_span text) {
    const char *point = text.start + text_begins_with(text, "-"),
               *end = json_number_end(text.start);
    uint64_t digits;
    if (*point == '.' && text_is_digit(point[1])) end = text_read_digits(point + 1, &digits);
    return end == text_end(text);
}

static char *put_number(char *at, text_span text) {
    const size_t sign = text_begins_with(text, "-");
    at = mempcpy(at, text.start, sign);
    if (text.start[sign] == '.') *at++ = '0';
    return mempcpy(at, text.start + sign, text.size - sign);
}

static bool is_coordinates(text_span text) {
    bool all = memchr(text.start, ',', text.size) && text_end(text)[-1] != ',';
    while (all && text.size) all = is_number(take_item(&text, ','));
    return all;
}

static char *put_point(char *at, text_span text) {
    if (!is_coordinates(text)) return put_quoted(at, text);
    for (char mark = '['; text.size; mark = ',') {
        *at++ = mark;
        at = put_number(at, take_item(&text, ','));
    }
    *at++ = ']';
    return at;
}

static char *put_names(char *at, text_span names) {
    *at++ = '[';
    while (names.size) {
        at = put_quoted(at, take_item(&names, ','));
        if (names.size) *at++ = ',';
    }
    *at++ = ']';
    return at;
}

/* Between semicolons stand the coordinates of one point, or names with commas between. */
static char *put_points(char *at, text_span rest, bool in_pairs) {
    size_t count = 0;
    at = stpcpy(at, in_pairs ? "[[" : "[");
    while (rest.size) {
        text_span part = take_item(&rest, ';');
        char separator = is_coordinates(part) ? ';' : ',';
        for (; part.size; count++) {
            if (count) at = stpcpy(at, in_pairs && count % 2 == 0 ? "],[" : ",");
            at = put_point(at, take_item(&part, separator));
        }
    }
    return stpcpy(at, in_pairs ? "]]" : "]");
}

static char *put_value(char *at, query_spelling spelling, const char *value) {
    if (spelling == QUERY_TEXT) return put_quoted(at, text_of(value));
    switch (*value == '{' || *value == '[' ? QUERY_JSON : spelling) {
    case QUERY_WORD:
        return put_quoted(at, text_of(value));
    case QUERY_LIST:
        return put_names(at, text_of(value));
    case QUERY_POINT:
        return put_point(at, text_of(value));
    case QUERY_POINTS:
    case QUERY_PAIRS:
        return put_points(at, text_of(value), spelling == QUERY_PAIRS);
    default:
        return is_number(text_of(value)) ? put_number(at, text_of(value)) : stpcpy(at, value);
    }
}

/* A URL ends at a bare #, so walls=# would arrive as a list of no walls. */
static api_code check_list_is_whole(const char *value, api_error *error) {
    if (*value && value[strlen(value) - 1] != ',') return API_OK;
    return api_fail(error, API_INVALID_VALUE,
                    "the list %s. In a URL, write # as %%23. An empty list is [].",
                    *value ? "ends with a comma" : "has nothing in it");
}

api_code fields_respell(api_call *call, query_spelling spelling, const char *value,
                        json_input *in) {
    if (spelling == QUERY_SWITCH) API_TRY(respell_switch(&value, call->error));
    if (spelling == QUERY_LIST || spelling == QUERY_POINTS || spelling == QUERY_PAIRS)
        API_TRY(check_list_is_whole(value, call->error));
    /* At worst each byte is a comma, which becomes [""], and there are two pairs of brackets. */
    size_t room = 5 * strlen(value) + strlen("[[\"\"]]") + API_BODY_PADDING;
    char *json = arena_allocate(&call->scratch, room, 1);
    if (!json) return api_call_out_of_memory(call);
    char *end = put_value(json, spelling, value);
    memset(end, 0, API_BODY_PADDING);
    *in = (json_input){call, json, end};
    return API_OK;
}

static api_code read_value(api_call *call, api_field *field, const char *value) {
    json_input in = {0};
    API_TRY(fields_respell(call, field->type->spelling, value, &in));
    API_TRY(field->type->read(&in, field->target));
    field->given = true;
    return in.at == in.end ? API_OK : json_expected(&in, "nothing after the value");
}

static api_code read_parameter(api_call *call, api_field *field, const char *value) {
    size_t size = field->type->size;
    const char *in_body = NULL;
    if (field->given) API_TRY(api_call_copy_text(call, (text_span){field->target, size}, &in_body));
    if ((!in_body || size) && read_value(call, field, value) != API_OK) {
        if (call->error->code == API_OVERLOADED) return call->error->code;
        return api_error_state_place(call->error, "At ?%s=", field->name);
    }
    if (!in_body || (size && memcmp(in_body, field->target, size) == 0)) return API_OK;
    return api_fail(call->error, API_INVALID_VALUE,
                    "The body and the query both give \"%s\". Give it once.", field->name);
}

api_code fields_read_query(api_call *call, api_field *fields) {
    for (size_t i = 0; i < call->request->query_count; i++) {
        api_parameter given = call->request->query[i];
        if (!*given.name || strcmp(given.name, "format") == 0) continue;
        api_field *field = fields_find(fields, text_of(given.name));
        if (!field) {
            fields_refuse_unknown(call->error, fields, text_of(given.name));
            return api_error_state_place(call->error, "In the query");
        }
        API_TRY(read_parameter(call, field, given.value));
    }
    return API_OK;
}

api_code fields_skip_member(json_input *in, text_span *name, text_span *value) {
    API_TRY(json_read_string(in, name));
    json_take(in, ':');
    json_scan scan = {.at = in->at, .end = in->end};
    json_scan_value(&scan);
    *value = text_between(in->at, scan.at);
    in->at = scan.at;
    return API_OK;
}

bool fields_given(const api_field *fields, const char *name) {
    for (; fields->name; fields++)
        if (fields->given && *fields->name == *name && strcmp(fields->name, name) == 0) return true;
    return false;
}

api_code fields_refuse_both(api_call *call, const api_field *fields, const char *one,
                            const char *other) {
    if (!fields_given(fields, other) || !fields_given(fields, one)) return API_OK;
    api_fail(call->error, API_INVALID_VALUE, "Give \"%s\" or \"%s\", not both.", one, other);
    return api_error_in_field(call->error, other);
}

api_code fields_require_one(api_call *call, const api_field *fields, const char *one,
                            const char *other) {
    const bool has_one = fields_given(fields, one);
    if (has_one != fields_given(fields, other)) return API_OK;
    if (has_one) return fields_refuse_both(call, fields, one, other);
    api_fail(call->error, API_MISSING_FIELD, "The request needs \"%s\" or \"%s\".", one, other);
    return api_error_in_field(call->error, one);
}

api_code fields_resolve(api_call *call, const api_field *fields, const map_description *map) {
    for (; fields->name; fields++) {
        field_resolver *resolve = fields->given ? fields->type->resolve : NULL;
        if (!resolve || resolve(call, map, fields->target) == API_OK) continue;
        api_error_in_field(call->error, fields->name);
        return api_error_state_pointer(call->error);
    }
    return API_OK;
}
