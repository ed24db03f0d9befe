#!/bin/sh
# Runs a command with the words of $ARGS added. Quotes and backslashes group
# words as in a shell, and a leading ~/ is the home folder. Nothing else is
# special: no variable, pattern or command in ARGS is expanded.
set -eu

if ! words=$(printf '%s' "${ARGS:-}" | xargs printf '%s\n' 2>/dev/null); then
	echo "ARGS has a quote that is never closed: put a backslash before one that is part of a name" >&2
	exit 2
fi
if [ -n "$words" ]; then
	while IFS= read -r word; do
		case $word in \~/*) word=$HOME/${word#??} ;; esac
		set -- "$@" "$word"
	done <<END
$words
END
fi
exec "$@"
