#include "params/ini.h"

#include <ctype.h>
#include <string.h>

static Span take_line(Span *rest) {
    Span line = {rest->start, rest->start};
    while (line.end < rest->end && *line.end != '\n' && *line.end != '\r')
        line.end++;
    const bool is_crlf = rest->end - line.end >= 2 && line.end[0] == '\r' && line.end[1] == '\n';
    rest->start = line.end + (line.end < rest->end) + is_crlf;
    return line;
}

// A '#' starts a comment, unless it stands in a value and three or more hexadecimal digits follow.
static bool starts_comment(const char *c, const char *end, bool in_value) {
    if (*c != '#')
        return *c == ';';
    int digits = 0;
    while (c + 1 + digits < end && isxdigit((unsigned char)c[1 + digits]))
        digits++;
    return !in_value || digits < 3;
}

static const char *find_comment(Span line, bool in_value) {
    bool quoted = false;
    for (const char *c = line.start; c < line.end; c++) {
        quoted ^= *c == '"';
        if (!quoted && starts_comment(c, line.end, in_value))
            return c;
        in_value = in_value || !is_space(*c);
    }
    return line.end;
}

static Span content_of(Span line) {
    return span_trim((Span){line.start, find_comment(line, false)});
}

static const char *find_equals(Span content) {
    for (const char *c = content.start; c < content.end; c++)
        if (*c == '=' || *c == ':')
            return c;
    return NULL;
}

// An indented line that starts like a number, or a list of them, carries on the value above.
static bool continues_value(Span line) {
    const Span content = content_of(line);
    const char *first = content.start + (span_length(content) > 1 && *content.start == '[');
    return first < content.end && is_space(*line.start) && !find_equals(content) && *first &&
           strchr("0123456789+-.(", *first);
}

static void take_continuations(IniReader *reader, IniEntry *entry) {
    Span ahead = reader->rest;
    for (int skipped = 1; span_length(ahead); skipped++) {
        const Span line = take_line(&ahead);
        if (continues_value(line)) {
            entry->value.end = content_of(line).end;
            entry->line_end = line.end;
            reader->rest = ahead;
            reader->line += skipped;
            skipped = 0;
        } else if (span_length(content_of(line))) {
            return;
        }
    }
}

IniReader ini_open(Span text) {
    if (span_length(text) >= 3 && memcmp(text.start, "\xef\xbb\xbf", 3) == 0)
        text.start += 3;
    return (IniReader){.rest = text, .section = {text.start, text.start}};
}

bool ini_next(IniReader *reader, IniEntry *entry) {
    while (span_length(reader->rest)) {
        const Span line = take_line(&reader->rest), content = content_of(line);
        reader->line++;
        if (!span_length(content))
            continue;

        *entry = (IniEntry){.kind = INI_BROKEN, .line = reader->line, .name = content, .line_end = line.end};
        const char *equals = find_equals(content);
        if (*content.start == '[' && content.end[-1] == ']') {
            entry->kind = INI_SECTION;
            reader->section = span_trim((Span){content.start + 1, content.end - 1});
        } else if (equals && equals > content.start) {
            entry->kind = INI_SETTING;
            entry->name = span_trim((Span){content.start, equals});
            entry->value = span_trim((Span){equals + 1, content.end});
            take_continuations(reader, entry);
        }
        entry->section = reader->section;
        return true;
    }
    return false;
}

void ini_key(const IniEntry *entry, Text *key) {
    if (span_length(entry->section)) {
        text_add_bytes(key, entry->section.start, span_length(entry->section));
        text_add(key, ".");
    }
    text_add_bytes(key, entry->name.start, span_length(entry->name));
}

static void add_parts(const IniEntry *entry, bool comments, Text *text) {
    for (Span rest = entry->value; span_length(rest);) {
        const Span line = take_line(&rest);
        const char *comment = find_comment(line, line.start == entry->value.start);
        const Span part = span_trim(comments ? (Span){comment, line.end} : (Span){line.start, comment});
        if (span_length(part)) {
            // Behind a value, a comment such as "#face" would be taken for a color.
            const bool needs_mark = comments && !starts_comment(part.start, part.end, true);
            text_add(text, needs_mark ? " ; " : " ");
            text_add_bytes(text, part.start, span_length(part));
        }
    }
}

void ini_value(const IniEntry *entry, Text *value) {
    add_parts(entry, false, value);
}

void ini_inner_comments(const IniEntry *entry, Text *comments) {
    add_parts(entry, true, comments);
}
