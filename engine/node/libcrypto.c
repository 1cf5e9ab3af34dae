#include "engine/node/libcrypto.h"

#include <dlfcn.h>
#include <glib.h>

/* A page may not read the system's settings, and the pool may still be hashing when it exits. */
enum { INIT_NO_LOAD_CONFIG = 0x80, INIT_NO_ATEXIT = 0x80000 };

static void *load(G_GNUC_UNUSED void *unused) {
    static Libcrypto crypto;
    void *library = dlopen(LIBCRYPTO_NAME, RTLD_LAZY);
    int (*init)(uint64_t options, const void *settings) =
        library ? dlsym(library, "OPENSSL_init_crypto") : NULL;
    if (!init || !init(INIT_NO_LOAD_CONFIG | INIT_NO_ATEXIT, NULL))
        return NULL;
    crypto = (Libcrypto){
        .fetch_digest = dlsym(library, "EVP_MD_fetch"),
        .free_digest = dlsym(library, "EVP_MD_free"),
        .hash = {dlsym(library, "EVP_MD_CTX_new"), dlsym(library, "EVP_DigestUpdate"),
                 dlsym(library, "EVP_DigestFinal_ex"), dlsym(library, "EVP_MD_CTX_free")},
        .hmac = {dlsym(library, "HMAC_CTX_new"), dlsym(library, "HMAC_Update"),
                 dlsym(library, "HMAC_Final"), dlsym(library, "HMAC_CTX_free")},
        .begin_hash = dlsym(library, "EVP_DigestInit_ex"),
        .begin_hmac = dlsym(library, "HMAC_Init_ex"),
        .scrypt = dlsym(library, "EVP_PBE_scrypt")};
    return crypto.begin_hmac && crypto.scrypt ? &crypto : NULL;
}

const Libcrypto *libcrypto_open(void) {
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, load, NULL);
}
