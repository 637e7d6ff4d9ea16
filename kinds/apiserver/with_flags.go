package apiserver

import (
	"slices"

	"k8s.io/apiserver/pkg/apis/apiserver"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/diag"
	"github.com/componentconfig/componentconfig/kinds/internal/rules"
)

// This file has the rules between a config and the flags of the API server that reads it.

// pairing is a config and those flags.
type pairing struct {
	*check.Pass
	flags check.Flags
}

func checkWithFlags(pass *check.Pass, flags check.Flags) {
	p := pairing{Pass: pass, flags: flags}
	switch config := pass.Config.(type) {
	case *apiserver.AuthenticationConfiguration:
		p.authentication(config)
	case *apiserver.AuthorizationConfiguration:
		p.authorization(config)
	}
}

func (p pairing) authentication(c *apiserver.AuthenticationConfiguration) {
	if c.Anonymous != nil && len(p.flags.Get("anonymous-auth")) > 0 {
		p.refuse("anonymous", "anonymous can't be set here while the API server has --anonymous-auth", "keep one of them")
	}
	for i, jwt := range c.JWT {
		at := rules.Item("jwt", i) + ".issuer"
		isSame := func(flag check.Flag) bool { return !flag.Unknown && flag.Value == jwt.Issuer.URL }
		if slices.ContainsFunc(p.flags.Get("service-account-issuer"), isSame) {
			const advice = "remove this entry: the API server accepts its own tokens without one"
			p.refuse(at+".url", "this URL is the API server's own --service-account-issuer", advice)
		}
		if jwt.Issuer.EgressSelectorType != "" {
			p.need(at+".egressSelectorType", "egressSelectorType", "egress-selector-config-file")
		}
	}
}

func (p pairing) authorization(c *apiserver.AuthorizationConfiguration) {
	for i, authorizer := range c.Authorizers {
		if authorizer.Type == "ABAC" {
			p.need(rules.Item("authorizers", i)+".type", "ABAC", "authorization-policy-file")
		}
	}
}

// need refuses a setting for lack of a flag. Flags that don't name the config, such as a few after "--", may be an extract.
func (p pairing) need(path, setting, flag string) {
	namesConfig := len(p.flags.Get(p.Target.Kind.Reader.Flag)) > 0
	if namesConfig && len(p.flags.Get(flag)) == 0 {
		p.refuse(path, setting+" needs the API server's flag --"+flag, "add the flag, or remove the setting")
	}
}

func (p pairing) refuse(path, message, advice string) {
	p.Report(diag.Diagnostic{Severity: diag.Error, Code: diag.InvalidValue, Path: path, Message: message, Hint: advice})
}
