#!/usr/bin/env bash
# template.sh [FILE...]: prints the marked strings of these files, or of the whole project, as a .pot.
# A program po/AREA/extract prints, as a .pot, strings that are not in C. It can be one of the files.
set -euo pipefail
cd "$(dirname "$(realpath "$0")")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

files=("$@")
((${#files[@]})) || mapfile -t files < <(find app engine po -name tests -prune -o -type f \
  \( -name '*.[ch]' -o -name '*.def' -o -name extract \) -print | LC_ALL=C sort)
sources=(/dev/null)
for file in "${files[@]}"; do
  if [[ $file == */extract ]]; then
    "$file" >"$work/extracted-$(basename "$(dirname "$file")").pot"
  else
    sources+=("$file")
  fi
done
xgettext --language=C --from-code=UTF-8 --force-po --add-comments=Translators: --keyword= \
  --keyword=_ --keyword=N_ --keyword=C_:1c,2 --keyword=NC_:1c,2 --keyword=P_:1,2 --keyword=NP_:1,2 \
  --output=- "${sources[@]}" | sed 's/charset=CHARSET/charset=UTF-8/' >"$work/c.pot"
msgcat --use-first --force-po "$work"/*.pot
