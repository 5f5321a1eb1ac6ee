/* The table of digits, and the numbers that take more than a look-up or two. */
#include "api/text/digits.h"

#include <stdio.h>

/* clang-format off */
/* Each calls f with that many runs of digits, in ascending order. */
#define TEN(f, a, b, c) f(a, b, c, 0), f(a, b, c, 1), f(a, b, c, 2), f(a, b, c, 3), f(a, b, c, 4), \
                        f(a, b, c, 5), f(a, b, c, 6), f(a, b, c, 7), f(a, b, c, 8), f(a, b, c, 9)
#define NINETY(f, a, b) TEN(f, a, b, 1), TEN(f, a, b, 2), TEN(f, a, b, 3), TEN(f, a, b, 4), \
       TEN(f, a, b, 5), TEN(f, a, b, 6), TEN(f, a, b, 7), TEN(f, a, b, 8), TEN(f, a, b, 9)
#define HUNDRED(f, a, b) TEN(f, a, b, 0), NINETY(f, a, b)
#define NINE_HUNDRED(f, a) HUNDRED(f, a, 1), HUNDRED(f, a, 2), HUNDRED(f, a, 3), HUNDRED(f, a, 4), \
         HUNDRED(f, a, 5), HUNDRED(f, a, 6), HUNDRED(f, a, 7), HUNDRED(f, a, 8), HUNDRED(f, a, 9)
#define THOUSAND(f, a) HUNDRED(f, a, 0), NINE_HUNDRED(f, a)
#define NINE_THOUSAND(f) THOUSAND(f, 1), THOUSAND(f, 2), THOUSAND(f, 3), THOUSAND(f, 4), \
         THOUSAND(f, 5), THOUSAND(f, 6), THOUSAND(f, 7), THOUSAND(f, 8), THOUSAND(f, 9)

#define QUAD(a, b, c, d) 0x##d##0##c##0##b##0##a
const uint32_t digits_quads[] = {THOUSAND(QUAD, 0), NINE_THOUSAND(QUAD)};

#define WORD(a, b, c, d) {#a #b #c #d, sizeof(#a #b #c #d) - 1}
const digits_word digits_words[] = {
    {"null", 4}, TEN(WORD, , , ), NINETY(WORD, , ), NINE_HUNDRED(WORD, ), NINE_THOUSAND(WORD),
};
/* clang-format on */

static const uint32_t powers_of_ten[] = {1,      10,      100,      1000,     10000,
                                         100000, 1000000, 10000000, 100000000};

char *digits_put_long(char *at, uint64_t value) {
    at = digits_put_whole(at, value / 10000);
    return digits_put_quad(at, (uint32_t)(value % 10000));
}

/* `fraction` is in hundred-millionths, and not 0. */
static char *put_fraction(char *at, uint32_t fraction) {
    uint64_t digits = digits_quads[fraction / 10000] | (uint64_t)digits_quads[fraction % 10000]
                                                           << 32;
    unsigned trailing_zeros = (unsigned)__builtin_clzll(digits) / 8;
    digits |= 0x3030303030303030;
    *at++ = '.';
    memcpy(at, &digits, 8);
    return at + 8 - trailing_zeros;
}

char *digits_put_decimal(char *at, double value) {
    if (value >= 1e18 || (value < 0.1 && value != 0))
        return at + snprintf(at, DIGITS_ROOM, "%.9g", value);
    if (value >= 1e8) return digits_put_whole(at, (uint64_t)(value + 0.5));
    /* Not from the printed length, for which the next number would have to wait. */
    const uint32_t whole = (uint32_t)value;
    const size_t places = whole < 10000 ? 9U - digits_words[whole + 1].size
                                        : 5U - digits_words[whole / 10000 + 1].size;
    const uint32_t fraction = (uint32_t)((value - whole) * powers_of_ten[places] + 0.5);
    if (fraction == powers_of_ten[places]) return digits_put_whole(at, whole + 1);
    at = digits_put_whole(at, whole);
    return fraction ? put_fraction(at, fraction * powers_of_ten[8 - places]) : at;
}
