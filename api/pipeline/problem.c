/* A problem's path, and its judge's output. */
#include "api/pipeline/problem.h"

#include "api/pipeline/reply.h"
#include "api/text/digits.h"

const char *const problem_path_names[] = {"cells", "corners", "none", "moves", NULL};

maze_path_form problem_path_form(const question *asked) {
    static const maze_path_form forms[] = {MAZE_PATH_CELLS, MAZE_PATH_CORNERS, MAZE_PATH_NONE,
                                           MAZE_PATH_MOVES};
    if (api_format_is_drawing(asked->call->format) && forms[asked->path.value] == MAZE_PATH_MOVES)
        return MAZE_PATH_CELLS;
    return asked->call->format == API_FORMAT_TEXT ? MAZE_PATH_NONE : forms[asked->path.value];
}

api_code problem_write_route(question *asked) {
    const maze_route *route = asked->job;
    answer_write_search(reply_open(asked), &asked->map, route, problem_path_form(asked));
    return reply_close(asked, route->visited);
}

api_code problem_write_distance(question *asked) {
    const maze_route *route = asked->job;
    return problem_write_verdict(asked->call, route, route->distance);
}

api_code problem_write_verdict(api_call *call, const maze_route *route, double number) {
    buffer *out = &call->reply->body;
    if (route->outcome == MAZE_SOLVED)
        json_write_whole(out, (uint64_t)number);
    else
        json_put(out, "No solution");
    json_put(out, "\n");
    return API_OK;
}

api_code problem_write_lines(api_call *call, const uint32_t *numbers, size_t count) {
    buffer *out = &call->reply->body;
    char *at = buffer_reserve(out, count * strlen("4294967295\n") + DIGITS_ROOM);
    if (!at) return api_call_out_of_memory(call);
    for (size_t i = 0; i < count; i++) {
        at = digits_put_whole(at, numbers[i]);
        *at++ = '\n';
    }
    out->size = (size_t)(at - out->data);
    return API_OK;
}
