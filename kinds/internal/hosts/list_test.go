package hosts_test

import (
	"testing"

	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/hosttest"
)

func TestAListOfNullsCountsAlikeParsedOrNot(t *testing.T) {
	hosttest.CompareSkipping(t, hosttest.Case{Text: "apiVersion: v1\nkind: List\nitems: [null]\n"})
}
