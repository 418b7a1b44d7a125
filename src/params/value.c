#include "params/value.h"

#include "base/basics.h"
#include "base/number.h"
#include "base/path.h"

#include <stdio.h>
#include <string.h>

static const char *const SWITCH_WORDS[] = {"off", "on", "no", "yes", "false", "true", "0", "1", NULL};

static int numbers_in(const ParamRow *row) {
    if (row->type == PARAM_PATH)
        return 0;
    return max_int(row->count, row->type == PARAM_COLOR ? 3 : 1);
}

static int count_words(const char *const *words) {
    int count = 0;
    while (words[count])
        count++;
    return count;
}

static bool fail_expecting(const ParamRow *row, Span found, Error *error) {
    Text expected = {0};
    row_describe(row, &expected);
    error_set(error, "expected %s, but found '%.*s'", text_string(&expected), SPAN_QUOTED(found));
    text_free(&expected);
    return false;
}

// Reading

static bool is_separator(char c) {
    return is_space(c) || (c && strchr(",()[]{}", c));
}

Span value_next_word(Span *rest) {
    while (rest->start < rest->end && is_separator(*rest->start))
        rest->start++;
    const char *start = rest->start;
    while (rest->start < rest->end && !is_separator(*rest->start))
        rest->start++;
    return (Span){start, rest->start};
}

// Finds a word like "0,5", which could as well be one number as two.
static bool find_decimal_comma(Span text, Span *found) {
    for (const char *comma = text.start + 1; comma + 1 < text.end; comma++) {
        if (*comma != ',' || !is_digit(comma[-1]) || !is_digit(comma[1]))
            continue;
        *found = (Span){comma, comma + 1};
        while (found->start > text.start && (is_digit(found->start[-1]) || found->start[-1] == '-'))
            found->start--;
        while (found->end < text.end && is_digit(*found->end))
            found->end++;
        const bool opens = found->start == text.start || is_space(found->start[-1]);
        const bool closes = found->end == text.end || is_space(*found->end);
        if (opens && closes)
            return true;
    }
    return false;
}

bool value_check_commas(Span text, Error *error) {
    Span comma;
    return !find_decimal_comma(text, &comma) ||
           FAIL(error, "'%.*s' looks like a decimal comma: write a point, or a space between two numbers",
                SPAN_QUOTED(comma));
}

static bool parse_hex_color(Span word, double *rgb) {
    static const char DIGITS[] = "0123456789abcdef";
    const size_t length = span_length(word);
    if ((length != 4 && length != 7) || *word.start != '#')
        return false;
    const size_t width = length / 3;
    for (size_t channel = 0; channel < 3; channel++) {
        const char *first = word.start + 1 + channel * width;
        const char *high = strchr(DIGITS, lower_case(first[0]));
        const char *low = strchr(DIGITS, lower_case(first[width - 1]));
        if (!high || !low)
            return false;
        rgb[channel] = (double)((high - DIGITS) * 16 + (low - DIGITS)) / 255;
    }
    return true;
}

static bool take_color(Span *rest, double *rgb) {
    const Span first = value_next_word(rest);
    return parse_hex_color(first, rgb) ||
           (number_parse(first, &rgb[0]) && number_parse(value_next_word(rest), &rgb[1]) &&
            number_parse(value_next_word(rest), &rgb[2]));
}

// Alpha is a fourth number, or two more digits, and 1 if it is left out.
static bool parse_color(const ParamRow *row, Span text, ParamValue *value) {
    value->count = numbers_in(row);
    if (value->count == 3)
        return take_color(&text, value->numbers) && !span_length(value_next_word(&text));
    double alphas[3] = {1};
    if (span_length(text) == strlen("#rrggbbaa") && *text.start == '#' && !is_separator(text.end[-2])) {
        const char digits[] = {'#', text.end[-2], text.end[-1], '0', '0', '0', '0', '\0'};
        if (parse_hex_color(span_of(digits), alphas))
            text.end -= 2;
    }
    value->numbers[3] = alphas[0];
    if (!take_color(&text, value->numbers))
        return false;
    const Span alpha = value_next_word(&text);
    return !span_length(alpha) ||
           (number_parse(alpha, &value->numbers[3]) && !span_length(value_next_word(&text)));
}

static bool parse_gradient(Span text, ParamValue *value, Error *error) {
    for (Span word = value_next_word(&text); span_length(word); word = value_next_word(&text)) {
        if (value->count == VALUE_MAX_NUMBERS)
            return FAIL(error, "more than the limit of %d stops", GRADIENT_MAX_STOPS);
        double *stop = &value->numbers[value->count];
        value->count += 4;
        if (!number_parse(word, stop) || !take_color(&text, stop + 1))
            return FAIL(error, "stop %d should be a position and a color, like '0.5 #ff7a3d', but is '%.*s'",
                        value->count / 4, SPAN_QUOTED(((Span){word.start, text.start})));
    }
    return true;
}

