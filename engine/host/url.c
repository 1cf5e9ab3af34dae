#include "engine/host/url.h"

static const GUriFlags FLAGS = G_URI_FLAGS_PARSE_RELAXED | G_URI_FLAGS_HAS_PASSWORD |
                               G_URI_FLAGS_ENCODED | G_URI_FLAGS_SCHEME_NORMALIZE;

static void parse_url(VmCall *call, void *context) {
    (void)context;
    g_autoptr(GUri) base = NULL;
    if (!vm_arg_is_nullish(call, 1))
        base = g_uri_parse(vm_arg_string(call, 1, NULL), FLAGS, NULL);
    g_autoptr(GUri) uri = g_uri_parse_relative(base, vm_arg_string(call, 0, NULL), FLAGS, NULL);
    if (!uri)
        return;
    VmValue parts[] = {
        vm_string(g_uri_get_scheme(uri)),   vm_string(g_uri_get_user(uri)),
        vm_string(g_uri_get_password(uri)), vm_string(g_uri_get_host(uri)),
        vm_number(g_uri_get_port(uri)),     vm_string(g_uri_get_path(uri)),
        vm_string(g_uri_get_query(uri)),    vm_string(g_uri_get_fragment(uri)),
    };
    vm_return(call, vm_list(parts, G_N_ELEMENTS(parts)));
}

void url_define_natives(Vm *vm) {
    static const VmFunction natives[] = {{"parseUrl", parse_url}};
    vm_define(vm, natives, G_N_ELEMENTS(natives), NULL);
}
