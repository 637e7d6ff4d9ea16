package check

import (
	"regexp"
	"slices"
	"strings"

	"github.com/componentconfig/componentconfig/internal/diff"
	"github.com/componentconfig/componentconfig/internal/lazy"
	"github.com/componentconfig/componentconfig/internal/tree"
)

// Components name their security settings much alike, so these go by a path in lower case, and hold for any kind.

var securitySetting = lazy.Regexp(
	`authentication|authorization|authorizer|anonymous|readonlyport|tls|https|cipher|secure|audit|encrypt|cert|cafile|` +
		`unsafe|credentialsverification|protectkernel|seccomp|debugging|debugflags|profiling|pprof`)

// strictValues gives, for the settings that have them, the values which are the strict choice.
var strictValues = []struct {
	setting func() *regexp.Regexp
	values  []string
}{
	{
		setting: lazy.Regexp(`anonymous(\.enabled|auth)?$|insecure\w*$|(debugging|debugflags|profiling)\w*$`),
		values:  []string{"false"},
	},
	{
		setting: lazy.Regexp(`webhook\.enabled$|rotate\w*\]?$|tlsbootstrap$|protectkernel\w*$|seccompdefault$|https$`),
		values:  []string{"true"},
	},
	{setting: lazy.Regexp(`readonlyport$`), values: []string{"0"}},
	{setting: lazy.Regexp(`authorization\.mode$`), values: []string{"Webhook"}},
	{setting: lazy.Regexp(`tlsminversion$`), values: []string{"VersionTLS13"}},
	{setting: lazy.Regexp(`^rules\[\d+\]\.level$`), values: []string{"Metadata", "Request", "RequestResponse"}},
}

var identityFile = lazy.Regexp(`(cert|key|ca)file$`)

// mayWeaken reports whether a change is to a security setting, and isn't known to make it stricter.
// A change with no old value is one to a fragment, where that isn't known.
func mayWeaken(kind Kind, change diff.Change) bool {
	path := strings.ToLower(change.Path.String())
	// A map's keys are the user's own words, such as an HTTP header's name. Only those of feature gates are settings.
	setting := path
	if !strings.Contains(path, "featuregates") {
		setting = strings.ToLower(change.Path.Fields().String())
	}
	if !kind.Security && !securitySetting().MatchString(setting) {
		return false
	}
	if change.New == nil {
		return true
	}
	for _, strict := range strictValues {
		if strict.setting().MatchString(path) && slices.Contains(strict.values, change.New.Text) {
			return false
		}
	}

	wasEmpty := change.Old != nil && change.Old.Kind == tree.String && change.Old.Text == ""
	if !wasEmpty {
		return true
	}
	// Go's own floor is TLS 1.2, and a certificate where there was none takes the place of a self-signed one.
	isGosFloor := strings.HasSuffix(path, "tlsminversion") && change.New.Text == "VersionTLS12"
	return !isGosFloor && !identityFile().MatchString(path)
}
