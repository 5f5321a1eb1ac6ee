/* The field `cells`. */
#pragma once

#include "api/json/reader.h"

extern const field_type edits_type; /* into map_edits, which are not resolved yet */

/* Turns the corners of edits that were read into cells, and gives their symbols the terrains that
 * the map's legend says. It does so in place, so only once. On a maze of lines, rooms that stay
 * open keep their lines unless an edit names walls of its own. */
api_code edits_resolve(api_call *call, const map_description *map, map_edits *edits);
