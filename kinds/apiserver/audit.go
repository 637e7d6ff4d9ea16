package apiserver

import (
	"slices"

	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/apiserver/pkg/apis/audit"
	auditv1 "k8s.io/apiserver/pkg/apis/audit/v1"
	"k8s.io/apiserver/pkg/apis/audit/validation"

	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/edit"
	"github.com/componentconfig/componentconfig/kinds/internal/release"
	"github.com/componentconfig/componentconfig/kinds/internal/rules"
	"github.com/componentconfig/componentconfig/loader"
)

var retiredPolicies = []release.Retired{
	{Version: "v1alpha1", LastServed: 23, Migratable: true},
	{Version: "v1beta1", LastServed: 23, Migratable: true},
}

// AuditPolicy describes the audit Policy.
func AuditPolicy(kubernetesVersion string) loader.Spec[*audit.Policy] {
	r, err := release.Get(kubernetesVersion)
	if err != nil {
		return loader.Spec[*audit.Policy]{Err: err}
	}
	scheme := runtime.NewScheme()
	scheme.AddKnownTypes(audit.SchemeGroupVersion, &audit.Policy{})
	scheme.AddKnownTypes(auditv1.SchemeGroupVersion, &auditv1.Policy{})
	utilruntime.Must(auditv1.RegisterConversions(scheme))

	stages := []string{"RequestReceived", "ResponseStarted", "ResponseComplete", "Panic"}
	opts := r.Options("Policy", judgedByKubernetes(map[string][]string{
		"rules.level":      {"None", "Metadata", "Request", "RequestResponse"},
		"rules.omitStages": stages,
		"omitStages":       stages,
	}))
	opts.Lenient = []string{"v1"}
	release.Retire(&opts, auditv1.SchemeGroupVersion, retiredPolicies...)

	return loader.Spec[*audit.Policy]{
		Scheme: scheme,
		Codecs: opts,
		Check:  func(p *audit.Policy, findings *loader.Checker) { checkPolicy(rules.New(findings, r, nil), p) },
		CrossFields: []string{
			"rules.level", "rules.users", "rules.userGroups", "rules.verbs",
			"rules.resources", "rules.namespaces", "rules.nonResourceURLs",
		},
		DropIns: loader.DropIns{None: true},
		Docs:    docsFor(r, audit.Kind("Policy")),
	}
}

// RetiredAuditPolicies describes the removed versions that can be migrated.
func RetiredAuditPolicies() []edit.Retired {
	var versions []edit.Retired
	for _, old := range retiredPolicies {
		versions = append(versions, edit.Retired{APIVersion: audit.GroupName + "/" + old.Version})
	}
	return versions
}

func checkPolicy(r rules.Rules, p *audit.Policy) {
	r.Refuse(validation.ValidatePolicy(p)...)
	r.Required(len(p.Rules) > 0, "rules")
	if !r.Since(36) {
		refuseGroupWildcards(r, p)
	}

	catchAll := slices.IndexFunc(p.Rules, matchesEveryRequest)
	hidesOthers := catchAll >= 0 && catchAll+1 < len(p.Rules)
	if hidesOthers && !r.Partial() {
		const message = "this rule and any after it never apply, because the one before matches every request"
		hidden := rules.Item("rules", catchAll+1)
		r.Warn(diag.IgnoredValue, hidden, message, "move that one to the end", rules.Item("rules", catchAll))
	}
}

func refuseGroupWildcards(r rules.Rules, p *audit.Policy) {
	for i, rule := range p.Rules {
		for j, resources := range rule.Resources {
			if resources.Group == "*" {
				at := rules.Item(rules.Item("rules", i)+".resources", j) + ".group"
				r.Invalid(at, resources.Group, "stands for every group only from 1.36 on; list the groups")
			}
		}
	}
}

func matchesEveryRequest(rule audit.PolicyRule) bool {
	anyCaller := len(rule.Users) == 0 && len(rule.UserGroups) == 0
	anyTarget := len(rule.Resources) == 0 && len(rule.Namespaces) == 0 && len(rule.NonResourceURLs) == 0
	return anyCaller && anyTarget && len(rule.Verbs) == 0
}
