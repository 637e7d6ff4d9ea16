// Package componentconfig loads the versioned configuration of a Kubernetes-style
// component. It has no code itself: start with package loader.
package componentconfig
