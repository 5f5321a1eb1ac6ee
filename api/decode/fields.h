/* What a table of fields serves besides the JSON body: the query, checks between fields, and the
 * step from points to cells. */
#pragma once

#include "api/json/values.h"

/* Reads each query parameter but ?format= into the field of its name, and refuses one that
 * contradicts the body. The route table says which names may come. */
api_code fields_read_query(api_call *call, api_field *fields);

/* A value of the query as JSON. */
api_code fields_respell(api_call *call, query_spelling spelling, const char *value, json_input *in);

/* Moves past a member of an object that has been read before, and gives its name and its JSON. */
api_code fields_skip_member(json_input *in, text_span *name, text_span *value);

bool fields_given(const api_field *fields, const char *name);

/* Refuses a request that has both fields, or neither. */
api_code fields_require_one(api_call *call, const api_field *fields, const char *one,
                            const char *other);
api_code fields_refuse_both(api_call *call, const api_field *fields, const char *one,
                            const char *other);

/* Resolves the points of every field that was given, now that the map is known. */
api_code fields_resolve(api_call *call, const api_field *fields, const map_description *map);
