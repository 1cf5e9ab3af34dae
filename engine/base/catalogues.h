/* The table that po/catalogues.cmake builds. Only language.c reads it. */
#pragma once

#include <stdint.h>

typedef struct {
    const char *code;
    const uint32_t *mo;                  /* as msgfmt wrote it; NULL for English */
    unsigned (*plural_form)(uint64_t n); /* the catalogue's Plural-Forms, compiled */
} Catalogue;

extern const Catalogue catalogues[];
extern const int catalogue_count;
