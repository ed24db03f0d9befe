package main

import (
	"context"
	"fmt"
	"io"

	"vksteps/docs/tools/lab"
	"vksteps/docs/tools/stepdiff"
)

// The subcommands in this file are for readers.

func (s *session) diff(_ context.Context, args []string) error {
	step, err := s.tree.Step(args[0])
	if err != nil {
		return err
	}
	files, err := stepdiff.Of(s.tree, step)
	if err != nil {
		return err
	}
	_, err = io.WriteString(s.out, stepdiff.Unified(files, s.colour))
	return err
}

func (s *session) lines(context.Context, []string) error { return stepdiff.Sizes(s.out, s.tree) }

func (s *session) breakStep(ctx context.Context, args []string) error {
	step, err := s.tree.Step(args[0])
	if err != nil {
		return err
	}
	if len(args) == 1 {
		labs, err := lab.Load(s.tree, step)
		if err == nil && len(labs) == 0 {
			err = fmt.Errorf("%s has no labs: they go in %s", step.Name, step.Labs())
		}
		for _, l := range labs {
			fmt.Fprintf(s.out, "%s\n    %s\n", l.Command(), l.Title)
		}
		return err
	}
	l, err := lab.Find(s.tree, step, args[1])
	if err != nil {
		return err
	}
	changes, err := l.Changes(s.tree)
	if err != nil {
		return err
	}
	var files []stepdiff.File
	for _, c := range changes {
		files = append(files, stepdiff.File{Status: stepdiff.Changed, Path: c.File, From: []string{c.File}, Before: c.Before, After: c.After})
	}
	fmt.Fprintf(s.out, "%s\n\n%s\nYour files stay as they are. Expect: %s\n\n", l.Title, stepdiff.Unified(files, s.colour), l.Symptom)
	return l.Run(ctx, s.tree, s.out, args[2:])
}
