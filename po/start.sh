#!/usr/bin/env bash
# start.sh CODE: makes an empty catalogue in each area for a new language, such as de or pt_BR.
set -euo pipefail
po=$(dirname "$(realpath "$0")")
[[ ${1:-} =~ ^[a-z]{2,3}(_[A-Z]{2})?$ && ! -e $po/window/$1.po ]] || {
  echo "name a language that has no catalogue yet, such as de or pt_BR" >&2
  exit 2
}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
"$po/template.sh" >"$work/all.pot"

for area in "$po"/*/; do
  catalogues=("$area"*.po)
  msgcomm --force-po "$work/all.pot" "${catalogues[0]}" --more-than=1 |
    msgfilter --keep-header --force-po true >"$work/strings.po"
  # The header is the template's, so that msginit fills in this language's plural forms.
  { sed '/^$/q' "$work/all.pot" && sed '1,/^$/d' "$work/strings.po"; } |
    sed '/^msgstr\[[2-9]\]/d' >"$work/area.pot"
  msginit --no-translator --locale "$1.UTF-8" --input "$work/area.pot" --output - |
    msgattrib --no-location --no-wrap --force-po |
    sed 's/charset=[A-Za-z0-9-]*/charset=UTF-8/' >"$area$1.po"
done
