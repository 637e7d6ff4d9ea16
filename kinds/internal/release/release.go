// Package release holds what differs between releases of Kubernetes. Its tables
// are written by parity/cmd/release-tables, and each is parsed when first needed.
package release

import (
	"embed"
	"fmt"
	"strconv"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"

	"github.com/componentconfig/componentconfig/gates"
	"github.com/componentconfig/componentconfig/kinds/internal/lazy"
)

//go:embed tables
var tables embed.FS

// Release is one minor release.
type Release struct {
	Minor int `json:"-"`

	Gates gates.Table `json:"gates"`
	// Defaults holds the constant defaults, by kind.
	Defaults map[string]jsontext.Value `json:"defaults"`
	// Stages gives the stage of each "cpu/NAME" and "topology/NAME" policy option.
	Stages map[string]string `json:"options"`
	// Plugins gives the extension points of each in-tree scheduler plugin.
	Plugins map[string][]string `json:"plugins"`

	// commands holds each *Command that has been asked for, by its name.
	commands *sync.Map
}

// Names returns the known releases, such as "1.37", the newest last.
func Names() []string {
	entries, _ := tables.ReadDir("tables") // an embedded folder can always be read
	var names []string
	for _, entry := range entries {
		if entry.Name() != "history.json" {
			names = append(names, strings.TrimSuffix(entry.Name(), ".json"))
		}
	}
	return names
}

// printed matches a release as tools print it, such as 1.31, v1.35.2-eks-1 or 1.33.1+k0s.0.
var printed = lazy.Regexp(`^v?(\d+\.\d+)(?:\.\d+)?(?:[-+]\S*)?$`)

// Get returns the release that a version belongs to, or the newest for "".
// All callers share it, so none may change it.
func Get(version string) (*Release, error) {
	if version == "" {
		return Newest(), nil
	}
	parts := printed().FindStringSubmatch(strings.TrimSpace(version))
	if parts == nil {
		return nil, fmt.Errorf("%q is not a release of Kubernetes; write one such as %s", version, Newest())
	}
	name := parts[1]
	load, known := releases()[name]
	if !known {
		return nil, fmt.Errorf("the known releases of Kubernetes are %s to %s, and %s is not among them",
			Names()[0], Newest(), name)
	}
	return load(), nil
}

// Newest returns the newest known release.
func Newest() *Release {
	names := Names()
	return releases()[names[len(names)-1]]()
}

// releases holds, by a release's name, the function that parses its table once.
var releases = sync.OnceValue(func() map[string]func() *Release {
	byName := map[string]func() *Release{}
	for _, name := range Names() {
		byName[name] = sync.OnceValue(func() *Release {
			minor, err := strconv.Atoi(strings.TrimPrefix(name, "1."))
			utilruntime.Must(err)
			r := &Release{Minor: minor, commands: new(sync.Map)}
			readTable(name, r)
			return r
		})
	}
	return byName
})

func readTable[T any](name string, into *T) {
	data, err := tables.ReadFile("tables/" + name + ".json")
	utilruntime.Must(err)
	utilruntime.Must(json.Unmarshal(data, into))
}

func (r *Release) String() string { return nameOf(r.Minor) }

// Since reports whether the release is 1.minor or newer.
func (r *Release) Since(minor int) bool { return r.Minor >= minor }

func nameOf(minor int) string { return fmt.Sprintf("1.%d", minor) }
