/* The map of a request's file. */
#pragma once

#include "api/formats/map_file.h"

/* As map_file_read, and notes in the map what its format means for later edits. */
static inline api_code file_map_read(api_call *call, map_file *file, legend_input given,
                                     map_description *map) {
    API_TRY(map_file_read(call, file, given, map));
    map->has_lines = strcmp(file->found.format, "line-maze") == 0;
    return API_OK;
}
