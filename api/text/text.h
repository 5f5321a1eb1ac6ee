/* Bytes as text: spans, lines, characters, blanks and digits. */
#ifndef API_TEXT_TEXT_H
#define API_TEXT_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    const char *start;
    size_t size;
} text_span;

static inline text_span text_between(const char *start, const char *end) {
    return (text_span){start, (size_t)(end - start)};
}

static inline const char *text_end(text_span text) {
    return text.start + text.size;
}

static inline bool text_is_digit(char byte) {
    return byte >= '0' && byte <= '9';
}

/* Reads the digits at `at`, which something else must follow, and returns their end. The value
 * is right for up to TEXT_MAX_DIGITS of them. */
#define TEXT_MAX_DIGITS 18
static inline const char *text_read_digits(const char *at, uint64_t *value) {
    uint64_t sum = 0;
    for (; text_is_digit(*at); at++) sum = sum * 10 + (uint64_t)(*at - '0');
    *value = sum;
    return at;
}

text_span text_without_byte_order_mark(text_span text);

/* Takes the first line off `rest`, and gives it without its LF or CRLF. */
text_span text_take_line(text_span *rest);

/* The line of `text`, from 1, that `at` is on. */
size_t text_line_number(text_span text, const char *at);

/* The size of the UTF-8 character that the text begins with; 0 when it begins with none. */
size_t text_character_size(text_span text);

/* The size of the space, tab, U+00A0 or U+3000 that the text begins with; or 0. */
size_t text_blank_size(text_span text);
text_span text_trim(text_span text);

/* Names the first character for a message, such as 'x', '…' (U+2026) or the byte 0xE9. */
typedef struct {
    char text[40];
} text_name;
text_name text_name_character(text_span text);

#endif
