package program

import (
	"path"
	"slices"
	"strings"

	"github.com/componentconfig/componentconfig/kinds/internal/hosts/internal/shell"
	"github.com/componentconfig/componentconfig/kinds/internal/lazy"
)

// InContainer returns the components that a container starts. With no command, it runs its image's entry point.
func InContainer(image shell.Text, command, args []shell.Text) []Start {
	described := describe(image)
	words := Unwrap(slices.Concat(command, args))
	if len(words) > 0 && slices.Contains(containerTools, Name(words[0])) {
		return nil // a container that starts another
	}
	starts := Find(words)
	hasOnlyFlags := len(command) == 0 && (len(args) == 0 || args[0].IsUnknown() || strings.HasPrefix(args[0].String(), "-"))
	if hasOnlyFlags && len(starts) == 0 && slices.Contains(Kinds, described.name) {
		starts = []Start{{Kind: described.name, Args: args, IsWrapped: true, HidesFlags: true}}
	}
	if len(command) == 0 && len(starts) == 0 && described.name == "hyperkube" {
		starts = inHyperkube(args)
	}
	if image.String() == "" {
		return starts
	}
	for i, start := range starts {
		starts[i].IsCustom = start.IsCustom || !described.isStock(start.Kind)
		if described.name == start.Kind || slices.Contains(bundles, described.name) {
			starts[i].Release = described.release
		}
	}
	return starts
}

// bundles are images that have all the components, and are tagged with Kubernetes' release.
var bundles = []string{"hyperkube", "hardened-kubernetes"}

// image is what the name of one tells.
type image struct {
	// name is the last part of its repository, without an architecture.
	name, repository string
	// release is "" unless the tag is one of Kubernetes'.
	release      string
	isTagUnknown bool
}

var (
	architecture = lazy.Regexp(`-(amd64|arm64|arm|ppc64le|s390x)$`)
	// releaseTag takes no tag below v1.10, which is more likely another project's own.
	releaseTag = lazy.Regexp(`^v?(1\.\d\d)\.\d+`)
)

func describe(reference shell.Text) image {
	reference, _, _ = reference.Cut("@")
	nameStart := strings.LastIndexByte(reference.Blanked(), '/') + 1
	name, tag, _ := reference.From(nameStart).Cut(":")
	described := image{
		name:         architecture().ReplaceAllString(name.String(), ""),
		repository:   path.Dir(reference.String()),
		isTagUnknown: tag.IsUnknown() || tag.Value().IsUnknown(),
	}
	if match := releaseTag().FindStringSubmatch(tag.String()); match != nil {
		described.release = match[1]
	}
	return described
}

// isStock reports whether the image has Kubernetes' own build of a component, from any registry.
func (i image) isStock(kind string) bool {
	switch {
	case i.name != kind && i.name != "hardened-kubernetes":
		return false
	case i.release != "":
		return true
	case kind == "kube-scheduler":
		// Many projects publish a scheduler of their own under this name.
		return i.isTagUnknown && i.repository == "registry.k8s.io"
	}
	return i.isTagUnknown
}

var containerTools = []string{"docker", "podman", "nerdctl"}

// switches matches the options of "docker run" and "podman run" that take no value.
var switches = lazy.Regexp(`^(-[ditPq]+|--(detach|init|interactive|no-healthcheck|no-hosts|oom-kill-disable|` +
	`privileged|publish-all|quiet|read-only|replace|rm|rmi|sig-proxy|tty))$`)

// inContainerTool reads the arguments of "docker run OPTIONS IMAGE ARGS".
func inContainerTool(args []shell.Text) []Start {
	if len(args) > 0 && args[0].String() == "container" {
		args = args[1:]
	}
	if len(args) == 0 || args[0].String() != "run" && args[0].String() != "create" {
		return nil
	}
	var entryPoint []shell.Text
	const mostOptions = 300
	for i := 1; i < min(len(args), mostOptions); i++ {
		word := args[i]
		name, value, hasValue := word.Cut("=")
		switch {
		case strings.HasPrefix(word.String(), "-"):
			if !hasValue && !switches().MatchString(word.String()) && i+1 < len(args) {
				i++
				value = args[i]
			}
			if name.String() == "--entrypoint" {
				entryPoint = []shell.Text{value}
			}
		case word.IsUnknown() && !slices.Contains(Kinds, describe(word).name):
			// It may be the image, or more options.
			if starts := InContainer(word, entryPoint, args[i+1:]); len(starts) > 0 {
				return starts
			}
		default:
			return InContainer(word, entryPoint, args[i+1:])
		}
	}
	return nil
}
