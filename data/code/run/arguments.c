#include "data/code/run/arguments.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "data/io/values.h"

typedef struct value_type {
    const char *name;
    ww_parameter_kind kind;
    int bytes;
} value_type;

static const value_type types[] = {
    {"buf", WW_PARAMETER_POINTER, 8},   {"file", WW_PARAMETER_POINTER, 8},
    {"i8", WW_PARAMETER_SIGNED, 1},     {"i16", WW_PARAMETER_SIGNED, 2},
    {"i32", WW_PARAMETER_SIGNED, 4},    {"i64", WW_PARAMETER_SIGNED, 8},
    {"u8", WW_PARAMETER_UNSIGNED, 1},   {"u16", WW_PARAMETER_UNSIGNED, 2},
    {"u32", WW_PARAMETER_UNSIGNED, 4},  {"u64", WW_PARAMETER_UNSIGNED, 8},
    {"bool", WW_PARAMETER_UNSIGNED, 1}, {"f16", WW_PARAMETER_REAL, 2},
    {"f32", WW_PARAMETER_REAL, 4},      {"f64", WW_PARAMETER_REAL, 8}};

static const char forms[] = "buf:BYTES, file:PATH or a number such as i32:1024 (the types are i8 "
                            "to i64, u8 to u64, bool, f16, f32 and f64)";

static char *trimmed(char *text)
{
    text += strspn(text, " \t\r\n");
    size_t length = strlen(text);
    while (length > 0 && isspace((unsigned char)text[length - 1])) {
        text[--length] = '\0';
    }
    return text;
}

// NumPy's format: a magic string, a version, the header's length, and the header.
static bool skip_npy_header(const char *path, ww_argument *argument, ww_error *error)
{
    static const char magic[] = "\x93NUMPY";
    enum { VERSION_AT = 6, LENGTH_AT = 8, LONGEST_START = 12 };
    const unsigned char *bytes = argument->mapping;
    if (argument->mapping_bytes < LONGEST_START || memcmp(bytes, magic, strlen(magic)) != 0) {
        const char *ending = strrchr(path, '.');
        return !ending || (strcmp(ending, ".npy") != 0 && strcmp(ending, ".npz") != 0) ||
               ww_fail(error, "%s is not one array in NumPy's format; write it with numpy.save",
                       path);
    }
    const size_t length_bytes = bytes[VERSION_AT] == 1 ? 2 : 4;
    uint32_t length = 0;
    memcpy(&length, bytes + LENGTH_AT, length_bytes);
    const size_t start = LENGTH_AT + length_bytes + length;
    if (start > argument->mapping_bytes) {
        return ww_fail(error, "%s ends inside its header", path);
    }
    if (memmem(bytes, start, "'>", 2) || memmem(bytes, start, "'|O", 3)) {
        return ww_fail(error, "%s holds big-endian numbers or objects; convert it with astype",
                       path);
    }
    argument->contents = bytes + start;
    argument->buffer_bytes -= start;
    return true;
}

// Mapped and not read, since a run touches little of a large file.
static bool take_file(const char *path, ww_argument *argument, ww_error *error)
{
    const int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0) {
        return ww_fail(error, "cannot open %s: %s", path, strerror(errno));
    }
    struct stat facts;
    const bool is_plain = fstat(file, &facts) == 0 && S_ISREG(facts.st_mode) && facts.st_size > 0;
    void *mapping =
        is_plain ? mmap(NULL, (size_t)facts.st_size, PROT_READ, MAP_PRIVATE, file, 0) : MAP_FAILED;
    close(file);
    if (mapping == MAP_FAILED) {
        return ww_fail(error, "%s %s", path,
                       is_plain ? "cannot be mapped into memory" : "is empty or not a plain file");
    }
    argument->contents = argument->mapping = mapping;
    argument->buffer_bytes = argument->mapping_bytes = (size_t)facts.st_size;
    return skip_npy_header(path, argument, error);
}

