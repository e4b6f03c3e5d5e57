// A cubin is an ELF file with a section .text.NAME for each function. `cuobjdump -elf` names the
// attributes of its .nv.info sections.
#include <elf.h>
#include <stdlib.h>
#include <string.h>

#include "data/code/build/build.h"
#include "data/code/listing.h"
#include "model/base/numbers.h"

enum {
    FORMAT_SIZED = 4, // a length and that many bytes; the other formats hold a 16-bit value
    ATTRIBUTE_MAX_THREADS = 0x05,
    ATTRIBUTE_REQUIRED_THREADS = 0x10,
    ATTRIBUTE_STACK = 0x12,
    ATTRIBUTE_PARAMETER = 0x17,
    ATTRIBUTE_REGS = 0x2f,
    ATTRIBUTE_CLUSTER = 0x3d,
    ATTRIBUTE_WIDE_PARAMETER = 0x45,
    ATTRIBUTE_BARRIERS = 0x4c,
    ATTRIBUTE_ANNOTATIONS = 0x55,
    ANNOTATION_SPILL = 1,
    SYMBOL_IS_KERNEL = 0x10,
    ABI_WITH_WIDE_FLAGS = 8,
    RESERVED_SMEM_BYTES = 1024, // counted in the section from sm_90 on
    MOST_FIGURE = 1 << 24,
};

typedef struct elf_file {
    const char *data;
    size_t size;
    Elf64_Ehdr header;
} elf_file;

typedef struct span {
    const char *data;
    size_t size;
} span;

static Elf64_Shdr section_at(const elf_file *file, size_t index)
{
    Elf64_Shdr section = {0};
    if (index < file->header.e_shnum) {
        memcpy(&section, file->data + file->header.e_shoff + index * sizeof section,
               sizeof section);
    }
    return section;
}

// Empty where it would lie outside the file.
static span contents_of(const elf_file *file, Elf64_Shdr section)
{
    const bool fits =
        section.sh_offset <= file->size && section.sh_size <= file->size - section.sh_offset;
    return fits ? (span){file->data + section.sh_offset, section.sh_size} : (span){file->data, 0};
}

// What follows the prefix in the section's name, or NULL.
static const char *name_after(const elf_file *file, Elf64_Shdr section, const char *prefix)
{
    const span names = contents_of(file, section_at(file, file->header.e_shstrndx));
    if (section.sh_name >= names.size ||
        !memchr(names.data + section.sh_name, 0, names.size - section.sh_name)) {
        return NULL;
    }
    const char *name = names.data + section.sh_name;
    return strncmp(name, prefix, strlen(prefix)) == 0 ? name + strlen(prefix) : NULL;
}

static Elf64_Shdr section_named(const elf_file *file, const char *prefix, const char *rest)
{
    for (size_t index = 0; index < file->header.e_shnum; index++) {
        const char *found = name_after(file, section_at(file, index), prefix);
        if (found && strcmp(found, rest) == 0) {
            return section_at(file, index);
        }
    }
    return (Elf64_Shdr){0};
}

static uint32_t word_at(span bytes, size_t index)
{
    uint32_t word = 0;
    if (index < bytes.size / sizeof word) {
        memcpy(&word, bytes.data + index * sizeof word, sizeof word);
    }
    return word;
}

static int figure_of(uint64_t value)
{
    return value > MOST_FIGURE ? 0 : (int)value; // a recursive kernel's stack is "unbounded"
}

// Pairs of a kind and an offset. Other kinds have other lengths, so reading stops at one.
static bool add_spill_offsets(span notes, ww_build *build)
{
    const size_t most = notes.size / (2 * sizeof(uint32_t));
    uint32_t *offsets =
        reallocarray(build->spill_offsets, build->spill_count + most + 1, sizeof *offsets);
    if (!offsets) {
        return false;
    }
    build->spill_offsets = offsets;
    for (size_t i = 0; i < most && word_at(notes, 2 * i) == ANNOTATION_SPILL; i++) {
        offsets[build->spill_count++] = word_at(notes, 2 * i + 1);
    }
    return true;
}

static int product_of(span extents)
{
    const double product =
        (double)word_at(extents, 0) * (double)word_at(extents, 1) * (double)word_at(extents, 2);
    return product > MOST_FIGURE ? 0 : (int)product;
}

// An index, the ordinal and the offset in 16 bits each, and a word that holds the size.
static void add_parameter(span value, bool is_wide, ww_signature *layout)
{
    const int ordinal = (int)(word_at(value, 1) & 0xffff);
    if (ordinal < WW_MAX_PARAMETERS) {
        const uint32_t bytes = is_wide ? word_at(value, 2) & 0xffff : word_at(value, 2) >> 18;
        layout->parameters[ordinal] =
            (ww_parameter){WW_PARAMETER_OPAQUE, (int)bytes, (int)(word_at(value, 1) >> 16)};
        layout->count = ww_max_int(layout->count, ordinal + 1);
    }
}

static void read_launch_attribute(uint32_t attribute, span value, ww_build *build)
{
    if (attribute == ATTRIBUTE_MAX_THREADS || attribute == ATTRIBUTE_REQUIRED_THREADS) {
        build->most_block_threads = product_of(value);
        build->requires_block = attribute == ATTRIBUTE_REQUIRED_THREADS;
    } else if (attribute == ATTRIBUTE_CLUSTER) {
        build->cluster_blocks = product_of(value);
    } else if (attribute == ATTRIBUTE_PARAMETER || attribute == ATTRIBUTE_WIDE_PARAMETER) {
        add_parameter(value, attribute == ATTRIBUTE_WIDE_PARAMETER, build->layout);
    }
}

