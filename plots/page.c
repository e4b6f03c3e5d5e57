#include "plots/page.h"

#include <ctype.h>
#include <sqlite3.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "model/base/numbers.h"

bool ww_format_of(const char *path, ww_format *format, ww_error *error)
{
    static const char *const endings[] = {[WW_TEXT] = ".txt",
                                          [WW_PDF] = ".pdf",
                                          [WW_SVG] = ".svg",
                                          [WW_PNG] = ".png",
                                          [WW_LATEX] = ".tex"};
    const char *ending = path ? strrchr(path, '.') : endings[WW_TEXT];
    for (size_t i = 0; ending && i < WW_LENGTH(endings); i++) {
        if (strcasecmp(ending, endings[i]) == 0) {
            *format = (ww_format)i;
            return true;
        }
    }
    return ww_fail_at(error, path, 0, "end the figure's name in .pdf, .svg, .png, .tex or .txt");
}

double ww_most_height(const ww_page *page)
{
    return page->format == WW_TEXT ? 2500 : 7200;
}

bool ww_parse_page_size(const char *text, ww_page *page, ww_error *error)
{
    static const struct {
        const char *name;
        double points;
    } units[] = {{"in", 72}, {"cm", 72 / 2.54}, {"mm", 72 / 25.4}, {"pt", 1}};
    const bool is_text = page->format == WW_TEXT;
    page->height = 0;
    // The narrower of the ACM's and the IEEE's column, and of their text widths.
    if (strcmp(text, "column") == 0 || strcmp(text, "page") == 0) {
        page->width = text[0] == 'c' ? (is_text ? 80 : 240) : (is_text ? 120 : 504);
        return true;
    }
    char *end = NULL;
    page->width = strtod(text, &end);
    const bool has_height = *end == 'x';
    page->height = has_height ? strtod(end + 1, &end) : 0;
    double unit = is_text && !*end ? 1 : 0;
    for (size_t i = 0; !is_text && i < WW_LENGTH(units); i++) {
        unit = strcmp(end + strspn(end, " "), units[i].name) == 0 ? units[i].points : unit;
    }
    page->width = round(page->width * unit);
    page->height = round(page->height * unit);
    const double most = is_text ? 500 : 1440;
    if (page->width >= (is_text ? 50 : 144) && page->width <= most &&
        (!has_height || (page->height > 0 && page->height <= ww_most_height(page)))) {
        return true;
    }
    return ww_fail(error, "'%s' is not a size; give column, page, or %s", text,
                   is_text ? "50 to 500 columns and the rows, as in 100x30"
                           : "a width of 2 to 20 in and a height of up to 100, with their unit, as "
                             "in 12cm or 5x3in");
}

double ww_line_height(const ww_page *page)
{
    return page->format == WW_TEXT ? 1 : 1.3 * page->font_pt;
}

// DejaVu Sans, by classes of like width. TeX's usual fonts are narrower.
static double width_in_ems(unsigned char byte)
{
    if (byte >= 0x80) {
        return byte >= 0xe0 ? 1 : byte >= 0xc0 ? 0.75 : 0;
    }
    return strchr("iljI'.,:; J/|\\", byte)  ? 0.31
           : strchr("ftr()[]-!", byte)      ? 0.39
           : strchr("mMW%@", byte)          ? 0.98
           : strchr("w<>=+#&~^", byte)      ? 0.84
           : strchr("cszkvxy_*\"`?L", byte) ? 0.55
           : isupper(byte)                  ? 0.72
                                            : 0.635;
}

double ww_text_width(const ww_page *page, const char *text)
{
    double width = 0;
    for (const unsigned char *byte = (const unsigned char *)text; *byte; byte++) {
        width +=
            page->format == WW_TEXT ? (*byte & 0xc0U) != 0x80 : width_in_ems(*byte) * page->font_pt;
    }
    return width;
}

const char *ww_pooled(json_t *pool, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    char *text = sqlite3_vmprintf(format, values);
    va_end(values);
    json_t *string = json_string_nocheck(text);
    sqlite3_free(text);
    return json_array_append_new(pool, string) == 0 ? json_string_value(string) : "";
}

// gnuplot runs what is in backquotes and expands @NAME before it parses a line, so neither
// character may stand in one. Their octal forms are read after that.
const char *ww_gnuplot_string(json_t *pool, const char *bytes)
{
    sqlite3_str *string = sqlite3_str_new(NULL);
    for (const char *byte = bytes; *byte; byte++) {
        if (strchr("`@\\", *byte)) {
            sqlite3_str_appendf(string, "\\%o", *byte);
        } else if (strchr("\"\n\r", *byte)) {
            sqlite3_str_appendf(string, "\\%c", *byte == '\n' ? 'n' : *byte == '\r' ? 'r' : '"');
        } else {
            sqlite3_str_appendchar(string, 1, *byte);
        }
    }
    return ww_pooled(pool, "\"%z\"", sqlite3_str_finish(string));
}

