/* The part of OpenSSL 3 that node:crypto uses. It is opened at first use, since loading it would
   slow the start of every page. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { LONGEST_DIGEST = 64 };

typedef struct Digest Digest; /* EVP_MD */
typedef struct Sum Sum;       /* EVP_MD_CTX or HMAC_CTX */

/* What a plain hash and an HMAC do alike. Here and below, an int that is returned is 0 if the call
   fails. */
typedef struct {
    Sum *(*create)(void);
    int (*update)(Sum *sum, const void *bytes, size_t size);
    int (*end)(Sum *sum, uint8_t *bytes, unsigned *size);
    void (*free)(Sum *sum);
} SumKind;

typedef struct {
    Digest *(*fetch_digest)(void *library, const char *name, const char *properties);
    void (*free_digest)(Digest *digest);
    SumKind hash, hmac;
    int (*begin_hash)(Sum *hash, const Digest *digest, void *engine);
    /* With no key and no digest it begins another message. */
    int (*begin_hmac)(Sum *hmac, const void *key, int size, const Digest *digest, void *engine);
    /* With no key it only checks the costs. */
    int (*scrypt)(const void *password, size_t password_size, const void *salt, size_t salt_size,
                  uint64_t cost, uint64_t block_size, uint64_t parallelism, uint64_t most_memory,
                  uint8_t *key, size_t key_size);
} Libcrypto;

#define LIBCRYPTO_NAME "libcrypto.so.3"

/* NULL if it is not installed. */
const Libcrypto *libcrypto_open(void);
