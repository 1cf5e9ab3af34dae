#include "app/cli/suggest.h"

#include <stdbool.h>
#include <string.h>

enum { LONGEST_WORD = 64 };

static bool same_letter(char a, char b) {
    return g_ascii_tolower(a) == g_ascii_tolower(b);
}

/* Insertions, deletions, replacements and swaps of neighbours. */
static size_t edit_distance(const char *a, const char *b) {
    size_t rows = strnlen(a, LONGEST_WORD), columns = strnlen(b, LONGEST_WORD);
    size_t cost[LONGEST_WORD + 1][LONGEST_WORD + 1];
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            size_t least = MIN(cost[i - 1][j], cost[i][j - 1]) + 1;
            least = MIN(least, cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1]))
                least = MIN(least, cost[i - 2][j - 2] + 1);
            cost[i][j] = least;
        }
    }
    return cost[rows][columns];
}

void suggestion_offer(Suggestion *suggestion, const char *candidate) {
    size_t length = strlen(suggestion->word + strspn(suggestion->word, "-"));
    size_t distance = edit_distance(suggestion->word, candidate);
    bool is_near = distance <= MIN(length / 3 + 1, 3) && distance < length;
    bool is_its_start = length >= 3 && g_str_has_prefix(candidate, suggestion->word);
    if ((is_near || is_its_start) && (!suggestion->best || distance < suggestion->distance)) {
        g_free(suggestion->best);
        suggestion->best = g_strdup(candidate);
        suggestion->distance = distance;
    }
}

char *suggestion_finish(Suggestion *suggestion, const char *otherwise) {
    g_autofree char *best = g_steal_pointer(&suggestion->best);
    return best ? g_strdup_printf("Did you mean '%s'?", best) : g_strdup(otherwise);
}
