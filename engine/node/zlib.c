#include "engine/node/zlib.h"

#include "engine/node/operation.h"

#define ZLIB_CONST
#include <zlib.h>

/* About what zlib allocates with its default options. */
#define DEFLATE_MEMORY (256 * 1024)
#define INFLATE_MEMORY (40 * 1024)
#define GZIP_FIRST_BYTE 0x1f

/* Counted, since a pass on the pool may outlive its stream. The script runs one pass at a time. */
typedef struct {
    z_stream z;
    bool compresses;
    bool may_be_gzip; /* until its first byte says that it is not */
    bool has_had_input;
    void *input;
} Codec;

/* One call of zlib, which ends when the input is used up or `room` is filled. */
typedef struct {
    Operation operation;
    Codec *codec;
    int flush, status;
    unsigned room;
    Bytef *output;
    VmValue outcome[4];
} Pass;

static void clear_codec(void *data) {
    Codec *codec = data;
    (codec->compresses ? deflateEnd : inflateEnd)(&codec->z);
    g_free(codec->input);
}

static void release_codec(void *codec) {
    g_atomic_rc_box_release_full(codec, clear_codec);
}

static void new_codec(VmCall *call, void *host) {
    Codec *codec = g_atomic_rc_box_new0(Codec);
    int window_bits = (int)vm_arg_number(call, 1);
    codec->compresses = vm_arg_bool(call, 0);
    codec->may_be_gzip = !codec->compresses && window_bits > MAX_WBITS;
    int status = codec->compresses
                     ? deflateInit2(&codec->z, (int)vm_arg_number(call, 2), Z_DEFLATED, window_bits,
                                    (int)vm_arg_number(call, 3), (int)vm_arg_number(call, 4))
                     : inflateInit2(&codec->z, window_bits);
    if (status != Z_OK) {
        vm_throw(call, "Error", "zlib cannot start: %s", zError(status));
        release_codec(codec);
        return;
    }
    VmRef handle = vm_new_heavy_external(host_vm(host), codec, release_codec,
                                         codec->compresses ? DEFLATE_MEMORY : INFLATE_MEMORY);
    vm_return(call, vm_value(handle));
    vm_release(host_vm(host), handle);
}

/* The input is copied once, however many passes it takes. */
static void feed(VmCall *call, G_GNUC_UNUSED void *host) {
    Codec *codec = vm_arg_external(call, 0);
    size_t size = 0;
    const Bytef *bytes = vm_arg_bytes(call, 1, &size);
    if (size > 0 && !codec->has_had_input) {
        codec->has_had_input = true;
        codec->may_be_gzip &= bytes[0] == GZIP_FIRST_BYTE;
    }
    g_free(codec->input);
    codec->input = g_memdup2(bytes, size);
    codec->z.next_in = codec->input;
    codec->z.avail_in = (uInt)MIN(size, UINT_MAX);
}

/* A gzip file may be several files in a row, and may be padded with zeros. */
static int inflate_members(Codec *codec, int flush) {
    z_stream *z = &codec->z;
    int status = inflate(z, flush);
    while (status == Z_STREAM_END && codec->may_be_gzip && z->avail_in > 0 && z->next_in[0] != 0) {
        inflateReset(z);
        status = inflate(z, flush);
    }
    return status;
}

static void perform(Operation *operation) {
    Pass *pass = (Pass *)operation;
    Codec *codec = pass->codec;
    codec->z.next_out = pass->output;
    codec->z.avail_out = pass->room;
    pass->status =
        codec->compresses ? deflate(&codec->z, pass->flush) : inflate_members(codec, pass->flush);
    if (codec->z.avail_in == 0)
        g_clear_pointer(&codec->input, g_free);
}

/* NULL if the pass went well. */
static const char *complaint(const Pass *pass) {
    const z_stream *z = &pass->codec->z;
    if (pass->status == Z_STREAM_END)
        return NULL;
    if (pass->status == Z_OK || pass->status == Z_BUF_ERROR)
        return pass->flush == Z_FINISH && z->avail_out > 0 ? "unexpected end of file" : NULL;
    if (pass->status == Z_NEED_DICT)
        return "Missing dictionary";
    return z->msg ? z->msg : zError(pass->status);
}

static VmValue result(Operation *operation) {
    Pass *pass = (Pass *)operation;
    const z_stream *z = &pass->codec->z;
    pass->outcome[0] = vm_bytes(pass->output, pass->room - z->avail_out);
    pass->outcome[1] = vm_number(z->avail_in);
    pass->outcome[2] = vm_string(complaint(pass));
    pass->outcome[3] = vm_number(pass->status);
    return vm_list(pass->outcome, G_N_ELEMENTS(pass->outcome));
}

static void clear(Operation *operation) {
    Pass *pass = (Pass *)operation;
    release_codec(pass->codec);
    g_free(pass->output);
}

static void run_pass(VmCall *call, void *host) {
    static const OperationType type = {perform, result, clear, .computes = true};
    Pass *pass = g_new0(Pass, 1);
    pass->codec = g_atomic_rc_box_acquire(vm_arg_external(call, 0));
    pass->operation = (Operation){&type, .name = pass->codec->compresses ? "deflate" : "inflate"};
    pass->flush = (int)vm_arg_number(call, 1);
    pass->room = (unsigned)vm_arg_number(call, 2);
    pass->output = g_malloc(pass->room);
    operation_start(&pass->operation, host, call, 3);
}

void node_define_zlib_natives(Host *host) {
    static const VmFunction natives[] = {
        {"nodeZlibNew", new_codec}, {"nodeZlibFeed", feed}, {"nodeZlibRun", run_pass}};
    vm_define(host_vm(host), natives, G_N_ELEMENTS(natives), host);
}
