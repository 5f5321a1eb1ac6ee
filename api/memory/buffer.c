/* Growing bytes, charged to an account. */
#include "api/memory/buffer.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FIRST_CAPACITY 512

static void release_data(buffer *bytes) {
    if (bytes->account)
        memory_release(bytes->account, bytes->data, bytes->capacity);
    else
        free(bytes->data);
}

bool buffer_set_capacity(buffer *bytes, size_t capacity) {
    char *data = bytes->account ? memory_allocate(bytes->account, capacity) : malloc(capacity);
    if (!data) {
        bytes->failed = true;
        return false;
    }
    if (bytes->data) memcpy(data, bytes->data, bytes->size);
    release_data(bytes);
    bytes->data = data;
    bytes->capacity = capacity;
    return true;
}

char *buffer_reserve(buffer *bytes, size_t extra) {
    if (bytes->failed) return NULL;
    if (!bytes->data || extra > bytes->capacity - bytes->size) {
        size_t needed = bytes->size + (extra < SIZE_MAX / 4 ? extra : SIZE_MAX / 4);
        size_t doubled = bytes->capacity ? bytes->capacity * 2 : FIRST_CAPACITY;
        if (!buffer_set_capacity(bytes, needed > doubled ? needed : doubled)) return NULL;
    }
    return bytes->data + bytes->size;
}

void buffer_append(buffer *bytes, const void *data, size_t size) {
    char *room = size ? buffer_reserve(bytes, size) : NULL;
    if (!room) return;
    memcpy(room, data, size);
    bytes->size += size;
}

void buffer_append_text(buffer *bytes, const char *text) {
    buffer_append(bytes, text, strlen(text));
}

/* Tries the room that is there, and prints again if that was too little. */
void buffer_print(buffer *bytes, const char *format, ...) {
    char *room;
    for (size_t wanted = 1; (room = buffer_reserve(bytes, wanted)) != NULL;) {
        size_t available = bytes->capacity - bytes->size;
        va_list arguments;
        va_start(arguments, format);
        int length = vsnprintf(room, available, format, arguments);
        va_end(arguments);
        if (length < 0) {
            bytes->failed = true;
        } else if ((size_t)length < available) {
            bytes->size += (size_t)length;
            return;
        }
        wanted = (size_t)length + 1;
    }
}

void buffer_free(buffer *bytes) {
    release_data(bytes);
    *bytes = (buffer){.account = bytes->account};
}
