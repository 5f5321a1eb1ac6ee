/* What every reader of text needs done first. */
#include "api/text/body.h"

#include <string.h>

static bool is_blank_from(const char *at, text_span text) {
    return at + strspn(at, " \t\r\n") == text_end(text);
}

api_code body_check(api_call *call) {
    text_span text = body_text(call);
    if (is_blank_from(text.start, text))
        return api_fail(call->error, API_EMPTY_BODY,
                        "The request has no body. With curl, send one by --data-binary @FILE.");
    if (text_begins_with(text, "\xFF\xFE") || text_begins_with(text, "\xFE\xFF"))
        return api_fail_on_line(call->error, API_MALFORMED_TEXT, 1,
                                "The body is in UTF-16. Save it as UTF-8.");
    return API_OK;
}

/* An editor or a shell may have added one LF at the end. */
static bool has_lone_returns(text_span text) {
    const char *feed = memchr(text.start, '\n', text.size);
    if (feed && !is_blank_from(feed, text)) return false;
    const char *first = memchr(text.start, '\r', text.size);
    return first && (!feed || !is_blank_from(first, text));
}

api_code body_mend_line_ends(api_call *call, text_span *text) {
    if (!has_lone_returns(*text)) return API_OK;
    char *copy = arena_allocate_zeroed(&call->scratch, text->size + API_BODY_PADDING, 1);
    if (!copy) return api_call_out_of_memory(call);
    for (size_t i = 0; i < text->size; i++)
        copy[i] = text->start[i] == '\r' ? '\n' : text->start[i];
    text->start = copy;
    return API_OK;
}
