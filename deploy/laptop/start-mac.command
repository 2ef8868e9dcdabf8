#!/bin/sh
# Finder runs a file with this ending when it is double-clicked.
exec sh "$(dirname -- "$0")/start-linux.sh" "$@"
