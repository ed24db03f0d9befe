package page

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
)

var (
	optionWord = regexp.MustCompile(`^([a-z]+)=(.*)$`)
	quotedWord = regexp.MustCompile(`^([^\s"']*)(?:"([^"]*)"|'([^']*)')?(?:\s+|$)`)
)

// Words splits text at spaces. A word may end in "double" or 'single' quotes,
// within which everything stands for itself.
func Words(text string) ([]string, error) {
	var words []string
	for text = strings.TrimSpace(text); text != ""; {
		match := quotedWord.FindStringSubmatch(text)
		if match == nil {
			return nil, fmt.Errorf("unbalanced quotes at %s: put text that holds one kind of quote inside the other kind", text)
		}
		words = append(words, match[1]+match[2]+match[3])
		text = text[len(match[0]):]
	}
	return words, nil
}

// Anchor is the fragment that Git hosts give to a heading with this text.
func Anchor(heading string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == ' ':
			return '-'
		case r == '-' || r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r):
			return unicode.ToLower(r)
		}
		return -1
	}, strings.TrimSpace(heading))
}

// Fence wraps text in a code fence that nothing in the text can close.
func Fence(language, text string) string {
	fence := "```"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	return fence + language + "\n" + strings.TrimRight(text, "\n") + "\n" + fence
}
