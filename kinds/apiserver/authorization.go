package apiserver

import (
	"os"
	"path"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apiserver/pkg/apis/apiserver"
	"k8s.io/apiserver/pkg/apis/apiserver/validation"
	"k8s.io/apiserver/pkg/authorization/cel"

	"github.com/componentconfig/componentconfig/kinds/internal/rules"
	"github.com/componentconfig/componentconfig/loader"
)

var authorizerTypes = []string{"AlwaysAllow", "AlwaysDeny", "ABAC", "Webhook", "RBAC", "Node"}

// Authorization describes AuthorizationConfiguration.
func Authorization(kubernetesVersion string) loader.Spec[*apiserver.AuthorizationConfiguration] {
	return description[*apiserver.AuthorizationConfiguration]{
		kind: schema.GroupKind{Group: apiserver.GroupName, Kind: "AuthorizationConfiguration"},
		fields: judgedByKubernetes(map[string][]string{
			"authorizers.type":                               slices.Sorted(slices.Values(authorizerTypes)),
			"authorizers.webhook.failurePolicy":              {"NoOpinion", "Deny"},
			"authorizers.webhook.subjectAccessReviewVersion": {"v1", "v1beta1"},
		}),
		check:       checkAuthorization,
		crossFields: []string{"authorizers"},
	}.spec(kubernetesVersion)
}

func checkAuthorization(r rules.Rules, c *apiserver.AuthorizationConfiguration) {
	for i, authorizer := range c.Authorizers {
		checkAuthorizer(r, rules.Item("authorizers", i), authorizer)
	}
	repeatable := sets.New("Webhook")
	compiler := conditionCompiler{newest: cel.NewDefaultCompiler(), rules: r}
	errs := validation.ValidateAuthorizationConfiguration(compiler, nil, withoutFiles(c), sets.New(authorizerTypes...), repeatable)
	for _, err := range errs {
		if err.BadValue != os.DevNull && !isLaterFormatFault(r, err) {
			err.Field = withWebhook(err.Field)
			r.Refuse(err)
		}
	}
}

// checkAuthorizer holds the rules that kube-apiserver adds to those of the published validator.
func checkAuthorizer(r rules.Rules, at string, authorizer apiserver.AuthorizerConfiguration) {
	isBuiltIn := authorizer.Type != apiserver.TypeWebhook && slices.Contains(authorizerTypes, string(authorizer.Type))
	if isBuiltIn && authorizer.Name != "" {
		r.OneOf(at+".name", authorizer.Name, strings.ToLower(string(authorizer.Type)))
	}
	webhook := authorizer.Webhook
	if webhook != nil && webhook.ConnectionInfo.Type == apiserver.AuthorizationWebhookConnectionInfoTypeInCluster {
		const detail = "only other API servers can use it; kube-apiserver needs KubeConfigFile"
		r.Invalid(at+".webhook.connectionInfo.type", webhook.ConnectionInfo.Type, detail)
	}
}

// withoutFiles returns a copy in which the null device stands for each kubeconfig. The validator looks
// for those files, which are on another machine. What it says of the stand-in is to be ignored.
func withoutFiles(c *apiserver.AuthorizationConfiguration) *apiserver.AuthorizationConfiguration {
	c = c.DeepCopy()
	for _, authorizer := range c.Authorizers {
		if authorizer.Webhook == nil {
			continue
		}
		file := authorizer.Webhook.ConnectionInfo.KubeConfigFile
		if file != nil && path.IsAbs(*file) {
			*file = os.DevNull
		}
	}
	return c
}

// withWebhook mends a path of the validator's, which writes authorizers[0].timeout for authorizers[0].webhook.timeout.
func withWebhook(fieldPath string) string {
	item, rest, isInItem := strings.Cut(fieldPath, "].")
	if !isInItem || rest == "type" || rest == "name" || rest == "webhook" {
		return fieldPath
	}
	return item + "].webhook." + rest
}
