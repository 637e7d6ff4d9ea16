package release

import (
	"embed"
	"maps"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"

	"github.com/componentconfig/componentconfig/gates"
)

// commandTables holds one table for each component, which covers all releases.
//
//go:embed commands
var commandTables embed.FS

// The components.
const (
	Kubelet           = "kubelet"
	Proxy             = "kube-proxy"
	Scheduler         = "kube-scheduler"
	APIServer         = "kube-apiserver"
	ControllerManager = "kube-controller-manager"
)

// Components lists them all.
var Components = []string{Kubelet, Proxy, Scheduler, APIServer, ControllerManager}

// The sections of a component's table. Only the API server has admission plugins and APIs, which are "GROUP/VERSION".
const (
	FlagSection       = "flags"
	AdmissionSection  = "admission"
	APISection        = "apis"
	ControllerSection = "controllers"
	// A component has the kubelet's gates, with those of GateSection and without these.
	withoutGateSection = "withoutGates"
)

// Flag is one of a component's flags.
type Flag struct {
	// Type is that of its value, mostly as pflag names it.
	Type string `json:"type"`
	// NoValue is what the flag means alone.
	NoValue    string `json:"noValue"`
	Shorthand  string `json:"shorthand"`
	Deprecated bool   `json:"deprecated"`
	// Field is the one that it sets. It is empty if no file can say the same.
	Field string `json:"field"`
	// Separator and NoSplit say how a map's entries are written, if not as "a=1,b=2".
	Separator string `json:"separator"`
	NoSplit   bool   `json:"noSplit"`
	// Default is recorded only for the components that have no config file.
	Default string `json:"default"`
}

// Command is what a component takes on its command line in one release. Nobody may change it.
type Command struct {
	Name string
	// Release has the component's own gates.
	Release *Release
	Flags   map[string]Flag

	table commandTable
}

// commandTable says, by section and then by name, what a thing was like and when.
type commandTable map[string]map[string][]stretch

// stretch is what a thing was like in a span of releases.
type stretch struct {
	In span           `json:"in"`
	Is jsontext.Value `json:"is"`
}

// commands holds, by a component's name, the function that parses its table once.
var commands = sync.OnceValue(func() map[string]func() commandTable {
	byName := map[string]func() commandTable{}
	for _, name := range Components {
		byName[name] = sync.OnceValue(func() commandTable {
			data, err := commandTables.ReadFile("commands/" + name + ".json")
			utilruntime.Must(err)
			var table commandTable
			utilruntime.Must(json.Unmarshal(data, &table))
			return table
		})
	}
	return byName
})

// Command returns one of [Components].
func (r *Release) Command(name string) *Command {
	if known, ok := r.commands.Load(name); ok {
		return known.(*Command)
	}
	table := commands()[name]()
	command := &Command{Name: name, Release: r, Flags: inRelease[Flag](table[FlagSection], r), table: table}

	more := inRelease[gates.Gate](table[GateSection], r)
	fewer := command.Names(withoutGateSection)
	if len(more)+len(fewer) > 0 {
		own := *r
		own.Gates = maps.Clone(r.Gates)
		maps.Copy(own.Gates, more)
		maps.DeleteFunc(own.Gates, func(gate string, _ gates.Gate) bool {
			_, isLacking := fewer[gate]
			return isLacking
		})
		command.Release = &own
	}
	r.commands.Store(name, command)
	return command
}

// inRelease returns the things of a section that a release has, each as it is there.
func inRelease[T any](section map[string][]stretch, r *Release) map[string]T {
	things := make(map[string]T, len(section))
	for name, stretches := range section {
		for _, s := range stretches {
			if r.Minor < s.In.first() || r.Minor > s.In.last() {
				continue
			}
			var thing T
			if len(s.Is) > 0 {
				utilruntime.Must(json.Unmarshal(s.Is, &thing))
			}
			things[name] = thing
		}
	}
	return things
}

// Names returns what a section has in this release. An alias maps to the name that it stands for, and any other to "".
func (c *Command) Names(section string) map[string]string {
	return inRelease[string](c.table[section], c.Release)
}

// Absence says why a thing that another release has is not in this one. It is "" otherwise.
func (c *Command) Absence(section, name string) string {
	stretches := c.table[section][name]
	if len(stretches) == 0 {
		return removedEarlier(c.Name+" "+section, name)
	}
	nearest := stretches[0]
	for _, s := range stretches {
		if s.In.first() <= c.Release.Minor {
			nearest = s
		}
	}
	return c.Release.absenceFrom(nearest.In)
}