static bool parse_numbers(const ParamRow *row, Span text, ParamValue *value, Error *error) {
    int count = 0;
    for (Span word = value_next_word(&text); span_length(word); word = value_next_word(&text), count++) {
        double number = 0;
        if (!number_parse(word, &number))
            return FAIL(error, "'%.*s' is not a finite number", SPAN_QUOTED(word));
        if (count < VALUE_MAX_NUMBERS)
            value->numbers[count] = number;
    }
    value->count = numbers_in(row);
    if (row->takes_one && count == 1)
        for (; count < value->count; count++)
            value->numbers[count] = value->numbers[0];
    return count == value->count || FAIL(error, "expected %d number%s, but found %d", value->count,
                                         value->count > 1 ? "s" : "", count);
}

static bool parse_word(const ParamRow *row, Span text, ParamValue *value, Error *error) {
    const char *const *words = row->type == PARAM_SWITCH ? SWITCH_WORDS : row->choices;
    for (int i = 0; words[i]; i++) {
        if (span_is(text, words[i])) {
            *value = (ParamValue){.count = 1, .numbers = {row->type == PARAM_SWITCH ? i % 2 : i}};
            return true;
        }
    }
    double number = 0;
    for (int i = 0; row->choice_numbers && number_parse(text, &number) && words[i]; i++) {
        *value = (ParamValue){.count = 1, .numbers = {i}};
        if (row->choice_numbers[i] == number)
            return true;
    }
    return fail_expecting(row, text, error);
}

static Span unquote(Span text) {
    const bool quoted =
        span_length(text) >= 2 && (*text.start == '"' || *text.start == '\'') && text.end[-1] == *text.start;
    return quoted ? span_trim((Span){text.start + 1, text.end - 1}) : text;
}

static bool parse_path(Span text, const char *origin, ParamValue *value, Error *error) {
    char typed[PATH_MAX], whole[PATH_MAX] = "";
    if (!path_format(typed, error, "%.*s", (int)span_length(text), text.start) ||
        (typed[0] && !path_absolute(whole, typed, origin, error)))
        return false;
    if (strpbrk(whole, "\"\r\n"))
        return FAIL(error, "a path may hold no double quote and no line break");
    return (size_t)snprintf(value->path, sizeof value->path, "%s", whole) < sizeof value->path ||
           FAIL(error, "a path may have at most %zu bytes", sizeof value->path - 1);
}

bool value_parse(const ParamRow *row, Span text, ParamValue *value, Error *error) {
    return value_parse_in(row, text, "", value, error);
}

bool value_parse_in(const ParamRow *row, Span text, const char *origin, ParamValue *value, Error *error) {
    *value = (ParamValue){0};
    text = unquote(span_trim(text));
    if (row->type == PARAM_PATH)
        return parse_path(text, origin, value, error);
    if (span_length(text) == 0)
        return fail_expecting(row, text, error);
    if (row->takes_auto && span_is(text, "auto"))
        text = span_of("0");
    Span comma;
    const bool is_pair =
        row->count == 2 && find_decimal_comma(text, &comma) && span_length(comma) == span_length(text);
    if (!is_pair && !value_check_commas(text, error))
        return false;

    switch (row->type) {
    case PARAM_SWITCH:
    case PARAM_CHOICE:
        return parse_word(row, text, value, error);
    case PARAM_COLOR:
        return parse_color(row, text, value) || fail_expecting(row, text, error);
    case PARAM_WAVES:
        return span_is(text, "off") || fail_expecting(row, text, error);
    case PARAM_GRADIENT:
        return parse_gradient(text, value, error);
    default:
        return parse_numbers(row, text, value, error);
    }
}

// Checking

static ParamRange range_of(const ParamRow *row) {
    if (row->type == PARAM_NUMBER || row->type == PARAM_INTEGER)
        return row->hard;
    return (ParamRange){0, row->type == PARAM_CHOICE ? count_words(row->choices) - 1 : 1};
}

static bool check_stops(const ParamValue *value, Error *error) {
    if (value->count < 4 || value->count > VALUE_MAX_NUMBERS || value->count % 4)
        return FAIL(error, "expected 1 to %d stops", GRADIENT_MAX_STOPS);
    for (int i = 4; i < value->count; i += 4)
        if (value->numbers[i] < value->numbers[i - 4])
            return FAIL(error, "stop %d, at %s, comes after one at %s: put the stops in rising order",
                        i / 4 + 1, number_text(value->numbers[i]).digits,
                        number_text(value->numbers[i - 4]).digits);
    return true;
}

