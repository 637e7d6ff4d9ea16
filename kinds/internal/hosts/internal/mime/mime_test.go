package mime_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/hosttest"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/mime"
)

const message = `MIME-Version: 1.0
Content-Type: multipart/mixed;
  boundary="//"

--//
Content-Type: text/x-shellscript; charset="us-ascii"

text
--//
Content-Type: Application/Node.eks.aws
Content-Transfer-Encoding: base64

aGk=
--//

{{ text }}
--//--
`

func TestParts(t *testing.T) {
	const all = `text/x-shellscript 8 "text", application/node.eks.aws 13 "hi",  16 "{{ text }}"`
	for _, c := range []struct{ name, text, want, fault string }{
		{name: "whole", text: message, want: all},
		{name: "CRLF", text: strings.ReplaceAll(message, "\n", "\r\n"), want: all},
		{name: "cut short", text: strings.TrimSuffix(message, "\n--//--\n"), want: all, fault: "closing boundary"},
		{name: "no boundary", text: "Content-Type: multipart/mixed\n\n", fault: "no boundary"},
	} {
		hosttest.WithText(t, c.text, func(v check.Value) {
			parts, err := mime.Parts(v)
			var got []string
			for _, part := range parts {
				got = append(got, fmt.Sprintf("%s %d %q", part.Type, part.Body.Position().Line, part.Body.Text()))
			}
			isRightError := (err != nil) == (c.fault != "") && strings.Contains(fmt.Sprint(err), c.fault)
			if !mime.Is(c.text) || strings.Join(got, ", ") != c.want || !isRightError {
				t.Errorf("%s: got %s, %v", c.name, got, err)
			}
		})
	}
}

func TestOtherTextsAreNoMessages(t *testing.T) {
	for _, text := range []string{"", "a: b\n\nContent-Type: multipart/mixed", "userData: |\n  Content-Type: multipart/mixed"} {
		if mime.Is(text) {
			t.Errorf("%q counts as a message", text)
		}
	}
}
