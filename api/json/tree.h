/* cJSON trees in the call's arena. They last for the call: never cJSON_Delete one. */
#ifndef API_JSON_TREE_H
#define API_JSON_TREE_H

#include "api/json/reader.h"

#include <cjson/cJSON.h>

/* The target is a `const cJSON *`. No string in the tree has been cut short by a NUL. */
json_reader json_read_tree;

/* The whole body, for documents in other people's formats. */
api_code json_parse_body(api_call *call, const cJSON **tree);

#endif
