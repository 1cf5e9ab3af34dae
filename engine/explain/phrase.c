#include "engine/explain/phrase.h"

#include <string.h>

enum { QUOTED_CHARACTERS = 60 };

void say(Phrase *phrase, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(phrase->text, format, arguments);
    va_end(arguments);
}

static void say_users_text(Phrase *phrase, const char *text) {
    g_autofree char *start = g_strndup(text, (QUOTED_CHARACTERS + 1) * 4);
    g_autofree char *valid = g_utf8_make_valid(start, -1);
    const char *next = valid;
    for (int count = 0; *next && count < QUOTED_CHARACTERS; count++) {
        gunichar c = g_utf8_get_char(next);
        g_string_append_unichar(phrase->text, g_unichar_iscntrl(c) ? ' ' : c);
        next = g_utf8_next_char(next);
    }
    say(phrase, "%s", *next ? "…" : "");
}

void say_quoted(Phrase *phrase, const char *text) {
    say(phrase, "“");
    say_users_text(phrase, text);
    say(phrase, "”");
}

void say_line(Phrase *phrase, Site site) {
    const TraceSource *source = trace_source(phrase->steps->trace, site.file);
    say(phrase, "line %u", site.line);
    if (source && site.file != 1) {
        say(phrase, " of ");
        say_users_text(phrase, source->name);
    }
}

void say_count(Phrase *phrase, int64_t count, const char *noun) {
    say(phrase, "%s", count_words(count, noun).text);
}

void say_time(Phrase *phrase, Nanos time) {
    say(phrase, "%s", duration_words(time).text);
}

void say_name(Phrase *phrase, const char *name) {
    size_t start = phrase->text->len;
    say_users_text(phrase, name);
    if (phrase->name_size == 0) {
        phrase->name_start = start;
        phrase->name_size = phrase->text->len - start;
    }
}

static bool is_named_after_function(const MomentJob *job) {
    return *job->name && !job_kinds[job->kind].is_named_by_host;
}

void say_job_and_kind(Phrase *phrase, const MomentJob *job) {
    say(phrase, "the ");
    if (strcmp(job->name, TOP_LEVEL_NAME) == 0) {
        say(phrase, "script");
        return;
    }
    if (*job->name && (job->kind == JOB_INPUT || job->kind == JOB_EVENT || job->kind == JOB_IO)) {
        say_users_text(phrase, job->name);
        say(phrase, " ");
    }
    say(phrase, "%s", job_kinds[job->kind].noun);
    if (is_named_after_function(job)) {
        say(phrase, " ");
        say_name(phrase, job->name);
    } else if (job->site.line && job->kind != JOB_SCRIPT) {
        say(phrase, " from ");
        say_line(phrase, job->site);
    }
}

void say_job(Phrase *phrase, const MomentJob *job) {
    if (is_named_after_function(job) && strcmp(job->name, TOP_LEVEL_NAME) != 0)
        say_name(phrase, job->name);
    else
        say_job_and_kind(phrase, job);
}

void say_call(Phrase *phrase, const Call *call) {
    if (strcmp(call->name, TOP_LEVEL_NAME) == 0) {
        const TraceSource *source = trace_source(phrase->steps->trace, call->site.file);
        say(phrase, "the script");
        if (source && source->file != 1) {
            say(phrase, " ");
            say_users_text(phrase, source->name);
        }
    } else if (*call->name) {
        say_name(phrase, call->name);
    } else {
        say(phrase, "the function at ");
        say_line(phrase, call->site);
    }
}
