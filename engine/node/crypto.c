#include "engine/node/crypto.h"

#include "engine/node/libcrypto.h"
#include "engine/node/operation.h"

enum { ROUNDS_PER_CHECK = 256 };
enum { HASH_MEMORY = 1024 }; /* about what libcrypto allocates for one */

/* What createHash and createHmac keep between calls. */
typedef struct {
    const SumKind *kind;
    Sum *sum;
} Hash;

typedef struct {
    Operation operation;
    GBytes *password, *salt;
    Sum *hmac; /* of pbkdf2, keyed with the password */
    uint64_t cost, block_size, parallelism, most_memory;
    guint8 *bytes;
    size_t size;
} Computation;

/* Throws if it gives NULL. On a virtual clock, loading the library is not the page's work. */
static const Libcrypto *open_library(VmCall *call, Host *host) {
    clock_pause(host_clock(host));
    const Libcrypto *crypto = libcrypto_open();
    clock_resume(host_clock(host));
    if (!crypto)
        vm_throw(call, "Error", "Hashing needs %s, from OpenSSL 3, which is not installed.",
                 LIBCRYPTO_NAME);
    return crypto;
}

/* The first argument names it. Throws if it gives NULL. */
static Digest *fetch_digest(VmCall *call, Host *host) {
    const Libcrypto *crypto = open_library(call, host);
    const char *name = vm_arg_string(call, 0, NULL);
    Digest *digest = crypto ? crypto->fetch_digest(NULL, name, NULL) : NULL;
    if (crypto && !digest)
        vm_throw(call, "Error", "This system's OpenSSL has no %s.", name);
    return digest;
}

/* The second argument is the key. */
static Sum *new_hmac(VmCall *call, Host *host) {
    Digest *digest = fetch_digest(call, host);
    if (!digest)
        return NULL;
    const Libcrypto *crypto = libcrypto_open();
    size_t size = 0;
    const void *key = vm_arg_bytes(call, 1, &size);
    Sum *hmac = crypto->hmac.create();
    crypto->begin_hmac(hmac, key, (int)size, digest, NULL);
    crypto->free_digest(digest);
    return hmac;
}

/* Ends the message with these bytes, begins the next, and returns the size of the sum. */
static unsigned sign(const Libcrypto *crypto, Sum *hmac, const void *bytes, size_t size,
                     guint8 sum[LONGEST_DIGEST]) {
    unsigned sum_size = 0;
    if (!crypto->hmac.update(hmac, bytes, size) || !crypto->hmac.end(hmac, sum, &sum_size) ||
        !crypto->begin_hmac(hmac, NULL, 0, NULL, NULL))
        g_error("cannot compute an HMAC: out of memory");
    return sum_size;
}

static GBytes *bytes_argument(VmCall *call, size_t index) {
    size_t size = 0;
    const void *bytes = vm_arg_bytes(call, index, &size);
    return g_bytes_new(bytes, size);
}

/* https://www.rfc-editor.org/rfc/rfc8018#section-5.2
   libcrypto's own loop could not be left when the run ends, and may have hours to go. */
static void derive_with_pbkdf2(Operation *operation) {
    Computation *key = (Computation *)operation;
    const Libcrypto *crypto = libcrypto_open();
    const Loop *loop = host_loop(operation->host);
    for (size_t block = 1, filled = 0, size = 0; filled < key->size; block++, filled += size) {
        guint8 link[LONGEST_DIGEST];
        guint32 number = GUINT32_TO_BE(block);
        crypto->hmac.update(key->hmac, g_bytes_get_data(key->salt, NULL),
                            g_bytes_get_size(key->salt));
        size = sign(crypto, key->hmac, &number, sizeof number, link);
        guint8 *part = key->bytes + filled;
        size_t wanted = MIN(size, key->size - filled);
        for (unsigned round = 1; round % ROUNDS_PER_CHECK || loop_still_wants_work(loop); round++) {
            for (size_t i = 0; i < wanted; i++)
                part[i] ^= link[i];
            if (round == key->cost)
                break;
            sign(crypto, key->hmac, link, size, link);
        }
    }
}

static bool call_scrypt(const Computation *key, guint8 *bytes) {
    return libcrypto_open()->scrypt(
        g_bytes_get_data(key->password, NULL), g_bytes_get_size(key->password),
        g_bytes_get_data(key->salt, NULL), g_bytes_get_size(key->salt), key->cost, key->block_size,
        key->parallelism, key->most_memory, bytes, key->size);
}

