package check

import "slices"

// Carried says that a host keeps some of a component's settings at a path. Most of a host is a table of these.
type Carried struct {
	// Path is as [Value.Select] takes it.
	Path string `json:"path"`
	// Component is as [Setup.Kind].
	Component string `json:"component"`
	As        Form   `json:"as" config:"allowed=config|flags|gates"`
}

// Form is how a host writes a component's settings.
type Form string

// The forms.
const (
	// AsConfig is the component's own fields, as a map or as a text. The header is optional.
	AsConfig = Form("config")
	// AsFlags is what [FlagsOf] takes.
	AsFlags = Form("flags")
	// AsGates is what [GatesOf] takes.
	AsGates = Form("gates")
)

// AddCarried adds a setup for each value that a table finds under a root. Each is only a part of what its component gets.
func (d *Document) AddCarried(root Value, release string, table ...Carried) {
	for _, carried := range table {
		for _, v := range root.Select(carried.Path) {
			setup := Setup{Kind: carried.Component, Release: release}
			switch {
			case v.IsUnknown() && len(v.Fields()) == 1 && carried.As == AsConfig:
				d.NotChecked(v, "the value of "+carried.Path+comesLater)
			case carried.As == AsFlags:
				setup.Flags = FlagsOf(v)
			case carried.As == AsGates:
				setup.Flags = GatesOf(v)
			case v.IsText():
				for _, inner := range v.Parse() {
					d.Add(Setup{Kind: carried.Component, Release: release, Layers: []Layer{{Value: inner.Root}}, Partial: true})
				}
			default:
				setup.Layers = []Layer{{Value: v}}
				setup.Partial = true
			}
			d.Add(setup)
		}
	}
}

// declaredHost is a format of a project's own, as its settings describe it.
type declaredHost struct {
	// A document is the host's if it has all that is given of these.
	Paths      []string `json:"paths,omitempty"`
	APIVersion string   `json:"apiVersion,omitempty"`
	Kind       string   `json:"kind,omitempty"`
	// Release is the path of the value that says it.
	Release string    `json:"release,omitempty"`
	Carries []Carried `json:"carries"`
}

// findersFor returns those of the project's hosts that may be in a file.
func (p *project) findersFor(absolute string) []Finder {
	var finders []Finder
	for _, host := range p.Hosts {
		if len(host.Paths) == 0 || p.matches(host.Paths, absolute) {
			finders = append(finders, Finder{Name: SettingsName, Find: host.find, MayFind: host.mayFind})
		}
	}
	return finders
}

// hasHostIn reports whether one of the project's hosts names a file, which is then opened whatever it is called.
func (p *project) hasHostIn(absolute string) bool {
	return slices.ContainsFunc(p.Hosts, func(host declaredHost) bool { return p.matches(host.Paths, absolute) })
}

func (h declaredHost) mayFind(g Glance) bool { return g.Has(h.APIVersion) && g.Has(h.Kind) }

func (h declaredHost) find(doc *Document) bool {
	differs := func(wanted, key string) bool { return wanted != "" && wanted != doc.Root.Get(key).Text() }
	isOnlyByName := h.APIVersion == "" && h.Kind == ""
	if differs(h.APIVersion, "apiVersion") || differs(h.Kind, "kind") {
		return false
	}
	// A file's name says nothing of the texts that are embedded in it.
	if isOnlyByName && doc.text.isEmbedded() {
		return false
	}
	release := ""
	said := doc.Root.Select(h.Release)
	if h.Release != "" && len(said) > 0 {
		release = said[0].Text()
	}
	doc.AddCarried(doc.Root, release, h.Carries...)
	return true
}
