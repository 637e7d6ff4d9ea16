package check

import (
	"path/filepath"
	"strings"
)

// Kubernetes reads a file that starts with a brace as JSON. Other hosts read it as YAML, in flow style.

// asFlowYAML returns a text that is no valid JSON read as YAML. It returns the text itself
// if that is valid, if it is no YAML either, or if Kubernetes would read it.
func (s *search) asFlowYAML(t *text) *text {
	isBrokenJSON := t.file.Source.JSON && t.file.Fault != nil && t.file.Fault.IsSyntax()
	isHostsYAML := t.isMeant || t.Patch
	if !isBrokenJSON || !isHostsYAML && !s.mayBeHostsYAML(t) {
		return t
	}
	opened, isFile := s.report.texts[t.Name]
	again := s.parseAsYAML(t)
	isBrokenYAML := again.file.Fault != nil && again.file.Fault.IsSyntax()
	if !isBrokenYAML && (isHostsYAML || !s.startsAsKubernetes(again)) {
		return again
	}
	if isFile {
		s.report.texts[t.Name] = opened
	}
	return t
}

// mayBeHostsYAML reports whether a text is named as YAML, and nothing says that a component reads it.
func (s *search) mayBeHostsYAML(t *text) bool {
	return t.isYAMLByName() && s.root == "" && s.assumed.knownKind == nil
}

// isYAMLByName also holds for a template's name, such as "a.yaml.j2".
func (t *text) isYAMLByName() bool {
	name := strings.ToLower(filepath.Base(t.Name))
	return strings.Contains(name, ".yaml") || strings.Contains(name, ".yml")
}

// startsAsKubernetes reports whether a text's first document is a component's or kubeadm's.
func (s *search) startsAsKubernetes(t *text) bool {
	if len(t.documents) == 0 {
		return false
	}
	first := t.documents[0]
	isComponents := s.kinds.exact(first.GroupKind()) != nil || s.kinds.meant(first.header) != nil
	return isComponents || strings.HasSuffix(first.Group, ".k8s.io")
}

// parseAsYAML parses a text anew, whatever it starts with.
func (s *search) parseAsYAML(t *text) *text {
	s.parser.Budget.OnlyYAML = true
	defer func() { s.parser.Budget.OnlyYAML = false }()

	var again *text
	if t.isEmbedded() {
		again = s.embed(t.holder, t.Embedded)
		s.parseEmbedded(again)
	} else {
		again = s.openFile(t.Name, s.report.texts[t.Name].data, t.isNamed)
		s.parseFile(again)
	}
	again.isMeant = t.isMeant
	again.isGuess = t.isGuess
	return again
}
