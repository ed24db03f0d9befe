package carry

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"vksteps/docs/tools/tree"
)

func git(ctx context.Context, dir string, args ...string) (string, error) {
	var stderr strings.Builder
	command := exec.CommandContext(ctx, "git", args...)
	command.Dir, command.Stderr = dir, &stderr
	out, err := command.Output()
	if err != nil {
		err = fmt.Errorf("git %s: %w: %s", args[0], err, strings.Join(strings.Fields(stderr.String()), " "))
	}
	return string(out), err
}

// changesSince compares a step's sources and shaders with those of a commit.
func changesSince(ctx context.Context, t *tree.Tree, s tree.Step, commit string) ([]fix, error) {
	var fixes []fix
	for _, dir := range slices.DeleteFunc([]string{s.Dir(), t.ShaderDir(s)}, func(dir string) bool { return dir == "" }) {
		listing, err := git(ctx, t.Root, "ls-tree", "-z", "--name-only", "--end-of-options", commit, dir+"/")
		if err != nil {
			return nil, err
		}
		if listing == "" {
			return nil, fmt.Errorf("%s is not in %s, so its fix cannot be told from the rest: commit it first", dir, commit)
		}
		committed := slices.DeleteFunc(strings.Split(listing, "\x00"), func(name string) bool { return !tree.IsSource(name) })
		for _, name := range slices.Compact(slices.Sorted(slices.Values(append(t.Sources(dir), committed...)))) {
			f := fix{file: name}
			if slices.Contains(committed, name) {
				if f.before, err = git(ctx, t.Root, "cat-file", "blob", commit+":./"+name); err != nil {
					return nil, err
				}
			}
			if f.after, err = readOrEmpty(t, name); err != nil {
				return nil, err
			}
			if strings.Contains("\n"+f.after, "\n<<<<<<< ") {
				return nil, fmt.Errorf("%s still has conflict markers in it: resolve them first", name)
			}
			if f.before != f.after {
				fixes = append(fixes, f)
			}
		}
	}
	return fixes, nil
}

// merge applies a fix to the current text of target by a three-way merge.
func merge(ctx context.Context, f fix, target, current string) (merged string, clean bool, err error) {
	dir, err := os.MkdirTemp("", "vksteps-carry-")
	if err != nil {
		return "", false, err
	}
	defer os.RemoveAll(dir)
	for name, text := range map[string]string{"current": current, "before": f.before, "after": f.after} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			return "", false, err
		}
	}
	merged, err = git(ctx, dir, "merge-file", "-p", "-L", target, "-L", "before the fix", "-L", f.file, "current", "before", "after")
	// The exit status counts the conflicts, up to 127; above that it is a failure.
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() > 0 && exit.ExitCode() < 128 {
		return merged, false, nil
	}
	return merged, err == nil, err
}
