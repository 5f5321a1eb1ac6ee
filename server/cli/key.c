/* Reads the key as editors and secret stores really save it, and never shows it. */
#include "server/cli/key.h"

#include "server/log.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool take_key(const char *source, const char *text, size_t size, char key[KEY_CAPACITY]) {
    if (size >= KEY_CAPACITY)
        return log_failure("%s is too long for a key: at most %d bytes", source, KEY_CAPACITY - 1);
    const char *end = text + size;
    if (size >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0) text += 3;
    while (text < end && isspace((unsigned char)*text)) text++;
    while (text < end && isspace((unsigned char)end[-1])) end--;
    if (text == end) return log_failure("%s holds no key", source);
    for (; text < end; text++) {
        if (iscntrl((unsigned char)*text))
            return log_failure("%s must hold one line of plain text: the key", source);
        *key++ = *text;
    }
    *key = '\0';
    return true;
}

static bool read_key_file(const char *path, char key[KEY_CAPACITY]) {
    char text[KEY_CAPACITY];
    FILE *file = fopen(path, "r");
    size_t size = file ? fread(text, 1, sizeof text, file) : 0;
    bool readable = file && !ferror(file);
    if (!readable) log_line("cannot read --api-key-file %s: %s", path, strerror(errno));
    if (file) fclose(file);
    return readable && take_key("--api-key-file", text, size, key);
}

bool key_read(const char *file, char key[KEY_CAPACITY]) {
    if (file) return read_key_file(file, key);
    const char *text = getenv("MAZED_API_KEY");
    key[0] = '\0';
    return !text || !*text || take_key("MAZED_API_KEY", text, strlen(text), key);
}
