// 64-bit hashes that tell whether something has changed. Each stirs more into `hash`, which starts as any
// number.
#pragma once

#include <stdint.h>
#include <string.h>

static inline uint64_t number_hash(double number, uint64_t hash) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    for (int round = 0; round < 2; round++) {
        hash = (hash + bits + 1) * 0x9e3779b97f4a7c15U; // 2^64 over the golden ratio
        hash ^= hash >> 29;
    }
    return hash;
}

static inline uint64_t bytes_hash(const void *bytes, size_t length, uint64_t hash) {
    for (size_t at = 0; at < length; at += sizeof(uint32_t)) {
        uint32_t word = 0;
        memcpy(&word, (const char *)bytes + at, length - at < sizeof word ? length - at : sizeof word);
        hash = number_hash(word, hash);
    }
    return number_hash((double)length, hash);
}

static inline uint64_t text_hash(const char *text, uint64_t hash) {
    for (; *text; text++)
        hash = number_hash(*text, hash);
    return number_hash(0, hash);
}
