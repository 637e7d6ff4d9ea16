package shell_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/hosttest"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/shell"
)

// show writes each word as "TEXT@LINE:COLUMN", with a question mark if it is unknown.
func show(words []check.Word) string {
	var shown []string
	for _, word := range words {
		at := word.At.Position()
		text := fmt.Sprintf("%s@%d:%d", word.Text, at.Line, at.Column)
		if word.Unknown {
			text += "?"
		}
		shown = append(shown, text)
	}
	return strings.Join(shown, " | ")
}

func TestSplit(t *testing.T) {
	for _, c := range []struct {
		text, want string
		fails      bool
	}{
		{text: "a  --b=c\n d", want: "a@1:1 | --b=c@1:4 | d@2:2"},
		{text: `--a="b c" 'd "e' f\ g ""`, want: `--a=b c@1:1 | d "e@1:12 | f g@1:18 | @1:23`},
		{text: "a \\\n  b\\\nc d\\\n e", want: "a@1:1 | bc@2:3 | d@3:3 | e@4:2"},
		{text: "a \\\r\n b\r\n", want: "a@1:1 | b@2:2"},
		{text: "a=$b\\\n 'c'\\\n \"d\"\\\n e\\\r\n f", want: "a=$b@1:1? | c@2:3 | d@3:3 | e@4:2 | f@5:2"},
		{text: `"a\"b\c"`, want: `a"b\c@1:2`},
		{text: `--a=$b ${C} --d=$(e f) --$g=h`, want: "--a=$b@1:1? | ${C}@1:8? | --d=$(e f)@1:13? | $g=h@1:24?"},
		{text: `--a={{ b | "c" }} {% if d %}--e{% endif %}`, want: `--a={{ b | "c" }}@1:1? | --e@1:29`},
		{text: `--a=b<1%;c #d $(E)`, want: "--a=b<1%;c@1:1 | #d@1:12 | $(E)@1:15?"},
		{text: `a "b`, want: "a@1:1", fails: true},
		{text: strings.Repeat("$(", 1<<18), fails: true},
	} {
		hosttest.WithText(t, c.text, func(v check.Value) {
			words, err := shell.Split(v)
			if got := show(words); got != c.want || (err != nil) != c.fails {
				t.Errorf("%.40q: got %s, %v", c.text, got, err)
			}
		})
	}
}

const script = `export A='--b --c'
if true; then
  run --args "--d=$e \
    --f"
fi
cat <<EOF | sudo tee -a /one >/dev/null
g: \$h $i
EOF
cat >/two <<-'EOF'; true
	j: \$k
	EOF
echo "open
`

func TestParse(t *testing.T) {
	hosttest.WithText(t, script, func(v check.Value) {
		parsed, err := shell.Parse(shell.TextOf(v))
		if err == nil {
			t.Error("the open quote is no error")
		}
		assigned, _ := parsed.Assignments[0].Value.Split()
		nested, _ := parsed.Commands[1][2].Split()
		var heredocs []string
		for _, heredoc := range parsed.Heredocs {
			body := heredoc.Body.Value()
			line := body.Position().Line
			heredocs = append(heredocs, fmt.Sprintf("%s %t %d %q", heredoc.Path, heredoc.Appends, line, body.Text()))
		}
		for _, c := range []struct{ got, want string }{
			{got: show(shell.Words(assigned)), want: "--b@1:11 | --c@1:15"},
			{got: show(shell.Words(nested)), want: "--d=$e@3:15? | --f@4:5"},
			{got: strings.Join(heredocs, ", "), want: `/one true 7 "g: $h ${$i}\n", /two false 10 "j: \\$k\n"`},
		} {
			if c.got != c.want {
				t.Errorf("got %s, want %s", c.got, c.want)
			}
		}
	})
}

func TestDeepNestingIsAnError(t *testing.T) {
	hosttest.WithText(t, strings.Repeat("(", 200_000), func(v check.Value) {
		if _, err := shell.Parse(shell.TextOf(v)); err == nil || !strings.Contains(err.Error(), "too deeply") {
			t.Errorf("got %v", err)
		}
	})
}
