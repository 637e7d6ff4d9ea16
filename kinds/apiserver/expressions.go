package apiserver

import (
	"fmt"
	"slices"
	"strings"

	"github.com/google/cel-go/cel"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/apimachinery/pkg/util/version"
	authenticationcel "k8s.io/apiserver/pkg/authentication/cel"
	authorizationcel "k8s.io/apiserver/pkg/authorization/cel"
	apiservercel "k8s.io/apiserver/pkg/cel"
	"k8s.io/apiserver/pkg/cel/environment"

	"github.com/componentconfig/componentconfig/kinds/internal/release"
	"github.com/componentconfig/componentconfig/kinds/internal/rules"
)

// Kubernetes' compilers offer the CEL libraries of the newest release, whichever one they are made for.
// The compilers here refuse, in addition, what an older release lacks.

// tokenCompiler compiles the expressions of an AuthenticationConfiguration.
type tokenCompiler struct {
	newest  authenticationcel.Compiler
	release *release.Release
}

func (c tokenCompiler) CompileClaimsExpression(
	source authenticationcel.ExpressionAccessor,
) (authenticationcel.CompilationResult, error) {
	result, err := c.newest.CompileClaimsExpression(source)
	if err != nil {
		return result, err
	}
	return result, checkLibraries(c.release, "claims", source.GetExpression())
}

func (c tokenCompiler) CompileUserExpression(
	source authenticationcel.ExpressionAccessor,
) (authenticationcel.CompilationResult, error) {
	result, err := c.newest.CompileUserExpression(source)
	if err != nil {
		return result, err
	}
	return result, checkLibraries(c.release, "user", source.GetExpression())
}

// conditionCompiler compiles the match conditions of an authorization webhook.
type conditionCompiler struct {
	newest authorizationcel.Compiler
	rules  rules.Rules
}

func (c conditionCompiler) CompileCELExpression(
	source authorizationcel.ExpressionAccessor,
) (authorizationcel.CompilationResult, error) {
	result, err := c.newest.CompileCELExpression(source)
	if err != nil {
		return result, err
	}
	usesSelector := result.UsesFieldSelector || result.UsesLabelSelector
	if usesSelector && !c.rules.MayBeOn("AuthorizeWithSelectors") {
		const detail = "a request has a fieldSelector and a labelSelector only with the feature gate AuthorizeWithSelectors"
		return result, &apiservercel.Error{Type: apiservercel.ErrorTypeInvalid, Detail: detail}
	}
	return result, checkLibraries(c.rules.Release, "request", source.GetExpression())
}

// optionalHelpers are the overloads of first, last, optional.unwrap and unwrapOpt. They came with the
// version of CEL itself that 1.33 is built with, so Kubernetes' list of libraries by release doesn't show them.
var optionalHelpers = []string{"list_first", "list_last", "optional_unwrap", "optional_unwrapOpt"}

// checkLibraries returns an error if an expression that the newest release compiles calls something that r lacks.
func checkLibraries(r *release.Release, variable, expression string) error {
	if r == release.Newest() {
		return nil
	}
	libraries := environment.MustBaseEnvSet(version.MajorMinor(1, uint(r.Minor))).NewExpressionsEnv()
	// The newest compiler has checked how the variable is used, so any type will do here.
	env, err := libraries.Extend(cel.Variable(variable, cel.DynType))
	if err != nil {
		return err
	}
	compiled, issues := env.Compile(expression)
	if issues.Err() != nil {
		return notInRelease(r, issues.Errors()[0].Message)
	}
	if r.Since(33) {
		return nil
	}
	for _, reference := range compiled.NativeRep().ReferenceMap() {
		if slices.ContainsFunc(reference.OverloadIDs, func(id string) bool { return slices.Contains(optionalHelpers, id) }) {
			return notInRelease(r, "first, last, optional.unwrap and unwrapOpt were added in 1.33")
		}
	}
	return nil
}

// isLaterFormatFault reports whether a fault is in the arguments of a string's format, which 1.30 doesn't check as it compiles.
func isLaterFormatFault(r rules.Rules, fault *field.Error) bool {
	return !r.Since(31) && strings.Contains(fault.Detail, "error during formatting")
}

// notInRelease returns an error of the type that Kubernetes' validators take for a fault in the expression.
func notInRelease(r *release.Release, reason string) error {
	return &apiservercel.Error{
		Type:   apiservercel.ErrorTypeInvalid,
		Detail: fmt.Sprintf("needs a newer release than %s: %s", r, reason),
	}
}
