/* Booleans, texts, numbers in a range, and choices by name. */
#include "api/json/values.h"

#include "api/json/tree.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

api_code json_read_bool(json_input *in, void *target) {
    bool value = strncmp(in->at, "true", 4) == 0;
    if (!value && strncmp(in->at, "false", 5) != 0) return json_expected(in, "true or false");
    in->at += value ? 4 : 5;
    *(bool *)target = value;
    return API_OK;
}

api_code json_read_text(json_input *in, void *target) {
    const cJSON *string;
    if (*in->at != '"') return json_expected(in, "a string");
    API_TRY(json_read_tree(in, &string));
    *(const char **)target = string->valuestring;
    return API_OK;
}

const char *json_spelled_whole_end(const char *at, int64_t *value) {
    const char *end = json_number_end(at);
    if (!end) return NULL;
    /* Arrays of floats spell every cell as 1.0, and strtod is slow. */
    uint64_t digits;
    const char *first = at + (*at == '-'), *rest = text_read_digits(first, &digits);
    bool exact = rest - first <= TEXT_MAX_DIGITS;
    if (*rest == '.')
        for (rest++; *rest == '0';) rest++;
    if (exact && rest == end) {
        *value = first == at ? (int64_t)digits : -(int64_t)digits;
        return end;
    }
    double number = strtod(at, NULL);
    *value = number >= 1e18 ? INT64_MAX : number <= -1e18 ? INT64_MIN : (int64_t)number;
    return (double)*value == number || *value == INT64_MAX || *value == INT64_MIN ? end : NULL;
}

api_code json_read_whole(json_input *in, void *target) {
    json_whole *whole = target;
    const char *end = json_whole_end(in->at, &whole->value);
    if (end && whole->value >= whole->least && whole->value <= whole->most) {
        in->at = end;
        return API_OK;
    }
    char wanted[80];
    snprintf(wanted, sizeof wanted, "a whole number from %" PRId64 " to %" PRId64, whole->least,
             whole->most);
    return json_expected(in, wanted);
}

api_code json_read_number(json_input *in, void *target) {
    json_number *number = target;
    const char *end = json_number_end(in->at);
    if (end) number->value = strtod(in->at, NULL) + 0.0; /* adding turns -0 into 0 */
    if (end && number->value >= number->least && number->value <= number->most) {
        in->at = end;
        return API_OK;
    }
    char wanted[80];
    if (isinf(number->most))
        snprintf(wanted, sizeof wanted, "a number from %g up", number->least);
    else
        snprintf(wanted, sizeof wanted, "a number from %g to %g", number->least, number->most);
    return json_expected(in, wanted);
}

static api_code refuse_choice(const json_choice *choice, const char *found, api_error *error) {
    char names[160] = "";
    for (const char *const *name = choice->names; *name; name++)
        api_list_word(names, sizeof names, *name, !name[1]);
    if (!found) return api_fail(error, API_INVALID_VALUE, "expected a string: %s.", names);
    return api_fail(error, API_INVALID_VALUE, "expected %s, but found \"%.40s\".", names, found);
}

api_code json_choose(json_choice *choice, const char *name, api_error *error) {
    for (int i = 0; name && choice->names[i]; i++) {
        if (strcmp(choice->names[i], name) != 0) continue;
        choice->value = i;
        choice->given = true;
        return API_OK;
    }
    return refuse_choice(choice, name, error);
}

api_code json_read_choice(json_input *in, void *target) {
    const char *name = NULL;
    if (*in->at == '"') API_TRY(json_read_text(in, &name));
    return json_choose(target, name, in->call->error);
}
