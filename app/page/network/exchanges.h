/* The requests of a run, with their answers and delays, for other runs of the same program to use.
   A request goes on when its run has gone, since the next may want its answer. Any thread may call.
 */
#pragma once

#include "app/page/network/request.h"

typedef struct Exchanges Exchanges;
typedef struct Exchange Exchange;
/* Which of them one run has had. */
typedef struct ExchangeCursor ExchangeCursor;

/* Answers are kept up to `room` bytes in all. */
Exchanges *exchanges_new(size_t room);
/* Gives up those under way. Every cursor goes first. */
void exchanges_free(Exchanges *exchanges);

ExchangeCursor *exchange_cursor_new(Exchanges *exchanges);
void exchange_cursor_free(ExchangeCursor *cursor);

/* The first that this run has not had and that asked the same. A request with an effect may carry
   the time or a random number, so failing that it gets the first with its method and host.
   If there is none it is sent, which empties `request`; but unless it `may_send`, this gives NULL.
 */
Exchange *exchange_take(ExchangeCursor *cursor, NetRequest *request, GBytes *question,
                        bool may_send);
/* The reply and how long it took, or NULL if it has not come within `at_most`. */
GBytes *exchange_wait(Exchange *exchange, Nanos at_most, Nanos *took);
/* Once for each take. */
void exchange_release(Exchange *exchange);
