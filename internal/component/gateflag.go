package component

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"
	"k8s.io/apimachinery/pkg/runtime"
)

// registryFlag is the value of the flag that component-base's registry adds. Parsing it changes the registry itself.
type registryFlag interface {
	SetFromMap(map[string]bool) error
}

// addFlagTo returns a binder that has the gates' flag. The component's own binder may be nil, and may have that flag already.
func (g *Gates) addFlagTo(binder func(*pflag.FlagSet, runtime.Object)) func(*pflag.FlagSet, runtime.Object) {
	return func(fs *pflag.FlagSet, config runtime.Object) {
		if binder != nil {
			binder(fs, config)
		}
		existing := fs.Lookup(g.Flag)
		if existing == nil {
			fs.Var(g.flagValue(config), g.Flag, g.usage())
			return
		}
		if _, setsRegistry := existing.Value.(registryFlag); setsRegistry {
			existing.Value = g.flagValue(config)
			existing.DefValue = existing.Value.String()
		}
	}
}

func (g *Gates) flagValue(config runtime.Object) gatesFlag {
	return gatesFlag{address: g.own.Plan.Get(reflect.ValueOf(config), g.path).Addr().Interface()}
}

func (g *Gates) usage() string {
	lines := []string{
		"feature gates to turn on or off, as `pairs` such as Name=true,Other=false.",
		"They are laid over " + g.own.Name(g.path) + " of the config file. The gates are:",
	}
	for _, gate := range g.List() {
		if !gate.Locked {
			lines = append(lines, "  "+gate.Name+" ("+gate.About()+")")
		}
	}
	return strings.Join(lines, "\n")
}

// gatesFlag adds to a config's map of gates. It takes what component-base's flag does.
type gatesFlag struct {
	// address points to the map, whose type and keys may have names of their own.
	address any
}

func (f gatesFlag) entries() reflect.Value { return reflect.ValueOf(f.address).Elem() }

func (f gatesFlag) Type() string { return "mapStringBool" }

func (f gatesFlag) String() string {
	var pairs []string
	for name, on := range f.entries().Seq2() {
		pairs = append(pairs, name.String()+"="+strconv.FormatBool(on.Bool()))
	}
	slices.Sort(pairs)
	return strings.Join(pairs, ",")
}

func (f gatesFlag) Set(text string) error {
	entries := f.entries()
	if entries.IsNil() {
		entries.Set(reflect.MakeMap(entries.Type()))
	}
	for pair := range strings.SplitSeq(text, ",") {
		if pair == "" {
			continue
		}
		name, value, _ := strings.Cut(pair, "=")
		on, err := strconv.ParseBool(strings.TrimSpace(value))
		if err != nil {
			return fmt.Errorf("a gate is set as Name=true or Name=false, and %q is neither", pair)
		}
		key := reflect.ValueOf(strings.TrimSpace(name)).Convert(entries.Type().Key())
		entries.SetMapIndex(key, reflect.ValueOf(on).Convert(entries.Type().Elem()))
	}
	return nil
}
