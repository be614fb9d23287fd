#!/bin/sh
# Usage: check-man-page.sh SHELL PAGE
# Names each option that only one of `SHELL --help` and the page's OPTIONS section has.

names() {
    grep -oE -e '(^| )--?[A-Za-z0-9-]*' | tr -d ' ' | sort -u
}

in_help=$("$1" --help | sed -n 's/^  \(-[^ ]*\( -[^ ]*\)\{0,1\}\).*/\1/p' | names)
in_page=$(sed -n '/^\.SH OPTIONS/,/^\.SH /p' "$2" | sed -n '/^\.TP/{n;s/\\-/-/g;s/"/ /g;p;}' | names)
[ -n "$in_help" ] || echo "--help lists no option"
printf '%s\n' "$in_help" | grep -vxF -e "$in_page" | sed "s|^|Add to $2: |"
printf '%s\n' "$in_page" | grep -vxF -e "$in_help" | sed "s|^|Remove from $2: |"
