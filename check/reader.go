package check

import (
	"path"
	"path/filepath"
	"slices"

	"github.com/componentconfig/componentconfig/internal/cmdline"
	"github.com/componentconfig/componentconfig/internal/component"
	"github.com/componentconfig/componentconfig/internal/loaded"
)

// This file gives a config the feature gates and the flags of the program that reads it, if one check sees both.

// Reader is the program that reads a kind of config.
type Reader struct {
	// Kind is the short name of the program's kind, and Flag the one that names the config, without dashes.
	Kind, Flag string
	// Inspect holds the rules between the config and the program's other flags. It is called only if
	// both are seen whole, and one command line alone names the config. It may be nil.
	Inspect func(config *Pass, program Flags)
}

// startedProgram is a setup that has been judged, and that may read further configs.
type startedProgram struct {
	*Result
	// gatesInEffect is nil until a config needs it.
	gatesInEffect map[string]bool
}

// takesOuterGates reports whether a setup's gates are those of another setup.
func (f found) takesOuterGates() bool { return f.kind.Reader.Kind != "" && len(f.Flags) == 0 }

// judgeFound judges the setups that have been found, each program before the configs that it may read.
func (s *search) judgeFound() error {
	for _, areConfigs := range []bool{false, true} {
		for _, f := range s.found {
			if f.takesOuterGates() != areConfigs {
				continue
			}
			if err := s.judge(f, nil); err != nil {
				return err
			}
		}
	}
	return nil
}

// judgeReader judges the flags of a stack as those of the program that reads its config.
func (s *search) judgeReader(main found, words []cmdline.Word) error {
	kind, err := s.kinds.choose(main.kind.Reader.Kind)
	if err != nil {
		return err
	}
	reader := found{Setup: Setup{Kind: kind.label(), Release: main.Release}, kind: kind, isInner: true}
	return s.judge(reader, func(t *trial) error { return t.setFlags(words) })
}

// noteProgram keeps a result for the configs that its program may read.
func (s *search) noteProgram(f found, res *Result) {
	const most = 50 // each config looks at them all
	if f.kind.Gates != nil && !f.takesOuterGates() && len(s.programs) < most {
		s.programs = append(s.programs, &startedProgram{Result: res})
	}
}

// outerGatesOf returns the gates that a config gets from a command line. Where it may be read by
// several programs, a gate is on if any has it on, since a false error is worse than a missed one.
func (s *search) outerGatesOf(config *Result) component.OuterGates {
	if config.Target.Kind.Reader.Kind == "" || len(config.Setup.Layers) == 0 {
		return component.OuterGates{}
	}
	readers, areCertain := s.readersOf(config)
	if len(readers) == 0 {
		return component.OuterGates{HasReader: true}
	}
	outer := component.OuterGates{HasReader: true, On: map[string]bool{}, Complete: areCertain}
	for _, reader := range readers {
		if reader.gatesInEffect == nil {
			reader.gatesInEffect = reader.gates()
		}
		for name, isOn := range reader.gatesInEffect {
			outer.On[name] = outer.On[name] || isOn
		}
		isWhole := reader.Flags.Complete && !reader.mayHaveUnseenGates()
		outer.Complete = outer.Complete && reader.gatesInEffect != nil && isWhole
	}
	return outer
}

// readerRules returns the rule between a config and the flags of its program, or none.
func (s *search) readerRules(config *Result) []Rule {
	reader := config.Target.Kind.Reader
	if reader.Inspect == nil || len(config.Setup.Layers) == 0 {
		return nil
	}
	readers, areCertain := s.readersOf(config)
	if !areCertain || len(readers) != 1 || !readers[0].Flags.Complete {
		return nil
	}
	run := func(pass *Pass) {
		if !pass.Partial() {
			reader.Inspect(pass, readers[0].Flags)
		}
	}
	return []Rule{{Run: run}}
}

// mayHaveUnseenGates reports whether the config has a field for gates, and is seen without its main file.
func (r *Result) mayHaveUnseenGates() bool {
	return r.Config != nil && loaded.Of(r).Field(gatesField).Found && !r.hasBase()
}

// readersOf returns the programs that name a config. If none does, it returns all of the right kind, and false.
func (s *search) readersOf(config *Result) (readers []*startedProgram, areCertain bool) {
	if len(config.Flags.All) > 0 {
		return []*startedProgram{{Result: config}}, true
	}
	reader := config.Target.Kind.Reader
	var ofKind, naming []*startedProgram
	for _, program := range s.programs {
		if program.Target.Kind.Name != reader.Kind {
			continue
		}
		ofKind = append(ofKind, program)
		namesIt := func(flag Flag) bool { return mayName(flag, config.Setup.Layers[0].Value) }
		if s.report.job.stack != nil || slices.ContainsFunc(program.Flags.Get(reader.Flag), namesIt) {
			naming = append(naming, program)
		}
	}
	if len(naming) == 0 {
		return ofKind, false
	}
	return naming, true
}

// mayName reports whether a flag names a config's file or its folder. Mounts can change all but the last part of a path.
func mayName(flag Flag, config Value) bool {
	if config.document == nil || flag.Value == "" {
		return false
	}
	isWithinHost := config.node != config.document.top
	if isWithinHost {
		return true // the host writes the file, and gives it the name that its flag has
	}
	file := filepath.ToSlash(config.document.Name())
	return slices.Contains([]string{path.Base(file), path.Base(path.Dir(file))}, path.Base(flag.Value))
}
