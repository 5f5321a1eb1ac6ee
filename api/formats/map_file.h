/* Maps as users have them: Moving AI, PNG, PGM, Tiled JSON and plain rows, known by content. */
#ifndef API_FORMATS_MAP_FILE_H
#define API_FORMATS_MAP_FILE_H

#include "api/call.h"

#include <maze/ground.h>

typedef struct {
    maze_ground_spec spec; /* lasts for the call; every symbol it uses is defined */
    bool has_origin;       /* an infinite Tiled map, whose cell [0, 0] is the tile `origin` */
    maze_point origin;
} map_file;

/* Whether the body is one of these files, and not mazed's own JSON description of a map. */
bool map_file_recognize(const api_call *call);

/* Reads the body, with the options in the query. */
api_code map_file_read(api_call *call, map_file *file);

/* For a body that is no such file: refuses the options that only a file can have. */
api_code map_file_refuse_options(api_call *call);

#endif
