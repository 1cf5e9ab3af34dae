#!/usr/bin/env bash
# check.sh [FOLDER [TEMPLATE]]: fails unless each language in FOLDER (by default this one) has every
# string of TEMPLATE (by default the project's), once, with the right placeholders.
set -euo pipefail
export LC_ALL=C.UTF-8 LANGUAGE=en
here=$(dirname "$(realpath "$0")")
po=${1:-$here}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
template=${2:-$work/all.pot}
[[ ${2:-} ]] || "$here/template.sh" >"$template"
status=0

# complain LANGUAGE WHAT: fails if the catalogue on stdin has any string.
complain() {
  local strings
  strings=$(grep '^msgid "[^"]' || true)
  [[ -z $strings ]] || { printf '%s: %s:\n%s\n' "$1" "$2" "$strings" >&2 && status=1; }
}

check_language() {
  local parts=("$po"/*/"$1.po") all=$work/$1.po merged=$work/$1.merged.po
  [[ -f $po/window/$1.po ]] || { echo "$1: window/$1.po is missing" >&2 && status=1; }
  if (($(grep -h '^"Plural-Forms:' "${parts[@]}" | tr -d ' ' | sort -u | wc -l) != 1)); then
    echo "$1: its catalogues need the same Plural-Forms" >&2
    status=1
  fi
  msgcat --no-wrap "${parts[@]}" -o "$work/together.po" --force-po
  complain "$1" "fuzzy, or translated in two ways" < <(msgattrib --only-fuzzy --no-wrap "$work/together.po")

  msgcat --use-first --force-po "${parts[@]}" -o "$all"
  # The merge takes from the source which strings are formats.
  msgmerge --quiet --no-fuzzy-matching --no-wrap --force-po "$all" "$template" -o "$merged"
  complain "$1" "not translated" < <(msgattrib --untranslated --no-obsolete --no-wrap "$merged")
  complain "$1" "no longer as in the source" < <(msgattrib --only-fuzzy --no-obsolete --no-wrap "$merged")
  complain "$1" "no longer used" < <(sed -n 's/^#~ //p' "$merged")
  msgfmt --check-format --check-header -o /dev/null "$merged" 2>"$work/errors" ||
    { grep -v warning: "$work/errors" >&2 || true; status=1; }
  awk -v language="$1" -f "$here/placeholders.awk" "$merged" >&2 || status=1
}

for code in $(basename -s .po "$po"/*/*.po | sort -u); do
  check_language "$code"
done
exit "$status"
