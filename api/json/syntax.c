/* Finds where JSON values end, or where and why they break. */
#include "api/json/syntax.h"

#include <string.h>

static const char *digits_end(const char *at) {
    if (!text_is_digit(*at)) return NULL;
    while (text_is_digit(*at)) at++;
    return at;
}

const char *json_number_end(const char *at) {
    at += *at == '-';
    at = *at == '0' ? at + 1 : digits_end(at);
    if (at && *at == '.') at = digits_end(at + 1);
    if (at && (*at == 'e' || *at == 'E')) at = digits_end(at + 1 + (at[1] == '+' || at[1] == '-'));
    return at;
}

const char *json_string_end(const char *at, const char *end) {
    for (const char *quote; (quote = memchr(at, '"', (size_t)(end - at))); at = quote + 1) {
        const char *backslashes = quote;
        while (backslashes > at && backslashes[-1] == '\\') backslashes--;
        if ((quote - backslashes) % 2 == 0) return quote;
    }
    return NULL;
}

/* The value of the \uXXXX at `at`, or -1. */
static int32_t code_unit(const char *at) {
    if (at[0] != '\\' || at[1] != 'u') return -1;
    int32_t unit = 0;
    for (int i = 2; i < 6; i++) {
        int letter = at[i] | 0x20;
        if (!text_is_digit(at[i]) && (letter < 'a' || letter > 'f')) return -1;
        unit = unit << 4 | (text_is_digit(at[i]) ? at[i] - '0' : letter - 'a' + 10);
    }
    return unit;
}

/* Gives the code point of the escape at `at`, and returns its end; NULL if it is bad. */
static const char *read_escape(const char *at, int32_t *code) {
    static const char meanings[128] = {['"'] = '"',  ['\\'] = '\\', ['/'] = '/',  ['b'] = '\b',
                                       ['f'] = '\f', ['n'] = '\n',  ['r'] = '\r', ['t'] = '\t'};
    unsigned char letter = (unsigned char)at[1];
    *code = letter < sizeof meanings ? (unsigned char)meanings[letter] : 0;
    if (*code) return at + 2;
    *code = code_unit(at);
    if (*code < 0xD800 || *code > 0xDFFF) return *code < 0 ? NULL : at + 6;
    int32_t low = code_unit(at + 6);
    if (*code > 0xDBFF || low < 0xDC00 || low > 0xDFFF) return NULL;
    *code = 0x10000 + ((*code - 0xD800) << 10) + (low - 0xDC00);
    return at + 12;
}

static char *put_character(char *out, int32_t code) {
    static const unsigned char leads[] = {0x00, 0xC0, 0xE0, 0xF0};
    int followers = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    *out++ = (char)(leads[followers] | code >> 6 * followers);
    while (followers--) *out++ = (char)(0x80 | (code >> 6 * followers & 0x3F));
    return out;
}

char *json_unescape(text_span content, char *out) {
    for (const char *at = content.start; at < text_end(content);) {
        int32_t code;
        if (*at != '\\')
            *out++ = *at++;
        else if ((at = read_escape(at, &code)))
            out = put_character(out, code);
        else
            return NULL;
    }
    return out;
}

static bool broken(json_scan *scan, const char *expected) {
    scan->expected = expected;
    return false;
}

static bool take(json_scan *scan, char mark) {
    scan->at = json_skip_space(scan->at);
    if (*scan->at != mark) return false;
    scan->at++;
    return true;
}

static bool scan_string(json_scan *scan) {
    const char *end = json_string_end(scan->at, scan->end);
    if (!end) return broken(scan, "a closing quote for the string that begins here");
    for (const char *escape; (escape = memchr(scan->at, '\\', (size_t)(end - scan->at)));) {
        int32_t code;
        const char *next = read_escape(escape, &code);
        scan->at = next ? next : escape;
        if (!next) return broken(scan, "an escape such as \\\\, \\n or \\u00e9");
        scan->has_nul |= code == 0;
    }
    scan->at = end + 1;
    return true;
}

static bool scan_word(json_scan *scan) {
    static const char *const words[] = {"true", "false", "null"};
    const char *end = json_number_end(scan->at);
    for (size_t i = 0; !end && i < sizeof words / sizeof *words; i++)
        if (strncmp(scan->at, words[i], strlen(words[i])) == 0) end = scan->at + strlen(words[i]);
    if (!end) return broken(scan, "a value");
    scan->at = end;
    return true;
}

static bool scan_name(json_scan *scan) {
    if (!take(scan, '"')) return broken(scan, "a field's name in double quotes");
    return scan_string(scan) && (take(scan, ':') || broken(scan, "':'"));
}

static bool scan_value(json_scan *scan, int depth) {
    if (take(scan, '"')) return scan_string(scan);
    bool object = take(scan, '{');
    if (!object && !take(scan, '[')) return scan_word(scan);
    if (depth == JSON_MAX_DEPTH) return broken(scan, "less deep nesting");
    char closer = object ? '}' : ']';
    if (take(scan, closer)) return true;
    do {
        if ((object && !scan_name(scan)) || !scan_value(scan, depth + 1)) return false;
    } while (take(scan, ','));
    return take(scan, closer) || broken(scan, object ? "',' or '}'" : "',' or ']'");
}

bool json_scan_value(json_scan *scan) {
    return scan_value(scan, 0);
}
