/* Reads choices and booleans from the query. */
#include "api/decode/query.h"

static api_code choose(api_call *call, const char *name, const char *text, json_choice *choice) {
    json_choice in_body = *choice;
    if (json_choose(choice, text, call->error) != API_OK)
        return api_error_state_place(call->error, "At ?%s=", name);
    if (in_body.given && in_body.value != choice->value)
        return api_fail(call->error, API_INVALID_VALUE,
                        "The body and the query disagree about \"%s\". Give it once.", name);
    return API_OK;
}

api_code query_read_choice(api_call *call, const char *name, json_choice *choice) {
    const char *text = api_call_parameter(call, name);
    return text ? choose(call, name, text, choice) : API_OK;
}

api_code query_read_bool(api_call *call, const char *name, bool in_body, bool *value) {
    static const char *const names[] = {"false", "true", NULL};
    const char *text = api_call_parameter(call, name);
    if (!text) return API_OK;
    if (!*text || strcmp(text, "1") == 0) text = "true";
    if (strcmp(text, "0") == 0) text = "false";
    json_choice choice = {names, *value, in_body};
    API_TRY(choose(call, name, text, &choice));
    *value = choice.value;
    return API_OK;
}