bool value_check(const ParamRow *row, const ParamValue *value, Error *error) {
    if (row->type == PARAM_WAVES)
        return true; // only waves_put() makes these
    if (row->type == PARAM_GRADIENT) {
        if (!check_stops(value, error))
            return false;
    } else if (value->count != numbers_in(row)) {
        return FAIL(error, "expected %d numbers, but found %d", numbers_in(row), value->count);
    }
    const ParamRange range = range_of(row);
    for (int i = 0; i < value->count; i++) {
        const double number = value->numbers[i];
        if (!(number >= range.low && number <= range.high))
            return FAIL(error, "%s is outside the range %s to %s", number_text(number).digits,
                        number_text(range.low).digits, number_text(range.high).digits);
        if (!row_is_continuous(row) && number != floor(number))
            return FAIL(error, "%s is not a whole number", number_text(number).digits);
    }
    return true;
}

bool value_equal(const ParamValue *a, const ParamValue *b) {
    bool equal = a->count == b->count && (a->count || strcmp(a->path, b->path) == 0);
    for (int i = 0; equal && i < a->count; i++)
        equal = a->numbers[i] == b->numbers[i];
    return equal;
}

bool row_is_continuous(const ParamRow *row) {
    return row->type == PARAM_NUMBER || row->type == PARAM_COLOR || row->type == PARAM_GRADIENT;
}

// Writing

static void write_numbers(const double *numbers, int count, Text *text) {
    for (int i = 0; i < count; i++) {
        const char *gap = i % 3 == 0 ? "   " : " "; // shows a matrix's rows
        text_format(text, "%s%s", i ? gap : "", number_text(numbers[i]).digits);
    }
}

static void write_color(const double *rgb, Text *text) {
    unsigned packed = 0;
    for (int i = 0; i < 3; i++) {
        const double level = round(rgb[i] * 255);
        if (level / 255 != rgb[i]) {
            write_numbers(rgb, 3, text);
            return;
        }
        packed = packed << 8 | (unsigned)level;
    }
    text_format(text, "#%06x", packed);
}

void value_write(const ParamRow *row, const ParamValue *value, Text *text) {
    switch (row->type) {
    case PARAM_SWITCH:
    case PARAM_CHOICE:
        text_add(text, (row->type == PARAM_SWITCH ? SWITCH_WORDS : row->choices)[(int)value->numbers[0]]);
        break;
    case PARAM_WAVES:
        text_format(text, value->count ? "%d waves" : "off", value->count / WAVE_NUMBERS);
        break;
    case PARAM_PATH:
        text_format(text, "\"%s\"", value->path);
        break;
    case PARAM_COLOR:
        write_color(value->numbers, text);
        if (value->count == 4 && value->numbers[3] != 1)
            text_format(text, " %s", number_text(value->numbers[3]).digits);
        break;
    case PARAM_GRADIENT:
        for (int i = 0; i < value->count; i += 4) {
            text_format(text, "%s%s ", i ? ", " : "", number_text(value->numbers[i]).digits);
            write_color(&value->numbers[i + 1], text);
        }
        break;
    default:
        if (row->takes_auto && value->numbers[0] == 0)
            text_add(text, "auto");
        else
            write_numbers(value->numbers, value->count, text);
    }
}

void row_describe(const ParamRow *row, Text *text) {
    switch (row->type) {
    case PARAM_SWITCH:
        text_add(text, "on or off");
        break;
    case PARAM_CHOICE:
        for (int i = 0; row->choices[i]; i++) {
            const char *joint = row->choices[i + 1] ? ", " : " or ";
            text_format(text, "%s%s", i ? joint : "", row->choices[i]);
        }
        break;
    case PARAM_WAVES:
        text_add(text, "sine, triangle, saw, square or noise, a period in seconds, a depth, and perhaps a "
                       "phase; or off");
        break;
    case PARAM_PATH:
        text_add(text, "the path of a file");
        break;
    case PARAM_COLOR:
        text_add(text, "a color: #rrggbb, or three numbers from 0 to 1");
        text_add(text, row->count == 4 ? ", and perhaps an alpha" : "");
        break;
    case PARAM_GRADIENT:
        text_format(text, "1 to %d stops, each a position from 0 to 1 and a color", GRADIENT_MAX_STOPS);
        break;
    default:
        text_add(text, row->takes_auto ? "auto, or " : "");
        if (row->count > 1)
            text_format(text, "%s%d %snumbers", row->takes_one ? "1 or " : "", row->count,
                        row->type == PARAM_INTEGER ? "whole " : "");
        else
            text_add(text, row->type == PARAM_INTEGER ? "a whole number" : "a number");
        text_format(text, " from %s to %s", number_text(row->hard.low).digits,
                    number_text(row->hard.high).digits);
    }
}
