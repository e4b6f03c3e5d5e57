#include <argp.h>
#include <stdlib.h>
#include <string.h>

#include "explore/cli/command.h"
#include "explore/report/text.h"
#include "plots/plot.h"
#include "plots/sheet.h"

enum {
    DB = 0x100,
    SWEEP,
    BY,
    KERNEL,
    LAUNCH,
    GPU,
    FIX,
    REDUCE,
    SIZE,
    FONT_SIZE,
    DPI,
    TITLE,
    BARE,
    LOG,
    LINEAR,
    KEEP,
    JSON,
    CSV,
    TUNE,
    COMMON,
    LABEL,
    ORDER,
    X_RANGE,
    Y_RANGE,
    Z_RANGE,
    VALUES,
    NO_INTERVALS
};

typedef struct arguments {
    ww_plot_request request;
    const char *db;
    const char *size;
    bool prints_json;
    json_t *pool;
} arguments;

static const struct argp_option options[] = {
    {"db", DB, "FILE", 0, "The database; it is only read", 1},
    {"csv", CSV, "FILE", 0, "For bars and scatter: a table of your own, with a line of names", 1},
    {"output", 'o', "FILE", 0,
     "A .pdf, .svg, .png, .tex or .txt file; without it, the figure is printed as text", 1},
    {NULL, 0, NULL, 0, "What is shown:", 2},
    {NULL, 'x', "KNOB", 0, "Along the x axis, or a bar or box for each of its values", 2},
    {NULL, 'y', "COLUMN", 0,
     "A heat map's second knob; for the other kinds, the figure that is drawn", 2},
    {NULL, 'z', "COLUMN", 0, "A heat map's colour (time_us)", 2},
    {"by", BY, "KNOB[,KNOB]", 0,
     "A line, bar or mark for each value or pair; 'kernel' is a knob here", 2},
    {"sweep", SWEEP, "N", 0, "The sweep (the last that has rows for this kind)", 2},
    {"kernel", KERNEL, "TEXT", 0, "Only launches with this in the kernel's name", 2},
    {"launch", LAUNCH, "ID", 0, "Only launches with this ID", 2},
    {"gpu", GPU, "NAME", 0, "Only this GPU", 2},
    {"fix", FIX, "KNOB=VALUES", 0, "Only points with one of these values, which may be 'baseline'",
     2},
    {"reduce", REDUCE, "HOW", 0,
     "Over what else varies, take the best (the default), worst or median point, or the geomean",
     2},
    {"tune", TUNE, "KNOBS", 0, "Each launch first takes its own best values of these", 2},
    {"common", COMMON, NULL, 0, "Only the launches that have a time at every point", 2},
    {NULL, 0, NULL, 0, "How it looks:", 3},
    {"label", LABEL, "OLD=NEW", 0,
     "Another name for a knob, a value, a kernel, or the axis x, y or z", 3},
    {"order", ORDER, "KNOB=VALUES", 0, "These values first, in this order", 3},
    {"x-range", X_RANGE, "LOW:HIGH", 0, "In the unit shown; either end may be left out", 3},
    {"y-range", Y_RANGE, "LOW:HIGH", 0, "The same for y, which is the values also where bars lie",
     3},
    {"z-range", Z_RANGE, "LOW:HIGH", 0, "The same for a heat map's colour", 3},
    {"values", VALUES, NULL, 0, "Write each bar's value", 3},
    {"no-intervals", NO_INTERVALS, NULL, 0, "Leave out the 80% intervals", 3},
    {"size", SIZE, "SIZE", 0,
     "column (3.33 in, the default), page (7 in), or such as 12cm or 5x3in; for text, such as "
     "100x30",
     3},
    {"font-size", FONT_SIZE, "POINTS", 0, "The size of all text (7)", 3},
    {"dpi", DPI, "N", 0, "A PNG's dots an inch (300)", 3},
    {"title", TITLE, "TEXT", 0, "In place of the kernel and the GPU", 3},
    {"bare", BARE, NULL, 0, "No title and no note; both are printed, for a caption", 3},
    {"log", LOG, NULL, 0, "A logarithmic scale for the values", 3},
    {"linear", LINEAR, NULL, 0, "A linear one; without either, their range decides", 3},
    {"keep", KEEP, NULL, 0,
     "Also write NAME.gp, which rebuilds the figure with gnuplot alone, and its rows as "
     "NAME-data.csv",
     3},
    {"json", JSON, NULL, 0, "Print the files, the title, the note and the rows as JSON", 3},
    {0}};

