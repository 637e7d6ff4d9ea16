package apiserver

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/kinds/internal/flagrules"
	"github.com/componentconfig/componentconfig/kinds/internal/release"
)

// This file has the rules for the flags that say who may do what.

func (c flagChecker) oidc() {
	c.gates.Gated("StructuredAuthenticationConfiguration", "authentication-config")
	first := slices.IndexFunc(c.Flags.All, func(flag check.Flag) bool { return strings.HasPrefix(flag.Name, "oidc-") })
	if first < 0 {
		return
	}
	flag := c.Flags.All[first]
	if file, ok := c.Filled("authentication-config"); ok {
		c.Exclude(flag, file, "move all the --oidc flags into that file, as an entry of jwt")
		return
	}
	for _, name := range []string{"oidc-issuer-url", "oidc-client-id"} {
		if c.Lacks(name) {
			c.Refuse(flag, "", "the --oidc flags need a --"+name+" that isn't empty", "add it, or remove them all")
		}
	}
	if claim, ok := c.Known("oidc-username-claim"); ok && claim.Value == "" && !c.Lacks("oidc-issuer-url") {
		c.Invalid(claim, "it must name a claim, such as sub")
	}
	if issuer, ok := c.Filled("oidc-issuer-url"); ok {
		c.oidcIssuer(issuer)
		for _, item := range c.Items("oidc-signing-algs") {
			c.Chosen(item, c.Choices(item.Flag.Name))
		}
	}
}

func (c flagChecker) oidcIssuer(issuer check.Flag) {
	parsed, isHTTPS := parseHTTPS(issuer.Value)
	if !isHTTPS {
		c.Invalid(issuer, "it must be a URL that starts with https://")
		return
	}
	if parsed.User != nil || parsed.RawQuery != "" || parsed.Fragment != "" {
		c.Invalid(issuer, "it can't have a user, a query or a fragment")
	}
	for _, own := range c.Flags.Get("service-account-issuer") {
		if !own.Unknown && own.Value == issuer.Value {
			c.Invalid(issuer, "it is the issuer of service accounts' tokens too", own)
		}
	}
}

func parseHTTPS(text string) (parsed *url.URL, isHTTPS bool) {
	parsed, err := url.Parse(text)
	return parsed, err == nil && parsed.Scheme == "https"
}

func (c flagChecker) serviceAccounts() {
	const longestLife = 1 << 32 * time.Second
	issuers := map[string]check.Flag{}
	for _, flag := range c.Flags.Get("service-account-issuer") {
		earlier, isRepeated := issuers[flag.Value]
		_, err := url.Parse(flag.Value)
		switch {
		case flag.Unknown:
			continue
		case flag.Value == "":
			c.Invalid(flag, "an issuer can't be empty")
		case err != nil && strings.Contains(flag.Value, ":"):
			c.Invalid(flag, "with a colon in it, it must be a URL")
		case isRepeated:
			c.Invalid(flag, "this issuer is given twice", earlier)
		}
		issuers[flag.Value] = flag
	}
	if flag, ok := c.Filled("service-account-jwks-uri"); ok {
		if _, isHTTPS := parseHTTPS(flag.Value); !isHTTPS {
			c.Invalid(flag, "it must be a URL that starts with https://")
		}
	}
	if flag, ok := c.Known("service-account-max-token-expiration"); ok {
		life, _ := c.Duration(flag.Name, 0)
		if life != 0 && (life < time.Hour || life > longestLife) {
			c.Invalid(flag, "it must be from 1h to about 136 years")
		}
	}

	c.gates.Gated("ExternalServiceAccountTokenSigner", "service-account-signing-endpoint")
	endpoint, hasEndpoint := c.Filled("service-account-signing-endpoint")
	for _, name := range []string{"service-account-signing-key-file", "service-account-key-file"} {
		if key, ok := c.Filled(name); ok && hasEndpoint {
			c.Exclude(endpoint, key, "the signer at the endpoint has the keys")
		}
	}
}

const modeFlag = "authorization-mode"

func (c flagChecker) authorization() {
	c.gates.Gated("StructuredAuthorizationConfiguration", "authorization-config")
	file, hasFile := c.Filled("authorization-config")
	if !hasFile {
		c.authorizationModes()
		return
	}
	for _, flag := range c.Flags.All {
		if flag.Name == modeFlag || strings.HasPrefix(flag.Name, "authorization-webhook-") {
			c.Exclude(flag, file, "list the authorizers in that file alone")
		}
	}
}

func (c flagChecker) authorizationModes() {
	modes := map[string]flagrules.Item{}
	for _, item := range c.Items(modeFlag) {
		if earlier, isRepeated := modes[item.Text]; isRepeated {
			c.InvalidItem(item, "this mode is given twice", earlier.Flag)
		} else if c.Chosen(item, c.Choices(modeFlag)) {
			modes[item.Text] = item
		}
	}
	c.modeWithFile(modes, "ABAC", "authorization-policy-file")
	c.modeWithFile(modes, "Webhook", "authorization-webhook-config-file")
}

// modeWithFile refuses a mode without its file, and the file without the mode.
func (c flagChecker) modeWithFile(modes map[string]flagrules.Item, mode, fileFlag string) {
	item, hasMode := modes[mode]
	if hasMode && c.Lacks(fileFlag) {
		c.Refuse(item.Flag, mode, fmt.Sprintf("the mode %s needs --%s", mode, fileFlag), "")
	}
	file, hasFile := c.Filled(fileFlag)
	if hasFile && !hasMode && c.HasAllItems(modeFlag) && c.Lacks("authorization-config") {
		c.Refuse(file, "", fmt.Sprintf("--%s needs %s in --%s", fileFlag, mode, modeFlag), "", c.Flags.Get(modeFlag)...)
	}
}

// webhooks holds the version of each webhook that is in use to those that the API server can send.
func (c flagChecker) webhooks() {
	for _, webhook := range []string{"authentication-token-webhook", "authorization-webhook"} {
		if _, isUsed := c.Filled(webhook + "-config-file"); isUsed {
			c.HoldToChoices(webhook + "-version")
		}
	}
}

func (c flagChecker) admission() {
	enabled := c.Items("enable-admission-plugins")
	disabled := c.Items("disable-admission-plugins")
	inOrder := c.Items("admission-control")
	all := slices.Concat(enabled, disabled, inOrder)
	if len(all) == 0 {
		return
	}
	known := c.Command.Names(release.AdmissionSection)
	for _, item := range all {
		c.Exists(item.Flag, item.Text, "admission plugin", release.AdmissionSection, known)
	}

	enabledBy := map[string]check.Flag{}
	for _, item := range enabled {
		enabledBy[item.Text] = item.Flag
		needsConfig := item.Text == eventRateLimitPlugin || item.Text == imagePolicyPlugin
		if needsConfig && c.Lacks(admissionReader.Flag) {
			c.Refuse(item.Flag, item.Text, "the plugin "+item.Text+" needs a config", "name one with --"+admissionReader.Flag)
		}
	}
	for _, item := range disabled {
		if other, isEnabled := enabledBy[item.Text]; isEnabled {
			c.InvalidItem(item, "the plugin is also in --"+other.Name, other)
		}
	}
	if len(inOrder) > 0 && len(all) > len(inOrder) {
		c.Exclude(inOrder[0].Flag, all[0].Flag, "move its plugins to --enable-admission-plugins")
	}
}