static bool take_size(const char *text, ww_argument *argument, ww_error *error)
{
    double bytes = 0;
    if (!ww_parse_quantity(text, "bytes", &bytes, error)) {
        return false;
    }
    if (!(bytes >= 0 && bytes <= (double)WW_MAX_BUFFER_BYTES && bytes == floor(bytes))) {
        return ww_fail(error, "a buffer has a whole number of bytes, up to 512 GiB");
    }
    argument->buffer_bytes = (uint64_t)bytes;
    return true;
}

// Rounded toward zero, and 0 below the normal range: no count depends on the last bit.
static uint64_t half_bits(double value)
{
    enum { BIAS = 14, FRACTION_BITS = 10, INFINITE = 0x7c00, SIGN = 0x8000 };
    int exponent = 0;
    const double fraction = frexp(fabs(value), &exponent);
    const int size =
        !isfinite(value) ? INFINITE
        : value == 0 || exponent + BIAS < 1
            ? 0
            : ((exponent + BIAS - 1) << FRACTION_BITS) + (int)ldexp(fraction, FRACTION_BITS + 1);
    return (uint64_t)(ww_min_int(size, INFINITE) | (value < 0 ? SIGN : 0));
}

static bool take_real(const char *text, ww_argument *argument, ww_error *error)
{
    char *end = NULL;
    const double value = strtod(text, &end);
    if (end == text || (*end && strcmp(end, "f") != 0)) {
        return ww_fail(error, "it is not a number");
    }
    const float single = (float)value;
    argument->bits = argument->bytes == 2 ? half_bits(value) : 0;
    if (argument->bytes == sizeof value) {
        memcpy(&argument->bits, &value, sizeof value);
    } else if (argument->bytes == sizeof single) {
        memcpy(&argument->bits, &single, sizeof single);
    }
    return true;
}

static bool take_integer(const char *text, bool is_signed, ww_argument *argument, ww_error *error)
{
    text = strcmp(text, "true") == 0 ? "1" : strcmp(text, "false") == 0 ? "0" : text;
    char *end = NULL;
    const long double value = strtold(text, &end); // exact for 64 bits, and takes 1e6 and 0x10
    if (end == text || *end || value != floorl(value)) {
        return ww_fail(error, "it is not a whole number");
    }
    const long double span = ldexpl(1, 8 * argument->bytes);
    const long double least = is_signed ? -span / 2 : 0;
    if (value < least || value >= least + span) {
        return ww_fail(error, "it does not fit in %d %s bits", 8 * argument->bytes,
                       is_signed ? "signed" : "unsigned");
    }
    argument->bits = (uint64_t)(value < 0 ? value + span : value);
    return true;
}

static const char *described(ww_parameter_kind kind)
{
    return kind == WW_PARAMETER_POINTER ? "a pointer"
           : kind == WW_PARAMETER_REAL  ? "a real number"
                                        : "a whole number";
}

// The type that is written before a colon, or else the parameter's. Moves the text past it.
static bool take_type(char **text, const ww_parameter *wanted, value_type *type, ww_error *error)
{
    const char *name = strchr(*text, ':') ? trimmed(strsep(text, ":")) : NULL;
    *text = trimmed(*text);
    *type = (value_type){"", name ? WW_PARAMETER_OPAQUE : wanted->kind, wanted->bytes};
    for (size_t i = 0; name && i < WW_LENGTH(types); i++) {
        *type = strcasecmp(name, types[i].name) == 0 ? types[i] : *type;
    }
    if (!name && wanted->kind == WW_PARAMETER_POINTER) {
        type->kind = WW_PARAMETER_UNSIGNED;
        return strcmp(*text, "0") == 0 ||
               ww_fail(error, "the parameter is a pointer; give buf:BYTES, file:PATH or 0");
    }
    if (type->kind == WW_PARAMETER_OPAQUE) {
        return ww_fail(error, "its type is not known; give %s", forms);
    }
    const bool is_alike = strcmp(described(type->kind), described(wanted->kind)) == 0;
    // An address may be passed as an integer, and a null pointer written as one.
    const bool is_address = type->kind != WW_PARAMETER_REAL && wanted->kind != WW_PARAMETER_REAL &&
                            (type->kind == WW_PARAMETER_POINTER || strcmp(*text, "0") == 0);
    return wanted->kind == WW_PARAMETER_OPAQUE ||
           ((is_alike || is_address) && type->bytes == wanted->bytes) ||
           ww_fail(error, "the parameter is %s of %d bytes", described(wanted->kind),
                   wanted->bytes);
}

