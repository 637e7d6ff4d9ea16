package lint

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/edit"
	"github.com/componentconfig/componentconfig/internal/component"
	"github.com/componentconfig/componentconfig/internal/diff"
	"github.com/componentconfig/componentconfig/internal/lazy"
	"github.com/componentconfig/componentconfig/internal/loaded"
	"github.com/componentconfig/componentconfig/internal/plan"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// This file works out which texts belong together, and the role of each. The role matters, because a default that differs
// between the versions has to be written into a main file, and would override the main file if it were written into any other.

// group is the texts that one component reads together, lowest first.
type group struct {
	target  check.Target
	members []*member
}

// member is a file, or a string in a file such as a ConfigMap's key.
type member struct {
	file   string
	holder check.Value
	role   edit.Role
	// start is where its config starts, and isTemplate says that a part of its text is filled in later.
	start      diag.Position
	isTemplate bool
	// doubt says why the role is only a guess. It is empty if the role is certain.
	doubt string
	// alone is the result of checking the text by itself, if it was.
	alone *check.Result
}

// label names the member in diagnostics about its own text.
func (m *member) label() string {
	if m.holder.Exists() {
		return fmt.Sprintf("%s (%s)", placeOf(m.holder.Position()), m.holder.Key())
	}
	return m.file
}

func (m *move) groupsOf(results []*check.Result) []group {
	var groups []group
	seen := map[string]bool{}
	for _, result := range results {
		g := group{target: result.Target}
		for _, layer := range writtenLayers(result) {
			g.members = append(g.members, memberOf(layer))
		}
		// A file's documents of one kind are migrated in one go.
		key := fmt.Sprint(g.members[0].file, " ", g.members[0].holder.Position(), " ", result.Setup.Kind)
		if seen[key] {
			continue
		}
		seen[key] = true
		if len(g.members) == 1 && (!hasLayers(m.layers) || m.namesAKey(results)) {
			m.guessRole(g.members[0], result)
		}
		groups = append(groups, g)
	}
	return joinKeys(groups)
}

func memberOf(layer check.Layer) *member {
	start := layer.Value.Position()
	out := &member{file: start.File, holder: layer.Value.Holder(), start: start, isTemplate: isInTemplate(layer)}
	switch layer.Role {
	case check.MainFile:
		out.role = edit.MainFile
	case check.InstanceFile:
		out.role = edit.InstanceFile
	default:
		out.role = edit.DropInFile
	}
	return out
}

// layerName matches the names that people give to what is laid over a main file.
var layerName = lazy.Regexp(`(?i)^\d+[-_]|instance|override|patch|drop-?in`)

// guessRole looks for signs of a text's role, beyond those that a check goes by.
func (m *move) guessRole(member *member, result *check.Result) {
	member.alone = result
	name := cmp.Or(member.holder.Key(), filepath.Base(member.file))
	c := component.Of(result.Target.Compiled)
	role := result.Setup.Layers[0].Role
	mayBePart := role == check.MainFile && result.Setup.Partial

	switch {
	case m.dropIn, mayBePart && !member.holder.Exists():
		member.role = edit.DropInFile
	case mayBePart && !m.isRoleGiven:
		// A chart's values may hold a patch, or the whole file.
		member.role = edit.DropInFile
		member.doubt = "the file around it doesn't say whether it is the whole config"
	case member.holder.Exists() && name == m.layers.InstanceConfig:
		member.role = edit.InstanceFile
	case m.isRoleGiven && (!member.holder.Exists() || role != check.DropIn):
		member.role = edit.MainFile
	case role == check.DropIn || !c.HasDropIns():
		// The role that the check gave it is certain.
	case filepath.Ext(name) == ".conf" && c.Folder.Reads(name):
		member.doubt = "both main files and drop-ins end in .conf"
	case layerName().MatchString(name):
		member.role = edit.InstanceFile
		member.doubt = "its name suggests that it is laid over another file"
	case instanceFieldOf(result) != "":
		member.role = edit.InstanceFile
		member.doubt = "it sets " + instanceFieldOf(result) + ", which belongs to one instance"
	default:
		if main := m.workspace.Neighbours(result).MainFile; main != "" {
			member.doubt = "it may be laid over " + main
		}
	}
}

// instanceFieldOf returns a field that a config sets and that belongs to one instance, or "".
func instanceFieldOf(result *check.Result) string {
	res := loaded.Of(result)
	if res == nil {
		return ""
	}
	found := ""
	res.Version.Plan.Visit(res.Written, func(path tree.Path, n *tree.Node, field *plan.Field) bool {
		if field != nil && field.Instance && n.Kind != tree.Null {
			found = path.String()
		}
		return found == ""
	})
	return found
}