// The LaTeX forms need no package and no bitmap font, in either of the usual font encodings.
static const struct {
    const char *character;
    const char *latex;
    const char *ascii;
} spellings[] = {{"µ", "$\\mu$", "u"},
                 {"×", "$\\times$", "x"},
                 {"±", "$\\pm$", "+/-"},
                 {"−", "$-$", "-"},
                 {"²", "$^2$", "^2"},
                 {"α", "$\\alpha$", "alpha"},
                 {"β", "$\\beta$", "beta"},
                 {"γ", "$\\gamma$", "gamma"},
                 {"δ", "$\\delta$", "delta"},
                 {"Δ", "$\\Delta$", "Delta"},
                 {"ε", "$\\epsilon$", "epsilon"},
                 {"η", "$\\eta$", "eta"},
                 {"θ", "$\\theta$", "theta"},
                 {"λ", "$\\lambda$", "lambda"},
                 {"μ", "$\\mu$", "u"},
                 {"π", "$\\pi$", "pi"},
                 {"ρ", "$\\rho$", "rho"},
                 {"σ", "$\\sigma$", "sigma"},
                 {"Σ", "$\\Sigma$", "Sigma"},
                 {"τ", "$\\tau$", "tau"},
                 {"φ", "$\\phi$", "phi"},
                 {"ω", "$\\omega$", "omega"},
                 {"≥", "$\\geq$", ">="},
                 {"≤", "$\\leq$", "<="},
                 {"≈", "$\\approx$", "~"},
                 {"→", "$\\rightarrow$", "->"},
                 {"–", "--", "-"},
                 {"*", "{*}", "*"},
                 {"_", "\\_", "_"},
                 {"#", "\\#", "#"},
                 {"%", "\\%", "%"},
                 {"&", "\\&", "&"},
                 {"$", "\\texttt{\\char36}", "$"},
                 {"<", "$<$", "<"},
                 {">", "$>$", ">"},
                 {"{", "$\\{$", "{"},
                 {"}", "$\\}$", "}"},
                 {"|", "$|$", "|"},
                 {"\\", "$\\backslash$", "\\"},
                 {"`", "{}`{}", "`"},
                 {"^", "\\texttt{\\char94}", "^"},
                 {"'", "{}'{}", "'"},
                 {"~", "\\texttt{\\char126}", "~"},
                 {"-", "-{}", "-"},
                 {"\"", "\\texttt{\\char34}", "\""},
                 {"[", "{[}", "["},
                 {"]", "{]}", "]"}};

// The bytes of the UTF-8 character that starts here, or 0 if none does.
static size_t character_bytes(const char *text)
{
    const unsigned char lead = (unsigned char)*text;
    const size_t bytes = lead < 0x80 ? 1 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
    json_t *checked = strnlen(text, bytes) == bytes ? json_stringn(text, bytes) : NULL;
    const size_t valid = checked ? bytes : 0;
    json_decref(checked);
    return valid;
}

// LaTeX's first font encoding builds Latin-1's letters from accents, but for eth and thorn.
static bool is_latex_letter(const char *character)
{
    return character[0] == '\xc3' && !strchr("\x90\x9e\xb0\xbe\xb7", character[1]);
}

const char *ww_shown_text(json_t *pool, const ww_page *page, const char *text)
{
    const bool is_ascii = page->format == WW_LATEX || page->format == WW_TEXT;
    sqlite3_str *shown = sqlite3_str_new(NULL);
    for (size_t bytes = 0; *text; text += bytes ? bytes : 1) {
        bytes = character_bytes(text);
        const bool is_kept = !is_ascii || (page->format == WW_LATEX && is_latex_letter(text));
        const char *spelling = iscntrl((unsigned char)*text)           ? " "
                               : bytes == 0 || (bytes > 1 && !is_kept) ? "?"
                                                                       : NULL;
        for (size_t i = 0; is_ascii && bytes > 0 && i < WW_LENGTH(spellings); i++) {
            if (strncmp(text, spellings[i].character, bytes) == 0) {
                spelling = page->format == WW_LATEX ? spellings[i].latex : spellings[i].ascii;
            }
        }
        // gnuplot's SVG leaves these as they are, and XML forbids them. A word joiner is not seen.
        if (page->format == WW_SVG && strncmp(text, "]>", 2) == 0) {
            spelling = "]\u2060";
        } else if (bytes == 3 && memcmp(text, "\xef\xbf", 2) == 0 &&
                   (unsigned char)text[2] >= 0xbe) {
            spelling = "?";
        }
        sqlite3_str_append(shown, spelling ? spelling : text,
                           (int)(spelling ? strlen(spelling) : bytes));
    }
    return ww_pooled(pool, "%z", sqlite3_str_finish(shown));
}

const char *ww_gnuplot_text(json_t *pool, const ww_page *page, const char *text)
{
    return ww_gnuplot_string(pool, ww_shown_text(pool, page, text));
}
