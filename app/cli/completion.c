/* Completion for bash. It needs nothing from the bash-completion package but to be loaded. */
#include "app/cli/generated_files.h"
#include "app/cli/option_table.h"
#include "app/scene/panel_set.h"
#include "engine/base/language.h"

static const char script[] =
    "_loopscope() {\n"
    "  local word=$2 before=$3 command=%s named= words= each\n"
    "  [[ $before == = ]] && before=${COMP_WORDS[COMP_CWORD-2]}\n"
    "  for each in \"${COMP_WORDS[@]:1:COMP_CWORD-1}\"; do\n"
    "    [[ ! $named && ' %s' == *\" $each \"* ]] && command=$each named=yes\n"
    "  done\n"
    "  COMPREPLY=()\n"
    "  case $before in\n"
    "%s"
    "  *)\n"
    "    if [[ $word == -* ]]; then\n"
    "      case $command in\n"
    "%s"
    "      esac\n"
    "    elif [[ $command != list ]]; then\n"
    "      [[ $named ]] || words='%s'\n"
    /* Not through compgen -W, which would run a $(…) in the name of a stranger's variant. */
    "      while read -r each _; do\n"
    "        [[ $each == \"$word\"* && $each != [\\'/]* ]] && COMPREPLY+=(\"$each\")\n"
    "      done < <(\"${1/#\\~/$HOME}\" list 2>/dev/null)\n"
    "      while IFS= read -r each; do\n"
    "        [[ -d $each || ${each,,} =~ \\.([cm]?[jt]s|[jt]sx|html?|json)$ ]] && "
    "COMPREPLY+=(\"$each\")\n"
    "      done < <(compgen -f -- \"$word\")\n"
    "    fi\n"
    "    ;;\n"
    "  esac\n"
    "  mapfile -t -O \"${#COMPREPLY[@]}\" COMPREPLY < <(compgen -W \"$words\" -- \"$word\")\n"
    "}\n"
    "complete -o filenames -F _loopscope loopscope\n";

static void add_value_case(GString *cases, const OptionRow *row) {
    g_string_append_printf(cases, "  %s%s%s) ", row->name, row->short_name ? "|" : "",
                           row->short_name ? row->short_name : "");
    if (row->kind == VALUE_CHOICE) {
        g_autofree char *choices = g_strdelimit(g_strdup(row->value), "|", ' ');
        g_string_append_printf(cases, "words='%s' ", choices);
    } else if (row->kind == VALUE_PANELS) {
        g_string_append(cases, "words=all ");
        for (PanelKind panel = PANEL_PAGE; panel < PANEL_COUNT; panel++)
            g_string_append_printf(cases, "words+=' %s' ", panel_name(panel));
    } else if (row->kind == VALUE_LANGUAGE) {
        for (int i = 0; i < language_count(); i++)
            g_string_append_printf(cases, "words+=' %s' ", language_code_at(i));
    } else if (row->kind == VALUE_FOLDER) {
        g_string_append(cases, "mapfile -t COMPREPLY < <(compgen -d -- \"$word\") ");
    } else if (row->kind == VALUE_OUTPUT_FILE || row->kind == VALUE_INPUT_FILE) {
        g_string_append(cases, "mapfile -t COMPREPLY < <(compgen -f -- \"$word\") ");
    }
    g_string_append(cases, ";;\n");
}

static void add_option_case(GString *cases, const Command *command) {
    g_string_append_printf(cases, "      %s) words='", command->name);
    for (const OptionRow *row = option_table; row->name; row++)
        if (option_applies(row, command))
            g_string_append_printf(cases, "%s ", row->name);
    g_string_append(cases, "' ;;\n");
}

char *completion_text(void) {
    g_autoptr(GString) names = g_string_new(NULL);
    g_autoptr(GString) options = g_string_new(NULL);
    g_autoptr(GString) values = g_string_new(NULL);
    for (const Command *command = commands; command->name; command++) {
        g_string_append_printf(names, "%s ", command->name);
        add_option_case(options, command);
    }
    for (const OptionRow *row = option_table; row->name; row++)
        if (row->kind != VALUE_NONE && row->kind != VALUE_HOSTS)
            add_value_case(values, row);
    return g_strdup_printf(script, commands[0].name, names->str, values->str, options->str,
                           names->str);
}
