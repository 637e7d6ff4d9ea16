package apiserver

import (
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/apis/apiserver"
	"k8s.io/apiserver/pkg/apis/apiserver/validation"
	"k8s.io/apiserver/pkg/authentication/cel"

	"github.com/componentconfig/componentconfig/kinds/internal/rules"
	"github.com/componentconfig/componentconfig/loader"
)

// Authentication describes AuthenticationConfiguration.
func Authentication(kubernetesVersion string) loader.Spec[*apiserver.AuthenticationConfiguration] {
	return description[*apiserver.AuthenticationConfiguration]{
		kind:        schema.GroupKind{Group: apiserver.GroupName, Kind: "AuthenticationConfiguration"},
		check:       checkAuthentication,
		crossFields: []string{"jwt", "anonymous"},
	}.spec(kubernetesVersion)
}

func checkAuthentication(r rules.Rules, c *apiserver.AuthenticationConfiguration) {
	r.Gated(c.Anonymous != nil, "anonymous", "AnonymousAuthConfigurableEndpoints")
	for i, jwt := range c.JWT {
		path := rules.Item("jwt", i) + ".issuer.egressSelectorType"
		r.Gated(jwt.Issuer.EgressSelectorType != "", path, "StructuredAuthenticationConfigurationEgressSelector")
	}
	compiler := tokenCompiler{newest: cel.NewDefaultCompiler(), release: r.Release}
	for _, err := range validation.ValidateAuthenticationConfiguration(compiler, c, nil) {
		isReservedKey := strings.HasSuffix(err.Detail, "are reserved for Kubernetes use")
		if (!isReservedKey || r.Since(32)) && !isLaterFormatFault(r, err) {
			r.Refuse(err)
		}
	}
}
