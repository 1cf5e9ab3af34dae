/* Turns a page's TypeScript and JSX into JavaScript, with the esbuild program. The page sends the
   text, and esbuild is given no file's name, so nothing is read that the page could not read.

   The question is JSON: {"extension", "text", "toCommonJs", "compilerOptions"}. The answer is
   {"code"}, which ends in a source map, or {"mistake", "line"}. */
#pragma once

#include "app/page/errand.h"

enum { ESBUILDS_AT_ONCE = 4 };

/* The error says what to install. */
bool esbuild_is_installed(GError **error);

ErrandFunction esbuild_translate;
/* The answer that the same question had, from any page, or NULL. */
ErrandFunction esbuild_recall;
