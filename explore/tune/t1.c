#include "explore/tune/t1.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "data/io/expression.h"
#include "data/io/files.h"
#include "explore/tune/python_list.h"

static const char *text_at(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static bool read_parameter(const json_t *parameter, ww_problem *problem, ww_error *error)
{
    const char *name = text_at(parameter, "Name");
    char key[128];
    snprintf(key, sizeof key, WW_MACRO_PREFIX "%s", name);
    json_t *usual = json_object_get(parameter, "Default");
    json_object_set_new(json_object_get(problem->file, "defaults"), key,
                        ww_macro_text(json_is_array(usual) ? json_array_get(usual, 0) : usual));
    if (json_object_get(problem->axes, key)) {
        return true;
    }
    json_t *given = json_object_get(parameter, "Values");
    json_t *values = json_is_array(given) ? json_incref(given) : json_array();
    bool ok =
        (values == given || ww_parse_python_list(text_at(parameter, "Values"), values, error)) &&
        (json_array_size(values) > 0 || ww_fail(error, "it has no values"));
    for (size_t i = 0; ok && i < json_array_size(values); i++) {
        json_t *text = ww_macro_text(json_array_get(values, i));
        ok = text ? ww_problem_add_value(problem, name, json_string_value(text), error)
                  : ww_fail(error, "a value is neither a number nor text");
        json_decref(text);
    }
    json_decref(values);
    if (!ok) {
        ww_error_locate(error, name, 0);
    }
    return ok;
}

static bool read_space(const json_t *space, ww_problem *problem, ww_error *error)
{
    const json_t *parameters = json_object_get(space, "TuningParameters");
    const json_t *conditions = json_object_get(space, "Conditions");
    bool ok = true;
    for (size_t i = 0; ok && i < json_array_size(parameters); i++) {
        ok = read_parameter(json_array_get(parameters, i), problem, error);
    }
    for (size_t i = 0; ok && i < json_array_size(conditions); i++) {
        ok = ww_problem_where(problem, text_at(json_array_get(conditions, i), "Expression"), error);
    }
    return ok;
}

// In brackets; 1 where it is not given.
static void write_size(FILE *stream, const json_t *size)
{
    json_t *text = ww_macro_text(size);
    fprintf(stream, "(%s)", text ? json_string_value(text) : "1");
    json_decref(text);
}

static const char *const axis_keys[] = {"X", "Y", "Z"};

static void write_block(FILE *stream, const json_t *kernel, size_t axis)
{
    write_size(stream, json_object_get(json_object_get(kernel, "LocalSize"), axis_keys[axis]));
}

// Kernel Tuner divides ProblemSize by GridDiv or the block. KTT's GlobalSize is of threads where
// its type is OpenCL's.
static void write_grid(FILE *stream, const json_t *kernel, size_t axis)
{
    static const char *const divisor_keys[] = {"GridDivX", "GridDivY", "GridDivZ"};
    const json_t *global = json_object_get(json_object_get(kernel, "GlobalSize"), axis_keys[axis]);
    const json_t *sizes = json_object_get(kernel, "ProblemSize");
    const json_t *divisors = sizes ? json_object_get(kernel, divisor_keys[axis]) : NULL;
    const char *type = text_at(kernel, "GlobalSizeType");
    // A problem of three sizes, such as a product of matrices, may have a grid of two.
    const bool is_flat =
        !divisors && json_is_string(global) && !strcmp(json_string_value(global), "1");
    const bool has_size = json_is_array(sizes) && !is_flat;
    write_size(stream, has_size ? json_array_get(sizes, axis) : global);
    for (size_t i = 0; has_size && i < json_array_size(divisors); i++) {
        fputc('/', stream);
        write_size(stream, json_array_get(divisors, i));
    }
    if (has_size ? json_array_size(divisors) == 0 : strcmp(type, "OpenCL") == 0) {
        fputc('/', stream);
        write_block(stream, kernel, axis);
    }
}

static bool read_launch(const json_t *kernel, const char *part, ww_problem *problem,
                        ww_error *error)
{
    char *text = NULL;
    size_t bytes = 0;
    FILE *stream = open_memstream(&text, &bytes);
    if (!stream) {
        return ww_fail(error, "out of memory");
    }
    fprintf(stream, "%s=", part);
    if (strcmp(part, "dynamic_smem") == 0) {
        write_size(stream, json_object_get(kernel, "SharedMemory"));
    }
    for (size_t axis = 0; strcmp(part, "dynamic_smem") != 0 && axis < 3; axis++) {
        fputs(axis ? "," : "", stream);
        (strcmp(part, "grid") == 0 ? write_grid : write_block)(stream, kernel, axis);
    }
    fclose(stream);
    const bool ok =
        json_object_get(problem->settings, part) || ww_problem_set(problem, text, error);
    free(text);
    return ok;
}

// One buffer serves every variant, so a parameter stands for its largest value.
static bool resolve_largest(const char *name, int compared_slot, ww_meaning *meaning, void *context,
                            ww_error *error)
{
    (void)compared_slot;
    const ww_problem *problem = context;
    char key[256];
    snprintf(key, sizeof key, WW_MACRO_PREFIX "%s", name);
    const json_t *values = json_object_get(problem->axes, key);
    const json_t *size = json_object_get(problem->file, name);
    meaning->constant = json_number_value(size);
    for (size_t i = 0; i < json_array_size(values); i++) {
        meaning->constant =
            ww_max(meaning->constant, strtod(json_string_value(json_array_get(values, i)), NULL));
    }
    return values || json_is_number(size) || ww_fail(error, "'%s' is no parameter", name);
}

static bool count_of(const json_t *size, ww_problem *problem, double *count, ww_error *error)
{
    *count = json_number_value(size);
    ww_expression expression;
    if (json_is_string(size)) {
        if (!ww_expression_parse(json_string_value(size),
                                 &(ww_vocabulary){resolve_largest, problem, "a parameter", true},
                                 &expression, error)) {
            return false;
        }
        *count = ww_expression_value(&expression, ww_slot_in_array, NULL);
        ww_expression_free(&expression);
    }
    return *count >= 1 || ww_fail(error, "it has no Size");
}

static bool write_argument(FILE *stream, const char *path, const json_t *argument,
                           ww_problem *problem, ww_error *error)
{
    static const struct {
        const char *name;
        const char *ours;
        int bytes;
    } types[] = {{"bool", "u8", 1},    {"int8", "i8", 1},    {"uint8", "u8", 1},
                 {"int16", "i16", 2},  {"uint16", "u16", 2}, {"int32", "i32", 4},
                 {"uint32", "u32", 4}, {"int64", "i64", 8},  {"uint64", "u64", 8},
                 {"half", "f16", 2},   {"float", "f32", 4},  {"double", "f64", 8}};
    const char *type = text_at(argument, "Type");
    size_t which = 0;
    while (which < WW_LENGTH(types) &&
           strncmp(type, types[which].name, strlen(types[which].name)) != 0) {
        which++;
    }
    const bool is_known = which < WW_LENGTH(types);
    const long lanes = is_known ? strtol(type + strlen(types[which].name), NULL, 10) : 0;
    const json_t *value = json_object_get(argument, "FillValue");
    if (strcmp(text_at(argument, "MemoryType"), "Scalar") == 0) {
        if (!is_known || lanes > 0 || !json_is_number(value)) {
            return ww_fail(error, "it is not one number with a FillValue");
        }
        fprintf(stream, "%s:%.17g", types[which].ours, json_number_value(value));
        return true;
    }
    char data[PATH_MAX];
    if (strcmp(text_at(argument, "FillType"), "BinaryRaw") == 0 &&
        ww_find_beside(path, text_at(argument, "DataSource"), data, sizeof data) &&
        !strchr(data, ',')) {
        fprintf(stream, "file:%s", data);
        return true;
    }
    const double bytes = is_known ? types[which].bytes * ww_max((double)lanes, 1)
                                  : json_number_value(json_object_get(argument, "TypeSize"));
    double count = 0;
    const bool ok = count_of(json_object_get(argument, "Size"), problem, &count, error) &&
                    (bytes > 0 || ww_fail(error, "its type has no TypeSize"));
    fprintf(stream, "buf:%.0f", floor(count) * bytes);
    return ok;
}

static bool read_arguments(const char *path, const json_t *arguments, ww_problem *problem,
                           ww_error *error)
{
    char *text = NULL;
    size_t bytes = 0;
    FILE *stream = open_memstream(&text, &bytes);
    if (!stream) {
        return ww_fail(error, "out of memory");
    }
    bool ok = true;
    for (size_t i = 0, written = 0; ok && i < json_array_size(arguments); i++) {
        const json_t *argument = json_array_get(arguments, i);
        const char *memory = text_at(argument, "MemoryType");
        if (strcmp(memory, "Local") == 0 || strcmp(memory, "Symbol") == 0) {
            continue; // no parameter of a CUDA kernel
        }
        fputs(written++ ? "," : "", stream);
        if (!(ok = write_argument(stream, path, argument, problem, error))) {
            const ww_error cause = *error;
            ww_error_set(error, "argument %zu, '%.100s': %.2000s; mend it, or give --args", i + 1,
                         text_at(argument, "Name"), cause.message);
        }
    }
    fclose(stream);
    json_object_set_new(problem->file, "args", json_string_nocheck(text));
    free(text);
    return ok;
}

// As Kernel Tuner looks for it: beside the file, in the folder above, or from here.
static bool find_source(const char *path, const json_t *kernel, ww_problem *problem,
                        ww_error *error)
{
    const char *name = text_at(kernel, "KernelFile");
    if (strcmp(text_at(kernel, "Language"), "CUDA") != 0) {
        return ww_fail(error, "its Language is '%.100s'; give the kernel as CUDA with --source",
                       text_at(kernel, "Language"));
    }
    char above[PATH_MAX];
    char found[PATH_MAX];
    snprintf(above, sizeof above, "../%s", name);
    const bool is_near = *name && (ww_find_beside(path, name, found, sizeof found) ||
                                   ww_find_beside(path, above, found, sizeof found));
    json_object_set_new(problem->file, "source", json_string_nocheck(is_near ? found : name));
    return is_near || ww_is_regular_file(name) ||
           ww_fail(error, "its KernelFile '%.500s' is not beside it; name it with --source", name);
}

static bool read_kernel(const char *path, const json_t *kernel, ww_problem *problem,
                        ww_error *error)
{
    const json_t *sizes = json_object_get(kernel, "ProblemSize");
    for (size_t axis = 0; axis < json_array_size(sizes); axis++) {
        char name[48];
        snprintf(name, sizeof name, "ProblemSize[%zu]", axis);
        json_object_set(problem->file, name, json_array_get(sizes, axis));
    }
    if (*text_at(kernel, "KernelName")) {
        json_object_set(problem->file, "entry", json_object_get(kernel, "KernelName"));
    }
    const json_t *options = json_object_get(kernel, "CompilerOptions");
    for (size_t i = 0; i < json_array_size(options); i++) {
        if (json_string_length(json_array_get(options, i)) > 0) {
            json_array_append(json_object_get(problem->file, "flags"), json_array_get(options, i));
        }
    }
    const json_t *arguments = json_object_get(kernel, "Arguments");
    const bool has_arguments = problem->call.arguments || problem->call.arguments_text;
    return (problem->source.path_count > 0 || find_source(path, kernel, problem, error)) &&
           (!json_object_get(kernel, "LocalSize") ||
            (read_launch(kernel, "block", problem, error) &&
             read_launch(kernel, "grid", problem, error))) &&
           (!json_object_get(kernel, "SharedMemory") ||
            read_launch(kernel, "dynamic_smem", problem, error)) &&
           (has_arguments || !arguments || read_arguments(path, arguments, problem, error));
}

bool ww_read_t1(const char *path, ww_problem *problem, size_t *budget, ww_error *error)
{
    json_t *document = ww_read_json(path, error);
    if (!document) {
        return false;
    }
    json_decref(problem->file);
    problem->file = json_pack("{s{}s[]}", "defaults", "flags");
    const json_t *space = json_object_get(document, "ConfigurationSpace");
    const json_t *kernel = json_object_get(document, "KernelSpecification");
    const bool ok =
        ((space && kernel) || ww_fail(error, "it is no T1 problem, which has a "
                                             "ConfigurationSpace and a KernelSpecification")) &&
        read_space(space, problem, error) && read_kernel(path, kernel, problem, error);
    const json_t *limits = json_object_get(document, "Budget");
    for (size_t i = 0; i < json_array_size(limits); i++) {
        const json_t *limit = json_array_get(limits, i);
        if (strcmp(text_at(limit, "Type"), "ConfigurationCount") == 0) {
            *budget =
                (size_t)ww_clamp(json_number_value(json_object_get(limit, "BudgetValue")), 1, 1e9);
        }
    }
    if (!ok) {
        ww_error_locate(error, path, 0);
    }
    json_decref(document);
    return ok;
}
