/* Finds the best of a format's encoders that this ffmpeg can use. Each is tried on one small frame,
   since a build may list an encoder whose library is missing, or is only a stub. */
#pragma once

#include "app/export/ffmpeg.h"
#include "app/export/format.h"

typedef struct EncoderSearch EncoderSearch;

EncoderSearch *encoder_search_new(const Format *format);
/* Gives it up if it is not done. Accepts NULL. */
void encoder_search_free(EncoderSearch *search);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(EncoderSearch, encoder_search_free)

/* Works for this long at most. Once it is done or has failed, it goes on giving that answer. */
Progress encoder_search_advance(EncoderSearch *search, Nanos budget, GError **error);
/* Once it is done. */
const Encoder *encoder_search_result(const EncoderSearch *search);
/* What the user should know if that is not the usual one, for the caller to free; else NULL. */
char *encoder_search_remark(const EncoderSearch *search);