static double parse_number(const char *text, double low, double high,
                           const struct argp_state *state)
{
    char *end = NULL;
    const double number = strtod(text, &end);
    if (*end || !(number >= low && number <= high)) {
        argp_error(state, "'%s' is not a number from %g to %g", text, low, high);
    }
    return number;
}

static void add_text(ww_texts *texts, const char *text, const struct argp_state *state)
{
    if (texts->count == WW_MOST_REPEATS) {
        argp_error(state, "give an option at most %d times", WW_MOST_REPEATS);
        return;
    }
    texts->of[texts->count++] = text;
}

static ww_reduction parse_reduction(const char *text, const struct argp_state *state)
{
    for (int i = WW_REDUCE_BEST; i < WW_REDUCTION_COUNT; i++) {
        if (strcasecmp(text, ww_reduction_names[i]) == 0) {
            return (ww_reduction)i;
        }
    }
    argp_error(state, "--reduce takes best, worst, median or geomean, not '%s'", text);
    return WW_REDUCE_UNSTATED;
}

static void check_arguments(arguments *asked, const struct argp_state *state)
{
    ww_plot_request *request = &asked->request;
    ww_error error;
    if (!request->kind || !asked->db == !request->sheet) {
        argp_error(state,
                   "name a kind of figure and one database or table, as in: heatmap --db FILE");
    } else if (request->keeps_script && !request->output) {
        argp_error(state, "--keep needs a file's name; give -o FILE");
    } else if (!ww_check_plot_request(request, &error) ||
               !ww_format_of(request->output, &request->page.format, &error) ||
               !ww_parse_page_size(asked->size, &request->page, &error)) {
        argp_error(state, "%s", error.message);
    }
}