static void derive_with_scrypt(Operation *operation) {
    Computation *key = (Computation *)operation;
    if (key->size && !call_scrypt(key, key->bytes))
        g_error("cannot compute scrypt: out of memory");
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
    if (computation->hmac)
        libcrypto_open()->hmac.free(computation->hmac);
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
    static const OperationType type = {derive_with_pbkdf2, result, clear, .computes = true};
    Sum *hmac = new_hmac(call, host);
    if (!hmac)
        return;
    Computation *key = new_computation(&type, "pbkdf2", vm_arg_number(call, 4));
    key->hmac = hmac;
    key->salt = bytes_argument(call, 2);
    key->cost = (uint64_t)vm_arg_number(call, 3);
    operation_start(&key->operation, host, call, 5);
}

static void scrypt(VmCall *call, void *host) {
    static const OperationType type = {derive_with_scrypt, result, clear, .computes = true};
    if (!open_library(call, host))
        return;
    Computation *key = new_computation(&type, "scrypt", vm_arg_number(call, 2));
    key->password = bytes_argument(call, 0);
    key->salt = bytes_argument(call, 1);
    key->cost = (uint64_t)vm_arg_number(call, 3);
    key->block_size = (uint64_t)vm_arg_number(call, 4);
    key->parallelism = (uint64_t)vm_arg_number(call, 5);
    key->most_memory = (uint64_t)vm_arg_number(call, 6);
    if (call_scrypt(key, NULL)) {
        operation_start(&key->operation, host, call, 7);
        return;
    }
    clear(&key->operation);
    g_free(key);
    vm_return(call, VM_NULL_VALUE);
}

static void random_bytes(VmCall *call, void *host) {
    static const OperationType type = {fill_at_random, result, clear, .computes = true};
    Computation *random = new_computation(&type, "randomBytes", vm_arg_number(call, 0));
    operation_start(&random->operation, host, call, 1);
}

static Sum *new_plain_hash(VmCall *call, Host *host) {
    Digest *digest = fetch_digest(call, host);
    if (!digest)
        return NULL;
    const Libcrypto *crypto = libcrypto_open();
    Sum *hash = crypto->hash.create();
    crypto->begin_hash(hash, digest, NULL);
    crypto->free_digest(digest);
    return hash;
}

static void free_hash(void *pointer) {
    Hash *hash = pointer;
    hash->kind->free(hash->sum);
    g_free(hash);
}

static void begin_hash(VmCall *call, void *host) {
    bool has_key = !vm_arg_is_nullish(call, 1);
    Sum *sum = has_key ? new_hmac(call, host) : new_plain_hash(call, host);
    if (!sum)
        return;
    Hash *hash = g_new(Hash, 1);
    *hash = (Hash){has_key ? &libcrypto_open()->hmac : &libcrypto_open()->hash, sum};
    VmRef handle = vm_new_heavy_external(host_vm(host), hash, free_hash, HASH_MEMORY);
    vm_return(call, vm_value(handle));
    vm_release(host_vm(host), handle);
}

static void update_hash(VmCall *call, G_GNUC_UNUSED void *host) {
    const Hash *hash = vm_arg_external(call, 0);
    size_t size = 0;
    const void *bytes = vm_arg_bytes(call, 1, &size);
    hash->kind->update(hash->sum, bytes, size);
}

static void end_hash(VmCall *call, G_GNUC_UNUSED void *host) {
    const Hash *hash = vm_arg_external(call, 0);
    guint8 bytes[LONGEST_DIGEST];
    unsigned size = 0;
    hash->kind->end(hash->sum, bytes, &size);
    vm_return(call, vm_bytes(bytes, size));
}

void node_define_crypto_natives(Host *host) {
    static const VmFunction natives[] = {
        {"nodePbkdf2", pbkdf2},
        {"nodeScrypt", scrypt},
        {"nodeRandomBytes", random_bytes},
        {"nodeBeginHash", begin_hash},
        {"nodeUpdateHash", update_hash},
        {"nodeEndHash", end_hash},
    };
    vm_define(host_vm(host), natives, G_N_ELEMENTS(natives), host);
}
