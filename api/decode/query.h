/* Options in the query. Each leaves its target alone when the query lacks it, and refuses a value
 * that contradicts one already read from the body. */
#ifndef API_DECODE_QUERY_H
#define API_DECODE_QUERY_H

#include "api/json/values.h"

api_code query_read_choice(api_call *call, const char *name, json_choice *choice);

/* A bare ?name means true. */
api_code query_read_bool(api_call *call, const char *name, bool in_body, bool *value);

#endif
