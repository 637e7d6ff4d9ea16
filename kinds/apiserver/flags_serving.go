package apiserver

import (
	"regexp"
	"strconv"
	"strings"
)

// serving holds the rules for how requests are served. In 1.30 the API server doesn't check these flags.
func (c flagChecker) serving() {
	const mostGoaway = 0.02
	if !c.Since(31) {
		return
	}
	c.AtLeast(0, "max-requests-inflight", "max-mutating-requests-inflight", "min-request-timeout")
	c.LastsAtLeast(0, "livez-grace-period", "request-timeout", "shutdown-delay-duration",
		"shutdown-watch-termination-grace-period", "storage-initialization-timeout")
	if flag, ok := c.Known("goaway-chance"); ok {
		chance, _ := strconv.ParseFloat(flag.Value, 64) // a value that doesn't parse isn't known
		if chance < 0 || chance > mostGoaway {
			c.Invalid(flag, "it must be from 0 to 0.02")
		}
	}
	c.allowedOrigins()
	c.transportSecurity()
}

func (c flagChecker) allowedOrigins() {
	for _, item := range c.Items("cors-allowed-origins") {
		_, err := regexp.Compile(item.Text)
		marksStart := strings.Contains(item.Text, "^") || strings.Contains(item.Text, "//")
		marksEnd := strings.ContainsAny(item.Text, "$:")
		switch {
		case err != nil:
			c.InvalidItem(item, "it must be a regular expression")
		case !marksStart || !marksEnd:
			c.InvalidItem(item, `it must mark where the host starts and ends, as in //example\.com(:|$)`)
		}
	}
}

func (c flagChecker) transportSecurity() {
	for _, item := range c.Items("strict-transport-security-directives") {
		isAge := strings.HasPrefix(item.Text, "max-age=") && strings.Count(item.Text, "=") == 1
		if !isAge && item.Text != "includeSubDomains" && item.Text != "preload" {
			c.InvalidItem(item, "a directive is max-age=SECONDS, includeSubDomains or preload")
		}
	}
}

// concurrency holds the two limits on requests to a sum that priority and fairness can share out.
func (c flagChecker) concurrency() {
	const reading, writing = "max-requests-inflight", "max-mutating-requests-inflight"
	reads, areReadsCertain := c.Number(reading, 400)
	writes, areWritesCertain := c.Number(writing, 200)
	if areReadsCertain && areWritesCertain && reads == 0 && writes == 0 && c.IsOn("enable-priority-and-fairness", true) {
		flag, _ := c.Given(reading)
		const advice = "raise one of them; 0 means no limit only with --enable-priority-and-fairness=false"
		c.Refuse(flag, "", "--"+reading+" and --"+writing+" can't both be 0", advice, c.Flags.Get(writing)...)
	}
}
