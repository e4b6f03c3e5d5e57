// The same bytes as a ptxas log, a cubin, PTX and source, and their first line as a kernel's name.
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "data/code/build/kernel_names.h"
#include "data/code/build/ptx.h"
#include "data/code/signature.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void check_registers(const ww_build_list *list)
{
    for (size_t i = 0; i < list->count; i++) {
        if (list->builds[i].regs < 1 || list->builds[i].regs > 255 ||
            list->builds[i].stack_bytes < 0) {
            abort();
        }
    }
}

static void read_declaration(char *declaration)
{
    ww_signature signature;
    if (ww_signature_of(declaration, NULL, &signature)) {
        free(ww_arguments_pattern(&signature));
    }
    free(declaration);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = strndup((const char *)data, size);
    char *name = text ? strndup(text, strcspn(text, "\n")) : NULL;
    ww_error error;
    ww_build_list list = {0};
    if (ww_parse_cubin(data, size, &list, &error)) {
        check_registers(&list);
    }
    ww_build_list_free(&list);
    if (name && ww_parse_ptxas_log(text, &list, &error)) {
        check_registers(&list);
        ww_find_kernel(&list, name, &error);
    }
    ww_build_list_free(&list);
    if (name && ww_ptx_entries(text, &list, &error)) {
        const size_t length = strlen(text);
        read_declaration(ww_ptx_declaration(text, list.builds[0].entry));
        ww_ptx_target(text);
        ww_ptx_lift_limits(text, list.builds[0].entry);
        if (strlen(text) != length) {
            abort();
        }
    }
    ww_build_list_free(&list);
    if (name) {
        read_declaration(ww_find_declaration(text, name));
        read_declaration(strdup(name));
    }
    free(name);
    free(text);
    return 0;
}
