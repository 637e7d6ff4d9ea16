package talos

import (
	"slices"

	"github.com/componentconfig/componentconfig/check"
)

// machineConfig is the config of one machine: the main document, and those that have a kind.
type machineConfig struct {
	main      check.Value
	documents []check.Value
	// isGenerated says that the patches go over a config that talosctl generates.
	isGenerated bool
}

// generatedPodSecurity is the admission plugin that a generated config has.
const generatedPodSecurity = `
{name: PodSecurity, configuration: {
  apiVersion: pod-security.admission.config.k8s.io/v1alpha1, kind: PodSecurityConfiguration,
  defaults: {enforce: baseline, enforce-version: latest, audit: restricted, audit-version: latest,
    warn: restricted, warn-version: latest},
  exemptions: {namespaces: [kube-system], runtimeClasses: [], usernames: []}}}`

// merged applies some patches in order. There is at least one.
func merged(patches []check.Value) *machineConfig {
	config := &machineConfig{isGenerated: !slices.ContainsFunc(patches, hasSecrets)}
	if config.isGenerated {
		config.main = given(patches[0], "cluster: {apiServer: {admissionControl: ["+generatedPodSecurity+"]}}")
	}
	for _, patch := range patches {
		switch {
		case patch.IsList():
			for _, operation := range patch.Items() {
				config.main = applyOperation(config.main, operation)
			}
		case patch.Get("kind").Exists():
			config.applyDocument(patch)
		case patch.IsMap():
			config.applyMain(patch)
		}
	}
	return config
}

// hasSecrets reports whether a document has what talosctl generates first, and so stands in place of the generated one.
func hasSecrets(root check.Value) bool {
	return root.Get("machine", "token").Exists() || root.Get("machine", "ca").Exists() || root.Get("cluster", "ca").Exists()
}

func given(at check.Value, text string) check.Value { return at.Given(talos.Name, text) }

// isWritten reports whether the user wrote any part of a value.
func isWritten(v check.Value) bool {
	for part := range v.All() {
		if part.Exists() && !part.IsGiven() {
			return true
		}
	}
	return false
}

func (m *machineConfig) applyMain(patch check.Value) {
	lower, upper := applyDeletions(m.main, patch)
	m.main = check.MergeAppending(lower, upper)
	for _, c := range components {
		m.main = withMergedArguments(m.main, lower, upper, append(c.steps(), "extraArgs")...)
	}

	audit := []string{"cluster", "apiServer", "auditPolicy"}
	if policy := upper.Get(audit...); policy.Exists() {
		m.main = m.main.With(policy, audit...)
	}
	admission := []string{"cluster", "apiServer", "admissionControl"}
	if below, above := lower.Get(admission...), upper.Get(admission...); below.IsList() && above.IsList() {
		m.main = m.main.With(mergeByName(below, above), admission...)
	}
}

// withMergedArguments mends a merge at some extraArgs, where a flag's list of values replaces the one below it.
func withMergedArguments(merged, lower, upper check.Value, keys ...string) check.Value {
	return merged.With(check.Merge(lower.Get(keys...), upper.Get(keys...)), keys...)
}

func mergeByName(lower, upper check.Value) check.Value {
	items := lower.Items()
	for _, item := range upper.Items() {
		i := slices.IndexFunc(items, func(other check.Value) bool { return hasSame(item, other, "name") })
		if i < 0 {
			items = append(items, item)
		} else {
			items[i] = check.MergeAppending(items[i], item)
		}
	}
	return upper.WithItems(items...)
}

func hasSame(a, b check.Value, key string) bool { return a.Get(key).Text() == b.Get(key).Text() }

// replacingKinds are the documents in which a patch's configuration replaces the one below it.
var replacingKinds = []string{"KubeAuditPolicyConfig", "KubeAuthenticationConfig", "KubeCredentialProviderConfig"}

// applyDocument merges a patch into the document that has its kind and its name.
func (m *machineConfig) applyDocument(patch check.Value) {
	kind := patch.Get("kind").Text()
	if documentKeys[kind] == nil {
		return
	}
	i := slices.IndexFunc(m.documents, func(other check.Value) bool {
		return hasSame(patch, other, "kind") && hasSame(patch, other, "name")
	})
	if i < 0 {
		i = len(m.documents)
		m.documents = append(m.documents, m.generatedFor(patch))
	}
	if isDeletion(patch) {
		// Its kind and name stay, so that a later patch doesn't go over the generated document again.
		m.documents[i] = patch.WithItems(patch.Get("kind"), patch.Get("name"))
		return
	}

	lower, upper := applyDeletions(m.documents[i], patch)
	document := withMergedArguments(check.MergeAppending(lower, upper), lower, upper, "extraArgs")
	if slices.Contains(replacingKinds, kind) {
		document = document.With(upper.Get("configuration"), "configuration")
	}
	m.documents[i] = document
}

func (m *machineConfig) generatedFor(patch check.Value) check.Value {
	if m.isGenerated && patch.Get("kind").Text() == "KubeAdmissionControlConfig" && patch.Get("name").Text() == "PodSecurity" {
		return given(patch, generatedPodSecurity)
	}
	return check.Value{}
}

// ofKind returns the documents of a kind that have not been deleted.
func (m *machineConfig) ofKind(kind string) []check.Value {
	return slices.DeleteFunc(slices.Clone(m.documents), func(document check.Value) bool {
		return document.Get("kind").Text() != kind || !document.Get("apiVersion").Exists()
	})
}

// document returns the one of a kind that has no names. It doesn't exist if there is none.
func (m *machineConfig) document(kind string) check.Value {
	if documents := m.ofKind(kind); len(documents) > 0 {
		return documents[0]
	}
	return check.Value{}
}