// NOLINTNEXTLINE(readability-non-const-parameter): argp fixes the type.
static error_t parse_option(int key, char *text, struct argp_state *state)
{
    arguments *asked = state->input;
    ww_plot_request *request = &asked->request;
    const struct {
        int key;
        const char **text;
    } texts[] = {{DB, &asked->db},
                 {'o', &request->output},
                 {'x', &request->x},
                 {'y', &request->y},
                 {'z', &request->z},
                 {BY, &request->by},
                 {KERNEL, &request->kernel},
                 {LAUNCH, &request->launch},
                 {SIZE, &asked->size},
                 {TITLE, &request->title},
                 {CSV, &request->sheet},
                 {TUNE, &request->tuned},
                 {X_RANGE, &request->ranges[WW_X]},
                 {Y_RANGE, &request->ranges[WW_Y]},
                 {Z_RANGE, &request->ranges[WW_Z]}};
    for (size_t i = 0; i < WW_LENGTH(texts); i++) {
        if (key == texts[i].key) {
            *texts[i].text = text;
            return 0;
        }
    }
    switch (key) {
    case SWEEP:
        request->sweep = (int64_t)parse_number(text, 1, 1e9, state);
        return 0;
    case GPU:
    case FIX:
        add_text(&request->fixes, ww_pooled(asked->pool, key == GPU ? "gpu=%s" : "%s", text),
                 state);
        return 0;
    case LABEL:
    case ORDER:
        add_text(key == LABEL ? &request->labels : &request->orders, text, state);
        return 0;
    case COMMON:
        request->keeps_common = true;
        return 0;
    case VALUES:
    case NO_INTERVALS:
        *(key == VALUES ? &request->shows_values : &request->hides_intervals) = true;
        return 0;
    case REDUCE:
        request->reduction = parse_reduction(text, state);
        return 0;
    case FONT_SIZE:
        request->page.font_pt = parse_number(text, 4, 24, state);
        return 0;
    case DPI:
        request->page.dots_per_inch = (int)parse_number(text, 50, 1200, state);
        return 0;
    case LOG:
    case LINEAR:
        request->spacing = key == LOG ? WW_SPACING_LOG : WW_SPACING_LINEAR;
        return 0;
    case BARE:
    case KEEP:
    case JSON:
        *(key == BARE   ? &request->is_bare
          : key == KEEP ? &request->keeps_script
                        : &asked->prints_json) = true;
        return 0;
    case ARGP_KEY_ARG:
        if (request->kind) {
            argp_error(state, "give one kind of figure; the database goes after --db");
        }
        request->kind = text;
        return 0;
    case ARGP_KEY_END:
        check_arguments(asked, state);
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp command_argp = {
    .options = options,
    .parser = parse_option,
    .args_doc = "KIND --db FILE [-o FIGURE]",
    .doc =
        "Draw a figure from a database, with gnuplot. What varies and is on no axis is fixed or "
        "reduced, and the figure says how. -x, -y and -z may be expressions of knobs and figures.\v"
        "Kinds:\n"
        "  heatmap      time over two knobs, with the best point and the cliffs\n"
        "  line         time along a knob, with its 80% interval\n"
        "  occupancy    occupancy steps along a knob, with the current point\n"
        "  stalls       where the cycles go, stacked\n"
        "  speedup      bars by kernel and policy, with the geometric mean\n"
        "  range        box plots of each kernel's performance over the sweep\n"
        "  pareto       the points that no other beats in both of two figures\n"
        "  roofline     launches under a GPU's ceilings\n"
        "  sensitivity  the change in time for each varied knob alone\n"
        "  validation   predicted against measured time\n"
        "  queue-bars   makespan by queue policy\n"
        "  queue-lines  makespan against queues\n"
        "  bars         from --csv: a bar for each row, and each column that -y lists\n"
        "  scatter      from --csv: two columns that should agree\n"
        "A timeline needs no database: see 'warpwise queues --timeline'.\n\n"
        "Example:\n"
        "  warpwise plot heatmap --db study.db -x regs -y block -o heatmap.pdf\n"
        "  warpwise plot line --db study.db -x regs --by block --fix block=128,256"};

static const char *shorten(json_t *pool, const char *kernel, size_t characters)
{
    return ww_pooled(pool, "%s", ww_kernel_text(kernel, characters).text);
}

// Names are stored as they came, and JSON must be UTF-8.
static json_t *valid_copy(json_t *value)
{
    json_t *copy =
        json_is_string(value) ? ww_json_text(json_string_value(value)) : json_copy(value);
    for (size_t i = 0; i < json_array_size(value); i++) {
        json_array_set_new(copy, i, valid_copy(json_array_get(value, i)));
    }
    const char *key = NULL;
    json_t *member = NULL;
    json_object_foreach(value, key, member)
    {
        json_object_set_new(copy, key, valid_copy(member));
    }
    return copy;
}

static void print_figure(json_t *figure, const arguments *asked)
{
    const json_t *warnings = json_object_get(figure, "warnings");
    for (size_t i = 0; i < json_array_size(warnings); i++) {
        ww_print_warning(json_string_value(json_array_get(warnings, i)), NULL);
    }
    if (asked->prints_json) {
        ww_print_json(valid_copy(figure));
        return;
    }
    fputs(ww_text_at(figure, "text"), stdout);
    const json_t *files = json_object_get(figure, "files");
    for (size_t i = 0; i < json_array_size(files); i++) {
        printf("Wrote %s\n", json_string_value(json_array_get(files, i)));
    }
    if (asked->request.output || asked->request.is_bare) {
        const char *title = ww_text_at(figure, "title");
        const char *note = ww_text_at(figure, "note");
        printf("%s%s%s%s", title, *title && *note ? "; " : "", note, *title || *note ? "\n" : "");
    }
}

static ww_exit run(int argc, char **argv)
{
    arguments asked = {.request = {.page = WW_USUAL_PAGE, .shorten = shorten},
                       .size = "column",
                       .pool = json_array()};
    argp_parse(&command_argp, argc, argv, 0, NULL, &asked);
    ww_error error;
    ww_store *store =
        asked.request.sheet
            ? ww_open_sheet(asked.request.sheet, &error)
            : ww_store_open(asked.db, &(ww_store_options){.warn = ww_print_warning}, &error);
    json_t *figure = store ? ww_plot(store, &asked.request, &error) : NULL;
    ww_store_close(store);
    const bool ok = figure != NULL;
    if (ok) {
        print_figure(figure, &asked);
    }
    json_decref(figure);
    json_decref(asked.pool);
    return ok ? WW_EXIT_OK : ww_report_failure(&error);
}

const ww_command ww_command_plot = {
    "plot", "Draw a figure from a database, as PDF, SVG, PNG, LaTeX or text", 60, run};