// A bank of zeros is one that the host fills, so it is left out.
static bool copy_bank(span bank, ww_bytes *copy)
{
    if (bank.size == 0 || (!*bank.data && memcmp(bank.data, bank.data + 1, bank.size - 1) == 0)) {
        return true;
    }
    *copy = (ww_bytes){calloc(bank.size + 1, 1), bank.size};
    return copy->data && memcpy(copy->data, bank.data, bank.size);
}

static bool read_attributes(span info, ww_build *build)
{
    while (info.size >= sizeof(uint32_t)) {
        const uint32_t head = word_at(info, 0);
        const uint32_t attribute = head >> 8 & 0xff;
        const span value = {info.data + sizeof head,
                            (head & 0xff) == FORMAT_SIZED ? head >> 16 : 0};
        if (value.size > info.size - sizeof head) {
            break;
        }
        const bool is_own = word_at(value, 0) == (uint32_t)build->symbol;
        if (attribute == ATTRIBUTE_REGS && is_own) {
            build->regs = figure_of(word_at(value, 1));
        } else if (attribute == ATTRIBUTE_STACK && is_own) {
            build->stack_bytes = figure_of(word_at(value, 1));
        } else if (attribute == ATTRIBUTE_BARRIERS) {
            build->barriers = (int)(head >> 16 & 0x1f);
        } else if (attribute == ATTRIBUTE_ANNOTATIONS && !add_spill_offsets(value, build)) {
            return false;
        }
        read_launch_attribute(attribute, value, build);
        info = (span){value.data + value.size, info.size - sizeof head - value.size};
    }
    return true;
}

static bool is_kernel(const elf_file *file, size_t index)
{
    const span symbols = contents_of(file, section_named(file, ".symtab", ""));
    Elf64_Sym symbol = {0};
    if (index < symbols.size / sizeof symbol) {
        memcpy(&symbol, symbols.data + index * sizeof symbol, sizeof symbol);
    }
    return symbol.st_other & SYMBOL_IS_KERNEL;
}

static bool read_kernel(const elf_file *file, Elf64_Shdr text, ww_build *build, ww_error *error)
{
    const bool has_wide_flags = file->header.e_ident[EI_ABIVERSION] >= ABI_WITH_WIDE_FLAGS;
    build->architecture = (int)(file->header.e_flags >> (has_wide_flags ? 8 : 0) & 0xff);
    build->barriers = (int)(text.sh_flags >> 20 & 0x1f); // where older compilers keep it
    const int smem_bytes = figure_of(section_named(file, ".nv.shared.", build->entry).sh_size);
    build->smem_bytes =
        ww_max_int(smem_bytes - (build->architecture >= 90 ? RESERVED_SMEM_BYTES : 0), 0);
    const span code = contents_of(file, text);
    build->code = (ww_bytes){calloc(code.size + 1, 1), code.size};
    build->layout = calloc(1, sizeof *build->layout);
    if (!build->code.data || !build->layout ||
        !copy_bank(contents_of(file, section_named(file, ".nv.constant2.", build->entry)),
                   &build->jump_tables) ||
        !copy_bank(contents_of(file, section_named(file, ".nv.constant3", "")),
                   &build->constants) ||
        !read_attributes(contents_of(file, section_named(file, ".nv.info", "")), build) ||
        !read_attributes(contents_of(file, section_named(file, ".nv.info.", build->entry)),
                         build)) {
        return ww_fail(error, "out of memory");
    }
    memcpy(build->code.data, code.data, code.size);
    if (build->architecture < 70) {
        return ww_fail(error,
                       "it is for sm_%d, and code is read from sm_70 on; give the log of "
                       "`ptxas -v` instead",
                       build->architecture);
    }
    if (build->regs < 1 || build->regs > 255 || !code.size || code.size % WW_INSTRUCTION_BYTES) {
        return ww_fail(error, "the code or registers of %.200s are missing; is it damaged?",
                       build->entry);
    }
    return true;
}

bool ww_parse_cubin(const void *data, size_t size, ww_build_list *list, ww_error *error)
{
    elf_file file = {.data = data, .size = size};
    if (size >= sizeof file.header) {
        memcpy(&file.header, data, sizeof file.header);
    }
    if (file.header.e_machine != EM_CUDA || file.header.e_ident[EI_CLASS] != ELFCLASS64) {
        return ww_fail(error, "it is not a cubin, or is cut short");
    }
    if (file.header.e_shoff > size ||
        file.header.e_shnum > (size - file.header.e_shoff) / sizeof(Elf64_Shdr)) {
        return ww_fail(error, "its sections lie past its end; is it cut short?");
    }
    const size_t count_before = list->count;
    for (size_t index = 0; index < file.header.e_shnum; index++) {
        const Elf64_Shdr section = section_at(&file, index);
        const char *entry = name_after(&file, section, ".text.");
        const uint32_t symbol = section.sh_info & 0xffffff;
        if (!entry || !is_kernel(&file, symbol)) {
            continue;
        }
        ww_build *build = ww_build_list_add(list, entry, strlen(entry));
        if (!build) {
            return ww_fail(error, "out of memory");
        }
        build->symbol = (int)symbol;
        if (!read_kernel(&file, section, build, error)) {
            return false;
        }
    }
    return list->count > count_before || ww_fail(error, "the cubin holds no kernel");
}
