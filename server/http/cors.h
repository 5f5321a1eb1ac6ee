/* Which other origins may read our replies. A list holds origins, or *, separated by commas. */
#ifndef SERVER_HTTP_CORS_H
#define SERVER_HTTP_CORS_H

#include <stdbool.h>

bool cors_list_is_valid(const char *list);
bool cors_list_admits(const char *list, const char *origin);

#endif
