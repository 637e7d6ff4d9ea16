package cases

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// table holds a component's names by section, each with its stretches of releases.
type table map[string]map[string][]stretch

type stretch struct {
	In [2]int `json:"in"`
	Is flag   `json:"is"`
}

// flag is the part of a stretch's description that matters here. Only a flag has one.
type flag struct{ Type string }

func (f *flag) UnmarshalJSON(data []byte) error {
	var described struct{ Type string }
	_ = json.Unmarshal(data, &described) // an alias is described by a string
	f.Type = described.Type
	return nil
}

// readTables returns each component's table, with the gates and the scheduler's plugins of all releases added.
func readTables(dir string) (map[string]table, error) {
	var history map[string]map[string][2]int
	if err := read(filepath.Join(dir, "tables", "history.json"), &history); err != nil {
		return nil, err
	}
	tables := map[string]table{}
	for component := range commandChoices {
		var t table
		if err := read(filepath.Join(dir, "commands", component+".json"), &t); err != nil {
			return nil, err
		}
		for _, section := range []string{"gates", "plugins"} {
			t[section] = map[string][]stretch{}
			for name, span := range history[section] {
				t[section][name] = []stretch{{In: span}}
			}
		}
		tables[component] = t
	}
	return tables, nil
}

func read[T any](name string, into *T) error {
	data, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	return json.Unmarshal(data, into)
}

// name picks a name from a section of a component's table. Names that few releases have are picked more often.
func (g *generator) name(component, section string) string {
	things := g.tables[component][section]
	names := slices.Sorted(maps.Keys(things))
	one, other := g.pick(names...), g.pick(names...)
	length := func(name string) int { return things[name][0].In[1] - things[name][0].In[0] }
	if length(other) < length(one) && g.chance(50) {
		return other
	}
	return one
}
