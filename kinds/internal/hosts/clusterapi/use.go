package clusterapi

import (
	"slices"
	"strings"

	"github.com/componentconfig/componentconfig/check"
)

// use is what a file says about the machines that an object is for.
type use struct {
	release string
	// isWhole says that machines get the object as it is. Otherwise it may be a patch, or a template that a ClusterClass changes.
	isWhole bool
}

func useOf(doc *check.Document) use {
	spec := doc.Root.Get("spec")
	if strings.HasSuffix(doc.Kind, "ControlPlane") {
		version := spec.Get("version")
		return use{release: version.Text(), isWhole: version.Exists() && spec.Get("machineTemplate").Exists()}
	}

	name := doc.Root.Get("metadata", "name").Text()
	var releases []string
	for _, sibling := range siblingsOf(doc) {
		machine := machineSpecOf(sibling)
		ref := machine.Get("bootstrap", "configRef")
		if ref.Get("kind").Text() == doc.Kind && ref.Get("name").Text() == name {
			releases = append(releases, machine.Get("version").Text())
		}
	}
	if len(releases) > 0 {
		return use{release: releases[0], isWhole: true}
	}
	return use{release: clusterRelease(doc)}
}

// siblingsOf returns the documents around one. It gives up on a file with so many that each can't look at all the others.
func siblingsOf(doc *check.Document) []*check.Document {
	const most = 2000
	if siblings := doc.Siblings(); len(siblings) <= most {
		return siblings
	}
	return nil
}

// machineSpecOf returns the spec of a Machine, or of the machines that a deployment, a set or a pool makes.
func machineSpecOf(doc *check.Document) check.Value {
	switch {
	case doc.Group != coreGroup:
		return check.Value{}
	case doc.Kind == "Machine":
		return doc.Root.Get("spec")
	}
	return doc.Root.Get("spec", "template", "spec")
}

// clusterRelease returns the release of the clusters in a document's file, if they all have the same.
func clusterRelease(doc *check.Document) string {
	var releases []string
	for _, sibling := range siblingsOf(doc) {
		var version check.Value
		switch {
		case sibling.Group == coreGroup && sibling.Kind == "Cluster":
			version = sibling.Root.Get("spec", "topology", "version")
		case sibling.Group == controlPlaneGroup:
			version = sibling.Root.Get("spec", "version")
		}
		if version.Exists() {
			releases = append(releases, version.Text())
		}
	}
	releases = slices.Compact(releases)
	if len(releases) != 1 {
		return ""
	}
	return releases[0]
}