static bool take_value(char *text, const ww_parameter *wanted, ww_argument *argument,
                       ww_error *error)
{
    value_type type;
    if (!take_type(&text, wanted, &type, error)) {
        return false;
    }
    argument->bytes = ww_min_int(ww_max_int(type.bytes, 1), sizeof argument->bits);
    argument->is_buffer = type.kind == WW_PARAMETER_POINTER;
    return strcmp(type.name, "file") == 0 ? take_file(text, argument, error)
           : argument->is_buffer          ? take_size(text, argument, error)
           : type.kind == WW_PARAMETER_REAL
               ? take_real(text, argument, error)
               : take_integer(text, type.kind == WW_PARAMETER_SIGNED, argument, error);
}

typedef struct layout {
    int parameter; // the one being filled
    int start;     // its offset, or WW_UNSET until its first value
    int end;       // of the last value
} layout;

static int count_values(const char *rest)
{
    int count = rest && *rest;
    for (; rest && *rest; rest++) {
        count += rest[0] == ',' && rest[1];
    }
    return count;
}

// Values fill a struct in turn. What is left of it may be padding, where no value is to spare.
static void place(layout *at, const ww_parameter *wanted, bool has_spare, ww_argument *argument)
{
    const bool is_first = at->start == WW_UNSET;
    argument->offset = is_first && wanted->offset != WW_UNSET
                           ? wanted->offset
                           : ww_round_up(at->end, argument->bytes);
    at->start = is_first ? argument->offset : at->start;
    at->end = argument->offset + argument->bytes;
    const int left = at->start + wanted->bytes - at->end;
    const bool is_padding = !has_spare && !is_first && left < (int)sizeof argument->bits;
    if (wanted->bytes == WW_UNSET || left <= 0 || is_padding) {
        at->parameter++;
        at->start = WW_UNSET;
    }
}

static bool take_all(char *rest, const ww_signature *signature, ww_arguments *arguments,
                     ww_error *error)
{
    static const ww_parameter any = {WW_PARAMETER_OPAQUE, WW_UNSET, WW_UNSET};
    layout at = {.start = WW_UNSET};
    while (rest) {
        char *text = trimmed(strsep(&rest, ","));
        if (!*text && !rest) {
            break;
        }
        if (arguments->count == WW_MAX_PARAMETERS) {
            return ww_fail(error, "there are more than %d arguments", WW_MAX_PARAMETERS);
        }
        if (signature && at.parameter == signature->count) {
            return ww_fail(error, "there are too many arguments: the kernel takes %d",
                           signature->count);
        }
        const ww_parameter *wanted = signature ? &signature->parameters[at.parameter] : &any;
        ww_argument *argument = &arguments->list[arguments->count++];
        char shown[80];
        snprintf(shown, sizeof shown, "%s", text);
        ww_error cause;
        if (!take_value(text, wanted, argument, &cause)) {
            return ww_fail(error, "argument %d, '%s': %s", arguments->count, shown, cause.message);
        }
        place(&at, wanted, signature && count_values(rest) >= signature->count - at.parameter,
              argument);
    }
    // The last struct may lack its padding.
    const int given = at.parameter + (at.start != WW_UNSET);
    return !signature || given == signature->count ||
           ww_fail(error, "the kernel takes %d arguments, and %d %s given", signature->count, given,
                   given == 1 ? "is" : "are");
}

bool ww_arguments_parse(const char *text, const ww_signature *signature, ww_arguments *arguments,
                        ww_error *error)
{
    memset(arguments, 0, sizeof *arguments);
    char *copy = strdup(text);
    const bool ok =
        copy ? take_all(copy, signature, arguments, error) : ww_fail(error, "out of memory");
    free(copy);
    return ok;
}

void ww_arguments_free(ww_arguments *arguments)
{
    for (int i = 0; i < arguments->count; i++) {
        if (arguments->list[i].mapping) {
            munmap(arguments->list[i].mapping, arguments->list[i].mapping_bytes);
        }
    }
    arguments->count = 0;
}
