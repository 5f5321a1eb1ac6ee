/* The parts that the solving endpoints' replies share. */
#ifndef API_ENDPOINTS_ANSWER_H
#define API_ENDPOINTS_ANSWER_H

#include "api/call.h"
#include "api/json/writer.h"

/* Opens the reply's object. */
buffer *answer_open(api_call *call);

/* The search fields: status, reason, distance, path and jumps. */
void answer_write_search(buffer *out, const maze_route *route, maze_path_form form);

/* Opens the next item of a list of portals, and writes its ends. */
void answer_open_portal(buffer *out, maze_point from, maze_point to);

/* Writes `stats` and closes the object. */
api_code answer_close(api_call *call, maze_rows grid, uint64_t visited, uint64_t nanoseconds);

/* A line of the judge's output: the number, or that there is none. */
api_code answer_write_verdict(api_call *call, const maze_route *route, uint64_t number);
api_code answer_write_distance_line(api_call *call, const maze_route *route);
api_code answer_write_lines(api_call *call, const uint32_t *numbers, size_t count);

#endif