// joinKeys makes one group of a ConfigMap's keys of one kind, if they are one main file and what is surely laid over it.
func joinKeys(groups []group) []group {
	type owner struct {
		configMap diag.Position
		kind      string
	}
	ownerOf := func(g group) owner {
		return owner{configMap: g.members[0].holder.Document().Root.Position(), kind: g.target.Kind.GroupKind.String()}
	}
	isKey := func(g group) bool { return len(g.members) == 1 && g.members[0].holder.Key() != "" }

	mains := map[owner][]int{}
	for i, g := range groups {
		if isKey(g) && g.members[0].role == edit.MainFile {
			mains[ownerOf(g)] = append(mains[ownerOf(g)], i)
		}
	}
	for i, g := range slices.Clone(groups) {
		first := g.members[0]
		isSurelyALayer := first.role != edit.MainFile && first.doubt == ""
		if !isKey(g) || !isSurelyALayer || len(mains[ownerOf(g)]) != 1 {
			continue
		}
		main := &groups[mains[ownerOf(g)][0]]
		main.members[0].doubt = "" // it is the only one that the others can be laid over
		main.members = append(main.members, first)
		slices.SortStableFunc(main.members, func(a, b *member) int {
			return cmp.Or(cmp.Compare(a.role, b.role), cmp.Compare(a.holder.Key(), b.holder.Key()))
		})
		groups[i].members = nil
	}
	return slices.DeleteFunc(groups, func(g group) bool { return g.members == nil })
}

// settleRoles asks for the role of a text if that is in doubt and changes the result.
// It goes by its guess if nothing is to be written.
func (m *move) settleRoles(g group) error {
	first := g.members[0]
	if first.doubt == "" || m.givesSameInEitherRole(g) {
		return nil
	}
	how := "add --drop-in=false if it is a main file. If it is laid over one, add --drop-in, " +
		"or migrate that one with --config-dir or --instance-config"
	if first.holder.Exists() {
		how = "add --drop-in=false if it is a main file, " +
			"or --instance-config " + first.holder.Key() + " if it is laid over another key"
	}
	if m.write {
		return fmt.Errorf("what is the role of %s? It changes the result, and %s; %s", first.label(), first.doubt, how)
	}
	guess := "a main file"
	if first.role != edit.MainFile {
		guess = "a file that is laid over another, so no default is written into it"
	}
	m.say("%s is taken for %s; %s", first.label(), guess, how)
	return nil
}

func (m *move) givesSameInEitherRole(g group) bool {
	first := g.members[0]
	guess := first.role
	defer func() { first.role = guess }()

	first.role = edit.MainFile
	asMain, _, mainErr := m.try(g)
	first.role = edit.DropInFile
	asDropIn, _, dropInErr := m.try(g)
	if mainErr != nil || dropInErr != nil {
		return mainErr != nil && dropInErr != nil
	}
	return bytes.Equal(asMain[0].Data, asDropIn[0].Data)
}

// unnamedFolders returns the folders of drop-ins beside a main file that was given none.
func (m *move) unnamedFolders(g group) []string {
	main := g.members[0]
	if m.isFolderGiven || main.alone == nil || main.role != edit.MainFile {
		return nil
	}
	return m.workspace.Neighbours(main.alone).DropInFolders
}

// checkUnnamedDropIns looks whether a main file's new text changes the effect of drop-ins beside it that weren't named.
func (m *move) checkUnnamedDropIns(ctx context.Context, g group) error {
	main := g.members[0]
	for _, dir := range m.unnamedFolders(g) {
		harm, err := m.harmTo(ctx, check.Stack{Config: main.file, ConfigDir: dir, Kind: main.alone.Setup.Kind})
		if err != nil {
			return err
		}
		if harm == "" {
			continue
		}
		message := fmt.Sprintf(`if the drop-ins in %[1]s go with %[2]s, moving that alone %[3]s; `+
			`add --config-dir %[1]s to move them too, or --config-dir "" if they don't`, dir, main.file, harm)
		if m.write {
			return errors.New(message)
		}
		m.say("%s", message)
	}
	return nil
}

// harmTo says what the new text of a stack's main file does to the stack, or returns "" if nothing.
func (m *move) harmTo(ctx context.Context, stack check.Stack) (string, error) {
	file, err := m.file(stack.Config)
	if err != nil {
		return "", err
	}
	before, err := m.workspace.CheckStack(ctx, stack)
	if err != nil || before.Diagnostics.HasErrors() {
		return "", err
	}
	m.workspace.SetText(file.name, file.now)
	defer m.workspace.ForgetText(file.name)
	after, err := m.workspace.CheckStack(ctx, stack)
	if err != nil {
		return "", err
	}
	if after.Diagnostics.HasErrors() {
		return "stops the component", nil
	}
	changes, err := diff.Between(loaded.Of(before.Results[0]), loaded.Of(after.Results[0]))
	if err != nil || len(changes) == 0 {
		return "", err
	}
	return "changes " + changes[0].String(), nil
}
