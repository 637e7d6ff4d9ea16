package pod

import (
	"path"
	"strings"

	"github.com/componentconfig/componentconfig/check"
)

// mount is where a path of a container comes from.
type mount struct {
	volume check.Value
	// within is the path in the volume. It is "." for all of it.
	within string
}

// mountOf returns the innermost mount that holds a path. A relative one starts at the container's workingDir.
func (c Container) mountOf(name string) (mount, bool) {
	name = c.absolute(name)
	var found mount
	longest := -1
	for _, entry := range c.value.Select("volumeMounts[]") {
		folder := strings.TrimSuffix(path.Join("/", entry.Get("mountPath").Text()), "/")
		rest, isBelow := strings.CutPrefix(name+"/", folder+"/")
		if isBelow && len(folder) > longest {
			longest = len(folder)
			found = mount{volume: c.volume(entry.Get("name").Text()), within: path.Join(".", entry.Get("subPath").Text(), rest)}
		}
	}
	return found, longest >= 0
}

func (c Container) absolute(name string) string {
	if path.IsAbs(name) {
		return path.Clean(name)
	}
	return path.Join("/", c.value.Get("workingDir").Text(), name)
}

func (c Container) volume(name string) check.Value {
	for _, volume := range c.spec.Select("volumes[]") {
		if volume.Get("name").Text() == name {
			return volume
		}
	}
	return check.Value{}
}

// HostPath returns the node's path for one in the container. It is false unless that is in a hostPath volume.
func (c Container) HostPath(name string) (string, bool) {
	found, _ := c.mountOf(name)
	folder := found.volume.Get("hostPath", "path").Text()
	if folder == "" {
		return "", false
	}
	return path.Join(folder, found.within), true
}
