#include "engine/node/crypto.h"

#include "engine/node/operation.h"

enum { LONGEST_DIGEST = 64, ROUNDS_PER_CHECK = 256 };

typedef struct {
    Operation operation;
    GChecksumType digest;
    GBytes *password, *salt;
    unsigned iterations;
    guint8 *bytes;
    size_t size;
} Computation;

static GChecksumType digest_argument(VmCall *call, size_t index) {
    static const char *const names[] = {[G_CHECKSUM_MD5] = "md5",
                                        [G_CHECKSUM_SHA1] = "sha1",
                                        [G_CHECKSUM_SHA256] = "sha256",
                                        [G_CHECKSUM_SHA384] = "sha384",
                                        [G_CHECKSUM_SHA512] = "sha512"};
    GChecksumType type = G_N_ELEMENTS(names) - 1;
    while (type && !g_str_equal(names[type], vm_arg_string(call, index, NULL)))
        type--;
    return type;
}

static GBytes *bytes_argument(VmCall *call, size_t index) {
    size_t size = 0;
    const void *bytes = vm_arg_bytes(call, index, &size);
    return g_bytes_new(bytes, size);
}

/* Returns the size of the digest. */
static size_t sign(const GHmac *keyed, const guint8 *message, size_t size, guint8 *digest) {
    g_autoptr(GHmac) hmac = g_hmac_copy(keyed);
    gsize digest_size = LONGEST_DIGEST;
    g_hmac_update(hmac, message, (gssize)size);
    g_hmac_get_digest(hmac, digest, &digest_size);
    return digest_size;
}

/* https://www.rfc-editor.org/rfc/rfc8018#section-5.2 */
static void derive_key(Operation *operation) {
    Computation *key = (Computation *)operation;
    const Loop *loop = host_loop(operation->host);
    gsize size = 0;
    const guint8 *data = g_bytes_get_data(key->password, &size);
    g_autoptr(GHmac) keyed = g_hmac_new(key->digest, size ? data : (const guint8 *)"", size);
    g_autoptr(GHmac) salted = g_hmac_copy(keyed);
    data = g_bytes_get_data(key->salt, &size);
    g_hmac_update(salted, data, (gssize)size);

    for (size_t block = 1, filled = 0; filled < key->size; block++, filled += size) {
        guint8 link[LONGEST_DIGEST];
        guint32 number = GUINT32_TO_BE(block);
        size = sign(salted, (const guint8 *)&number, sizeof number, link);
        for (unsigned round = 1; round % ROUNDS_PER_CHECK || loop_still_wants_work(loop); round++) {
            for (size_t i = 0; i < MIN(size, key->size - filled); i++)
                key->bytes[filled + i] ^= link[i];
            if (round == key->iterations)
                break;
            sign(keyed, link, size, link);
        }
    }
}

static void fill_at_random(Operation *operation) {
    Computation *random = (Computation *)operation;
    int error = uv_random(NULL, NULL, random->bytes, random->size, 0, NULL);
    if (error)
        g_error("cannot get random bytes: %s", uv_strerror(error));
}

static VmValue result(Operation *operation) {
    Computation *computation = (Computation *)operation;
    return vm_bytes(computation->bytes, computation->size);
}

static void clear(Operation *operation) {
    Computation *computation = (Computation *)operation;
    g_bytes_unref(computation->password);
    g_bytes_unref(computation->salt);
    g_free(computation->bytes);
}

static Computation *new_computation(const OperationType *type, const char *name, double size) {
    Computation *computation = g_new0(Computation, 1);
    computation->operation = (Operation){type, .name = name};
    computation->size = (size_t)size;
    computation->bytes = g_malloc0(computation->size + 1);
    return computation;
}

static void pbkdf2(VmCall *call, void *host) {
    static const OperationType type = {derive_key, result, clear, .computes = true};
    Computation *key = new_computation(&type, "pbkdf2", vm_arg_number(call, 4));
    key->digest = digest_argument(call, 0);
    key->password = bytes_argument(call, 1);
    key->salt = bytes_argument(call, 2);
    key->iterations = (unsigned)vm_arg_number(call, 3);
    operation_start(&key->operation, host, call, 5);
}

static void random_bytes(VmCall *call, void *host) {
    static const OperationType type = {fill_at_random, result, clear, .computes = true};
    Computation *random = new_computation(&type, "randomBytes", vm_arg_number(call, 0));
    operation_start(&random->operation, host, call, 1);
}

static void hash(VmCall *call, G_GNUC_UNUSED void *host) {
    g_autoptr(GChecksum) checksum = g_checksum_new(digest_argument(call, 0));
    gsize size = 0;
    const guint8 *bytes = vm_arg_bytes(call, 1, &size);
    g_checksum_update(checksum, bytes, (gssize)size);
    guint8 digest[LONGEST_DIGEST];
    size = sizeof digest;
    g_checksum_get_digest(checksum, digest, &size);
    vm_return(call, vm_bytes(digest, size));
}

void node_define_crypto_natives(Host *host) {
    static const VmFunction natives[] = {
        {"nodePbkdf2", pbkdf2}, {"nodeRandomBytes", random_bytes}, {"nodeHash", hash}};
    vm_define(host_vm(host), natives, G_N_ELEMENTS(natives), host);
}
