/* Refuses bodies that no reader could make sense of. */
#include "api/text/body.h"

#include <string.h>

api_code body_check(api_call *call) {
    text_span text = body_text(call);
    if (strspn(text.start, " \t\r\n") == text.size)
        return api_fail(call->error, API_EMPTY_BODY,
                        "The request has no body. With curl, send one by --data-binary @FILE.");
    if (text_begins_with(text, "\xFF\xFE") || text_begins_with(text, "\xFE\xFF"))
        return api_fail_on_line(call->error, API_MALFORMED_TEXT, 1,
                                "The body is in UTF-16. Save it as UTF-8.");
    return API_OK;
}
