#!/bin/sh
# Packs every step, the cooker and the book into one archive in .build/dist.
# GOOS, GOARCH and CC choose the platform, as they do for go build.
set -eu

name=vksteps-$(go env GOOS)-$(go env GOARCH)
dir=.build/dist/$name
programs=$(go list -f '{{if eq .Name "main"}}{{.ImportPath}}{{end}}' ./steps/[0-9]*/ ./textures/cook)

rm -rf "$dir"
mkdir -p "$dir/bin" "$dir/licences"
# shellcheck disable=SC2086 # import paths hold no spaces
CGO_ENABLED=1 go build -trimpath -ldflags='-s -w' -o "$dir/bin/" $programs
GOOS='' GOARCH='' CC='' go run ./docs/tools/course book "$dir/book" >/dev/null

# The programs contain their libraries, whose licences must travel with them.
cp LICENSE "$dir/"
# shellcheck disable=SC2086
CGO_ENABLED=1 go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}' $programs | sort -u |
	while read -r module source; do
		find "$source" -type f -name 'LICENSE*' -exec cat {} + >"$dir/licences/$(echo "$module" | tr / _).txt"
	done

tar -czf "$dir.tar.gz" -C .build/dist "$name"
rm -rf "$dir"
echo "$dir.tar.gz"
