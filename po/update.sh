#!/usr/bin/env bash
# update.sh AREA [FILE...]: brings po/AREA/*.po up to date with the marked strings. It drops those
# that are gone, and adds those of the files, or of all files, that no catalogue has yet.
set -euo pipefail
po=$(dirname "$(realpath "$0")")
[[ ${1:-} && -d $po/$1 ]] || {
  echo "name an area: $(cd "$po" && echo */)" >&2
  exit 2
}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
"$po/template.sh" >"$work/all.pot"
"$po/template.sh" "${@:2}" >"$work/named.pot"

for catalogue in "$po/$1"/*.po; do
  msgcat --use-first --force-po "$po"/*/"$(basename "$catalogue")" -o "$work/known.po"
  msgcomm --force-po "$work/named.pot" "$work/known.po" -o "$work/old.po"
  msgcomm --force-po --unique "$work/named.pot" "$work/old.po" -o "$work/new.pot"
  msgcomm --force-po "$work/all.pot" "$catalogue" | msgfilter --keep-header --force-po -o "$work/kept.pot" true
  msgcat --use-first --force-po "$work/kept.pot" "$work/new.pot" -o "$work/area.pot"
  msgmerge --quiet --no-fuzzy-matching --force-po "$catalogue" "$work/area.pot" |
    msgattrib --no-obsolete --no-location --no-wrap --force-po |
    grep -v '^"POT-Creation-Date\|^"Report-Msgid-Bugs-To' >"$work/merged.po"
  cp "$work/merged.po" "$catalogue"
  echo "$catalogue: $(msgfmt --statistics -o /dev/null "$catalogue" 2>&1)"
done
