# Checks in a .po file what msgfmt does not: that no plural form is empty, that a translation has the
# {parts} of its English, and that its [links](term) are whole and lead to terms that the English has.

function collect(text, pattern, found) {
  split("", found)
  while (match(text, pattern)) {
    found[substr(text, RSTART, RLENGTH)] = 1
    text = substr(text, RSTART + RLENGTH)
  }
}

function fail(what) {
  printf "%s: %s in \"%s\"\n", language, what, field["msgid"]
  failed = 1
}

function check(text, one, many,    part, name, in_one, in_many, in_text) {
  part = "[{][a-z_]+[}]|[]][(][a-z-]+[)]"
  gsub(/:[a-z]+[}]/, "}", text) # {part:case} asks for a grammatical case.
  collect(one, part, in_one)
  collect(many, part, in_many)
  collect(text, part, in_text)
  for (name in in_text)
    if (!(name in in_one) && !(name in in_many))
      fail("the English has no " name)
  for (name in in_one)
    if (name ~ /^[{]/ && name in in_many && !(name in in_text))
      fail("the translation lacks " name)
  if (one ~ /[[].*[]]/ && (text !~ /[[].*[]]/ && one !~ /[]][(]/ || gsub(/[[]/, "", text) != gsub(/[]]/, "", text)))
    fail("a [link] is broken")
}

function finish(    key, many) {
  many = "msgid_plural" in field ? field["msgid_plural"] : field["msgid"]
  for (key in field)
    if (key ~ /^msgstr/ && field["msgid"] != "" && field[key] != "")
      check(field[key], field["msgid"], many)
    else if (key ~ /^msgstr[[]/)
      fail(key " is empty")
  split("", field)
}

/^msg/ { current = $1 }
/^(msg|")/ { field[current] = field[current] substr($0, index($0, "\"") + 1, length($0) - index($0, "\"") - 1) }
/^$/ { finish() }
END { finish(); exit failed }
