package cases

import (
	"embed"
	"slices"
	"strings"
	"text/template"

	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
)

//go:embed templates
var templateFiles embed.FS

// templated returns a file that is made from the template of that name. Each starts with the two lines of its header.
func (g *generator) templated(name string) string {
	if g.templates == nil {
		functions := template.FuncMap{
			"chance":  g.chance,
			"pick":    g.pick,
			"usually": g.usually,
			"some":    g.some,
			"name":    g.name,
			"upTo":    func(most int) int { return 1 + g.IntN(most) },
		}
		g.templates = template.Must(template.New("").Funcs(functions).ParseFS(templateFiles, "templates/*"))
	}
	var text strings.Builder
	utilruntime.Must(g.templates.ExecuteTemplate(&text, name+".tmpl", nil))
	isBlank := func(line string) bool { return strings.TrimSpace(line) == "" }
	return strings.Join(slices.DeleteFunc(slices.Collect(strings.Lines(text.String())), isBlank), "")
}

// usually returns the right value, and now and then one of the others.
func (g *generator) usually(right string, others ...string) string {
	if g.chance(94) {
		return right
	}
	return g.pick(others...)
}

// some returns up to so many of some lines.
func (g *generator) some(most int, lines ...string) string {
	g.Shuffle(len(lines), func(i, j int) { lines[i], lines[j] = lines[j], lines[i] })
	return strings.Join(lines[:1+g.IntN(most)], "\n")
}

// withSlip now and then adds an unknown field to a file, or repeats a line that isn't of its header.
func (g *generator) withSlip(text string) string {
	const headerLines = 2
	lines := slices.Collect(strings.Lines(text))
	switch {
	case g.chance(5):
		return text + "colour: red\n"
	case g.chance(4) && len(lines) > headerLines:
		at := headerLines + g.IntN(len(lines)-headerLines)
		return strings.Join(slices.Insert(lines, at, lines[at]), "")
	}
	return text
}
