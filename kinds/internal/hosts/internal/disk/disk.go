// Package disk puts together the files and units that a host writes to a machine, so that
// a component's flags are judged along with its env files and its config.
package disk

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/componentconfig/componentconfig/check"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/program"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/shell"
	"github.com/componentconfig/componentconfig/kinds/internal/hosts/systemd"
)

// unitFolder is where a host puts the units that it lists by name.
const unitFolder = "/etc/systemd/system"

// Disk is what one document writes. The zero value is empty.
type Disk struct {
	files []*file
	// byPath has the last file that was written to each path.
	byPath map[string]*file
}

type file struct {
	path string
	text check.Value
	// appended are joined to the text once all files are written.
	appended []check.Value
	// isPart says that the text is added to a file that the machine has already.
	isPart bool
	// isTaken says that the file has been read as a part of a service.
	isTaken bool
}

// Write adds a file. A text that doesn't exist is passed over.
func (d *Disk) Write(name string, text check.Value) { d.add(&file{path: name, text: text}) }

// Append adds a text to the end of a file.
func (d *Disk) Append(name string, text check.Value) {
	if existing := d.byPath[name]; existing != nil {
		existing.appended = append(existing.appended, text)
		return
	}
	d.add(&file{path: name, text: text, isPart: true})
}

func (d *Disk) add(f *file) {
	if !f.text.IsText() {
		return
	}
	if d.byPath == nil {
		d.byPath = map[string]*file{}
	}
	d.files = append(d.files, f)
	d.byPath[f.path] = f
}

// WriteUnit adds a unit that a host lists, and its drop-ins. Each is a map with a name, and its text under a key.
func (d *Disk) WriteUnit(unit check.Value, dropIns []check.Value, textKey string) {
	name := unitFolder + "/" + unit.Get("name").Text()
	d.Write(name, unit.Get(textKey))
	for _, dropIn := range dropIns {
		d.Write(name+".d/"+dropIn.Get("name").Text(), dropIn.Get(textKey))
	}
}

// Search adds all that the files carry to a document. The function can change each service's setup, and may be nil.
func (d *Disk) Search(doc *check.Document, change func(*check.Setup)) {
	for _, f := range d.files {
		f.text = check.Concat(append([]check.Value{f.text}, f.appended...)...)
	}
	services := d.services()
	for _, name := range slices.Sorted(maps.Keys(services)) {
		d.addService(doc, services[name], change)
	}
	for _, f := range d.files {
		if !f.isTaken {
			doc.SearchText(f.text, check.Embedded{Name: f.path, Patch: f.isPart})
		}
	}
}

// services returns each service's files by its name: the unit, and then its drop-ins in order.
func (d *Disk) services() map[string][]*file {
	services := map[string][]*file{}
	for name, f := range d.byPath {
		folder := path.Base(path.Dir(name))
		switch {
		case path.Ext(name) == ".service":
			services[path.Base(name)] = append(services[path.Base(name)], f)
		case strings.HasSuffix(folder, ".service.d") && path.Ext(name) == ".conf":
			service := strings.TrimSuffix(folder, ".d")
			services[service] = append(services[service], f)
		}
	}
	for _, files := range services {
		slices.SortFunc(files, func(a, b *file) int { return strings.Compare(a.turn(), b.turn()) })
	}
	return services
}

// turn orders a service's files.
func (f *file) turn() string {
	if path.Ext(f.path) == ".service" {
		return " " + f.path
	}
	return path.Base(f.path) + " " + f.path
}

func (d *Disk) addService(doc *check.Document, files []*file, change func(*check.Setup)) {
	var texts []check.Value
	for _, f := range files {
		f.isTaken = true
		texts = append(texts, f.text)
	}
	service := systemd.LoadPart(texts, d.takeEnvFile)
	for _, setup := range service.Setups() {
		d.addConfig(&setup)
		if change != nil {
			change(&setup)
		}
		doc.Add(setup)
	}
	service.AddRest(doc)
}

func (d *Disk) takeEnvFile(name string) check.Value {
	f := d.byPath[name]
	if f == nil {
		return check.Value{}
	}
	if f.isTaken {
		return shell.TextOf(f.text).Copy().Value() // any number of services may read it
	}
	f.isTaken = true
	return f.text
}

// addConfig gives a setup the main file and the drop-ins that its flags name, if the disk has that main file.
func (d *Disk) addConfig(setup *check.Setup) {
	config, _ := program.ValueOf(setup.Flags, "config")
	main := d.byPath[config]
	if main == nil || main.isPart {
		return
	}
	main.isTaken = true
	setup.Layers = program.Layers(main.text, check.MainFile)

	folder, _ := program.ValueOf(setup.Flags, "config-dir")
	if folder == "" || len(setup.Layers) == 0 {
		return
	}
	setup.Partial = true // the machine's image may have more drop-ins
	for _, name := range slices.Sorted(maps.Keys(d.byPath)) {
		if strings.HasPrefix(name, path.Clean(folder)+"/") && path.Ext(name) == ".conf" {
			d.byPath[name].isTaken = true
			setup.Layers = append(setup.Layers, program.Layers(d.byPath[name].text, check.DropIn)...)
		}
	}
}
