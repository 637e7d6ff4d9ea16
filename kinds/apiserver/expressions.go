package apiserver

import (
	"fmt"
	"slices"
	"strings"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common"
	"github.com/google/cel-go/parser"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/apimachinery/pkg/util/version"
	authenticationcel "k8s.io/apiserver/pkg/authentication/cel"
	authorizationcel "k8s.io/apiserver/pkg/authorization/cel"
	apiservercel "k8s.io/apiserver/pkg/cel"
	"k8s.io/apiserver/pkg/cel/environment"

	"github.com/componentconfig/componentconfig/kinds/internal/lazy"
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
	if usesSelector && !c.rules.MayBeOn("AuthorizeWithSelectors") && c.needsSelectors(source.GetExpression()) {
		const detail = "a request has a fieldSelector and a labelSelector only with the feature gate AuthorizeWithSelectors"
		return result, &apiservercel.Error{Type: apiservercel.ErrorTypeInvalid, Detail: detail}
	}
	return result, checkLibraries(c.rules.Release, "request", source.GetExpression())
}

// needsSelectors reports whether an expression compiles only if a request has the selectors' fields.
// One that looks for them in a map, or behind dyn(), compiles whatever they are called.
func (c conditionCompiler) needsSelectors(expression string) bool {
	renamed := strings.NewReplacer("fieldSelector", "noSuchField", "labelSelector", "noSuchField").Replace(expression)
	_, err := c.newest.CompileCELExpression(&authorizationcel.SubjectAccessReviewMatchCondition{Expression: renamed})
	return err != nil
}

// optionalHelpers are the overloads of first, last, optional.unwrap and unwrapOpt. They came with the
// version of CEL itself that 1.33 is built with, so Kubernetes' list of libraries by release doesn't show them.
var optionalHelpers = []string{"list_first", "list_last", "optional_unwrap", "optional_unwrapOpt"}

// checkLibraries returns an error if an expression that the newest release compiles calls something that r lacks.
func checkLibraries(r *release.Release, variable, expression string) error {
	if !r.Since(37) && hasQuotedField(expression) {
		return notInRelease(r, "a field's name in backticks came with 1.37, so write it as ['name']")
	}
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

// hasQuotedField reports whether an expression that parses has a name in backticks. That too came with CEL itself.
func hasQuotedField(expression string) bool {
	if !strings.Contains(expression, "`") {
		return false
	}
	older, err := parser.NewParser(parser.EnableOptionalSyntax(true), parser.EnableIdentEscapeSyntax(false))
	if err != nil {
		return false
	}
	_, faults := older.Parse(common.NewTextSource(expression))
	return len(faults.GetErrors()) > 0
}

// formatFault matches all that CEL says of a call of format whose text and arguments don't fit.
var formatFault = lazy.Regexp(`ERROR: <input>:\d+:\d+: (error during formatting|could not parse formatting clause|` +
	`too many arguments supplied to string\.format|index \d+ out of range|unexpected end of string)`)

// isLaterFormatFault reports whether a fault is in a call of format, which 1.30 doesn't check as it compiles.
func isLaterFormatFault(r rules.Rules, fault *field.Error) bool {
	return !r.Since(31) && formatFault().MatchString(fault.Detail)
}

// notInRelease returns an error of the type that Kubernetes' validators take for a fault in the expression.
func notInRelease(r *release.Release, reason string) error {
	return &apiservercel.Error{
		Type:   apiservercel.ErrorTypeInvalid,
		Detail: fmt.Sprintf("needs a newer release than %s: %s", r, reason),
	}
}
